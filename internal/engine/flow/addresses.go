package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

const allBits = ^uint64(0)

// foldAddress moves the arithmetic behind a load's or store's address into it.
func (s *simplifier) foldAddress(in *bytecode.Instr) bool {
	if s.foldBase(in) {
		return true
	}
	sum, isPair := s.foldable(in.B), in.Op == bytecode.Load128 || in.Op == bytecode.Store128
	switch {
	case sum.Op != bytecode.AddScaled:
		return false
	case in.Op <= bytecode.Store64:
		in.Op += bytecode.LoadIndexed8 - bytecode.Load8
	case !isPair || in.X != 0:
		return false
	}
	in.B, in.C, in.D, in.X, in.Y = sum.B, sum.C, sum.D, sum.X, sum.Y+in.Y
	return true
}

// foldBase moves the constant part of r[B] into the displacement Y.
func (s *simplifier) foldBase(in *bytecode.Instr) bool {
	if value, ok := s.constant(in.B); ok && in.B != bytecode.Zero {
		in.B, in.Y = bytecode.Zero, in.Y+value
		return true
	}
	if sum := s.foldable(in.B); sum.Op == bytecode.AddImm && sum.Y == allBits {
		in.B, in.Y = sum.B, in.Y+sum.X
		return true
	}
	return false
}

// foldIndex moves the arithmetic behind an AddScaled's index into it.
func (s *simplifier) foldIndex(in *bytecode.Instr) bool {
	if value, ok := s.constant(in.C); ok {
		return become(in, bytecode.Instr{Op: bytecode.AddImm, B: in.B, X: (value^uint64(in.D))*in.X + in.Y, Y: allBits})
	}
	index := s.foldable(in.C)
	if in.D != 0 || index.Y != allBits {
		return false
	}
	switch {
	case index.Op == bytecode.AddImm:
		in.Y += index.X * in.X
	case index.Op == bytecode.MulImm:
		in.X *= index.X
	case index.Op == bytecode.ShlImm:
		in.X <<= index.X
	case index.Op == bytecode.AShrImm && index.X == uint64(index.N) && index.N == 32:
		in.D = 1 << 31 // sign extension is (n ^ signBit) - signBit
		in.Y -= uint64(in.D) * in.X
	default:
		return false
	}
	in.C = index.B
	return true
}

// mergeOffsets joins an AddImm to the sum that it adds to.
func (s *simplifier) mergeOffsets(in *bytecode.Instr) bool {
	if in.Op != bytecode.AddImm || in.Y != allBits {
		return false
	}
	switch sum := *s.foldable(in.B); {
	case sum.Op == bytecode.AddImm && sum.Y == allBits:
		sum.X += in.X
		return become(in, sum)
	case sum.Op == bytecode.AddScaled:
		sum.Y += in.X
		return become(in, sum)
	}
	return false
}
