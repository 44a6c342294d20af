package bytecode

// An Access describes a load or a store. Its address is r[B]+Y, plus (r[C]^D)*X if it is indexed.
type Access struct {
	Size               uint64
	IsStore, IsIndexed bool
}

// Access describes the instruction, or returns false if it is no load or store.
func (in *Instr) Access() (Access, bool) {
	if !in.Op.has(loads | stores) {
		return Access{}, false
	}
	size := uint64(ops[in.Op].bytes)
	if size == 0 {
		size = in.X
	}
	return Access{Size: size, IsStore: in.Op.has(stores), IsIndexed: in.Op.has(indexed)}, true
}

// Load returns the instruction that reads so many bytes. Its result is still to be set.
func Load(address Reg, size uint64) Instr {
	if load, _, ok := accessesOfSize(size); ok {
		return Instr{Op: load, B: address}
	}
	return Instr{Op: LoadBytes, B: address, X: size}
}

// Store returns the instruction that writes so many bytes.
func Store(address, value Reg, size uint64) Instr {
	if _, store, ok := accessesOfSize(size); ok {
		return Instr{Op: store, A: value, B: address}
	}
	return Instr{Op: StoreBytes, A: value, B: address, X: size}
}

// accessesOfSize returns false for a size that has no operations of its own.
func accessesOfSize(size uint64) (load, store Op, ok bool) {
	switch size {
	case 1:
		return Load8, Store8, true
	case 2:
		return Load16, Store16, true
	case 4:
		return Load32, Store32, true
	case 8:
		return Load64, Store64, true
	case 16:
		return Load128, Store128, true
	}
	return 0, 0, false
}

// An Atomic says what kind of instruction a Synchronize follows. It is in field N, and K has the race.Order.
type Atomic = uint8

// The kinds.
const (
	AtomicLoad Atomic = iota
	AtomicStore
	AtomicUpdate
	AtomicExchange // an update if r[C] is not 0, and otherwise a load with the order Y
	Fence
)
