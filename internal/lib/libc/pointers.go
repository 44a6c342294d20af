package libc

import "github.com/irrun/irrun/internal/engine/guest"

// pointerSlot returns the address of an element in an array of pointers.
func pointerSlot(p *guest.Process, array guest.Pointer, index int) guest.Pointer {
	return array.Plus(index * p.Target.PointerSize)
}

func storePointers(p *guest.Process, array guest.Pointer, pointers ...guest.Pointer) {
	for i, pointer := range pointers {
		p.StorePointer(pointerSlot(p, array, i), pointer)
	}
}

// orElse returns a pointer, or another in place of null.
func orElse(first, second guest.Pointer) guest.Pointer {
	if first.IsNull() {
		return second
	}
	return first
}

// pointerAt turns the result of a search of the bytes at s into a pointer, or null.
func pointerAt(s guest.Pointer, index int) guest.Pointer {
	if index < 0 {
		return guest.Null
	}
	return s.Plus(index)
}

// newStrings returns an array of strings that ends in a null pointer.
func newStrings(p *guest.Process, label, eachLabel string, texts []string) guest.Pointer {
	array := p.NewObject(label, uint64((len(texts)+1)*p.Target.PointerSize))
	for i, text := range texts {
		p.StorePointer(pointerSlot(p, array, i), p.NewCString(eachLabel, text))
	}
	return array
}
