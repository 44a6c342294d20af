package locale

import (
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc"
)

// calendarNames returns the names of the days or the months, and then their abbreviations.
func calendarNames[T time.Weekday | time.Month](first, last T, name func(T) string) []string {
	var full, short []string
	for each := first; each <= last; each++ {
		full = append(full, name(each))
		short = append(short, name(each)[:3])
	}
	return append(full, short...)
}

func dayNames() []string { return calendarNames(time.Sunday, time.Saturday, time.Weekday.String) }

func monthNames() []string { return calendarNames(time.January, time.December, time.Month.String) }

const (
	dateFormat        = "%m/%d/%y"
	timeFormat        = "%H:%M:%S"
	dateAndTimeFormat = "%a %b %e %H:%M:%S %Y"
	twelveHourFormat  = "%I:%M:%S %p"
)

func (d *dialect) timePut(char chartype.Type, size uint64) *standardFacet {
	const parameters = "OUT, std::ios_base&, CHAR, tm const*, "
	f := d.newFacet(char, "time_put", d.overOutput(), size, timeCategory,
		guest.Function{Name: "do_put(" + parameters + "char, char) const", Run: runWith(char, putTimeField)})
	f.members = spellAll(char,
		guest.Function{Name: "put(" + parameters + "CHAR const*, CHAR const*) const", Run: runWith(char, putTime)})
	return f
}

// directive spells a conversion of strftime's.
func directive(verb, modifier byte) string {
	if modifier == 0 {
		return string([]byte{'%', verb})
	}
	return string([]byte{'%', modifier, verb})
}

// cutDirective splits off what follows a percent sign. The verb is zero if the format ends first.
func cutDirective(format []rune) (verb, modifier byte, rest []rune) {
	if len(format) > 0 && (format[0] == 'E' || format[0] == 'O') {
		modifier, format = byte(format[0]), format[1:]
	}
	if len(format) == 0 {
		return 0, 0, nil
	}
	return byte(format[0]), modifier, format[1:]
}

func putTimeField(p *guest.Process, char chartype.Type, c *guest.Call) {
	this, to := c.Pointer(), takeOutput(p, char, c)
	c.Pointer() // the ios_base
	c.Uint(4)   // the fill
	to.put(formatTimeField(p, char, this, c))
	c.ReturnWords(to.words()...)
}

// formatTimeField takes a struct tm, a verb and a modifier, and returns the characters that a facet gives them.
func formatTimeField(p *guest.Process, char chartype.Type, facet guest.Pointer, c *guest.Call) []byte {
	tm := c.Pointer()
	format := directive(byte(c.Uint(1)), byte(c.Uint(1)))
	libc.RequireTimeConventions(p, regionOf(p, facet), format)
	return char.Encode(chartype.Narrow.Decode(libc.FormatTime(p, format, tm))...)
}

// putTime copies a format, and calls do_put for each of its directives.
func putTime(p *guest.Process, char chartype.Type, c *guest.Call) {
	this, to := c.Pointer(), takeOutput(p, char, c)
	ios, fill, tm := c.Pointer(), c.Uint(4), c.Pointer()
	format := char.Decode(char.ReadRange(p, c.Pointer(), c.Pointer()))
	for len(format) > 0 {
		if format[0] != '%' {
			to.put(char.Encode(format[0]))
			format = format[1:]
			continue
		}
		verb, modifier, rest := cutDirective(format[1:])
		if verb != 0 {
			const doPutPlace = 0
			to.passTo(this, doPutPlace, abi.Word,
				ios.Word(), guest.Number(fill), tm.Word(), characterWord(rune(verb)), characterWord(rune(modifier)))
		} else if dialectOf(p).putsStrayPercent {
			to.put(char.Encode(format[:len(format)-len(rest)]...))
		}
		format = rest
	}
	c.ReturnWords(to.words()...)
}
