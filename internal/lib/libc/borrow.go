package libc

import "github.com/irrun/irrun/internal/engine/guest"

// Borrowed pointers are those that running library functions still need, though the program may have dropped them.
type borrowedPointers []guest.Pointer

var borrowed = guest.NewThreadState[borrowedPointers](nil)

func (b *borrowedPointers) HeldPointers(visit func(guest.Pointer)) {
	for _, pointer := range *b {
		visit(pointer)
	}
}

// A loan is the pointers that one call of borrow has added.
type loan struct {
	pointers *borrowedPointers
	before   int // how many there were
}

// borrow makes pointers roots, so that a collection during a callback keeps their blocks.
// Defer the giveBack, since longjmp may leave the caller.
func borrow(p *guest.Process, pointers ...guest.Pointer) loan {
	held := borrowed.Of(p)
	before := len(*held)
	*held = append(*held, pointers...)
	return loan{pointers: held, before: before}
}

func (l loan) giveBack() { *l.pointers = (*l.pointers)[:l.before] }
