package bytecode

import "math/bits"

// An Access describes a load or a store. Its address is r[B]+Y, plus (r[C]^D)*X if it is indexed.
type Access struct {
	Size               uint64
	IsStore, IsIndexed bool
}

// Access describes the instruction, or returns false if it is no load or store.
func (in *Instr) Access() (Access, bool) {
	switch op := in.Op; {
	case op == LoadBytes || op == StoreBytes:
		return Access{Size: in.X, IsStore: op == StoreBytes}, true
	case op == Load128 || op == Store128:
		return Access{Size: 16, IsStore: op == Store128, IsIndexed: true}, true
	case op < Load8 || op > StoreIndexed64:
		return Access{}, false
	}
	// The rest are in runs of the four sizes: loads, stores, indexed loads, indexed stores.
	run, size := (in.Op-Load8)/4, uint64(1)<<((in.Op-Load8)%4)
	return Access{Size: size, IsStore: run%2 == 1, IsIndexed: run >= 2}, true
}

// Load returns the instruction that reads so many bytes. Its result is still to be set.
func Load(address Reg, size uint64) Instr {
	return sized(Instr{B: address}, size, Load8, Load128, LoadBytes)
}

// Store returns the instruction that writes so many bytes.
func Store(address, value Reg, size uint64) Instr {
	return sized(Instr{A: value, B: address}, size, Store8, Store128, StoreBytes)
}

func sized(in Instr, size uint64, forByte, forPair, forAny Op) Instr {
	switch {
	case size == 16:
		in.Op = forPair
	case size <= 8 && bits.OnesCount64(size) == 1:
		in.Op = forByte + Op(bits.TrailingZeros64(size))
	default:
		in.Op, in.X = forAny, size
	}
	return in
}
