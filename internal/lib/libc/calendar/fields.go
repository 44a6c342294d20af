package calendar

import "math/bits"

// Fields is a set of the fields of a [Time]. A program need set only those that a call depends on.
type Fields uint16

// The fields, in the order that a struct tm has them.
const (
	Second Fields = 1 << iota
	Minute
	Hour
	Day
	Month
	Year
	Weekday
	YearDay
	Daylight
	Offset

	AllFields = Offset<<1 - 1
)

// What [Time.InUTC], [Time.In] and [Time.Asctime] depend on.
const (
	InUTCFields   = Second | Minute | Hour | Day | Month | Year
	InZoneFields  = InUTCFields | Daylight
	AsctimeFields = InUTCFields | Weekday
)

// conversionFields has what each of strftime's conversions depends on, apart from the shorthands.
var conversionFields = [256]Fields{
	'S': Second,
	'M': Minute,
	'H': Hour, 'k': Hour, 'I': Hour, 'l': Hour, 'p': Hour, 'P': Hour,
	'd': Day, 'e': Day,
	'm': Month, 'b': Month, 'B': Month, 'h': Month,
	'C': Year, 'y': Year, 'Y': Year,
	'a': Weekday, 'A': Weekday, 'u': Weekday, 'w': Weekday,
	'j': YearDay,
	'U': YearDay | Weekday, 'W': YearDay | Weekday,
	'V': Year | YearDay | Weekday, 'g': Year | YearDay | Weekday, 'G': Year | YearDay | Weekday,
	's': InZoneFields,
	'z': Daylight | Offset,
}

// FormatFields returns what [Time.Format] depends on for a format.
func FormatFields(format string) (fields Fields) {
	var seen [256]bool // by conversion, which keeps the pass over a long format quick
	for format != "" {
		if format[0] != '%' {
			format = format[1:]
			continue
		}
		d := readDirective(format)
		if !seen[d.verb] && d.allowsModifier() {
			seen[d.verb] = true
			fields |= conversionFields[d.verb] | FormatFields(shorthands[d.verb])
		}
		format = format[d.length:]
	}
	return fields
}

// field returns the place of one field.
func (t *Time) field(which Fields) *int {
	all := [...]*int{
		&t.Second, &t.Minute, &t.Hour, &t.Day, &t.Month, &t.Year, &t.Weekday, &t.YearDay, &t.Daylight, &t.Offset,
	}
	return all[bits.TrailingZeros16(uint16(which))]
}
