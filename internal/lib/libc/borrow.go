package libc

import "github.com/irrun/irrun/internal/engine/guest"

// Borrowed pointers are those that running library functions still need, though the program may have dropped them.
type borrowedPointers []guest.Pointer

var borrowed = guest.NewState[borrowedPointers](nil)

func (b *borrowedPointers) HeldPointers(visit func(guest.Pointer)) {
	for _, pointer := range *b {
		visit(pointer)
	}
}

type loan struct {
	pointers *borrowedPointers
	before   int
}

// borrow keeps the collector from what pointers point at. Defer the giveBack, since longjmp may leave the caller.
func borrow(p *guest.Process, pointers ...guest.Pointer) loan {
	held := borrowed.Of(p)
	before := len(*held)
	*held = append(*held, pointers...)
	return loan{held, before}
}

func (l loan) giveBack() { *l.pointers = (*l.pointers)[:l.before] }
