package locale

import (
	"io"
	"math"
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
		numeral.Bool, numeral.Long, numeral.UnsignedShort, numeral.UnsignedInt, numeral.UnsignedLong, numeral.LongLong, numeral.UnsignedLongLong,
		numeral.Float, numeral.Double, numeral.LongDouble, numeral.Pointer,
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
	if b := bodyOf(p, ios.Plus(LocaleField)); !b.isClassic() && b.facet(i) != (body{p, state.Of(p).classic}).facet(i) {
		return b.facet(i)
	}
	return 0
}

func flagsOf(p *guest.Process, ios guest.Pointer) numeral.Flags {
	return numeral.Flags(p.LoadUint(ios.Plus(FlagsField), 4))
}

// PutNumber is the heart of a stream's operator<<: it follows the flags and the locale of an ios_base, resets
// the width, and reports whether all was written. The writer stands for the streambuf, and takes characters as they lie in memory.
func PutNumber(p *guest.Process, char chartype.Type, ios, streambuf guest.Pointer, to io.Writer, fill rune, value numeral.Value) bool {
	facet := ownFacet(p, ios, standardIndex(char, numPutKind))
	if facet == 0 {
		return putPlainly(p, char, ios, to, fill, value)
	}
	value = value.Promoted(flagsOf(p, ios))
	shape, args := abi.Word, []uint64{uint64(ios), uint64(uint32(fill)), value.Whole}
	if format := value.Float.Format; value.Type.IsFloat() {
		shape = abi.Shape{Class: abi.Float, Format: format, Size: uint32(format.Bits() / 8)}
		args = append(args[:2], value.Float.Low, value.Float.High)[:2+shape.Words()]
	}
	slot := itanium.FirstVirtualSlot + slices.Index(putTypes, value.Type)
	_, failed := callWithIterators(p, facet, slot, []uint64{uint64(streambuf), 0}, shape, args...)
	return failed&1 == 0
}

func putPlainly(p *guest.Process, char chartype.Type, ios guest.Pointer, to io.Writer, fill rune, value numeral.Value) bool {
	style := numeral.Style{
		Flags: flagsOf(p, ios), Width: p.LoadInt(ios.Plus(WidthField), 8), Precision: p.LoadInt(ios.Plus(PrecisionField), 8), Fill: fill,
	}
	p.StoreInt(ios.Plus(WidthField), 8, 0)
	return numeral.Put(p, to, value, style, punctuationOf(char, bodyOf(p, ios.Plus(LocaleField))))
}

// GetNumber is the heart of a stream's operator>>: it stores a number, and returns the
// bits to add to the stream's state. The source stands for the streambuf.
func GetNumber(p *guest.Process, char chartype.Type, ios, streambuf guest.Pointer, from numeral.Source, t numeral.Type, result guest.Pointer) numeral.State {
	facet := ownFacet(p, ios, standardIndex(char, numGetKind))
	if facet == 0 {
		return getPlainly(p, char, ios, from, t, result)
	}
	scratch := p.NewObject("what num_get stores", 16)
	wanted, to := t, result
	if !slices.Contains(getTypes, t) {
		wanted, to = numeral.Long, scratch.Plus(8)
	}
	slot, whole := itanium.FirstVirtualSlot+slices.Index(getTypes, wanted), []uint64{uint64(streambuf), math.MaxUint32, 0, math.MaxUint32}
	callWithIterators(p, facet, slot, whole, abi.Word, uint64(ios), uint64(scratch), uint64(to))
	state := numeral.State(p.LoadUint(scratch, 4))
	if wanted != t {
		value, failure := t.Narrowed(p.LoadInt(to, 8))
		value.Store(p, result)
		state |= failure
	}
	p.FreeObject(scratch)
	return state
}

func getPlainly(p *guest.Process, char chartype.Type, ios guest.Pointer, from numeral.Source, t numeral.Type, result guest.Pointer) numeral.State {
	value, state := numeral.Get(p, from, t, flagsOf(p, ios), punctuationOf(char, bodyOf(p, ios.Plus(LocaleField))))
	value.Store(p, result)
	return state
}

func numPutFacet(char chartype.Type) *standardFacet {
	f := newFacet(char, "std::num_put<CHAR, OUT>", "St7num_put"+mangledOutput, 16, numericCategory)
	f.members = putSteps(char)
	for _, t := range putTypes {
		parameter := strings.Replace(t.String(), "*", " const*", 1)
		name := char.Spell("do_put(OUT, std::ios_base&, CHAR, " + parameter + ") const")
		f.Virtuals = append(f.Virtuals, guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
			_, to, ios, fill := c.Pointer(), takeOutput(p, char, c), c.Pointer(), char.Truncate(rune(c.Uint(4)))
			putPlainly(p, char, ios, to, fill, t.Take(c))
			c.ReturnWords(to.words()...)
		}})
	}
	return f.withPublicMembers()
}

func numGetFacet(char chartype.Type) *standardFacet {
	f := newFacet(char, "std::num_get<CHAR, IN>", "St7num_get"+mangledInput, 16, numericCategory)
	for _, t := range getTypes {
		parameters := char.Spell("(IN, IN, std::ios_base&, std::_Ios_Iostate&, " + t.String() + "&) const")
		f.Virtuals = append(f.Virtuals, guest.Function{Name: "do_get" + parameters, Run: func(p *guest.Process, c *guest.Call) {
			_, from, ios, state, result := c.Pointer(), takeInput(p, char, c), c.Pointer(), c.Pointer(), c.Pointer()
			addState(p, state, getPlainly(p, char, ios, from, t, result))
			c.ReturnWords(from.words()...)
		}})
	}
	return f.withPublicMembers()
}
