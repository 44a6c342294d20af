package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// A class is one of the stream classes. An object of it has, in this order: an istream, an
// ostream or both; its buffer, if it holds one; and the basic_ios, which is a virtual base.
type class struct {
	name          string // as in std::istream
	reads, writes bool
	abbreviation  string // of the mangled name for char
	buffer        *bufferClass
}

// A bufferClass is what a stream needs to know of the buffer that it holds.
type bufferClass struct {
	size         func(*abi.Target) int
	mangle       func(chartype.Type, string) string // a stream that holds one
	destroy      func(member.Object)
	move         func(to member.Object, from guest.Pointer)
	assign, swap func(member.Object, guest.Pointer)
}

var (
	istream  = &class{name: "istream", reads: true, abbreviation: "Si"}
	ostream  = &class{name: "ostream", writes: true, abbreviation: "So"}
	iostream = &class{name: "iostream", reads: true, writes: true, abbreviation: "Sd"}
)

// The sizes of an istream and an ostream, without their virtual base.
const (
	inputSize  = 16
	outputSize = 8
)

func (c *class) hasBoth() bool { return c.reads && c.writes }

// A base is a class that another derives from, other than basic_ios.
type base struct {
	*class
	offset int
}

func (c *class) bases() []base {
	switch {
	case c.buffer == nil && c.hasBoth():
		return []base{{istream, 0}, {ostream, inputSize}}
	case c.buffer == nil:
		return nil
	case c.hasBoth():
		return []base{{iostream, 0}}
	case c.reads:
		return []base{{istream, 0}}
	}
	return []base{{ostream, 0}}
}

func (c *class) bufferOffset() (offset int) {
	if c.reads {
		offset += inputSize
	}
	if c.writes {
		offset += outputSize
	}
	return offset
}

func (c *class) stateOffset(target *abi.Target) int {
	if c.buffer == nil {
		return c.bufferOffset()
	}
	return c.bufferOffset() + c.buffer.size(target)
}

func (c *class) bufferOf(o member.Object) member.Object { return o.Part(c.bufferOffset()) }

func (c *class) qualified() string { return "std::" + c.name }

// begin makes raw memory a whole object of the class, which is then to be put on a buffer.
func (c *class) begin(o member.Object, vtt guest.Pointer) stream {
	ios.Construct(o.Part(c.stateOffset(o.P.Target)))
	return c.beginAsBase(o, vtt)
}

// beginAsBase is like begin, where a derived class has constructed the basic_ios and brings a VTT that says where that is.
func (c *class) beginAsBase(o member.Object, vtt guest.Pointer) stream {
	table, last := o.Sibling(vtt), 8*(c.vttLength()-1)
	o.SetPointer(0, table.Pointer(0))
	if c.hasBoth() {
		o.SetPointer(inputSize, table.Pointer(last))
		last -= 8
	}
	if c.reads {
		o.SetLong(countField, 0)
	}
	s := streamOf(o)
	s.SetPointer(0, table.Pointer(last))
	return s
}

func (c *class) destroyAsBase(o member.Object) {
	if c.buffer != nil {
		c.buffer.destroy(c.bufferOf(o))
	}
}

func (c *class) destroy(o member.Object) {
	c.destroyAsBase(o)
	ios.Of(o.Part(c.stateOffset(o.P.Target))).Destroy()
}

func (c *class) delete(o member.Object) {
	c.destroy(o)
	itanium.Delete(o.P, o.This)
}

func (c *class) move(s stream, call *guest.Call) {
	other := streamOf(s.Sibling(call.Pointer()))
	if s.Move(other.IOS); c.reads {
		s.object().Exchange(other.object(), countField, inputSize)
	}
	if c.buffer != nil {
		buffer := c.bufferOf(s.object())
		c.buffer.move(buffer, c.bufferOf(other.object()).This)
		s.SetBuffer(buffer.This)
	}
}

// swapStates exchanges all but the buffers.
func (c *class) swapStates(o member.Object, with guest.Pointer) {
	other := o.Sibling(with)
	if streamOf(o).Swap(streamOf(other).IOS); c.reads {
		o.Exchange(other, countField, inputSize)
	}
}

func (c *class) swap(o member.Object, with guest.Pointer) {
	if c.swapStates(o, with); c.buffer != nil {
		c.buffer.swap(c.bufferOf(o), with.Plus(c.bufferOffset()))
	}
}

func (c *class) assign(o member.Object, from guest.Pointer) {
	if c.swapStates(o, from); c.buffer != nil {
		c.buffer.assign(c.bufferOf(o), from.Plus(c.bufferOffset()))
	}
}

// A constructor finishes what begin has started.
type constructor struct {
	parameters string
	finish     func(stream, *guest.Call)
}

func plainConstructors() []constructor {
	return []constructor{
		{"", func(s stream, _ *guest.Call) { s.Init(0) }},
		{"std::streambuf*", func(s stream, c *guest.Call) { s.Init(c.Pointer()) }},
	}
}

// define adds a class's tables, its constructors and destructors, and the members that every stream has.
func (c *class) define(library *guest.Library, ch chartype.Type, constructors ...constructor) {
	name, vtt := c.qualified(), c.vtt(ch)
	library.Variables = append(library.Variables, c.typeInfo(ch), c.vtable(ch), vtt)
	members := []member.Method[member.Object]{member.Proc1("swap("+name+"&)", c.swap), member.Proc1("operator=("+name+"&&)", c.assign)}
	for _, each := range append(constructors, constructor{name + "&&", c.move}) {
		declaration := "basic_" + c.name + "(" + each.parameters + ")"
		members = append(members,
			member.Proc(declaration, func(o member.Object, call *guest.Call) { each.finish(c.begin(o, o.P.AddressOf(vtt)), call) }),
			member.Proc(declaration+itanium.ForBase, func(o member.Object, call *guest.Call) { each.finish(c.beginAsBase(o, call.Pointer()), call) }))
	}
	destructors := []member.Method[member.Object]{member.Proc0(c.destructor(), c.destroy), member.Proc0(c.destructor()+itanium.Deleting, c.delete)}
	library.Functions = slices.Concat(library.Functions,
		member.Bind(ch, name+"::", member.Raw, members...),
		member.Bind(ch, "", member.Raw, append(destructors, member.Proc0(c.destructor()+itanium.ForBase, c.destroyAsBase))...),
		member.Bind(ch, virtualThunk, wholeObject, destructors...))
	if c.hasBoth() {
		fromOutput := func(o member.Object) member.Object { return o.Part(-inputSize) }
		library.Functions = append(library.Functions, member.Bind(ch, plainThunk, fromOutput, destructors...)...)
	}
}
