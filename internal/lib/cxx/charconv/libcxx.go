package charconv

import (
	"bytes"
	"strconv"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// spellAsLibcxx writes a long double as a double, and has its own NaNs and hexadecimal digits.
func spellAsLibcxx(p *guest.Process, r request) []byte {
	if r.value.Format != softfloat.Single && r.value.Format != softfloat.Double {
		r.value = r.value.Convert(softfloat.Double)
	}
	switch {
	case r.value.IsNaN():
		return []byte(nameOfNaN(r.value))
	case r.style == hex && !r.value.IsInf():
		return spellHex(p, r)
	}
	return spell(p, r)
}

func nameOfNaN(value softfloat.Float) string {
	quiet := uint64(1) << (value.Format.Precision() - 2)
	name := "nan"
	switch fraction := value.Low & (2*quiet - 1); {
	case fraction&quiet == 0:
		name = "nan(snan)"
	case fraction == quiet && value.Signbit(): // what x86 makes of an invalid operation
		name = "nan(ind)"
	}
	if value.Signbit() {
		return "-" + name
	}
	return name
}

// spellHex takes a negative precision for all the digits, and leaves a subnormal float so.
func spellHex(p *guest.Process, r request) []byte {
	if r.precision < 0 {
		r.precision = int64(r.value.Format.Precision()+2) / 4
	}
	if r.value.Format != softfloat.Single || r.value.Abs().Class() != softfloat.PositiveSubnormal {
		return spell(p, r)
	}
	const leastOfFloat, leastOfDouble = -126, -1022 // exponents
	r.value = r.value.Convert(softfloat.Double).Ldexp(leastOfDouble - leastOfFloat)
	digits, _, _ := bytes.Cut(spell(p, r), []byte("p"))
	return strconv.AppendInt(append(digits, 'p'), leastOfFloat, 10)
}

// fromCharsAsLibcxx returns the row that gives the header a value, a length and an error.
func fromCharsAsLibcxx(typeName string, format softfloat.Format) guest.Function {
	const lengthField, errorField = 8, 16
	name := "std::__from_chars_floating_point<" + typeName + ">(char const*, char const*, std::chars_format)"
	return guest.Proc4(name, func(p *guest.Process, result, first, last guest.Pointer, style int32) {
		value, length, code := read(p, first, last, format, notation(style))
		if value.IsNaN() { // any payload is skipped
			value = softfloat.NaN(format).CopySign(value)
		}
		p.StoreFloat(result, value)
		p.StoreInt(result.Plus(lengthField), 8, int64(length))
		p.StoreInt(result.Plus(errorField), 4, int64(code.Number(p.Target)))
	})
}

// writeDecimal serves the headers up to version 14.
func writeDecimal(p *guest.Process, value uint64, to guest.Pointer) (end guest.Pointer) {
	digits := strconv.AppendUint(nil, value, 10)
	p.Store(to, digits)
	return to.Plus(len(digits))
}

func libcxxH() guest.Library {
	return guest.Library{Header: "charconv", Functions: []guest.Function{
		toChars("float", spellAsLibcxx),
		toChars("double", spellAsLibcxx),
		toChars("long double", spellAsLibcxx),
		fromCharsAsLibcxx("float", softfloat.Single),
		fromCharsAsLibcxx("double", softfloat.Double),
		guest.Func2("std::__itoa::__u32toa(unsigned int, char*)", writeDecimal),
		guest.Func2("std::__itoa::__u64toa(unsigned long, char*)", writeDecimal).
			Also("std::__itoa::__u64toa(unsigned long long, char*)"),
	}}
}
