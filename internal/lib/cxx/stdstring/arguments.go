package stdstring

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// An operand is the characters that an overload is given: some in memory, or a run of one character.
// Nothing about it has been checked.
type operand struct {
	at    guest.Pointer
	count uint64
	isRun bool
	c     guest.Carried // the character of a run
}

// A characterRoom holds the view of one character, so that none is allocated.
type characterRoom [chartype.Wide]byte

// view reads the characters in memory, or returns the one character of a run.
func (s String) view(t operand, room *characterRoom) []byte {
	if t.isRun {
		s.process.Decide(t.c, s.char.Size())
		return s.char.Append(room[:0], t.c.Int32())
	}
	return s.process.Read(t.at, s.char.Bytes(t.count))
}

// source returns characters in memory to be copied, and faults unless they can be read.
func (s String) source(t operand) chartype.Text {
	return chartype.InMemory(s.process, t.at, s.char.Bytes(t.count))
}

// fill stores an operand. If both places are bad, the fault is that of the destination.
func (s String) fill(to guest.Pointer, t operand) {
	if t.isRun && t.count == 1 { // as when a record is appended one byte at a time
		s.char.Store(s.process, to, t.c.Int32())
		s.process.KeepUndefined(to, s.char.Size(), t.c)
		return
	}
	size := s.char.Bytes(t.count)
	if t.isRun {
		s.process.Receive(to, size, func(room []byte) int { return s.repeat(room, s.view(t, new(characterRoom))) })
		return
	}
	s.process.CheckWritable(to, size)
	s.process.Move(to, t.at, size)
}

// repeat fills room with copies of a character, and polls between the pieces of a long run.
func (s String) repeat(room, character []byte) (filled int) {
	const longestPiece = 1 << 20
	filled = copy(room, character)
	for filled < len(room) {
		filled += copy(room[filled:], room[:min(filled, longestPiece)])
		if filled > longestPiece {
			s.process.Poll()
		}
	}
	return filled
}

// A form is one way in which overloads take an operand: its parameters, and a function that takes their arguments.
// Who is the member that an exception blames.
type form struct {
	parameters string
	take       func(s String, c *guest.Call, who string) operand
}

// The types that many signatures have.
const (
	iterator      = "STRING::iterator"
	constIterator = "STRING::const_iterator"
	stringView    = "STRING_view"
	allocator     = "std::allocator<CHAR>"
	withAllocator = ", " + allocator + " const&)" // which ends a list of parameters
)

var (
	whole      = form{parameters: "STRING const&", take: takeWhole}
	part       = form{parameters: "STRING const&, unsigned long, unsigned long", take: takePart}
	terminated = form{parameters: "CHAR const*", take: takeTerminated}
	counted    = form{parameters: "CHAR const*, unsigned long", take: takeCounted}
	list       = form{parameters: "std::initializer_list<CHAR>", take: takeList}
	viewed     = form{parameters: stringView, take: takeView}
	single     = form{parameters: "CHAR", take: takeSingle}
	repeated   = form{parameters: "unsigned long, CHAR", take: takeRepeated}
)

func takeWhole(s String, c *guest.Call, _ string) operand { return s.sibling(c.Pointer()).all() }

func takePart(s String, c *guest.Call, who string) operand {
	other, index, count := c.Pointer(), c.Uint(8), c.Uint(8)
	return s.sibling(other).part(index, count, who)
}

func takeTerminated(s String, c *guest.Call, _ string) operand { return s.terminated(c.Pointer()) }

func takeCounted(_ String, c *guest.Call, _ string) operand {
	return operand{at: c.Pointer(), count: c.Uint(8)}
}

func takeList(_ String, c *guest.Call, _ string) operand {
	at, count := c.Pair()
	return operand{at: at.Pointer(), count: count.Bits}
}

func takeView(_ String, c *guest.Call, _ string) operand {
	count, at := c.Pair()
	return operand{at: at.Pointer(), count: count.Bits}
}

func takeSingle(_ String, c *guest.Call, _ string) operand { return takeRun(1, c) }

func takeRepeated(_ String, c *guest.Call, _ string) operand { return takeRun(c.Uint(8), c) }

// rangeTypes are the iterators that the library has instantiations for. Each is passed as a pointer.
var rangeTypes = []string{"CHAR*", "CHAR const*", iterator, constIterator}

func rangeOf(iterator string) form {
	return form{parameters: iterator + ", " + iterator, take: func(s String, c *guest.Call, _ string) operand {
		first := c.Pointer()
		return operand{at: first, count: s.between(first, c.Pointer())}
	}}
}

func takeRun(count uint64, c *guest.Call) operand {
	return operand{count: count, isRun: true, c: c.Carried()}
}

func (s String) all() operand { return operand{at: s.Data(), count: s.Len()} }

// part returns at most count characters from an index on.
func (s String) part(index, count uint64, who string) operand {
	length := s.checkIndex(index, who)
	return operand{at: s.pointerTo(index), count: min(count, length-index)}
}

// terminated measures a C string.
func (s String) terminated(at guest.Pointer) operand {
	var nul characterRoom
	var length uint64
	s.process.Scan(at, func(rest []byte) int {
		length = s.index(rest, nul[:s.char])
		if length == npos {
			return len(rest) + 1
		}
		return int(s.char.Bytes(length + 1))
	})
	return operand{at: at, count: length}
}

// indexOf turns an iterator into an index, and faults unless it is one of the string's.
// The check of its memory comes first, so that one from before the string last moved is a use after free,
// even if the string has come back to the same address.
func (s String) indexOf(iterator guest.Pointer) uint64 {
	index := s.between(s.Data(), iterator)
	s.process.CheckReadable(iterator, uint64(s.char))
	if index > s.Len() {
		s.process.Fault(fault.OutOfBounds, iterator,
			"a string of length %d is given an iterator that is not one of its own", s.Len())
	}
	return index
}
