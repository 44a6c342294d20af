package locale

import (
	"slices"
	"strings"
	"unicode"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// The fields of a struct tm.
const (
	secondField = 4 * iota
	minuteField
	hourField
	dayField
	monthField
	yearField
	weekdayField
	dayOfYearField
)

// A fieldReader reads one field into an int, and returns the bits to add to the state.
type fieldReader func(in *input, to guest.Pointer) numeral.State

// A timeField is what some directives read.
type timeField struct {
	member string // of time_get
	verbs  string
	offset int // in a struct tm, or noOffset
	read   fieldReader
}

const noOffset = -1

var timeFields = [...]timeField{
	{"__get_weekdayname", "aA", weekdayField, readName(dayNames)},
	{"__get_monthname", "bBh", monthField, readName(monthNames)},
	{"__get_day", "de", dayField, readDigits(2, 1, 31, unchanged)},
	{"__get_month", "m", monthField, readDigits(2, 1, 12, func(month int) int { return month - 1 })},
	{"__get_year", "y", yearField, readDigits(4, 0, 9999, nearYear)},
	{"__get_year4", "Y", yearField, readDigits(4, 0, 9999, func(year int) int { return year - firstYear })},
	{"__get_hour", "H", hourField, readDigits(2, 0, 23, unchanged)},
	{"__get_12_hour", "I", hourField, readDigits(2, 1, 12, unchanged)},
	{"__get_am_pm", "p", hourField, readHalfOfDay},
	{"__get_minute", "M", minuteField, readDigits(2, 0, 59, unchanged)},
	{"__get_second", "S", secondField, readDigits(2, 0, 60, unchanged)},
	{"__get_weekday", "w", weekdayField, readDigits(1, 0, 6, unchanged)},
	{"__get_day_year_num", "j", dayOfYearField, readDigits(3, 0, 365, unchanged)},
	{"__get_white_space", "nt", noOffset, readSpace},
	{"__get_percent", "%", noOffset, readPercent},
}

// llvmDateAndTimeFormat has %d for strftime's %e, and so takes no space before a day of one digit.
const llvmDateAndTimeFormat = "%a %b %d %H:%M:%S %Y"

var llvmShorthands = map[byte]string{
	'c': llvmDateAndTimeFormat, 'D': dateFormat, 'F': "%Y-%m-%d",
	'r': twelveHourFormat, 'R': "%H:%M", 'T': timeFormat, 'X': timeFormat,
}

const firstYear = 1900

func unchanged(value int) int { return value }

// nearYear takes a year of two digits for one from 1969 to 2068.
func nearYear(year int) int {
	switch {
	case year < 69:
		return year + 100
	case year < 100:
		return year
	}
	return year - firstYear
}

// outcome returns the state after a field.
func (in *input) outcome(ok bool) (state numeral.State) {
	if !ok {
		state = numeral.Failed
	}
	if in.Peek() == chartype.EOF {
		state |= numeral.AtEnd
	}
	return state
}

func readDigits(most, least, greatest int, stored func(int) int) fieldReader {
	return func(in *input, to guest.Pointer) numeral.State {
		value, count := 0, 0
		for c := in.Peek(); '0' <= c && c <= '9' && count < most; c = in.Peek() {
			value = 10*value + int(c-'0')
			count++
			in.Skip()
		}
		ok := count > 0 && least <= value && value <= greatest
		if ok {
			in.p.StoreInt(to, 4, int64(stored(value)))
		}
		return in.outcome(ok)
	}
}

// choose returns which of some words comes next, or -1.
func (in *input) choose(words []string) int {
	read := in.word(words)
	return slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, read) })
}

// readName takes a list that has each name in full, and then each abbreviated.
func readName(list func() []string) fieldReader {
	return func(in *input, to guest.Pointer) numeral.State {
		names := list()
		i := in.choose(names)
		if i >= 0 {
			in.p.StoreInt(to, 4, int64(i%(len(names)/2)))
		}
		return in.outcome(i >= 0)
	}
}

func halvesOfDay() []string { return []string{"AM", "PM"} }

func readHalfOfDay(in *input, hourAt guest.Pointer) numeral.State {
	const am, pm, noon = 0, 1, 12
	half := in.choose(halvesOfDay())
	if half >= 0 {
		if hour := in.p.LoadInt(hourAt, 4); half == am && hour == noon {
			in.p.StoreInt(hourAt, 4, 0)
		} else if half == pm && hour < noon {
			in.p.StoreInt(hourAt, 4, hour+noon)
		}
	}
	return in.outcome(half >= 0)
}

func readSpace(in *input, _ guest.Pointer) numeral.State {
	in.skipSpace()
	return in.outcome(true)
}

