package iostream

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// A standard is one of cin, cout, cerr and clog, or of their wide twins.
type standard struct {
	name   string
	class  *class
	file   func(*guest.Process) *stdio.Stream
	isTied bool // to cout
	flags  numeral.Flags
	// twin is the stream whose buffer this one has, if the library lets them share one.
	twin string
}

var standards = []standard{
	{name: "cin", class: istream, file: stdio.Stdin, isTied: true},
	{name: "cout", class: ostream, file: stdio.Stdout},
	{name: "cerr", class: ostream, file: stdio.Stderr, isTied: true, flags: numeral.UnitBuffer},
	{name: "clog", class: ostream, file: stdio.Stderr, twin: "cerr"},
}

// A wiring is how a library sets the standard streams up.
type wiring struct {
	newBuffer           func(*guest.Process, chartype.Type, *stdio.Stream, streambuf.Mode) guest.Pointer
	sharesBuffer        bool // between twins
	flushesUnitBuffered bool // at exit, along with the others
	syncWithStdio       func(p *guest.Process, wanted int32) (was bool)
}

func standardName(ch chartype.Type, name string) string {
	if ch == chartype.Wide {
		return "std::w" + name
	}
	return "std::" + name
}

// An openStandard is a standard stream that the program names. The others are never made.
type openStandard struct {
	stream
	file      *stdio.Stream
	mode      streambuf.Mode
	isFlushed bool // at exit
}

type console struct {
	streams      []openStandard
	initializers int // the ios_base::Init objects that are alive
	isUnsynced   bool
}

var consoles = guest.NewState[console](nil)

const initializerEnd = "std::ios_base::Init::~Init()"

// variable returns the stream, which is ready before the program's first constructor runs.
func (d standard) variable(w *wiring, ch chartype.Type) *guest.Variable {
	return &guest.Variable{
		Name: standardName(ch, d.name),
		Size: func(target *abi.Target) int { return d.class.stateOffset(target) + ios.Size(target.Cxx) },
		Init: func(p *guest.Process, at guest.Pointer) {
			s := d.class.begin(member.At(p, ch, at), p.Symbol(d.class.vttName(ch)))
			mode := d.class.defaultMode()
			if d.twin != "" && w.sharesBuffer {
				s.Init(streamOf(s.Sibling(p.Symbol(standardName(ch, d.twin)))).Buffer().This)
			} else {
				s.Init(w.newBuffer(p, ch, d.file(p), mode))
			}
			s.SetFlags(d.flags, d.flags)
			if d.isTied {
				s.SetTie(p.Symbol(standardName(ch, "cout")))
			}
			isFlushed := d.class.writes && (d.flags&numeral.UnitBuffer == 0 || w.flushesUnitBuffered)
			consoles.Of(p).add(openStandard{stream: s, file: d.file(p), mode: mode, isFlushed: isFlushed})
		},
	}
}

// add registers a stream. With the first, the library gets an ios_base::Init of its own, which ends at
// exit after all of the program's. When the last one ends, the streams are flushed.
func (c *console) add(s openStandard) {
	c.streams = append(c.streams, s)
	if len(c.streams) == 1 {
		c.initializers++
		s.P.Call(s.P.Symbol("__cxa_atexit"), s.P.Symbol(initializerEnd).Word(), guest.Null.Word(), guest.Null.Word())
	}
}

// beginInitializer and endInitializer return this, as Apple's ARM ABI expects.
func beginInitializer(p *guest.Process, this guest.Pointer) guest.Pointer {
	consoles.Of(p).initializers++
	return this
}

func endInitializer(p *guest.Process, this guest.Pointer) guest.Pointer {
	c := consoles.Of(p)
	c.initializers--
	if c.initializers == 0 {
		c.flush(p)
	}
	return this
}

func (c *console) flush(p *guest.Process) {
	for _, s := range c.streams {
		if !s.isFlushed {
			continue
		}
		if caught := itanium.Try(p, output{s.stream}.flush); caught != nil {
			caught.Discard()
		}
	}
}

func iostreamH(w *wiring, own ...guest.Function) guest.Library {
	library := guest.Library{Header: "iostream", Functions: append(own,
		guest.Func1("std::ios_base::Init::Init()", beginInitializer),
		guest.Func1(initializerEnd, endInitializer),
		guest.Func1("std::ios_base::sync_with_stdio(bool)", w.syncWithStdio),
	)}
	for _, each := range standards {
		for _, ch := range chartype.All {
			library.Variables = append(library.Variables, each.variable(w, ch))
		}
	}
	return library
}
