package flow

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// fusible is [simplifier.foldable] for a register that is read only once. A fused
// instruction does more work than a plain one, so it pays only if the definition then goes.
func (s *simplifier) fusible(reg Reg) *bytecode.Instr {
	if isReserved(reg) || s.reads.of(reg) != 1 {
		return &noMatch
	}
	return s.foldable(reg)
}

// fuse merges an Add or an Or with the definition of either operand.
func (s *simplifier) fuse(in *bytecode.Instr) bool {
	switch in.Op {
	case bytecode.Add:
		return s.fuseSum(in, in.B, in.C) || s.fuseSum(in, in.C, in.B)
	case bytecode.Or:
		return s.fuseShifts(in, in.B, in.C) || s.fuseShifts(in, in.C, in.B)
	}
	return false
}

// fuseShifts turns a<<m | b>>n into a Funnel.
func (s *simplifier) fuseShifts(or *bytecode.Instr, highPart, lowPart Reg) bool {
	high, low := s.fusible(highPart), s.fusible(lowPart)
	isCut := low.Y != ^uint64(0)>>low.N // so its operand may have bits beyond the mask
	if high.Op != bytecode.ShlImm || low.Op != bytecode.LShrImm || low.Y != high.Y || isCut {
		return false
	}
	return replace(or, bytecode.Instr{Op: bytecode.Funnel, B: high.B, X: high.X, C: low.B, N: uint8(low.X), Y: high.Y})
}

// fuseSum turns a*b + other into a MulAdd, and a*k + n + other into a Linear.
func (s *simplifier) fuseSum(add *bytecode.Instr, fused, other Reg) bool {
	term := s.fusible(fused)
	if term.Y != add.Y { // they wrap at different widths
		return false
	}
	if term.Op == bytecode.Mul {
		return replace(add, bytecode.Instr{Op: bytecode.MulAdd, B: term.B, C: term.C, D: other, Y: add.Y})
	}
	linear, ok := asLinear(term)
	if !ok || linear.C != bytecode.Zero {
		return false
	}
	linear.C = other
	return replace(add, linear)
}

// fuseOffset merges an AddImm of up to 32 bits into a Linear. It leaves wider sums, which may yet fold into an address.
func (s *simplifier) fuseOffset(in *bytecode.Instr) bool {
	term := s.fusible(in.B)
	linear, ok := asLinear(term)
	if !ok || term.Y != in.Y || in.Y > math.MaxUint32 || s.mayDropTag(term) {
		return false
	}
	linear.D += uint32(in.X)
	return replace(in, linear)
}

// mayDropTag reports whether a sum of up to 32 bits may be a pointer, whose tag a Linear would not keep.
func (s *simplifier) mayDropTag(sum *bytecode.Instr) bool {
	return sum.Op == bytecode.AddImm && s.PointerSize == 4
}

// asLinear returns the Linear that computes the same as an instruction, if there is one.
func asLinear(in *bytecode.Instr) (bytecode.Instr, bool) {
	linear := bytecode.Instr{Op: bytecode.Linear, B: in.B, X: 1, Y: in.Y}
	switch in.Op {
	case bytecode.Linear:
		return *in, true
	case bytecode.MulImm:
		linear.X = in.X
	case bytecode.ShlImm:
		linear.X <<= in.X
	case bytecode.Add:
		linear.C = in.C
	case bytecode.AddImm:
		linear.D = uint32(in.X)
		fitsInD := uint64(int32(linear.D))&in.Y == in.X&in.Y
		return linear, fitsInD
	default:
		return linear, false
	}
	return linear, true
}

// fuseMask merges an AndImm into a definition that masks its result anyway. Other rules take the
// mask of a sum, a product or a left shift to be its width, so that has to stay a run of low bits.
func (s *simplifier) fuseMask(and *bytecode.Instr) bool {
	masked := *s.fusible(and.B)
	switch masked.Op {
	case bytecode.AndImm:
		masked.X &= and.X
	case bytecode.LShrImm, bytecode.AShrImm:
		masked.Y &= and.X
	case bytecode.Add, bytecode.AddImm, bytecode.Sub, bytecode.Mul, bytecode.MulImm,
		bytecode.MulAdd, bytecode.Linear, bytecode.ShlImm:
		if isLowBits := and.X&(and.X+1) == 0; !isLowBits {
			return false
		}
		masked.Y &= and.X
	default:
		return false
	}
	return replace(and, masked)
}
