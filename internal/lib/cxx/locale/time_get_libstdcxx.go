package locale

import (
	"strings"
	"unicode"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/libc"
)

// A timeReader cuts a stream into fields, with no going back, and leaves their meaning to strptime.
type timeReader struct {
	timeCall
	fields, directives []string
	isLone             bool // a month or a year by itself, from which no day of the week follows
	isOverridden       bool // the program's own do_get reads each field of a format
}

type numberField struct{ digits, least, greatest int }

var (
	numberFields = map[byte]numberField{
		'd': {2, 1, 31}, 'e': {2, 1, 31}, 'j': {3, 1, 366}, 'w': {1, 0, 6}, 'U': {2, 0, 53}, 'W': {2, 0, 53},
		'm': {2, 1, 12}, 'y': {2, 0, 99}, 'C': {2, 0, 99}, 'Y': {4, 0, 9999},
		'H': {2, 0, 23}, 'I': {2, 1, 12}, 'M': {2, 0, 59}, 'S': {2, 0, 60},
	}
	shorthands = map[byte]string{
		'D': dateFormat, 'x': dateFormat, 'c': dateAndTimeFormat,
		'T': timeFormat, 'X': timeFormat, 'R': "%H:%M", 'r': twelveHourFormat,
		'n': " ", 't': " ",
	}
	timeZones = []string{"GMT", "HST", "AKST", "PST", "MST", "CST", "EST", "AST", "NST", "CET", "IST", "EET", "JST"}
)

// match reads all that a format describes, and reports whether it could.
func (r *timeReader) match(format []rune) bool {
	for len(format) > 0 {
		if r.Peek() == chartype.EOF {
			return false
		}
		first := format[0]
		format = format[1:]
		matches := true
		switch {
		case first == '%':
			var verb, modifier byte
			verb, modifier, format = cutDirective(format)
			if r.isOverridden {
				matches = verb != 0 && r.callVirtual(doGetPlace, verb, modifier)&^numeral.AtEnd == 0
			} else {
				matches = r.convert(verb)
			}
		case unicode.IsSpace(first):
			r.skipSpace()
		default:
			matches = r.accept(first)
		}
		if !matches {
			return false
		}
	}
	return true
}

// convert reads the field of one directive, and reports whether it could.
func (r *timeReader) convert(verb byte) bool {
	r.requirePlainField(verb)
	switch verb {
	case '%':
		return r.accept('%')
	case 'a', 'A':
		return r.keep(verb, r.word(dayNames()))
	case 'b', 'B', 'h':
		return r.keep(verb, r.word(monthNames()))
	case 'p':
		return r.keep(verb, r.word([]string{"AM", "PM"}))
	case 'Z':
		return r.word(timeZones) != ""
	case 'd', 'e':
		r.accept(' ')
	}
	if field, isNumber := numberFields[verb]; isNumber {
		return r.keep(verb, r.number(field))
	}
	return shorthands[verb] != "" && r.match([]rune(shorthands[verb]))
}

// keep notes a field for strptime, and reports whether there was one.
func (r *timeReader) keep(verb byte, field string) bool {
	if field != "" {
		r.fields = append(r.fields, field)
		r.directives = append(r.directives, directive(verb, 0))
	}
	return field != ""
}

// number returns the digits of a field, or "" if they are not valid.
// It leaves a digit that would make the number too great.
func (r *timeReader) number(field numberField) (digits string) {
	value := 0
	for c := r.Peek(); '0' <= c && c <= '9'; c = r.Peek() {
		value = 10*value + int(c-'0')
		if value > field.greatest {
			return ""
		}
		r.Skip()
		digits += string(c)
		if len(digits) == field.digits {
			break
		}
	}
	if value < field.least {
		return ""
	}
	return digits
}

func (r *timeReader) month() bool {
	r.isLone = true
	return r.convert('b')
}

// year takes two digits for a year near 2000, and more for just what they say.
func (r *timeReader) year() bool {
	r.isLone = true
	digits := r.number(numberFields['Y'])
	if len(digits) <= 2 {
		return r.keep('y', digits)
	}
	return r.keep('Y', digits)
}

// store has strptime fill in the struct tm.
// That also works out tm_wday and tm_yday, which a lone field must not change.
func (r *timeReader) store() {
	const daysField, daysSize = 24, 8 // tm_wday and tm_yday
	days := r.tm.Plus(daysField)
	r.p.CheckReadable(days, daysSize)
	parse := func() { libc.ParseTime(r.p, strings.Join(r.fields, " "), strings.Join(r.directives, " "), r.tm) }
	if !r.isLone {
		parse()
		return
	}
	saved := r.p.NewObject("the days of a struct tm", daysSize)
	r.p.Move(saved, days, daysSize)
	parse()
	r.p.Move(days, saved, daysSize)
	r.p.FreeObject(saved)
}

// timeMember adapts a member of time_get. Only one that has more parameters starts by clearing the state.
func timeMember(char chartype.Type, name, more string, read func(*timeReader, *guest.Call) bool) guest.Function {
	return libstdcxx.timeGetMember(char, name, more, func(t timeCall, c *guest.Call) {
		r := &timeReader{timeCall: t}
		if more != "" {
			r.p.StoreUint(r.state, 4, 0)
		}
		if !read(r, c) {
			addState(r.p, r.state, numeral.Failed)
		}
		if r.Peek() == chartype.EOF {
			addState(r.p, r.state, numeral.AtEnd)
		}
		r.store()
	})
}

func gnuTimeGet(char chartype.Type) *standardFacet {
	fixed := func(name, format string) guest.Function {
		return timeMember(char, name, "", func(r *timeReader, _ *guest.Call) bool { return r.match([]rune(format)) })
	}
	const noOrder = 0
	doGet := timeMember(char, "do_get", ", char, char", func(r *timeReader, c *guest.Call) bool {
		return r.convert(byte(c.Uint(1)))
	})
	f := libstdcxx.newFacet(char, "time_get", libstdcxx.overInput(), 16, timeCategory,
		guest.Func0("do_date_order() const", func(*guest.Process) int32 { return noOrder }),
		fixed("do_get_time", timeFormat),
		fixed("do_get_date", dateFormat),
		fixed("do_get_weekday", "%a"),
		timeMember(char, "do_get_monthname", "", func(r *timeReader, _ *guest.Call) bool { return r.month() }),
		timeMember(char, "do_get_year", "", func(r *timeReader, _ *guest.Call) bool { return r.year() }),
		doGet,
	)
	get := timeMember(char, "get", ", CHAR const*, CHAR const*", func(r *timeReader, c *guest.Call) bool {
		standard := r.p.Symbol(f.Name + "::" + doGet.Name)
		r.isOverridden = !itanium.Virtual(r.p, r.facet, slot(r.p, doGetPlace)).Equal(standard)
		return r.match(char.Decode(char.ReadRange(r.p, c.Pointer(), c.Pointer())))
	})
	f.members = []guest.Function{get}
	return f.withPublicMembers().withByName()
}
