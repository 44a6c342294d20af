package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A complexType is a std::complex of some floating-point type.
type complexType struct {
	part     numeral.Type
	partSize int
}

func (t complexType) load(p *guest.Process, at guest.Pointer) numeral.Value {
	value := numeral.Value{Type: t.part, Float: p.LoadFloat(at, t.part.Format(p))}
	if t.part == numeral.Float {
		return numeral.Value{Type: numeral.Double, Float: value.Float.Convert(softfloat.Double)}
	}
	return value
}

// insert writes the parts to a buffer of its own first, since the width is that of the whole.
func (t complexType) insert(o output, number guest.Pointer) {
	streambuf.Lend(o.P, streambuf.StringSize, func(at guest.Pointer) {
		text := streambuf.ConstructString(o.Sibling(at), streambuf.Out)
		width := o.Width()
		caught := itanium.Try(o.P, func() {
			o.SetWidth(0)
			for i, before := range []byte("(,") {
				text.Put(o.Widen(before))
				o.putNumber(text.Buffer, t.load(o.P, number.Plus(i*t.partSize)))
			}
			text.Put(o.Widen(')'))
			o.SetWidth(width)
			o.insertText(text.Contents())
		})
		text.Destroy()
		if caught != nil {
			caught.Rethrow()
		}
	})
}

// accept takes and returns the next character after any white space, if that is a wanted one. Otherwise it returns 0.
func (in input) accept(wanted string) byte {
	c := in.extractCharacter()
	if c == chartype.EOF {
		return 0
	}
	for _, each := range []byte(wanted) {
		if c == in.Widen(each) {
			return each
		}
	}
	in.unget(c)
	return 0
}

// parse reads one of x, (x) and (x,y).
func (t complexType) parse(in input, parts guest.Pointer) bool {
	isBracketed := in.accept("(") != 0
	in.extractNumber(t.part, parts)
	if !isBracketed {
		return !in.HasFailed()
	}
	after := in.accept(",)")
	if after == ',' {
		in.extractNumber(t.part, parts.Plus(t.partSize))
		after = in.accept(")")
	}
	return after == ')'
}

func (t complexType) extract(in input, to guest.Pointer) {
	size := 2 * t.partSize
	streambuf.Lend(in.P, uint64(size), func(parts guest.Pointer) {
		if t.parse(in, parts) {
			in.Sibling(to).Copy(in.Sibling(parts), 0, size)
		} else {
			in.Raise(ios.Failed)
		}
	})
}

func complexH(ch chartype.Type) guest.Library {
	library := guest.Library{Header: "complex"}
	for _, t := range []complexType{{numeral.Float, 4}, {numeral.Double, 8}, {numeral.LongDouble, 16}} {
		arguments, name := "<"+t.part.String()+", CHAR>", "std::complex<"+t.part.String()+">"
		insert := member.Proc1(arguments+"(std::ostream&, "+name+" const&)", t.insert)
		extract := member.Proc1(arguments+"(std::istream&, "+name+"&)", t.extract)
		library.Functions = slices.Concat(library.Functions,
			member.Bind(ch, "std::operator<< ", outputOf, insert),
			member.Bind(ch, "std::operator>>", inputOf, extract))
	}
	return library
}
