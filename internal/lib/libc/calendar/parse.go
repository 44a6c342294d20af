package calendar

import (
	"strconv"
	"strings"
	"time"
)

const whiteSpace = " \t\n\v\f\r"

// Parsed is what [Parse] has found. A text that does not match may still have set some fields.
type Parsed struct {
	Time    Time
	Set     Fields // those that the format names, and those that follow from them
	Length  int    // of the text that was read
	Matches bool
}

// A parser keeps what cannot be put in a Time until the whole text has been read.
type parser struct {
	Parsed
	context  Context
	previous func(Fields) Time
	rest     string

	century, week  int
	weekStart      time.Weekday
	twelveHour, pm bool
	shortYear      bool
	has            struct{ century, week, date, month, day, weekday, yearDay bool }
}

// Parse reads the start of a text as strptime does. Where the result depends on a field that the text
// does not give, as the weekday of "%m/%d" does on the year, it asks previous for the value that the caller had.
func Parse(text, format string, context Context, previous func(Fields) Time) Parsed {
	p := parser{context: context, previous: previous, rest: text}
	if p.match(format) {
		p.completeHourAndYear()
		p.completeDate()
		p.Length = len(text) - len(p.rest)
		p.Matches = true
	}
	return p.Parsed
}

func (p *parser) set(field Fields, value int) {
	*p.Time.field(field) = value
	p.Set |= field
}

func (p *parser) get(field Fields) int {
	if p.Set&field != 0 {
		return *p.Time.field(field)
	}
	previous := p.previous(field)
	return *previous.field(field)
}

func (p *parser) match(format string) bool {
	for format != "" {
		p.context.Poll()
		matches, length := true, 1
		switch {
		case format[0] == '%':
			d := readDirective(format)
			matches = p.convert(d.verb)
			length = d.length
		case strings.IndexByte(whiteSpace, format[0]) >= 0:
			p.skipSpace()
		default:
			p.rest, matches = strings.CutPrefix(p.rest, format[:1])
		}
		if !matches {
			return false
		}
		format = format[length:]
	}
	return true
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, whiteSpace) }

// take consumes a word, in either case, if the text goes on with it.
func (p *parser) take(word string) bool {
	if len(p.rest) < len(word) || !strings.EqualFold(p.rest[:len(word)], word) {
		return false
	}
	p.rest = p.rest[len(word):]
	return true
}

// name takes the full or the abbreviated name of a value below count, and sets a field to that value.
func (p *parser) name(field Fields, count int, nameOf func(int, string) string) bool {
	for i := range count {
		if name := nameOf(i, ""); p.take(name) || p.take(abbreviated(name)) {
			p.set(field, i)
			return true
		}
	}
	return false
}

// number takes a number within a range. It takes no more digits than the greatest value has,
// and stops before a digit that is sure to make the number too great.
func (p *parser) number(least, greatest int) (value int, ok bool) {
	p.skipSpace()
	length, longest := 0, min(len(p.rest), len(strconv.Itoa(greatest)))
	for length < longest && isDigit(p.rest[length]) && value*10 <= greatest {
		value = value*10 + int(p.rest[length]-'0')
		length++
	}
	if length == 0 || value < least || value > greatest {
		return 0, false
	}
	p.rest = p.rest[length:]
	return value, true
}

// numberField takes a number, and sets a field to it less a bias.
func (p *parser) numberField(field Fields, least, greatest, bias int) bool {
	value, ok := p.number(least, greatest)
	if ok {
		p.set(field, value-bias)
	}
	return ok
}

func (p *parser) convert(verb byte) bool {
	switch verb {
	case '%':
		return p.take("%")
	case 'n', 't':
		p.skipSpace()
		return true
	case 'H', 'k':
		p.twelveHour = false
		return p.numberField(Hour, 0, 23, 0)
	case 'I', 'l':
		p.twelveHour = true
		return p.numberField(Hour, 1, 12, 0)
	case 'p':
		p.pm = p.take("PM")
		return p.pm || p.take("AM")
	case 'M':
		return p.numberField(Minute, 0, 59, 0)
	case 'S':
		return p.numberField(Second, 0, 61, 0)
	case 's':
		return p.instant()
	case 'z':
		return p.offset()
	case 'Z':
		p.skipSpace()
		p.rest = strings.TrimLeftFunc(p.rest, func(r rune) bool { return !strings.ContainsRune(whiteSpace, r) })
		return true
	case 'a', 'A', 'u', 'w', 'U', 'W', 'V', 'g', 'G', 'j':
		return p.convertWeek(verb)
	}
	if shorthands[verb] != "" {
		return p.match(shorthands[verb])
	}
	return p.convertDate(verb)
}

