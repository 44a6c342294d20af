package flow

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// rewrite reports whether it has replaced an instruction.
func (s *splitter) rewrite(in bytecode.Instr) bool {
	if in.Op == bytecode.Alloca {
		return s.create(in.A)
	}
	at, isSplit := s.places[in.B]
	switch access, isAccess := in.Access(); {
	case in.Op == bytecode.MemCopy || in.Op == bytecode.MemMove:
		return s.copyBytes(in)
	case !isSplit || !usesB(in):
		return false
	case isAccess && access.IsStore:
		s.write(at, at.offset+in.Y, access.Size, in.A)
	case isAccess:
		s.read(at, at.offset+in.Y, access.Size, in.A)
	case in.Op == bytecode.MemSet:
		size := s.constants[in.D]
		pattern := s.NewGroup(Constant, wordsOf(size))
		for word := range uint64(wordsOf(size)) {
			s.emit(bytecode.Instr{Op: bytecode.Const, A: pattern + Reg(word), X: s.constants[in.C] & 0xff * 0x0101010101010101 & maskOf(size-8*word)})
		}
		s.write(at, at.offset, size, pattern)
	case in.Op == bytecode.LeaveScope: // as in memory, it stops being a root
		s.clear(at.splitAlloca)
	case in.Op == bytecode.Move || in.Op == bytecode.AddImm:
		s.emit(bytecode.Instr{Op: bytecode.Const, A: in.A})
	}
	return true
}

func usesB(in bytecode.Instr) (uses bool) {
	in.Operands(func(reg *Reg, _ bytecode.Role) { uses = uses || reg == &in.B })
	return uses
}

func (s *splitter) emit(in bytecode.Instr) { s.steps = append(s.steps, Step{in, s.source}) }

func (s *splitter) create(address Reg) bool {
	at, isSplit := s.places[address]
	if !isSplit {
		return false
	}
	s.Scope = s.source.Caller
	var storage ir.Value = s.source.Instruction
	if at.step.K > 0 {
		storage = s.source.Instruction.Block().Function().Params()[at.step.K-1]
	}
	for offset := uint64(0); offset < at.step.X; offset += 8 {
		word := s.NewGroup(Variable, 1)
		if at.words = append(at.words, word); at.step.X-offset >= s.PointerSize {
			s.MakeRoot(word, storage, int(offset))
		}
	}
	s.clear(at.splitAlloca)
	return true
}

func (s *splitter) clear(alloca *splitAlloca) {
	for _, word := range alloca.words {
		s.emit(bytecode.Instr{Op: bytecode.Const, A: word})
	}
}

func (s *splitter) copyBytes(in bytecode.Instr) bool {
	to, isToSplit := s.places[in.B]
	from, isFromSplit := s.places[in.C]
	if !isToSplit && !isFromSplit {
		return false
	}
	size := s.constants[in.D]
	s.Scope = s.source.Caller
	bytes := s.NewGroup(Value, wordsOf(size))
	if load := bytecode.Load(in.C, size); isFromSplit {
		s.read(from, from.offset, size, bytes)
	} else {
		load.A = bytes
		s.emit(load)
	}
	if isToSplit {
		s.write(to, to.offset, size, bytes)
	} else {
		s.emit(bytecode.Store(in.B, bytes, size))
	}
	return true
}

func wordsOf(size uint64) int { return int(size+7) / 8 }

func maskOf(size uint64) uint64 { return bytecode.Mask(8 * int(min(size, 8))) }

// isWholeWord reports whether an access covers all that the alloca has of a word.
func (p place) isWholeWord(offset, size uint64) bool {
	return offset%8 == 0 && size >= min(8, p.step.X-offset)
}

func (s *splitter) read(from place, offset, size uint64, to Reg) {
	for end := offset + size; offset < end; offset, to = offset+8, to+1 {
		part := bytecode.Instr{Op: bytecode.LShrImm, A: to, B: from.words[offset/8], X: offset % 8 * 8, Y: maskOf(end - offset)}
		if from.isWholeWord(offset, end-offset) {
			part = bytecode.Instr{Op: bytecode.Move, A: to, B: part.B}
		}
		s.emit(part)
	}
}

func (s *splitter) write(to place, offset, size uint64, from Reg) {
	for end := offset + size; offset < end; offset, from = offset+8, from+1 {
		word, shift := to.words[offset/8], offset%8*8
		part := bytecode.Instr{Op: bytecode.Insert, A: word, B: word, C: from, N: uint8(shift), X: maskOf(end-offset) << shift}
		if to.isWholeWord(offset, end-offset) {
			part = bytecode.Instr{Op: bytecode.Move, A: word, B: from}
		}
		s.emit(part)
	}
}
