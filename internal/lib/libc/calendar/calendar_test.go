package calendar_test

import (
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/lib/libc/calendar"
)

var centralEurope = calendar.ZoneOfRule("CET-1CEST,M3.5.0,M10.5.0/3")

type context struct{}

func (context) ZoneName() string         { return "CEST" }
func (context) Poll()                    {}
func (context) Location() *time.Location { return centralEurope }

const summerInstant = 1625371625

var summer = calendar.Time{
	Year: 121, Month: 6, Day: 4, Hour: 6, Minute: 7, Second: 5, YearDay: 184, Daylight: 1, Offset: 7200,
}

func TestAt(t *testing.T) {
	got, fits := calendar.At(summerInstant, centralEurope)
	if diff := cmp.Diff(summer, got); diff != "" || !fits {
		t.Errorf("fits: %v\n%s", fits, diff)
	}
	for _, seconds := range []int64{math.MinInt64, 1 << 56, math.MaxInt64} {
		if _, fits := calendar.At(seconds, time.UTC); fits {
			t.Errorf("the year of %d fits", seconds)
		}
	}
}

func TestIn(t *testing.T) {
	for name, test := range map[string]struct {
		month, day, daylight int
		want                 string
	}{
		"winter":                {0, 10, -1, "01-10 01:30"},
		"summer":                {6, 10, -1, "07-10 00:30"},
		"summer, said not":      {6, 10, 0, "07-10 01:30"},
		"winter, said summer":   {0, 10, 1, "01-10 00:30"},
		"skipped":               {2, 28, -1, "03-28 01:30"},
		"skipped, said summer":  {2, 28, 1, "03-28 00:30"},
		"repeated, first time":  {9, 31, 1, "10-31 00:30"},
		"repeated, second time": {9, 31, 0, "10-31 01:30"},
		"out of range":          {13, 0, -1, "01-31 01:30"},
	} {
		wall := calendar.Time{Year: 121, Month: test.month, Day: test.day, Hour: 2, Minute: 30, Daylight: test.daylight}
		if got := time.Unix(wall.In(centralEurope), 0).UTC().Format("01-02 15:04"); got != test.want {
			t.Errorf("%s: got %s UTC, want %s", name, got, test.want)
		}
	}
}

func TestFormat(t *testing.T) {
	for format, want := range map[string]string{
		"%c":                 "Sun Jul  4 06:07:05 2021",
		"%z %Z %#Z %s":       "+0200 CEST cest 1625371625",
		"%-d|%_m|%0e|%5j":    "4| 7|04|00185",
		"%^a|%10B|%P":        "SUN|      July|am",
		"%U %W %V %G %u":     "27 26 26 2021 7",
		"%q %Ea %Od %% %":    "%q %Ea 04 % %",
		"%2147483648999d|%d": "00000000000000000000000000000004",
	} {
		if got := string(summer.Format(format, context{}, 32)); got != want {
			t.Errorf("%q gives %q, want %q", format, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for _, test := range []struct {
		text, format string
		length       int
		want         calendar.Time
	}{
		{"1625371625", "%s", 10, summer},
		{"2024-02-29x", "%F", 10, calendar.Time{Year: 124, Month: 1, Day: 29, Weekday: 4, YearDay: 59}},
		{"68 060", "%y %j", 6, calendar.Time{Year: 168, Month: 1, Day: 29, Weekday: 3, YearDay: 59}},
		{"12:05 am -03:30", "%I:%M %p %z", 15, calendar.Time{Minute: 5, Offset: -12600}},
		{"24:00", "%R", 0, calendar.Time{}},
	} {
		got := calendar.Parse(test.text, test.format, context{}, func(calendar.Fields) (zero calendar.Time) { return })
		diff := cmp.Diff(test.want, got.Time)
		if diff != "" || got.Length != test.length || got.Matches != (got.Length > 0) {
			t.Errorf("%q as %q: read %d bytes, want %d\n%s", test.text, test.format, got.Length, test.length, diff)
		}
	}
}

func TestFormatFieldsAreExactlyThoseThatMatter(t *testing.T) {
	fieldsOf := func(t *calendar.Time) []*int {
		return []*int{
			&t.Second, &t.Minute, &t.Hour, &t.Day, &t.Month, &t.Year, &t.Weekday, &t.YearDay, &t.Daylight, &t.Offset,
		}
	}
	lastWeek := calendar.Time{Year: 121, YearDay: 362, Weekday: 1} // its number in ISO 8601 depends on leap years
	for verb := 'A'; verb <= 'z'; verb++ {
		format := "at %" + string(verb)
		var matter calendar.Fields
		for _, base := range []calendar.Time{summer, lastWeek} {
			want := string(base.Format(format, context{}, math.MaxInt))
			for i := range fieldsOf(&base) {
				for _, value := range []int{-1, 0, 1, 3, 13, 124, 300} {
					changed := base
					*fieldsOf(&changed)[i] = value
					if string(changed.Format(format, context{}, math.MaxInt)) != want {
						matter |= 1 << i
					}
				}
			}
		}
		if got := calendar.FormatFields(format); got != matter {
			t.Errorf("%q is said to depend on %010b, but depends on %010b", format, got, matter)
		}
	}
}

func TestParseTouchesOnlyTheFieldsThatItNeeds(t *testing.T) {
	const derived = calendar.Weekday | calendar.YearDay
	for _, test := range []struct {
		text, format string
		read, set    calendar.Fields
	}{
		{"06:07", "%R", 0, calendar.Hour | calendar.Minute},
		{"x", "%u", 0, 0},
		{"06:x", "%R", 0, calendar.Hour},
		{"2024-02-29", "%F", 0, calendar.Year | calendar.Month | calendar.Day | derived},
		{"02/28", "%m/%d", calendar.Year, calendar.Month | calendar.Day | derived},
	} {
		var read calendar.Fields
		got := calendar.Parse(test.text, test.format, context{}, func(wanted calendar.Fields) calendar.Time {
			read |= wanted
			return summer
		})
		if read != test.read || got.Set != test.set {
			t.Errorf("%q reads %b and sets %b, want %b and %b", test.text, read, got.Set, test.read, test.set)
		}
	}
}
