package calendar

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
)

// A directive is what follows a percent sign.
type directive struct {
	padding         byte // '_', '-', '0', or none
	upper, swapCase bool
	width           int
	modifier        byte // 'E', 'O', or none
	verb            byte // none at the end of the format
	length          int  // with the percent sign
}

func readDirective(format string) (d directive) {
	rest := format[1:]
	for ; rest != "" && strings.IndexByte("_-0^#", rest[0]) >= 0; rest = rest[1:] {
		switch rest[0] {
		case '^':
			d.upper = true
		case '#':
			d.swapCase = true
		default:
			d.padding = rest[0]
		}
	}
	for ; rest != "" && isDigit(rest[0]); rest = rest[1:] {
		d.width = min(d.width*10+int(rest[0]-'0'), math.MaxInt32)
	}
	if rest != "" && (rest[0] == 'E' || rest[0] == 'O') {
		d.modifier, rest = rest[0], rest[1:]
	}
	if rest != "" {
		d.verb, rest = rest[0], rest[1:]
	}
	d.length = len(format) - len(rest)
	return d
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// allowsModifier reports whether glibc's strftime allows the modifier, which then changes nothing.
func (d directive) allowsModifier() bool {
	return d.modifier == 0 ||
		d.modifier == 'E' && strings.IndexByte("cCnpPrRstTuxXyYzZ%", d.verb) >= 0 ||
		d.modifier == 'O' && strings.IndexByte("aAcDFxXY", d.verb) < 0
}

type formatter struct {
	Time
	context Context
	out     []byte
}

// Format writes the time as strftime does, with GNU's flags and widths.
// It may stop early once the text has limit bytes.
func (t Time) Format(format string, context Context, limit int) []byte {
	f := formatter{Time: t, context: context}
	for format != "" && len(f.out) < limit {
		context.Poll()
		if format[0] != '%' {
			f.out = append(f.out, format[0])
			format = format[1:]
			continue
		}
		d := readDirective(format)
		d.width = min(d.width, limit)
		known := false
		if d.allowsModifier() {
			known = f.convert(d)
		}
		if !known {
			f.text(d, format[:d.length]) // as it stands
		}
		format = format[d.length:]
	}
	return f.out
}

func (f *formatter) convert(d directive) (known bool) {
	if value, digits, padding := f.numberFor(d.verb); digits > 0 {
		f.number(d, value, digits, padding)
		return true
	}
	switch d.verb {
	case 'a', 'A', 'b', 'B', 'h':
		d.upper = d.upper || d.swapCase
		f.text(d, f.name(d.verb))
	case 'p', 'P':
		d.swapCase = d.swapCase || d.verb == 'P'
		half := "AM"
		if f.Hour >= 12 {
			half = "PM"
		}
		f.capitals(d, half)
	case 'Z':
		f.capitals(d, f.context.ZoneName())
	case 'z':
		f.offset(d)
	case 's':
		f.text(d, strconv.FormatInt(f.In(f.context.Location()), 10))
	case 'n':
		f.text(d, "\n")
	case 't':
		f.text(d, "\t")
	case '%':
		f.text(d, "%")
	default:
		if shorthands[d.verb] == "" {
			return false
		}
		f.text(d, string(f.Format(shorthands[d.verb], f.context, math.MaxInt)))
	}
	return true
}

func (t Time) name(verb byte) string {
	name := monthName(t.Month, "?")
	if verb == 'a' || verb == 'A' {
		name = weekdayName(t.Weekday, "?")
	}
	if verb == 'A' || verb == 'B' {
		return name
	}
	return abbreviated(name)
}

// numberFor returns the number that a conversion writes, its least count of digits and its default padding.
// The count is zero for a conversion that is not a plain number.
func (t Time) numberFor(verb byte) (value, digits int, padding byte) {
	year, hour12 := t.Year+baseYear, cmp.Or(t.Hour, 12)
	if hour12 > 12 {
		hour12 -= 12
	}
	switch verb {
	case 'C':
		return (year - modulo(year, 100)) / 100, 1, '0'
	case 'y':
		return modulo(year, 100), 2, '0'
	case 'Y':
		return year, 1, '0'
	case 'm':
		return t.Month + 1, 2, '0'
	case 'd':
		return t.Day, 2, '0'
	case 'e':
		return t.Day, 2, '_'
	case 'j':
		return t.YearDay + 1, 3, '0'
	case 'H':
		return t.Hour, 2, '0'
	case 'k':
		return t.Hour, 2, '_'
	case 'I':
		return hour12, 2, '0'
	case 'l':
		return hour12, 2, '_'
	case 'M':
		return t.Minute, 2, '0'
	case 'S':
		return t.Second, 2, '0'
	}
	value, digits = t.weekNumberFor(verb)
	return value, digits, '0'
}

func (t Time) weekNumberFor(verb byte) (value, digits int) {
	sinceMonday := modulo(t.Weekday-1, 7)
	// A week of ISO 8601 belongs to the year that has its Thursday.
	thursday := time.Date(t.Year+baseYear, time.January, 1+t.YearDay-sinceMonday+3, 0, 0, 0, 0, time.UTC)
	switch verb {
	case 'u':
		return sinceMonday + 1, 1
	case 'w':
		return t.Weekday, 1
	case 'U':
		return (t.YearDay - t.Weekday + 7) / 7, 2
	case 'W':
		return (t.YearDay - sinceMonday + 7) / 7, 2
	case 'V':
		return (thursday.YearDay()-1)/7 + 1, 2
	case 'g':
		return modulo(thursday.Year(), 100), 2
	case 'G':
		return thursday.Year(), 1
	}
	return 0, 0
}

func (f *formatter) offset(d directive) {
	if f.Daylight < 0 {
		return
	}
	sign, minutes := "+", f.Offset/60
	if f.Offset < 0 {
		sign, minutes = "-", -minutes
	}
	f.text(d, sign)
	f.number(d, minutes/60*100+minutes%60, 4, '0')
}

func (f *formatter) number(d directive, value, digits int, padding byte) {
	if d.padding == 0 {
		d.padding = padding
	}
	if d.padding != '-' {
		d.width = max(d.width, digits)
	}
	text := strconv.Itoa(value)
	if value < 0 && d.padding == '0' {
		f.out = append(f.out, '-') // the sign goes before the zeros
		text = text[1:]
		d.width--
	}
	f.text(d, text)
}

// capitals writes a text that is usually in upper case, so that swapping lowers it.
func (f *formatter) capitals(d directive, text string) {
	if d.swapCase {
		d.upper = false
		text = strings.ToLower(text)
	}
	f.text(d, text)
}

func (f *formatter) text(d directive, text string) {
	filler := []byte(" ")
	if d.padding == '0' {
		filler = []byte("0")
	}
	if d.upper {
		text = strings.ToUpper(text)
	}
	f.out = append(f.out, bytes.Repeat(filler, max(d.width-len(text), 0))...)
	f.out = append(f.out, text...)
}
