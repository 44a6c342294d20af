package flow

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/ir"
)

// rewriteBlocks replaces the candidates that are left. If no object then remains in the frame, it removes each Leave.
func (s *splitter) rewriteBlocks() {
	hasLocals := s.OwnsLocals
	for _, block := range s.Blocks {
		s.output = make([]Node, 0, len(block.Nodes))
		for _, node := range block.Nodes {
			if s.involvesCandidate(&node.Instr) {
				s.source = node.Source
				s.rewrite(node.Instr)
				continue
			}
			s.output = append(s.output, node)
			if node.Op.Allocates() && node.Source.Caller == nil { // an inlined function releases its own
				hasLocals = true
			}
		}
		block.Nodes = s.output
	}
	if !hasLocals {
		s.removeNodes(func(node *Node) bool { return node.Op == bytecode.Leave })
	}
}

// involvesCandidate reports whether an instruction makes a candidate, or reads an address in one.
func (s *splitter) involvesCandidate(in *bytecode.Instr) (involves bool) {
	in.Operands(func(reg *Reg, role bytecode.Role) {
		if role == bytecode.Use || in.Op == bytecode.Alloca {
			involves = involves || s.addresses[*reg].candidate != nil
		}
	})
	return involves
}

// rewrite emits what replaces an Alloca, or one of the uses that [splitter.isSafeUse] allows.
func (s *splitter) rewrite(in bytecode.Instr) {
	at := s.addresses[in.B]
	if access, ok := in.Access(); ok {
		at.offset += in.Y
		if access.IsStore {
			s.write(at, access.Size, in.A)
		} else {
			s.read(at, access.Size, in.A)
		}
		return
	}
	switch in.Op {
	case bytecode.Alloca:
		s.createVariables(s.addresses[in.A].candidate)
	case bytecode.MemCopy, bytecode.MemMove:
		s.copyBytes(in)
	case bytecode.MemSet:
		s.setBytes(at, s.constants[in.D], byte(s.constants[in.C]))
	case bytecode.LeaveScope: // in memory it would stop being a root
		s.clear(at.candidate)
	case bytecode.Move, bytecode.AddImm: // the address is gone, and nothing that remains reads it
		s.emit(bytecode.Instr{Op: bytecode.Const, A: in.A})
	case bytecode.EnterScope:
		s.unwrite(at.candidate)
	case bytecode.Release, bytecode.Touch: // nothing replaces them
	}
}

func (s *splitter) emit(in bytecode.Instr) {
	s.output = append(s.output, Node{Instr: in, Source: s.source})
}

// createVariables makes a root of each word that has room for a pointer.
func (s *splitter) createVariables(c *candidate) {
	s.Scope = s.source.Caller
	var storage ir.Value = s.source.Instruction
	if isByval := c.alloca.K > 0; isByval {
		storage = s.source.Instruction.Block().Function().Params()[c.alloca.K-1]
	}
	for offset := uint64(0); offset < c.size(); offset += wordBytes {
		word := s.NewGroup(Variable, 1)
		c.words = append(c.words, word)
		if c.size()-offset >= s.PointerSize {
			s.MakeRoot(word, storage, int(offset))
		}
	}
	if s.Scope == nil {
		s.PromotedBytes += c.size()
	}
	s.unwrite(c)
}

// unwrite takes padding for written, since it is mostly copied along with the rest and would slow that down.
func (s *splitter) unwrite(c *candidate) {
	dataBytes := uint64(c.alloca.E)<<32 | uint64(c.alloca.D)
	for i, word := range c.words {
		in := bytecode.Instr{Op: bytecode.Undefine, A: word, D: Reg(i * wordBytes), E: Reg(c.size()), Y: 1}
		for offset := range wordBytes {
			in.X |= dataBytes >> (i*wordBytes + offset) & 1 * 0xff << (8 * offset)
		}
		s.output = append(s.output, Node{Instr: in, Source: c.alloca.Source})
	}
}

func (s *splitter) clear(c *candidate) {
	for _, word := range c.words {
		s.emit(bytecode.Instr{Op: bytecode.Const, A: word})
	}
}

func (s *splitter) setBytes(to address, size uint64, value byte) {
	const oneInEachByte = 0x0101010101010101
	pattern := s.NewGroup(Constant, wordsOf(size))
	for word := range uint64(wordsOf(size)) {
		bits := (uint64(value) * oneInEachByte) & maskOf(size-wordBytes*word)
		s.emit(bytecode.Instr{Op: bytecode.Const, A: pattern + Reg(word), X: bits})
	}
	s.write(to, size, pattern)
}

// copyBytes goes by way of a temporary, since either side may be in memory.
func (s *splitter) copyBytes(in bytecode.Instr) {
	size := s.constants[in.D]
	s.Scope = s.source.Caller
	temporary := s.NewGroup(Value, wordsOf(size))
	if from, isSplit := s.addresses[in.C]; isSplit {
		s.read(from, size, temporary)
	} else {
		load := bytecode.Load(in.C, size)
		load.A = temporary
		s.emit(load)
	}
	if to, isSplit := s.addresses[in.B]; isSplit {
		s.write(to, size, temporary)
	} else {
		s.emit(bytecode.Store(in.B, temporary, size))
	}
}

func wordsOf(size uint64) int { return int(size+wordBytes-1) / wordBytes }

// maskOf returns the mask of so many low bytes, or of a whole word if they are more.
func maskOf(size uint64) uint64 { return bytecode.Mask(8 * int(min(size, wordBytes))) }

// A piece is the part of an access that lies in one word of a candidate.
type piece struct {
	word    Reg
	offset  uint64 // from the start of the word
	size    uint64
	isWhole bool // it covers all that the alloca has of the word
}

// eachPiece visits the pieces of an access, each with the index of its register in the value that is accessed.
func (at address) eachPiece(size uint64, visit func(index Reg, p piece)) {
	for done := uint64(0); done < size; done += wordBytes {
		offset, rest := at.offset+done, size-done
		visit(Reg(done/wordBytes), piece{
			word:    at.words[offset/wordBytes],
			offset:  offset % wordBytes,
			size:    min(rest, wordBytes),
			isWhole: offset%wordBytes == 0 && rest >= min(wordBytes, at.size()-offset),
		})
	}
}

func (s *splitter) read(from address, size uint64, to Reg) {
	from.eachPiece(size, func(index Reg, p piece) {
		if p.isWhole {
			s.emit(bytecode.Instr{Op: bytecode.Move, A: to + index, B: p.word})
		} else {
			part := bytecode.Extract(p.word, p.offset, p.size)
			part.A = to + index
			s.emit(part)
		}
	})
}

func (s *splitter) write(to address, size uint64, from Reg) {
	to.eachPiece(size, func(index Reg, p piece) {
		if p.isWhole {
			s.emit(bytecode.Instr{Op: bytecode.Move, A: p.word, B: from + index})
		} else {
			s.emit(bytecode.Deposit(p.word, from+index, p.offset, p.size))
		}
	})
}
