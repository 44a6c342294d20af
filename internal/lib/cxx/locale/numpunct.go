package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// The places of the virtual functions of numpunct.
const (
	decimalPointPlace = iota
	thousandsSepPlace
	groupingPlace
	trueNamePlace
	falseNamePlace
)

var classicPunctuation = [...]*numeral.Punctuation{
	chartype.Narrow: numeral.Classic(chartype.Narrow),
	chartype.Wide:   numeral.Classic(chartype.Wide),
}

// numpunctVirtuals is told where a facet keeps its decimal point, which the separator follows, and its grouping.
func numpunctVirtuals(
	char chartype.Type,
	marks func(p *guest.Process, this guest.Pointer) guest.Pointer,
	grouping func(p *guest.Process, this guest.Pointer) string,
) []guest.Function {
	classic := classicPunctuation[char]
	text := func(name string, text []rune) guest.Function {
		return guest.Proc1(name, func(p *guest.Process, result guest.Pointer) {
			constructASCII(p, char, result, string(text))
		})
	}
	return []guest.Function{
		guest.Func1("do_decimal_point() const", func(p *guest.Process, this guest.Pointer) int32 {
			charset.DecimalPoint.RequireIn(p, regionOf(p, this))
			return char.Load(p, marks(p, this))
		}),
		guest.Func1("do_thousands_sep() const", func(p *guest.Process, this guest.Pointer) int32 {
			charset.DigitGroups.RequireIn(p, regionOf(p, this))
			return char.Load(p, char.Advance(marks(p, this), 1))
		}),
		guest.Proc2("do_grouping() const", func(p *guest.Process, result, this guest.Pointer) {
			charset.DigitGroups.RequireIn(p, regionOf(p, this))
			stdstring.At(p, result, chartype.Narrow).Construct(chartype.Made([]byte(grouping(p, this))))
		}),
		text("do_truename() const", classic.TrueName),
		text("do_falsename() const", classic.FalseName),
	}
}

type punctuationKey struct {
	body guest.Identity
	char chartype.Type
}

func (b body) punctuationKey(char chartype.Type) punctuationKey {
	return punctuationKey{body: b.p.Identify(b.at), char: char}
}

// Punctuation returns how a locale writes numbers.
func Punctuation(p *guest.Process, char chartype.Type, locale guest.Pointer) *numeral.Punctuation {
	return punctuationOf(char, bodyOf(p, locale))
}

func punctuationOf(char chartype.Type, b body) *numeral.Punctuation {
	if b.isClassic() {
		return classicPunctuation[char]
	}
	known := state.Of(b.p).punctuation
	key := b.punctuationKey(char)
	punctuation := known[key]
	if punctuation == nil {
		facet := b.facet(standardIndex(char, numpunctKind))
		punctuation = askNumpunct(b.p, char, facet)
		if dialectOf(b.p).remembersPunctuation || isShared(b.p, facet) {
			known[key] = punctuation
		}
	}
	return punctuation
}

func askNumpunct(p *guest.Process, char chartype.Type, facet guest.Pointer) *numeral.Punctuation {
	if region := regionOf(p, facet); region != "" && isStandardNumpunct(p, char, facet) {
		punctuation := numeral.Classic(char)
		punctuation.Region = region
		return punctuation
	}
	text := func(place int, of chartype.Type) []byte {
		return stdstring.Returned(p, of, itanium.Virtual(p, facet, slot(p, place)), facet.Word())
	}
	mark := func(place int) rune { return char.Truncate(rune(itanium.AskVirtual(p, facet, slot(p, place)).Bits)) }
	return &numeral.Punctuation{
		Char:         char,
		Grouping:     string(text(groupingPlace, chartype.Narrow)),
		TrueName:     char.Decode(text(trueNamePlace, char)),
		FalseName:    char.Decode(text(falseNamePlace, char)),
		DecimalPoint: mark(decimalPointPlace),
		ThousandsSep: mark(thousandsSepPlace),
	}
}

// isStandardNumpunct reports whether a facet leaves its marks and its groups to the library.
func isStandardNumpunct(p *guest.Process, char chartype.Type, facet guest.Pointer) bool {
	classic := classicFacet(p, standardIndex(char, numpunctKind))
	return !slices.ContainsFunc([]int{decimalPointPlace, thousandsSepPlace, groupingPlace}, func(place int) bool {
		return !itanium.Virtual(p, facet, slot(p, place)).Equal(itanium.Virtual(p, classic, slot(p, place)))
	})
}
