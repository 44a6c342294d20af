package flow

import (
	"math"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// soleUse is foldable, for a step that folding will remove.
func (s *simplifier) soleUse(reg Reg) *bytecode.Instr {
	if isSpecial(reg) || s.reads.of(s.Graph, reg) != 1 {
		return &opaque
	}
	return s.foldable(reg)
}

// fuse joins a sum or an "or" with a step that makes one of its operands.
func (s *simplifier) fuse(in *bytecode.Instr) bool {
	if in.Op == bytecode.AddImm {
		return s.fuseOffset(in)
	}
	for _, pair := range [...][2]Reg{{in.B, in.C}, {in.C, in.B}} {
		switch part, other := s.soleUse(pair[0]), pair[1]; {
		case in.Op == bytecode.Or:
			if low := s.soleUse(other); part.Op == bytecode.ShlImm && low.Op == bytecode.LShrImm && low.Y == part.Y {
				return become(in, bytecode.Instr{Op: bytecode.Funnel, B: part.B, X: part.X, C: low.B, N: uint8(low.X), Y: part.Y})
			}
		case in.Op != bytecode.Add || part.Y != in.Y:
		case part.Op == bytecode.Mul:
			return become(in, bytecode.Instr{Op: bytecode.MulAdd, B: part.B, C: part.C, D: other, Y: in.Y})
		default:
			if sum, ok := asLinear(part); ok && sum.C == bytecode.Zero {
				sum.C = other
				return become(in, sum)
			}
		}
	}
	return false
}

// fuseOffset leaves sums of 64 bits alone, which may yet fold into an address.
func (s *simplifier) fuseOffset(in *bytecode.Instr) bool {
	part := s.soleUse(in.B)
	sum, ok := asLinear(part)
	if !ok || part.Y != in.Y || in.Y > math.MaxUint32 {
		return false
	}
	sum.D += uint32(in.X)
	return become(in, sum)
}

func asLinear(in *bytecode.Instr) (bytecode.Instr, bool) {
	sum := bytecode.Instr{Op: bytecode.Linear, B: in.B, X: 1, Y: in.Y}
	switch in.Op {
	case bytecode.Linear:
		return *in, true
	case bytecode.MulImm:
		sum.X = in.X
	case bytecode.ShlImm:
		sum.X <<= in.X
	case bytecode.Add:
		sum.C = in.C
	case bytecode.AddImm:
		sum.D = uint32(in.X)
		return sum, uint64(int32(sum.D))&in.Y == in.X&in.Y
	default:
		return sum, false
	}
	return sum, true
}

// narrow has a step that masks its result anyway do an AndImm's work as well.
func (s *simplifier) narrow(in *bytecode.Instr) bool {
	switch masked := *s.soleUse(in.B); masked.Op {
	case bytecode.LShrImm, bytecode.AShrImm, bytecode.ShlImm:
		if in.X&(in.X+1) == 0 || masked.Op != bytecode.ShlImm { // the other rules take Y for a width
			masked.Y &= in.X
			return become(in, masked)
		}
	case bytecode.Add, bytecode.AddImm, bytecode.Sub, bytecode.Mul, bytecode.MulImm, bytecode.MulAdd, bytecode.Linear:
		if in.X&(in.X+1) == 0 {
			masked.Y &= in.X
			return become(in, masked)
		}
	case bytecode.AndImm:
		masked.X &= in.X
		return become(in, masked)
	}
	return false
}
