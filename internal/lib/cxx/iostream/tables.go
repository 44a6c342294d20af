package iostream

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

const (
	virtualThunk = "virtual thunk to "
	plainThunk   = "non-virtual thunk to "
)

// A vtable has a part for each vtable pointer in the object: the first, the ostream's
// if that follows an istream, and the basic_ios's. A part has five words:
//
//	the offset to the basic_ios; in its own part, the offset from it to the whole object
//	the offset to the whole object
//	the type information
//	the destructor, at which the vtable pointer points
//	the deleting destructor
const (
	partSize     = 5 * 8
	addressPoint = 3 * 8
)

// wholeObject goes from a basic_ios to the stream whose destructor its vtable has.
func wholeObject(state member.Object) member.Object { return state.Sibling(streamOf(state).This) }

func (c *class) destructor() string { return c.qualified() + "::~basic_" + c.name + "()" }

func (c *class) mangled(of abi.CxxLibrary, ch chartype.Type) string {
	switch {
	case c.buffer != nil:
		return c.buffer.mangle(ch, "basic_"+c.name)
	case ch == chartype.Narrow && of == abi.Libstdcxx:
		return c.abbreviation
	}
	return member.NamesIn(of).Mangle(ch, "basic_"+c.name)
}

func (c *class) typeInfo(of abi.CxxLibrary, ch chartype.Type) *guest.Variable {
	var bases []itanium.Base
	for _, each := range c.bases() {
		bases = append(bases, itanium.Base{Name: ch.SpellStream(each.qualified()), Offset: each.offset})
	}
	if bases == nil {
		bases = []itanium.Base{{Name: ch.SpellStream(ios.Name), Offset: virtualBaseEntry, IsVirtual: true}}
	}
	return itanium.TypeInfo(ch.SpellStream(c.qualified()), c.mangled(of, ch), bases...)
}

// vtableWords returns the class's vtable for an object that has its basic_ios at some offset.
func (c *class) vtableWords(ch chartype.Type, stateOffset int) (words []itanium.Word) {
	part := func(toState, toWhole int, thunk string) {
		destructor := ch.SpellStream(thunk + c.destructor())
		words = append(words, itanium.Word{Offset: toState}, itanium.Word{Offset: toWhole},
			itanium.Word{Symbol: ch.SpellStream("typeinfo for " + c.qualified())},
			itanium.Word{Symbol: destructor}, itanium.Word{Symbol: destructor + itanium.Deleting})
	}
	part(stateOffset, 0, "")
	if c.hasBoth() {
		part(stateOffset-inputSize, -inputSize, plainThunk)
	}
	part(-stateOffset, -stateOffset, virtualThunk)
	return words
}

func (c *class) vtableSize() int {
	if c.hasBoth() {
		return 3 * partSize
	}
	return 2 * partSize
}

func (c *class) vtableName(ch chartype.Type) string {
	return ch.SpellStream("vtable for " + c.qualified())
}

func (c *class) vtable(ch chartype.Type) *guest.Variable {
	return &guest.Variable{
		Name: c.vtableName(ch),
		Size: func(*abi.Target) int { return c.vtableSize() },
		Init: func(p *guest.Process, at guest.Pointer) {
			itanium.Table("", c.vtableWords(ch, c.stateOffset(p.Target))...).Init(p, at)
		},
	}
}

// A VTT lists the vtable pointers that an object has while it is constructed: the class's
// first one, then the VTT of each base as it lies in this class, then the class's others.
func (c *class) vttLength() int {
	length := c.vtableSize() / partSize
	for _, each := range c.bases() {
		length += each.vttLength()
	}
	return length
}

func (c *class) vttEntries(p *guest.Process, ch chartype.Type, vtable guest.Pointer, stateOffset int) []guest.Pointer {
	entries := []guest.Pointer{vtable.Plus(addressPoint)}
	for _, each := range c.bases() {
		offset := stateOffset - each.offset
		forConstruction := p.AddressOf(itanium.Table("a construction vtable", each.vtableWords(ch, offset)...))
		entries = append(entries, each.vttEntries(p, ch, forConstruction, offset)...)
	}
	for part := c.vtableSize() - partSize; part > 0; part -= partSize {
		entries = append(entries, vtable.Plus(part+addressPoint))
	}
	return entries
}

func (c *class) vtt(ch chartype.Type) *guest.Variable {
	return &guest.Variable{
		Name: c.vttName(ch),
		Size: func(*abi.Target) int { return 8 * c.vttLength() },
		Init: func(p *guest.Process, at guest.Pointer) {
			for i, entry := range c.vttEntries(p, ch, p.Symbol(c.vtableName(ch)), c.stateOffset(p.Target)) {
				p.StorePointer(at.Plus(8*i), entry)
			}
		},
	}
}

func (c *class) vttName(ch chartype.Type) string { return ch.SpellStream("VTT for " + c.qualified()) }
