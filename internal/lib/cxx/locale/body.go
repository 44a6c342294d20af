package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// A body is libstdc++'s locale::_Impl, which also serves for libc++, whose headers hide theirs.
// That of the classic locale has no reference count, and is not on the heap.
type body struct {
	p  *guest.Process
	at guest.Pointer
}

// The fields of a body. Facets, caches and names point at arrays of pointers.
const (
	usersField  = 0
	facetsField = 8
	countField  = 16 // of the facets, and of the caches
	cachesField = 24 // which only facets that are compiled into the program fill
	namesField  = 32 // here an array of just one name, which is null if there is none
	bodySize    = 40
)

var tableFields = [...]int{facetsField, cachesField}

func (b body) isClassic() bool { return b.at.Equal(state.Of(b.p).classic) }

func (b body) retain() guest.Pointer {
	if !b.isClassic() {
		itanium.AddToCount(b.p, b.at.Plus(usersField), 4, 1)
	}
	return b.at
}

func (b body) release() {
	if b.isClassic() {
		return
	}
	if users := itanium.AddToCount(b.p, b.at.Plus(usersField), 4, -1); users == 0 {
		b.destroy()
		itanium.Delete(b.p, b.at)
	}
}

func (b body) len() index { return index(b.p.LoadUint(b.at.Plus(countField), 8)) }

// entry returns the address of an element of the array that one of the fields points at.
func (b body) entry(table int, i index) guest.Pointer {
	return b.p.LoadPointer(b.at.Plus(table)).Plus(8 * int(i))
}

// facet returns null if the locale has none such.
func (b body) facet(i index) guest.Pointer {
	if i >= b.len() {
		return guest.Null
	}
	return b.p.LoadPointer(b.entry(facetsField, i))
}

// set puts a facet, or null, in place of another.
func (b body) set(table int, i index, facet guest.Pointer) {
	before := b.p.LoadPointer(b.entry(table, i))
	b.p.StorePointer(b.entry(table, i), retainFacet(b.p, facet))
	releaseFacet(b.p, before)
}

// clear releases all the facets or all the caches, and forgets the punctuation, which is a cache too.
func (b body) clear(table int) {
	for i := range b.len() {
		b.set(table, i, guest.Null)
	}
	for _, char := range chartype.All {
		delete(state.Of(b.p).punctuation, b.punctuationKey(char))
	}
}

func newTable(p *guest.Process, length index) guest.Pointer {
	table := itanium.NewArray(p, 8*uint64(length))
	p.Zero(table, 8*uint64(length))
	return table
}

func (b body) grow(length index) {
	size := 8 * uint64(b.len())
	for _, field := range tableFields {
		before := b.entry(field, 0)
		table := newTable(b.p, length)
		b.p.CheckWritable(table, size)
		b.p.Move(table, before, size)
		b.p.StorePointer(b.at.Plus(field), table)
		itanium.DeleteArray(b.p, before)
	}
	b.p.StoreUint(b.at.Plus(countField), 8, uint64(length))
}

func (b body) install(i index, facet guest.Pointer) {
	if facet.IsNull() {
		return
	}
	if i >= b.len() {
		b.grow(i + 1)
	}
	b.set(facetsField, i, facet)
	b.clear(cachesField)
}

func (b body) constructFrom(other body, users uint64) {
	p := b.p
	length := other.len()
	p.StoreUint(b.at.Plus(usersField), 4, users)
	p.StoreUint(b.at.Plus(countField), 8, uint64(length))
	for _, field := range tableFields {
		p.StorePointer(b.at.Plus(field), newTable(p, length))
	}
	for i := range length {
		b.set(facetsField, i, other.facet(i))
	}
	p.StorePointer(b.at.Plus(namesField), newTable(p, 1))
	b.rename(other.name())
}

// clone returns a new body that has one user.
func (b body) clone() body {
	clone := body{p: b.p, at: itanium.New(b.p, bodySize)}
	clone.constructFrom(b, 1)
	return clone
}

func (b body) destroy() {
	b.rename(unnamed)
	itanium.DeleteArray(b.p, b.entry(namesField, 0))
	for _, field := range tableFields {
		b.clear(field)
		itanium.DeleteArray(b.p, b.entry(field, 0))
	}
}

const unnamed = "*"

func (b body) namePointer() guest.Pointer { return b.p.LoadPointer(b.entry(namesField, 0)) }

func (b body) name() string {
	if b.namePointer().IsNull() {
		return unnamed
	}
	return string(b.p.CString(b.namePointer()))
}

func (b body) rename(name string) {
	var text guest.Pointer
	if name != unnamed {
		text = itanium.NewArray(b.p, uint64(len(name)+1))
		b.p.StoreCString(text, []byte(name))
	}
	if !b.namePointer().IsNull() {
		itanium.DeleteArray(b.p, b.namePointer())
	}
	b.p.StorePointer(b.entry(namesField, 0), text)
}
