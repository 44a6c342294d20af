package calendar

import (
	"strconv"
	"strings"
	"time"
)

const whiteSpace = " \t\n\v\f\r"

// A parser keeps what cannot be put in a Time until the whole text has been read.
type parser struct {
	*Time
	context Context
	rest    string

	century, week  int
	weekStart      time.Weekday
	twelveHour, pm bool
	shortYear      bool
	has            struct{ century, week, date, month, day, weekday, yearDay bool }
}

// Parse reads the start of a text as strptime does, and returns how much that was. It sets
// the fields that the format names and those that follow from them, and leaves the others.
func (t *Time) Parse(text, format string, context Context) (length int, matches bool) {
	p := parser{Time: t, context: context, rest: text}
	if !p.match(format) {
		return 0, false
	}
	p.completeHourAndYear()
	p.completeDate()
	return len(text) - len(p.rest), true
}

func (p *parser) match(format string) bool {
	for format != "" {
		p.context.Poll()
		matches, length := true, 1
		switch {
		case format[0] == '%':
			d := readDirective(format)
			matches, length = p.convert(d.verb), d.length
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

// word takes a word in either case.
func (p *parser) word(word string) bool {
	if len(p.rest) < len(word) || !strings.EqualFold(p.rest[:len(word)], word) {
		return false
	}
	p.rest = p.rest[len(word):]
	return true
}

func (p *parser) name(field *int, count int, nameOf func(int, string) string) bool {
	for i := range count {
		if name := nameOf(i, ""); p.word(name) || p.word(abbreviated(name)) {
			*field = i
			return true
		}
	}
	return false
}

// number stores a number less a bias. It takes no more digits than the greatest value has, nor
// one that is sure to make it too great.
func (p *parser) number(field *int, least, greatest, bias int) bool {
	p.skipSpace()
	value, length := 0, 0
	for length < min(len(p.rest), len(strconv.Itoa(greatest))) && isDigit(p.rest[length]) && value*10 <= greatest {
		value = value*10 + int(p.rest[length]-'0')
		length++
	}
	if length == 0 || value < least || value > greatest {
		return false
	}
	*field, p.rest = value-bias, p.rest[length:]
	return true
}

func (p *parser) convert(verb byte) bool {
	switch verb {
	case '%':
		return p.word("%")
	case 'n', 't':
		p.skipSpace()
		return true
	case 'H', 'k':
		p.twelveHour = false
		return p.number(&p.Hour, 0, 23, 0)
	case 'I', 'l':
		p.twelveHour = true
		return p.number(&p.Hour, 1, 12, 0)
	case 'p':
		p.pm = p.word("PM")
		return p.pm || p.word("AM")
	case 'M':
		return p.number(&p.Minute, 0, 59, 0)
	case 'S':
		return p.number(&p.Second, 0, 61, 0)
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

func (p *parser) convertDate(verb byte) bool {
	p.has.date = true
	switch verb {
	case 'b', 'B', 'h':
		p.has.month = true
		return p.name(&p.Month, 12, monthName)
	case 'm':
		p.has.month = true
		return p.number(&p.Month, 1, 12, 1)
	case 'd', 'e':
		p.has.day = true
		return p.number(&p.Day, 1, 31, 0)
	case 'C':
		p.has.century = true
		return p.number(&p.century, 0, 99, 0)
	case 'y':
		const firstYear = 69
		p.shortYear = p.number(&p.Year, 0, 99, 0)
		if p.shortYear && p.Year < firstYear {
			p.Year += 100
		}
		return p.shortYear
	case 'Y':
		p.shortYear = false
		return p.number(&p.Year, 0, 9999, baseYear)
	}
	return false
}

// convertWeek reads the weeks and years of ISO 8601 only to skip them, as glibc does.
func (p *parser) convertWeek(verb byte) bool {
	switch verb {
	case 'a', 'A':
		p.has.weekday = p.name(&p.Weekday, 7, weekdayName)
	case 'w':
		p.has.weekday = p.number(&p.Weekday, 0, 6, 0)
	case 'u':
		p.has.weekday = p.number(&p.Weekday, 1, 7, 0)
		p.Weekday %= 7
	case 'U', 'W':
		if p.has.week, p.weekStart = true, time.Sunday; verb == 'W' {
			p.weekStart = time.Monday
		}
		return p.number(&p.week, 0, 53, 0)
	case 'j':
		p.has.yearDay = true
		return p.number(&p.YearDay, 1, 366, 1)
	case 'V':
		return p.number(new(int), 0, 53, 0)
	case 'g':
		return p.number(new(int), 0, 99, 0)
	case 'G':
		return p.digits(len(p.rest)) != ""
	}
	return p.has.weekday
}

func (p *parser) digits(limit int) (digits string) {
	length := 0
	for length < min(limit, len(p.rest)) && isDigit(p.rest[length]) {
		length++
	}
	digits, p.rest = p.rest[:length], p.rest[length:]
	return digits
}

func (p *parser) instant() bool {
	seconds, err := strconv.ParseInt(p.digits(len(p.rest)), 10, 64)
	t, fits := At(seconds, p.context.Location())
	if err != nil || !fits {
		return false
	}
	*p.Time = t
	return true
}

// offset reads "Z", or a sign and then hh, hhmm or hh:mm.
func (p *parser) offset() bool {
	if p.skipSpace(); p.word("Z") {
		p.Offset = 0
		return true
	}
	sign := 1
	if p.word("-") {
		sign = -1
	} else if !p.word("+") {
		return false
	}
	digits := p.digits(2)
	if len(digits) == 2 && len(p.rest) > 1 && p.rest[0] == ':' && isDigit(p.rest[1]) {
		p.rest = p.rest[1:]
	}
	if digits += p.digits(2); len(digits) == 2 {
		digits += "00"
	}
	value, err := strconv.Atoi(digits)
	if err != nil || len(digits) != 4 || value%100 >= 60 {
		return false
	}
	p.Offset = sign * (value/100*60 + value%100) * 60
	return true
}

func (p *parser) completeHourAndYear() {
	if p.twelveHour {
		if p.Hour %= 12; p.pm {
			p.Hour += 12
		}
	}
	if p.has.century {
		inCentury := 0
		if p.shortYear {
			inCentury = p.Year % 100
		}
		p.Year = p.century*100 + inCentury - baseYear
	}
}

func (p *parser) completeDate() {
	newYear := Time{Year: p.Year, Day: 1}.date()
	if p.has.date && !p.has.weekday && p.has.yearDay {
		p.takeDateFromYearDay(newYear)
	}
	if p.has.date && 0 <= p.Month && p.Month < 12 {
		if !p.has.weekday {
			p.Weekday = int(p.date().Weekday())
		}
		if !p.has.yearDay {
			p.YearDay = int((p.date().Unix() - newYear.Unix()) / secondsPerDay)
		}
	}
	if p.has.week && p.has.weekday {
		if !p.has.yearDay {
			firstWeek := modulo(int(p.weekStart-newYear.Weekday()), 7)
			p.YearDay = firstWeek + 7*(p.week-1) + modulo(p.Weekday-int(p.weekStart), 7)
		}
		p.takeDateFromYearDay(newYear)
	}
}

func (p *parser) takeDateFromYearDay(newYear time.Time) {
	date := newYear.AddDate(0, 0, p.YearDay)
	if !p.has.month {
		p.Month = int(date.Month()) - 1
	}
	if !p.has.day {
		p.Day = date.Day()
	}
}
