package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/race"
)

// These are libatomic's operations on objects too large for an instruction.

// MemoryOrder decodes a memory_order.
func MemoryOrder(number int32) race.Order {
	const consume, acquire, release = 1, 2, 3
	switch number {
	case 0:
		return race.Relaxed
	case consume, acquire:
		return race.Acquires
	case release:
		return race.Releases
	}
	return race.Acquires | race.Releases
}

// saveAtomic and restoreAtomic leave it to the caller to note the access, as an atomic one.
func saveAtomic(p *guest.Process, object guest.Pointer, size uint64) (value guest.Saved) {
	p.Untracked(func() { value = p.Save(object, size) })
	return value
}

func restoreAtomic(p *guest.Process, object guest.Pointer, value guest.Saved) {
	p.Untracked(func() { p.Restore(object, value) })
}

func atomicLoad(p *guest.Process, size uint64, object, result guest.Pointer, order int32) {
	value := saveAtomic(p, object, size)
	p.NoteAtomicLoad(object, size, MemoryOrder(order))
	p.Restore(result, value)
}

func atomicStore(p *guest.Process, size uint64, object, value guest.Pointer, order int32) {
	restoreAtomic(p, object, p.Save(value, size))
	p.NoteAtomicStore(object, size, MemoryOrder(order))
}

func atomicExchange(p *guest.Process, size uint64, object, value, result guest.Pointer, order int32) {
	previous := saveAtomic(p, object, size) // the result may be where the value is
	restoreAtomic(p, object, p.Save(value, size))
	p.NoteAtomicUpdate(object, size, MemoryOrder(order))
	p.Restore(result, previous)
}

func atomicCompareExchange(
	p *guest.Process, size uint64, object, expected, desired guest.Pointer, order, orderOnFailure int32,
) bool {
	var found []byte
	p.Untracked(func() { found = p.Pass(object, size) })
	if !bytes.Equal(found, p.Pass(expected, size)) { // a struct's padding takes part
		atomicLoad(p, size, object, expected, orderOnFailure)
		return false
	}
	restoreAtomic(p, object, p.Save(desired, size))
	p.NoteAtomicUpdate(object, size, MemoryOrder(order))
	return true
}

// atomicIsLockFree answers as the target's libatomic would: yes for what lies within one aligned word.
func atomicIsLockFree(_ *guest.Process, size uint64, object guest.Pointer) bool {
	return size <= 8 && object.Address%8+size <= 8
}

func atomicH() guest.Library {
	return guest.Library{Header: "stdatomic.h", Functions: []guest.Function{
		guest.Proc4("__atomic_load", atomicLoad),
		guest.Proc4("__atomic_store", atomicStore),
		guest.Proc5("__atomic_exchange", atomicExchange),
		guest.Func6("__atomic_compare_exchange", atomicCompareExchange),
		guest.Func2("__atomic_is_lock_free", atomicIsLockFree),
	}}
}
