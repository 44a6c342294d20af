package locale

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

func gnuTimePut(char chartype.Type) *standardFacet {
	return libstdcxx.timePut(char, 16).withPublicMembers().withByName()
}

// timepunct is the facet that has the words of the calendar, which std::format asks for.
func timepunct(char chartype.Type) *standardFacet {
	const firstWordField = 16
	f := libstdcxx.newFacet(char, "__timepunct", ofChar, 40, timeCategory)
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