func (p *parser) convertDate(verb byte) (matches bool) {
	p.has.date = true
	switch verb {
	case 'b', 'B', 'h':
		p.has.month = true
		return p.name(Month, 12, monthName)
	case 'm':
		p.has.month = true
		return p.numberField(Month, 1, 12, 1)
	case 'd', 'e':
		p.has.day = true
		return p.numberField(Day, 1, 31, 0)
	case 'C':
		p.has.century = true
		p.century, matches = p.number(0, 99)
	case 'y':
		const firstYear = 69 // two digits mean a year from 1969 to 2068
		p.shortYear = p.numberField(Year, 0, 99, 0)
		if p.shortYear && p.get(Year) < firstYear {
			p.set(Year, p.get(Year)+100)
		}
		return p.shortYear
	case 'Y':
		p.shortYear = false
		return p.numberField(Year, 0, 9999, baseYear)
	}
	return matches
}

// convertWeek reads the weeks and years of ISO 8601 only to skip them, as glibc does.
func (p *parser) convertWeek(verb byte) (matches bool) {
	switch verb {
	case 'a', 'A':
		p.has.weekday = true
		matches = p.name(Weekday, 7, weekdayName)
	case 'w':
		p.has.weekday = true
		matches = p.numberField(Weekday, 0, 6, 0)
	case 'u':
		p.has.weekday = true
		matches = p.numberField(Weekday, 1, 7, 0)
		if matches {
			p.set(Weekday, p.get(Weekday)%7)
		}
	case 'U', 'W':
		p.has.week = true
		p.weekStart = time.Sunday
		if verb == 'W' {
			p.weekStart = time.Monday
		}
		p.week, matches = p.number(0, 53)
	case 'j':
		p.has.yearDay = true
		matches = p.numberField(YearDay, 1, 366, 1)
	case 'V':
		_, matches = p.number(0, 53)
	case 'g':
		_, matches = p.number(0, 99)
	case 'G':
		matches = p.digits(len(p.rest)) != ""
	}
	return matches
}

func (p *parser) digits(limit int) (digits string) {
	length := 0
	for length < min(limit, len(p.rest)) && isDigit(p.rest[length]) {
		length++
	}
	digits = p.rest[:length]
	p.rest = p.rest[length:]
	return digits
}

func (p *parser) instant() bool {
	seconds, err := strconv.ParseInt(p.digits(len(p.rest)), 10, 64)
	t, fits := At(seconds, p.context.Location())
	if err != nil || !fits {
		return false
	}
	p.Time, p.Set = t, AllFields
	return true
}

// offset reads "Z", or a sign and then hh, hhmm or hh:mm.
func (p *parser) offset() bool {
	p.skipSpace()
	if p.take("Z") {
		p.set(Offset, 0)
		return true
	}
	sign := 1
	if p.take("-") {
		sign = -1
	} else if !p.take("+") {
		return false
	}
	digits := p.digits(2)
	if len(digits) == 2 && len(p.rest) > 1 && p.rest[0] == ':' && isDigit(p.rest[1]) {
		p.rest = p.rest[1:]
	}
	digits += p.digits(2)
	if len(digits) == 2 {
		digits += "00"
	}
	value, err := strconv.Atoi(digits)
	if err != nil || len(digits) != 4 || value%100 >= 60 {
		return false
	}
	hours, minutes := value/100, value%100
	p.set(Offset, sign*(hours*60+minutes)*60)
	return true
}

func (p *parser) completeHourAndYear() {
	if p.twelveHour {
		hour := p.get(Hour) % 12
		if p.pm {
			hour += 12
		}
		p.set(Hour, hour)
	}
	if p.has.century {
		inCentury := 0
		if p.shortYear {
			inCentury = p.get(Year) % 100
		}
		p.set(Year, p.century*100+inCentury-baseYear)
	}
}

// completeDate works out the fields of the date that the text implies but does not give.
func (p *parser) completeDate() {
	if p.has.date && !p.has.weekday && p.has.yearDay {
		p.takeDateFromYearDay()
	}
	if p.has.date && 0 <= p.get(Month) && p.get(Month) < 12 {
		date := Time{Year: p.get(Year), Month: p.get(Month), Day: p.get(Day)}.date()
		if !p.has.weekday {
			p.set(Weekday, int(date.Weekday()))
		}
		if !p.has.yearDay {
			p.set(YearDay, int((date.Unix()-p.newYear().Unix())/secondsPerDay))
		}
	}
	if p.has.week && p.has.weekday {
		if !p.has.yearDay {
			firstWeek := modulo(int(p.weekStart-p.newYear().Weekday()), 7)
			p.set(YearDay, firstWeek+7*(p.week-1)+modulo(p.get(Weekday)-int(p.weekStart), 7))
		}
		p.takeDateFromYearDay()
	}
}

func (p *parser) newYear() time.Time { return Time{Year: p.get(Year), Day: 1}.date() }

func (p *parser) takeDateFromYearDay() {
	date := p.newYear().AddDate(0, 0, p.get(YearDay))
	if !p.has.month {
		p.set(Month, int(date.Month())-1)
	}
	if !p.has.day {
		p.set(Day, date.Day())
	}
}
