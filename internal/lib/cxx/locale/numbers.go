package locale

import (
	"io"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

// The types that num_put and num_get take, in the order of their slots.
var (
	putTypes = []numeral.Type{
		numeral.Bool, numeral.Long, numeral.UnsignedLong, numeral.LongLong, numeral.UnsignedLongLong,
		numeral.Double, numeral.LongDouble, numeral.Pointer,
	}
	getTypes = []numeral.Type{
		numeral.Bool, numeral.Long, numeral.UnsignedShort, numeral.UnsignedInt, numeral.UnsignedLong,
		numeral.LongLong, numeral.UnsignedLongLong, numeral.Float, numeral.Double, numeral.LongDouble, numeral.Pointer,
	}
)

const (
	mangledOutput = "I@St19ostreambuf_iteratorI@St11char_traitsI@EEE"
	mangledInput  = "I@St19istreambuf_iteratorI@St11char_traitsI@EEE"
)

// NumPut returns a locale's num_put facet.
func NumPut(p *guest.Process, char chartype.Type, locale guest.Pointer) guest.Pointer {
	return use(p, locale, standardIndex(char, numPutKind))
}

// NumGet returns a locale's num_get facet.
func NumGet(p *guest.Process, char chartype.Type, locale guest.Pointer) guest.Pointer {
	return use(p, locale, standardIndex(char, numGetKind))
}

// ownFacet returns the facet of a stream's locale if it is the program's own, and else null.
func ownFacet(p *guest.Process, ios guest.Pointer, i index) guest.Pointer {
	b := bodyOf(p, ios.Plus(LocaleField))
	if b.isClassic() {
		return guest.Null
	}
	classic := classicBody(p)
	if facet := b.facet(i); !facet.Equal(classic.facet(i)) {
		return facet
	}
	return guest.Null
}

// PutNumber is the heart of a stream's operator<<. It follows the flags and the locale of an ios_base, resets the
// width, and reports whether all was written. The standard num_put writes to the writer, which takes
// characters as they lie in memory. A program's own num_put is given the streambuf that the writer stands for.
func PutNumber(
	p *guest.Process, char chartype.Type, ios, streambuf guest.Pointer, to io.Writer, fill rune, value numeral.Value,
) bool {
	facet := ownFacet(p, ios, standardIndex(char, numPutKind))
	if facet.IsNull() {
		return putPlainly(p, char, ios, to, fill, value)
	}
	value = value.Promoted(flagsOf(p, ios))
	valueType, valueWords := abi.Word, []guest.Word{value.Word()}
	if value.Type.IsFloat() {
		format := value.Float.Format
		valueType = abi.Type{Class: abi.Float, Format: format, Size: uint32(format.Bits() / 8)}
		valueWords = []guest.Word{guest.Number(value.Float.Low), guest.Number(value.Float.High)}[:valueType.Words()]
	}
	slot := itanium.FirstVirtualSlot + slices.Index(putTypes, value.Type)
	iterator := []guest.Word{streambuf.Word(), guest.Number(0)}
	args := append([]guest.Word{ios.Word(), characterWord(fill)}, valueWords...)
	_, failed := callWithIterators(p, facet, slot, iterator, valueType, args...)
	return failed&1 == 0
}

// putPlainly is the standard num_put's do_put.
func putPlainly(
	p *guest.Process, char chartype.Type, ios guest.Pointer, to io.Writer, fill rune, value numeral.Value,
) bool {
	style := numeral.Style{
		Flags:     flagsOf(p, ios),
		Width:     p.LoadInt(ios.Plus(WidthField), 8),
		Precision: p.LoadInt(ios.Plus(PrecisionField), 8),
		Fill:      fill,
	}
	p.StoreInt(ios.Plus(WidthField), 8, 0)
	return numeral.Put(p, to, value, style, Punctuation(p, char, ios.Plus(LocaleField)))
}

// GetNumber is the heart of a stream's operator>>: it stores a number, and returns the
// bits to add to the stream's state. The source stands for the streambuf.
func GetNumber(
	p *guest.Process, char chartype.Type, ios, streambuf guest.Pointer,
	from numeral.Source, t numeral.Type, result guest.Pointer,
) numeral.State {
	facet := ownFacet(p, ios, standardIndex(char, numGetKind))
	if facet.IsNull() {
		return getPlainly(p, char, ios, from, t, result)
	}
	locals := p.NewObject("what num_get stores", 16)
	stateAt, longAt := locals, locals.Plus(8)
	wanted, to := t, result
	if !slices.Contains(getTypes, t) { // a short or an int is read as a long
		wanted, to = numeral.Long, longAt
	}
	slot := itanium.FirstVirtualSlot + slices.Index(getTypes, wanted)
	beginAndEnd := append([]guest.Word{streambuf.Word(), characterWord(chartype.EOF)}, endOfInput()...)
	callWithIterators(p, facet, slot, beginAndEnd, abi.Word, ios.Word(), stateAt.Word(), to.Word())
	state := numeral.State(p.LoadUint(stateAt, 4))
	if wanted != t {
		value, failure := t.Narrowed(p.LoadInt(longAt, 8))
		value.Store(p, result)
		state |= failure
	}
	p.FreeObject(locals)
	return state
}

// getPlainly is the standard num_get's do_get.
func getPlainly(
	p *guest.Process, char chartype.Type, ios guest.Pointer, from numeral.Source, t numeral.Type, result guest.Pointer,
) numeral.State {
	value, state := numeral.Get(p, from, t, flagsOf(p, ios), Punctuation(p, char, ios.Plus(LocaleField)))
	value.Store(p, result)
	return state
}

func numPutFacet(char chartype.Type) *standardFacet {
	f := newFacet(char, "std::num_put<CHAR, OUT>", "St7num_put"+mangledOutput, 16, numericCategory)
	f.members = putHelpers(char)
	for _, t := range putTypes {
		parameter := strings.Replace(t.String(), "*", " const*", 1)
		name := char.Spell("do_put(OUT, std::ios_base&, CHAR, " + parameter + ") const")
		f.Virtuals = append(f.Virtuals, guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
			c.Pointer() // this
			to := takeOutput(p, char, c)
			ios, fill := c.Pointer(), char.Truncate(rune(c.Uint(4)))
			putPlainly(p, char, ios, to, fill, t.Take(c))
			c.ReturnWords(to.words()...)
		}})
	}
	return f.withPublicMembers()
}

func numGetFacet(char chartype.Type) *standardFacet {
	f := newFacet(char, "std::num_get<CHAR, IN>", "St7num_get"+mangledInput, 16, numericCategory)
	for _, t := range getTypes {
		name := char.Spell("do_get(IN, IN, std::ios_base&, std::_Ios_Iostate&, " + t.String() + "&) const")
		f.Virtuals = append(f.Virtuals, guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
			c.Pointer() // this
			from := takeInput(p, char, c)
			ios, state, result := c.Pointer(), c.Pointer(), c.Pointer()
			addState(p, state, getPlainly(p, char, ios, from, t, result))
			c.ReturnWords(from.words()...)
		}})
	}
	return f.withPublicMembers()
}
