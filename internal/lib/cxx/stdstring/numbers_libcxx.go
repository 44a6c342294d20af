package stdstring

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/lib/libc/printf"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// libstdc++ has the conversions between strings and numbers in its header.

// A conversion is a call of stoi or one of its kin.
type conversion struct {
	String
	name     string
	consumed guest.Pointer // where the number of characters goes, or null
}

func (t *table) addConversion(name, more string, run func(v conversion, c *guest.Call)) {
	t.method("std::"+name+"(STRING const&, unsigned long*"+more+")", func(s String, c *guest.Call) {
		run(conversion{String: s, name: name, consumed: c.Pointer()}, c)
	})
}

// scan reads the number as the C library does, but throws where that would fail.
func (v conversion) scan(parse func(text []byte) number.Scan) {
	scan := libc.ScanNumber(v.process, v.Data(), v.char == chartype.Wide, parse)
	switch {
	case scan.OutOfRange:
		v.throwOutOfRange()
	case scan.Length == 0:
		itanium.ThrowMessage(v.process, itanium.InvalidArgument, v.name+": no conversion")
	case !v.consumed.IsNull():
		v.process.StoreInt(v.consumed, 8, int64(scan.Length))
	}
}

func (v conversion) throwOutOfRange() {
	itanium.ThrowMessage(v.process, itanium.OutOfRange, v.name+": out of range")
}

func (v conversion) integer(base int64, isSigned bool) (value uint64) {
	v.scan(func(text []byte) (scan number.Scan) {
		if base == 0 || 2 <= base && base <= 36 {
			value, scan = number.Integer{Base: int(base), Bits: 64, Signed: isSigned}.Parse(text)
		}
		return scan
	})
	return value
}

func (v conversion) float(format softfloat.Format) (value softfloat.Float) {
	charset.DecimalPoint.Require(v.process)
	v.scan(func(text []byte) (scan number.Scan) {
		value, scan = number.Float(text, format)
		return scan
	})
	return value
}

func (t *table) addFromString() {
	t.addConversion("stoi", ", int", func(v conversion, c *guest.Call) {
		value := int64(v.integer(c.Int(4), true))
		if value != int64(int32(value)) {
			v.throwOutOfRange()
		}
		guest.Return(c, value)
	})
	for _, name := range []string{"stol", "stoll", "stoul", "stoull"} {
		isSigned := !strings.HasPrefix(name, "stou")
		t.addConversion(name, ", int", func(v conversion, c *guest.Call) {
			guest.Return(c, v.integer(c.Int(4), isSigned))
		})
	}
	t.addConversion("stof", "", func(v conversion, c *guest.Call) { guest.Return(c, v.float(softfloat.Single)) })
	t.addConversion("stod", "", func(v conversion, c *guest.Call) { guest.Return(c, v.float(softfloat.Double)) })
	t.addConversion("stold", "", func(v conversion, c *guest.Call) {
		guest.Return(c, v.float(v.process.Target.LongDouble))
	})
}

// widened turns ASCII into the string's characters.
func (s String) widened(text []byte) chartype.Text {
	if s.char == chartype.Wide {
		text = s.char.Encode(chartype.Narrow.Decode(text)...)
	}
	return chartype.Made(text)
}

// constructFromFloat leaves the capacity that libc++'s attempts to print the number leave.
func constructFromFloat(s String, c *guest.Call) {
	var text bytes.Buffer
	printf.PrintValues(s.process, &text, "%Lf", printf.Value{Float: c.LongDouble()})
	if s.char == chartype.Wide { // swprintf does not say how much room it wants
		const firstTry = 20
		s.construct(firstTry)
		for room := s.Capacity(); room < uint64(text.Len()); {
			room = 2*room + 1
			s.Resize(room)
		}
	} else {
		s.construct(0)
	}
	s.Assign(s.widened(text.Bytes()))
}

func (t *table) addToString() {
	for _, name := range []string{"int", "long", "long long"} {
		size := 8
		if name == "int" {
			size = 4
		}
		t.method("std::to_WIDEstring("+name+")", func(s String, c *guest.Call) {
			s.Construct(s.widened(strconv.AppendInt(nil, c.Int(size), 10)))
		})
		t.method("std::to_WIDEstring(unsigned "+name+")", func(s String, c *guest.Call) {
			s.Construct(s.widened(strconv.AppendUint(nil, c.Uint(size), 10)))
		})
	}
	for _, name := range []string{"float", "double", "long double"} {
		t.method("std::to_WIDEstring("+name+")", constructFromFloat)
	}
}
