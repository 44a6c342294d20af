package locale

import (
	"io"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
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
	b := bodyOf(p, localeOf(p, ios))
	if b.isClassic() {
		return guest.Null
	}
	if facet := b.facet(i); !facet.Equal(classicFacet(p, i)) {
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
	iterator := &output{cursor: cursor{p: p, char: char, buffer: streambuf}}
	iterator.putThrough(facet, ios, fill, value.Promoted(flagsOf(p, ios)))
	return !iterator.hasFailed()
}

// putThrough calls the do_put of a num_put.
func (o *output) putThrough(facet, ios guest.Pointer, fill rune, value numeral.Value) {
	valueType, valueWords := abi.Word, []guest.Word{value.Word()}
	if value.Type.IsFloat() {
		format := value.Float.Format
		valueType = abi.Type{Class: abi.Float, Format: format, Size: uint32(format.Bits() / 8)}
		valueWords = []guest.Word{guest.Number(value.Float.Low), guest.Number(value.Float.High)}[:valueType.Words()]
	}
	args := append([]guest.Word{ios.Word(), characterWord(fill)}, valueWords...)
	o.passTo(facet, slices.Index(dialectOf(o.p).putTypes, value.Type), valueType, args...)
}

// putPlainly is the standard num_put's do_put.
func putPlainly(
	p *guest.Process, char chartype.Type, ios guest.Pointer, to io.Writer, fill rune, value numeral.Value,
) bool {
	fields := IOSFieldsOf(p.Target.Cxx)
	style := numeral.Style{Flags: flagsOf(p, ios), Precision: p.LoadInt(ios.Plus(fields.Precision), 8), Fill: fill}
	if numeral.TakesWidth(p, value.Type, style.Flags) {
		style.Width = p.LoadInt(ios.Plus(fields.Width), 8)
		p.StoreInt(ios.Plus(fields.Width), 8, 0)
	}
	return numeral.Put(p, to, value, style, Punctuation(p, char, localeOf(p, ios)))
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
	wanted, to, getTypes := t, result, dialectOf(p).getTypes
	if !slices.Contains(getTypes, t) { // a short or an int is read as a long
		wanted, to = numeral.Long, longAt
	}
	newInput(p, char, streambuf).passTo(facet, slices.Index(getTypes, wanted), ios.Word(), stateAt.Word(), to.Word())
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
	value, state := numeral.Get(p, from, t, flagsOf(p, ios), Punctuation(p, char, localeOf(p, ios)))
	value.Store(p, result)
	return state
}

func (d *dialect) numPut(char chartype.Type) *standardFacet {
	f := d.newFacet(char, "num_put", d.overOutput(), 16, numericCategory)
	for _, t := range d.putTypes {
		parameter := strings.Replace(t.String(), "*", " const*", 1)
		name := char.Spell("do_put(OUT, std::ios_base&, CHAR, " + parameter + ") const")
		f.Virtuals = append(f.Virtuals, guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
			c.Pointer() // this
			to := takeOutput(p, char, c)
			ios, fill := c.Pointer(), takeCharacter(char, c)
			putPlainly(p, char, ios, to, fill, t.Take(c))
			c.ReturnWords(to.words()...)
		}})
	}
	return f
}

func (d *dialect) numGet(char chartype.Type) *standardFacet {
	f := d.newFacet(char, "num_get", d.overInput(), 16, numericCategory)
	for _, t := range d.getTypes {
		name := char.Spell("do_get(IN, IN, std::ios_base&, " + d.iostate + "&, " + t.String() + "&) const")
		f.Virtuals = append(f.Virtuals, guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
			c.Pointer() // this
			from := takeInput(p, char, c)
			ios, state, result := c.Pointer(), c.Pointer(), c.Pointer()
			addState(p, state, getPlainly(p, char, ios, from, t, result))
			c.ReturnWords(from.words()...)
		}})
	}
	return f
}

// floatDirective returns printf's directive for the flags of a stream, with a modifier such as "L".
func floatDirective(p *guest.Process, flags numeral.Flags, modifier string) string {
	directive := flags.Directive(p)
	if flags&numeral.FloatField == numeral.FloatField {
		directive = strings.Replace(directive, ".*", "", 1)
	}
	verb := len(directive) - 1
	return directive[:verb] + modifier + directive[verb:]
}
