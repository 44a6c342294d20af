package stdstring

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A text is the characters that an overload is given: some in memory, or a run of one.
type text struct {
	at    guest.Pointer
	count uint64
	isRun bool
	run   [chartype.Wide]byte
}

// view returns the characters in memory, or the one character of a run.
func (s String) view(t *text) []byte {
	if t.isRun {
		return t.run[:s.char]
	}
	return s.process.Read(t.at, s.char.Bytes(t.count))
}

// fill stores a text in room that is made for it.
func (s String) fill(room []byte, t text) {
	if t.isRun {
		s.process.Fill(room, s.view(&t))
	} else {
		copy(room, s.view(&t))
	}
}

// A form is one way in which overloads take a text. Who is the function that an exception blames.
type form struct {
	parameters string
	take       func(s String, c *guest.Call, who string) text
}

// The types that many signatures have.
const (
	iterator      = "STRING::iterator"
	constIterator = "STRING::const_iterator"
	stringView    = "STRING_view"
	allocator     = "std::allocator<CHAR>"
)

var (
	whole = form{"STRING const&", func(s String, c *guest.Call, _ string) text { return s.sibling(c.Pointer()).all() }}
	part  = form{"STRING const&, unsigned long, unsigned long", func(s String, c *guest.Call, who string) text {
		return s.sibling(c.Pointer()).part(c.Uint(8), c.Uint(8), who)
	}}
	terminated = form{"CHAR const*", func(s String, c *guest.Call, _ string) text { return s.terminated(c.Pointer()) }}
	counted    = form{"CHAR const*, unsigned long", func(_ String, c *guest.Call, _ string) text {
		return text{at: c.Pointer(), count: c.Uint(8)}
	}}
	list = form{"std::initializer_list<CHAR>", func(_ String, c *guest.Call, _ string) text {
		at, count := c.Pair()
		return text{at: guest.Pointer(at), count: count}
	}}
	viewed = form{stringView, func(_ String, c *guest.Call, _ string) text {
		count, at := c.Pair()
		return text{at: guest.Pointer(at), count: count}
	}}
	single   = form{"CHAR", func(_ String, c *guest.Call, _ string) text { return takeRun(1, c) }}
	repeated = form{"unsigned long, CHAR", func(_ String, c *guest.Call, _ string) text { return takeRun(c.Uint(8), c) }}
)

// rangeTypes are the iterators that the library has instantiations for. Each is passed as a pointer.
var rangeTypes = []string{"CHAR*", "CHAR const*", iterator, constIterator}

func rangeOf(iterator string) form {
	return form{iterator + ", " + iterator, func(s String, c *guest.Call, _ string) text {
		first := c.Pointer()
		return text{at: first, count: s.between(first, c.Pointer())}
	}}
}

func takeRun(count uint64, c *guest.Call) text {
	run := text{count: count, isRun: true}
	binary.LittleEndian.PutUint32(run.run[:], uint32(c.Uint(4)))
	return run
}

func (s String) all() text { return text{at: s.Data(), count: s.Len()} }

// part returns at most count characters from an index on.
func (s String) part(index, count uint64, who string) text {
	s.checkIndex(index, who)
	return text{at: s.pointerTo(index), count: min(count, s.Len()-index)}
}

func (s String) terminated(at guest.Pointer) text {
	var nul [chartype.Wide]byte
	length := s.index(s.process.Rest(at), nul[:s.char])
	if length == npos {
		s.process.Overrun(at)
	}
	return text{at: at, count: length}
}

// indexOf turns an iterator into an index. One from before the string last moved is a use after free.
func (s String) indexOf(iterator guest.Pointer) uint64 {
	index := s.between(s.Data(), iterator)
	if index > s.Len() {
		s.process.Read(iterator, uint64(s.char))
		s.process.Fault(fault.OutOfBounds, iterator, "a string of length %d is given an iterator that is not one of its own", s.Len())
	}
	return index
}