func readPercent(in *input, _ guest.Pointer) numeral.State { return in.outcome(in.accept('%')) }

func (t timeCall) setState(state numeral.State) { t.p.StoreUint(t.state, 4, uint64(state)) }

// readField adds to the state.
func (t timeCall) readField(verb byte) {
	t.requirePlainField(verb)
	state := numeral.Failed
	for _, field := range &timeFields {
		if strings.IndexByte(field.verbs, verb) >= 0 {
			state = field.read(t.input, t.tm.Plus(field.offset))
		}
	}
	addState(t.p, t.state, state)
}

// readDirective is do_get.
func (t timeCall) readDirective(verb byte) {
	t.setState(0)
	switch {
	case verb == 'x':
		t.callVirtual(getDatePlace)
	case llvmShorthands[verb] != "":
		t.requirePlainField(verb)
		t.readFormat([]rune(llvmShorthands[verb]))
	default:
		t.readField(verb)
	}
}

// readFormat stops at any state but the good one, so input that ends with a field is no failure.
func (t timeCall) readFormat(format []rune) {
	var state numeral.State
	t.setState(state)
	for len(format) > 0 && state == 0 {
		switch first := format[0]; {
		case t.Peek() == chartype.EOF:
			state = numeral.Failed
		case first == '%':
			state, format = t.passDirective(format[1:])
		case unicode.IsSpace(first):
			t.skipSpace()
			for len(format) > 0 && unicode.IsSpace(format[0]) {
				format = format[1:]
			}
		case t.accept(first):
			format = format[1:]
		default:
			state = numeral.Failed
		}
	}
	t.setState(state | t.outcome(true))
}

// passDirective calls do_get for what follows a percent sign. libc++ takes the digit 0 for a modifier, and not O.
func (t timeCall) passDirective(format []rune) (state numeral.State, rest []rune) {
	var modifier byte
	if len(format) > 0 && (format[0] == 'E' || format[0] == '0') {
		modifier, format = byte(format[0]), format[1:]
	}
	if len(format) == 0 {
		return numeral.Failed, nil
	}
	return t.callVirtual(doGetPlace, byte(format[0]), modifier), format[1:]
}

// asMember returns the private member of time_get that reads the field.
func (field timeField) asMember(char chartype.Type) guest.Function {
	parameters := "IN&, IN, unsigned int&, std::ctype<CHAR> const&"
	if field.offset != noOffset {
		parameters = "int&, " + parameters
	}
	name := char.Spell(field.member + "(" + parameters + ") const")
	return guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
		facet, to := c.Pointer(), guest.Null
		if field.offset != noOffset {
			to = c.Pointer()
		}
		iterator := c.Pointer()
		c.Pointer() // the end
		t := timeCall{input: newInput(p, char, p.LoadPointer(iterator)), facet: facet, state: c.Pointer()}
		t.requirePlainField(field.verbs[0])
		addState(p, t.state, field.read(t.input, to))
		p.StorePointer(iterator, t.buffer)
	}}
}

// dateOrder returns time_base::mdy.
func dateOrder(*guest.Process) int32 { return 2 }

func llvmTimeGet(char chartype.Type) *standardFacet {
	plain := func(name string, read func(timeCall)) guest.Function {
		return libcxx.timeGetMember(char, name, "", func(t timeCall, _ *guest.Call) { read(t) })
	}
	order := guest.Func1("do_date_order() const", func(p *guest.Process, this guest.Pointer) int32 {
		charset.TimeFormats.RequireIn(p, regionOf(p, this))
		return dateOrder(p)
	})
	f := libcxx.newFacet(char, "time_get", libcxx.overInput(), storageField, timeCategory,
		order,
		plain("do_get_time", func(t timeCall) { t.readFormat([]rune(timeFormat)) }),
		plain("do_get_date", func(t timeCall) {
			t.requirePlainField('x')
			t.readFormat([]rune(dateFormat))
		}),
		plain("do_get_weekday", func(t timeCall) { t.readField('a') }),
		plain("do_get_monthname", func(t timeCall) { t.readField('b') }),
		plain("do_get_year", func(t timeCall) { t.readField('y') }),
		libcxx.timeGetMember(char, "do_get", ", char, char", func(t timeCall, c *guest.Call) {
			t.readDirective(byte(c.Uint(1)))
		}),
	)
	f.members = []guest.Function{
		libcxx.timeGetMember(char, "get", ", CHAR const*, CHAR const*", func(t timeCall, c *guest.Call) {
			t.readFormat(char.Decode(char.ReadRange(t.p, c.Pointer(), c.Pointer())))
		}),
	}
	for _, field := range &timeFields {
		f.members = append(f.members, field.asMember(char))
	}
	f.withByName(order).addTimeWords(char)
	return f
}
