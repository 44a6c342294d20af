package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
)

// These are libatomic's operations on objects too large for an instruction.
// They ignore their memory orders, which mean nothing with one thread.

func atomicLoad(p *guest.Process, size uint64, object, result guest.Pointer) {
	p.Move(result, object, size)
}

func atomicStore(p *guest.Process, size uint64, object, value guest.Pointer) {
	p.Move(object, value, size)
}

func atomicExchange(p *guest.Process, size uint64, object, value, result guest.Pointer) {
	previous := p.Save(object, size) // the result may be where the value is
	atomicStore(p, size, object, value)
	p.Restore(result, previous)
}

func atomicCompareExchange(p *guest.Process, size uint64, object, expected, desired guest.Pointer) bool {
	if !bytes.Equal(p.Pass(object, size), p.Pass(expected, size)) { // a struct's padding takes part
		atomicLoad(p, size, object, expected)
		return false
	}
	atomicStore(p, size, object, desired)
	return true
}

// atomicIsLockFree answers as the target's libatomic would: yes for what lies within one aligned word.
func atomicIsLockFree(_ *guest.Process, size uint64, object guest.Pointer) bool {
	return size <= 8 && object.Address%8+size <= 8
}

func atomicH() guest.Library {
	return guest.Library{Header: "stdatomic.h", Functions: []guest.Function{
		guest.Proc3("__atomic_load", atomicLoad),
		guest.Proc3("__atomic_store", atomicStore),
		guest.Proc4("__atomic_exchange", atomicExchange),
		guest.Func4("__atomic_compare_exchange", atomicCompareExchange),
		guest.Func2("__atomic_is_lock_free", atomicIsLockFree),
	}}
}
