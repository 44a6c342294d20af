package flow

import "github.com/irrun/irrun/internal/engine/bytecode"

// allBits is the mask of 64-bit arithmetic. Only that can be folded into an address, which has no mask.
const allBits = ^uint64(0)

var indexedForms = map[bytecode.Op]bytecode.Op{
	bytecode.Load8: bytecode.LoadIndexed8, bytecode.Store8: bytecode.StoreIndexed8,
	bytecode.Load16: bytecode.LoadIndexed16, bytecode.Store16: bytecode.StoreIndexed16,
	bytecode.Load32: bytecode.LoadIndexed32, bytecode.Store32: bytecode.StoreIndexed32,
	bytecode.Load64: bytecode.LoadIndexed64, bytecode.Store64: bytecode.StoreIndexed64,
	// These have only the one form, in which a scale of 0 means that there is no index.
	bytecode.Load128: bytecode.Load128, bytecode.Store128: bytecode.Store128,
}

// foldIndexedAddress moves the AddScaled that gives the address of a load or a store into it.
func (s *simplifier) foldIndexedAddress(in *bytecode.Instr, access bytecode.Access) bool {
	address := s.foldable(in.B)
	if address.Op != bytecode.AddScaled {
		return false
	}
	op, hasForm := indexedForms[in.Op]
	hasIndex := access.IsIndexed && in.X != 0
	if !hasForm || hasIndex {
		return false
	}
	in.Op = op
	in.B, in.E = address.B, address.E
	in.C, in.D, in.X = address.C, address.D, address.X // the index, its sign bit and its scale
	in.Y += address.Y
	return true
}

// foldBase moves the constant part of r[B] into the displacement Y of a load, a store or an AddScaled.
func (s *simplifier) foldBase(in *bytecode.Instr) bool {
	if value, ok := s.constant(in.B); ok && in.B != bytecode.Zero {
		in.B, in.E = bytecode.Zero, uint32(s.tagsOf(in.B))
		in.Y += value
		return true
	}
	if sum := s.foldable(in.B); sum.Op == bytecode.AddImm && sum.Y == allBits {
		in.B = sum.B
		in.Y += sum.X
		return true
	}
	return false
}

// foldIndex moves the arithmetic that gives an AddScaled's index into its scale X and its displacement Y:
//
//	p + (i+1)*4   becomes   p + i*4 + 4
func (s *simplifier) foldIndex(in *bytecode.Instr) bool {
	if value, ok := s.constant(in.C); ok {
		offset := (value^uint64(in.D))*in.X + in.Y
		if in.B == bytecode.Zero {
			return replace(in, bytecode.Instr{Op: bytecode.Const, X: offset, Y: uint64(in.E)})
		}
		return replace(in, bytecode.Instr{Op: bytecode.AddImm, B: in.B, X: offset, Y: allBits})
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
	case index.Op == bytecode.AShrImm && index.N == 32 && index.X == 32:
		// That sign-extends 32 bits, and so does (n ^ signBit) - signBit.
		const signBit = 1 << 31
		in.D = signBit
		in.Y -= signBit * in.X
	default:
		return false
	}
	in.C = index.B
	return true
}

// mergeOffsets folds a 64-bit AddImm into the sum that it adds to: (p+4) + 8 becomes p+12.
func (s *simplifier) mergeOffsets(in *bytecode.Instr) bool {
	if in.Y != allBits {
		return false
	}
	switch sum := *s.foldable(in.B); {
	case sum.Op == bytecode.AddImm && sum.Y == allBits:
		sum.X += in.X
		return replace(in, sum)
	case sum.Op == bytecode.AddScaled:
		sum.Y += in.X
		return replace(in, sum)
	}
	return false
}
