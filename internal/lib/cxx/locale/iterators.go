package locale

import (
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// The facets reach a stream through an iterator, which is its buffer and, in libstdc++, one more word.

// A cursor is what both kinds of iterator have.
type cursor struct {
	p      *guest.Process
	char   chartype.Type
	buffer guest.Pointer
}

// takeIterator also returns the second word, or a default if there is none.
func takeIterator(p *guest.Process, char chartype.Type, c *guest.Call, otherwise uint64) (cursor, uint64) {
	if !dialectOf(p).pairedIterators {
		return cursor{p: p, char: char, buffer: c.Pointer()}, otherwise
	}
	buffer, second := c.Pair()
	return cursor{p: p, char: char, buffer: buffer.Pointer()}, second.Bits
}

// wordsWith returns the iterator as it is passed.
func (c cursor) wordsWith(second guest.Word) []guest.Word {
	if !dialectOf(c.p).pairedIterators {
		return []guest.Word{c.buffer.Word()}
	}
	return []guest.Word{c.buffer.Word(), second}
}

// callFacet calls a virtual function that takes some iterators first, and moves on to the one that it returns.
// The rest of its arguments are a word each, except that the last has the given type.
// It returns the iterator's second word, or a default.
func (c *cursor) callFacet(
	facet guest.Pointer, place int, iterators []guest.Word, otherwise uint64, last abi.Type, rest ...guest.Word,
) (second uint64) {
	p, isPaired := c.p, dialectOf(c.p).pairedIterators
	words := func(count int) []abi.Type { return slices.Repeat([]abi.Type{abi.Word}, count) }
	signature, iteratorParams := &abi.Signature{Result: abi.Word}, words(len(iterators))
	if isPaired {
		signature.Result = abi.WordPair
		if p.Target.Arch != abi.X8664 { // which alone passes a pair as two arguments
			iteratorParams = slices.Repeat([]abi.Type{abi.WordPair}, len(iterators)/2)
		}
	}
	signature.Params = slices.Concat(words(1), iteratorParams, words(len(rest)-last.Words()), []abi.Type{last})
	args := slices.Concat([]guest.Word{facet.Word()}, iterators, rest)
	result := p.Invoke(itanium.Virtual(p, facet, slot(p, place)), signature, memory.WordsOf(args...))
	c.buffer = result.At(0).Pointer()
	if !isPaired {
		return otherwise
	}
	return result.At(1).Bits
}

// call calls a member of the streambuf.
func (c cursor) call(member string, args ...guest.Word) uint64 {
	c.p.Poll()
	function := c.p.Symbol(c.char.Spell("std::WIDEstreambuf::" + member))
	return c.p.Call(function, append([]guest.Word{c.buffer.Word()}, args...)...).Bits
}

// An output is an ostreambuf_iterator. One that has no second word shows failure by a null buffer.
type output struct {
	cursor
	failed uint64 // a bool
}

func takeOutput(p *guest.Process, char chartype.Type, c *guest.Call) *output {
	at, failed := takeIterator(p, char, c, 0)
	return &output{cursor: at, failed: failed & 1}
}

func (o *output) words() []guest.Word {
	at := o.cursor
	if o.failed != 0 && !dialectOf(o.p).pairedIterators {
		at.buffer = guest.Null
	}
	return at.wordsWith(guest.Number(o.failed))
}

func (o *output) hasFailed() bool { return o.failed != 0 || o.buffer.IsNull() }

// passTo has a virtual function of a facet's write through the iterator.
func (o *output) passTo(facet guest.Pointer, place int, last abi.Type, rest ...guest.Word) {
	o.failed = o.callFacet(facet, place, o.words(), 0, last, rest...) & 1
}

func (o *output) put(text []byte) {
	if !o.hasFailed() {
		piece := o.p.NewCString("what a facet writes", string(text))
		length := o.char.Count(uint64(len(text)))
		if o.call("sputn(CHAR const*, long)", piece.Word(), guest.Number(length)) != length {
			o.failed = 1
		}
		o.p.FreeObject(piece)
	}
}

func (o *output) Write(text []byte) (int, error) {
	o.put(text)
	if o.hasFailed() {
		return 0, io.ErrShortWrite
	}
	return len(text), nil
}

// An input is an istreambuf_iterator.
type input struct {
	cursor
	held rune // a character that has been taken from the buffer already, or EOF
}

// holdsNothing is EOF as an iterator's second word.
const holdsNothing = 1<<32 - 1

// takeInput takes a range. Its end can only be that of the stream.
func takeInput(p *guest.Process, char chartype.Type, c *guest.Call) *input {
	at, held := takeIterator(p, char, c, holdsNothing)
	takeIterator(p, char, c, holdsNothing) // the end
	return &input{cursor: at, held: rune(held)}
}

func newInput(p *guest.Process, char chartype.Type, buffer guest.Pointer) *input {
	return &input{cursor: cursor{p: p, char: char, buffer: buffer}, held: chartype.EOF}
}

func (in *input) words() []guest.Word { return in.wordsWith(characterWord(in.held)) }

// passTo has a virtual function of a facet's read the rest of the stream.
func (in *input) passTo(facet guest.Pointer, place int, rest ...guest.Word) {
	beginAndEnd := append(in.words(), newInput(in.p, in.char, guest.Null).words()...)
	in.held = rune(in.callFacet(facet, place, beginAndEnd, holdsNothing, abi.Word, rest...))
}

func (in *input) Peek() rune {
	if in.buffer.IsNull() || in.held != chartype.EOF {
		return in.held
	}
	c := rune(in.call("sgetc()"))
	if c == chartype.EOF {
		in.buffer = guest.Null
	}
	return c
}

func (in *input) Skip() {
	in.call("sbumpc()")
	in.held = chartype.EOF
}

func addState(p *guest.Process, at guest.Pointer, state numeral.State) {
	if state != 0 { // natively an error is assigned, so the variable need not have been set
		p.StoreUint(at, 4, p.PassUint(at, 4)|uint64(state))
	}
}
