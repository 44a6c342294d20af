package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// A class is one of the stream classes. An object of it has those of these parts that it needs:
//
//	istream    a vtable pointer and gcount, if it reads
//	ostream    a vtable pointer, if it writes
//	buffer     a stringbuf or a filebuf, if it holds one
//	basic_ios  the stream's state, which is a virtual base
type class struct {
	name          string // as in std::istream
	reads, writes bool
	abbreviation  string // of the mangled name for char, in libstdc++
	buffer        *bufferClass
}

// A bufferClass is what a stream needs to know of the buffer that it holds.
type bufferClass struct {
	size    func(*abi.Target) int
	mangle  func(chartype.Type, string) string // the name of a stream that holds one
	destroy func(member.Object)
	// These are nil if the streams of the library do so inline.
	move, assign, swap func(member.Object, guest.Pointer)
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

// family returns the three classes that hold a buffer of some class.
func family(suffix string, buffer *bufferClass) []*class {
	return []*class{
		{name: "i" + suffix, reads: true, buffer: buffer},
		{name: "o" + suffix, writes: true, buffer: buffer},
		{name: suffix, reads: true, writes: true, buffer: buffer},
	}
}

// takeMode takes an argument, and adds the direction of a stream that has only one.
func (c *class) takeMode(call *guest.Call) streambuf.Mode {
	if c.hasBoth() {
		return member.Arg[streambuf.Mode](call)
	}
	return member.Arg[streambuf.Mode](call) | c.defaultMode()
}

func (c *class) defaultMode() (mode streambuf.Mode) {
	if c.reads {
		mode |= streambuf.In
	}
	if c.writes {
		mode |= streambuf.Out
	}
	return mode
}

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

// stateOffset returns where the basic_ios lies in an object of just this class.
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

// beginAsBase is like begin, for a base of a derived class. That has already
// constructed the basic_ios, and brings a VTT whose vtables say where it is.
func (c *class) beginAsBase(o member.Object, vtt guest.Pointer) stream {
	entry := func(index int) guest.Pointer { return o.Sibling(vtt).Pointer(8 * index) }
	forState := c.vttLength() - 1
	o.SetPointer(0, entry(0))
	if c.hasBoth() { // the last entry is then the ostream's
		o.SetPointer(inputSize, entry(forState))
		forState--
	}
	if c.reads {
		o.SetLong(countField, 0)
	}
	s := streamOf(o)
	s.SetPointer(0, entry(forState))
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

// swapStates exchanges all but the buffers.
func (c *class) swapStates(o member.Object, with guest.Pointer) {
	other := o.Sibling(with)
	streamOf(o).Swap(streamOf(other).IOS)
	if c.reads {
		o.Exchange(other, countField, inputSize)
	}
}

func (c *class) swap(o member.Object, with guest.Pointer) {
	c.swapStates(o, with)
	if c.buffer != nil {
		c.buffer.swap(c.bufferOf(o), with.Plus(c.bufferOffset()))
	}
}

func (c *class) assign(o member.Object, from guest.Pointer) {
	c.swapStates(o, from)
	if c.buffer != nil {
		c.buffer.assign(c.bufferOf(o), from.Plus(c.bufferOffset()))
	}
}

// A constructor is what one overload does after begin: finish takes its arguments.
type constructor struct {
	parameters string
	finish     func(stream, *guest.Call)
}

var onBuffer = constructor{"std::streambuf*", func(s stream, c *guest.Call) { s.Init(c.Pointer()) }}

// define adds a class's tables, its destructors and some constructors.
func (c *class) define(library *guest.Library, of abi.CxxLibrary, ch chartype.Type, constructors ...constructor) {
	vtt := c.vtt(ch)
	library.Variables = append(library.Variables, c.typeInfo(of, ch), c.vtable(ch), vtt)
	library.Functions = append(library.Functions, c.destructors(ch)...)
	for _, each := range constructors {
		declaration := "basic_" + c.name + "(" + each.parameters + ")"
		complete := func(o member.Object, call *guest.Call) { each.finish(c.begin(o, o.P.AddressOf(vtt)), call) }
		asBase := func(o member.Object, call *guest.Call) { each.finish(c.beginAsBase(o, call.Pointer()), call) }
		c.add(library, ch, member.Proc(declaration, complete), member.Proc(declaration+itanium.ForBase, asBase))
	}
}

func (c *class) add(library *guest.Library, ch chartype.Type, members ...member.Method[member.Object]) {
	library.Functions = append(library.Functions, member.Bind(ch, c.qualified()+"::", member.Raw, members...)...)
}

func (c *class) swapMember() member.Method[member.Object] {
	return member.Proc1("swap("+c.qualified()+"&)", c.swap)
}

func (c *class) assignMember() member.Method[member.Object] {
	return member.Proc1("operator=("+c.qualified()+"&&)", c.assign)
}

// destructors returns all three variants, and the thunks for the vtable pointers that are not the object's first.
func (c *class) destructors(ch chartype.Type) []guest.Function {
	complete := member.Proc0(c.destructor(), c.destroy)
	deleting := member.Proc0(c.destructor()+itanium.Deleting, c.delete)
	asBase := member.Proc0(c.destructor()+itanium.ForBase, c.destroyAsBase)
	rows := slices.Concat(
		member.Bind(ch, "", member.Raw, complete, deleting, asBase),
		member.Bind(ch, virtualThunk, wholeObject, complete, deleting))
	if c.hasBoth() {
		fromOutput := func(o member.Object) member.Object { return o.Part(-inputSize) }
		rows = append(rows, member.Bind(ch, plainThunk, fromOutput, complete, deleting)...)
	}
	return rows
}
