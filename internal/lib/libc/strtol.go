package libc

import (
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/number"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// scanNumber gives a parser the text at s, and stores where the number ended if the program wants to know.
func (t charType) scanNumber(p *guest.Process, s, end guest.Pointer, parse func([]byte) number.Scan) {
	scan := ScanNumber(p, s, t == wide, parse)
	if scan.OutOfRange {
		errno.Set(p, errno.ERANGE)
	}
	if !end.IsNull() {
		p.StorePointer(end, t.plus(p, s, uint64(scan.Length)))
	}
}

// checkNumberLength refuses a number that has not ended after length characters, if those are too many.
func checkNumberLength(p *guest.Process, length int) {
	if length >= number.Longest {
		p.Unsupported("a number of more than %d characters", number.Longest)
	}
}

// charactersUsed returns how many of the characters given to a parser decided its result:
// the number and the character that ended it, or all of them if the parser wanted more.
func charactersUsed(scan number.Scan, given int) int {
	if scan.SawEnd {
		return given
	}
	return min(scan.Length+1, given)
}

func scanNarrowNumber(p *guest.Process, s guest.Pointer, parse func([]byte) number.Scan) (scan number.Scan) {
	p.Scan(s, func(rest []byte) int {
		scan = parse(rest[:min(len(rest), number.Longest)])
		if scan.SawEnd {
			checkNumberLength(p, len(rest))
			return len(rest) + 1
		}
		return charactersUsed(scan, len(rest))
	})
	return scan
}

// scanWideNumber narrows ever more of a string, until the parser has seen enough.
func scanWideNumber(p *guest.Process, s guest.Pointer, parse func([]byte) number.Scan) (scan number.Scan) {
	size := p.Target.WideCharSize
	var narrowed []byte
	for {
		p.CheckReadable(s, uint64((len(narrowed)+1)*size)) // the parser needs at least one more character
		p.Scan(s, func(rest []byte) int {
			end := min(2*len(narrowed)+32, len(rest)/size)
			for i := len(narrowed); i < end; i++ {
				p.Pace(uint64(i))
				narrowed = append(narrowed, narrowInNumber(p, guest.DecodeChar(rest[i*size:], uint64(size))))
			}
			scan = parse(narrowed)
			return charactersUsed(scan, len(narrowed)) * size
		})
		if !scan.SawEnd {
			return scan
		}
		p.Poll()
		checkNumberLength(p, len(narrowed))
	}
}

// narrowInNumber keeps what matters of a wide character: outside ASCII, only whether it is white space.
func narrowInNumber(p *guest.Process, c uint32) byte {
	if wideClass(p, c)&spaceClass != 0 {
		return ' '
	}
	return byte(min(c, 0xff))
}

// An integerType is what a function of strtol's family returns.
type integerType struct{ signed, longLong bool }

var (
	long             = integerType{signed: true}
	longLong         = integerType{signed: true, longLong: true}
	unsignedLong     = integerType{}
	unsignedLongLong = integerType{longLong: true}
)

func (result integerType) size(p *guest.Process) int {
	if result.longLong {
		return 8
	}
	return p.Target.LongSize
}

// parseInteger is strtol and its kin. Since C23 they take the prefix 0b.
func (t charType) parseInteger(
	p *guest.Process, s, end guest.Pointer, result integerType, base int32, c23 bool,
) (value uint64) {
	if base < 0 || base == 1 || base > 36 {
		errno.Set(p, errno.EINVAL)
		return 0
	}
	syntax := number.Integer{Base: int(base), Bits: 8 * result.size(p), Signed: result.signed, BinaryPrefix: c23}
	t.scanNumber(p, s, end, func(text []byte) (scan number.Scan) {
		value, scan = syntax.Parse(text)
		return scan
	})
	return value
}

func (t charType) strtol(name string, result integerType) guest.Function {
	c23 := strings.HasPrefix(name, "__isoc23_")
	return guest.Func3(name, func(p *guest.Process, s, end guest.Pointer, base int32) uint64 {
		return t.parseInteger(p, s, end, result, base, c23)
	})
}

func atol(p *guest.Process, s guest.Pointer) uint64 {
	return narrow.parseInteger(p, s, guest.Null, long, 10, false)
}

func atoi(p *guest.Process, s guest.Pointer) int32 { return int32(atol(p, s)) }

func atoll(p *guest.Process, s guest.Pointer) uint64 {
	return narrow.parseInteger(p, s, guest.Null, longLong, 10, false)
}

func (t charType) parseFloat(p *guest.Process, s, end guest.Pointer, format softfloat.Format) (value softfloat.Float) {
	charset.DecimalPoint.Require(p)
	t.scanNumber(p, s, end, func(text []byte) (scan number.Scan) {
		value, scan = number.Float(text, format)
		return scan
	})
	return value
}

func (t charType) strtod(name string, format softfloat.Format) guest.Function {
	return guest.Func2(name, func(p *guest.Process, s, end guest.Pointer) softfloat.Float {
		return t.parseFloat(p, s, end, format)
	})
}

func (t charType) strtold(p *guest.Process, s, end guest.Pointer) softfloat.Float {
	return t.parseFloat(p, s, end, p.Target.LongDouble)
}

func atof(p *guest.Process, s guest.Pointer) softfloat.Float {
	return narrow.parseFloat(p, s, guest.Null, softfloat.Double)
}

func strtolH() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: []guest.Function{
		guest.Func1("atoi", atoi),
		guest.Func1("atol", atol),
		guest.Func1("atoll", atoll),
		guest.Func1("atof", atof),

		narrow.strtol("strtol", long).Also("strtol_l", "__strtol_internal"),
		narrow.strtol("strtoul", unsignedLong).Also("strtoul_l", "__strtoul_internal"),
		narrow.strtol("strtoll", longLong).Also("strtoll_l", "__strtoll_internal", "strtoimax", "strtoq"),
		narrow.strtol("strtoull", unsignedLongLong).Also("strtoull_l", "__strtoull_internal", "strtoumax", "strtouq"),
		narrow.strtol("__isoc23_strtol", long).Also("__isoc23_strtol_l"),
		narrow.strtol("__isoc23_strtoul", unsignedLong).Also("__isoc23_strtoul_l"),
		narrow.strtol("__isoc23_strtoll", longLong).Also("__isoc23_strtoll_l", "__isoc23_strtoimax"),
		narrow.strtol("__isoc23_strtoull", unsignedLongLong).Also("__isoc23_strtoull_l", "__isoc23_strtoumax"),
		narrow.strtod("strtof", softfloat.Single).Also("strtof32"),
		withLocale(narrow.strtod("strtof", softfloat.Single)),
		narrow.strtod("strtod", softfloat.Double).Also("strtof64", "__strtod_internal"),
		withLocale(narrow.strtod("strtod", softfloat.Double)),
		narrow.strtod("strtof128", softfloat.Quad),
		guest.Func2("strtold", narrow.strtold),
		withLocale(guest.Func2("strtold", narrow.strtold)),

		wide.strtol("wcstol", long).Also("wcstol_l"),
		wide.strtol("wcstoul", unsignedLong).Also("wcstoul_l"),
		wide.strtol("wcstoll", longLong).Also("wcstoll_l", "wcstoimax"),
		wide.strtol("wcstoull", unsignedLongLong).Also("wcstoull_l", "wcstoumax"),
		wide.strtol("__isoc23_wcstol", long),
		wide.strtol("__isoc23_wcstoul", unsignedLong),
		wide.strtol("__isoc23_wcstoll", longLong).Also("__isoc23_wcstoimax"),
		wide.strtol("__isoc23_wcstoull", unsignedLongLong).Also("__isoc23_wcstoumax"),
		wide.strtod("wcstof", softfloat.Single),
		withLocale(wide.strtod("wcstof", softfloat.Single)),
		wide.strtod("wcstod", softfloat.Double),
		withLocale(wide.strtod("wcstod", softfloat.Double)),
		guest.Func2("wcstold", wide.strtold),
		withLocale(guest.Func2("wcstold", wide.strtold)),
	}}
}
