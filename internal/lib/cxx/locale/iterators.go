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

// The facets reach a stream through an iterator, which is its buffer and one more word.

// The fields of an ios_base that the facets read.
const (
	PrecisionField = 8
	WidthField     = 16
	FlagsField     = 24
	LocaleField    = 208
)

// callWithIterators calls a virtual function that takes some iterators first, and returns the two words of one.
// The rest of its arguments are a word each, except that the last has the given type.
func callWithIterators(
	p *guest.Process, facet guest.Pointer, slot int, iterators []guest.Word, last abi.Type, rest ...guest.Word,
) (buffer guest.Pointer, second uint64) {
	words := func(count int) []abi.Type { return slices.Repeat([]abi.Type{abi.Word}, count) }
	iteratorParams := words(len(iterators))
	if p.Target.Arch != abi.X8664 { // which alone passes a pair as two arguments
		iteratorParams = slices.Repeat([]abi.Type{abi.WordPair}, len(iterators)/2)
	}
	signature := &abi.Signature{
		Params: slices.Concat(words(1), iteratorParams, words(len(rest)-last.Words()), []abi.Type{last}),
		Result: abi.WordPair,
	}
	args := slices.Concat([]guest.Word{facet.Word()}, iterators, rest)
	result := p.Invoke(itanium.Virtual(p, facet, slot), signature, memory.WordsOf(args...))
	return result.At(0).Pointer(), result.At(1).Bits
}

// A cursor is what both kinds of iterator have.
type cursor struct {
	p      *guest.Process
	char   chartype.Type
	buffer guest.Pointer
}

// call calls a member of the streambuf.
func (c cursor) call(member string, args ...guest.Word) uint64 {
	c.p.Poll()
	function := c.p.Symbol(c.char.Spell("std::WIDEstreambuf::" + member))
	return c.p.Call(function, append([]guest.Word{c.buffer.Word()}, args...)...).Bits
}

// An output is an ostreambuf_iterator.
type output struct {
	cursor
	failed uint64 // a bool
}

func takeOutput(p *guest.Process, char chartype.Type, c *guest.Call) *output {
	buffer, failed := c.Pair()
	return &output{cursor: cursor{p: p, char: char, buffer: buffer.Pointer()}, failed: failed.Bits & 1}
}

func (o *output) words() []guest.Word { return []guest.Word{o.buffer.Word(), guest.Number(o.failed)} }

func (o *output) put(text []byte) {
	if o.failed == 0 {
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
	if o.failed != 0 {
		return 0, io.ErrShortWrite
	}
	return len(text), nil
}

// An input is an istreambuf_iterator.
type input struct {
	cursor
	held rune // a character that has been taken from the buffer already, or EOF
}

// takeInput takes a range. Its end can only be that of the stream.
func takeInput(p *guest.Process, char chartype.Type, c *guest.Call) *input {
	buffer, held := c.Pair()
	c.Pair() // the end
	return &input{cursor: cursor{p: p, char: char, buffer: buffer.Pointer()}, held: rune(held.Bits)}
}

func (in *input) words() []guest.Word { return []guest.Word{in.buffer.Word(), characterWord(in.held)} }

// endOfInput is the iterator that ends a range.
func endOfInput() []guest.Word { return (&input{held: chartype.EOF}).words() }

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
