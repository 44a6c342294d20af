package locale

import (
	"slices"
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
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

// timepunctFacet is the facet that has the words of the calendar, which std::format asks for.
func timepunctFacet(char chartype.Type) *standardFacet {
	const firstWordField = 16
	f := newFacet(char, "std::__timepunct<CHAR>", "St11__timepunctI@E", 40, timeCategory)
	var words []string
	for _, group := range []struct {
		member string
		words  []string
	}{
		{"_M_date_formats", []string{dateFormat, dateFormat}},
		{"_M_time_formats", []string{timeFormat, timeFormat}},
		{"_M_date_time_formats", []string{dateAndTimeFormat, dateAndTimeFormat}},
		{"_M_am_pm", []string{"AM", "PM"}},
		{"_M_am_pm_format", []string{twelveHourFormat}},
		{"_M_days", dayNames()[:7]},
		{"_M_days_abbreviated", dayNames()[7:]},
		{"_M_months", monthNames()[:12]},
		{"_M_months_abbreviated", monthNames()[12:]},
	} {
		field := firstWordField + 8*len(words)
		size := 8 * uint64(len(group.words))
		words = slices.Concat(words, group.words)
		name := char.Spell(group.member + "(CHAR const**) const")
		f.members = append(f.members, guest.Proc2(name, func(p *guest.Process, this, to guest.Pointer) {
			p.CheckWritable(to, size)
			p.Move(to, p.LoadPointer(this.Plus(dataField)).Plus(field), size)
		}))
	}
	size := firstWordField + 8*len(words)
	f.fill = pointAt(lasting("the words of the calendar", size, func(p *guest.Process, at guest.Pointer) {
		for i, word := range words {
			p.StorePointer(at.Plus(firstWordField+8*i), newASCII(p, char, word))
		}
	}))
	return f
}

func timePutFacet(char chartype.Type) *standardFacet {
	const parameters = "OUT, std::ios_base&, CHAR, tm const*, "
	f := newFacet(char, "std::time_put<CHAR, OUT>", "St8time_put"+mangledOutput, 16, timeCategory,
		guest.Function{Name: "do_put(" + parameters + "char, char) const", Run: runWith(char, putTimeField)})
	f.byName = char.Spell("St15time_put_byname" + mangledOutput)
	f.members = spellAll(char,
		guest.Function{Name: "put(" + parameters + "CHAR const*, CHAR const*) const", Run: runWith(char, putTime)})
	return f.withPublicMembers()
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
	tm := c.Pointer()
	format := directive(byte(c.Uint(1)), byte(c.Uint(1)))
	libc.RequireTimeConventions(p, regionOf(p, this), format)
	text := libc.FormatTime(p, format, tm)
	to.put(char.Encode(chartype.Narrow.Decode(text)...))
	c.ReturnWords(to.words()...)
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
		format = rest
		if verb != 0 {
			to.buffer, to.failed = callWithIterators(p, this, itanium.FirstVirtualSlot, to.words(), abi.Word,
				ios.Word(), guest.Number(fill), tm.Word(), characterWord(rune(verb)), characterWord(rune(modifier)))
			to.failed &= 1
		}
	}
	c.ReturnWords(to.words()...)
}
