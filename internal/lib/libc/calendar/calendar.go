// Package calendar is C's broken-down time: how it is made from an instant and turned
// back into one, and how strftime and strptime write and read it in the C locale.
package calendar

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
)

// A Time is a struct tm. Any field may be out of its range.
type Time struct {
	Second, Minute, Hour int
	Day                  int // from 1
	Month                int // from 0
	Year                 int // from 1900
	Weekday              int // from 0, which is Sunday
	YearDay              int // from 0
	Daylight             int // positive in daylight saving time, negative if that is unknown
	Offset               int // in seconds east of Greenwich
}

// A Context is what the conversions need besides the time.
type Context interface {
	// ZoneName returns the abbreviation that goes with the time at hand.
	ZoneName() string
	// Location returns the local zone.
	Location() *time.Location
	// Poll is called for each character or conversion of a format, and may end the work by a panic.
	Poll()
}

const (
	baseYear      = 1900
	secondsPerDay = 24 * 60 * 60
)

// At breaks an instant down, and reports whether its year fits in an int.
func At(seconds int64, zone *time.Location) (t Time, fits bool) {
	const beyondAnyYear = 1 << 57
	if seconds < -beyondAnyYear || seconds > beyondAnyYear {
		return t, false
	}
	at := time.Unix(seconds, 0).In(zone)
	t = Time{
		Day:     at.Day(),
		Month:   int(at.Month()) - 1,
		Year:    at.Year() - baseYear,
		Weekday: int(at.Weekday()),
		YearDay: at.YearDay() - 1,
	}
	t.Hour, t.Minute, t.Second = at.Clock()
	t.Offset = int(offsetOf(at))
	if at.IsDST() {
		t.Daylight = 1
	}
	return t, math.MinInt32 <= t.Year && t.Year <= math.MaxInt32
}

func (t Time) date() time.Time {
	return time.Date(t.Year+baseYear, time.Month(t.Month+1), t.Day, 0, 0, 0, 0, time.UTC)
}

// InUTC returns the instant at which Greenwich has this time.
func (t Time) InUTC() int64 { return t.date().Unix() + int64((t.Hour*60+t.Minute)*60+t.Second) }

// In returns the instant at which a zone has this time, as mktime finds it. If Daylight is wrong for the
// date, the offset is that of the season which Daylight names. Seconds outside 0 to 59 count as elapsed
// time, so they are added after the offset has been chosen.
func (t Time) In(zone *time.Location) int64 {
	elapsed := t.Second - min(max(t.Second, 0), 59)
	t.Second -= elapsed
	return t.byClocksOf(zone) + int64(elapsed)
}

func (t Time) byClocksOf(zone *time.Location) int64 {
	wall := t.InUTC()
	at := whenClocksShow(wall, zone)
	summer := t.Daylight > 0
	if t.Daylight < 0 {
		return at.Unix()
	}
	if season, found := Nearest(at, summer); found {
		return wall - offsetOf(season)
	}
	if summer {
		return at.Add(-time.Hour).Unix()
	}
	return at.Add(time.Hour).Unix()
}

// whenClocksShow keeps to the earlier offset for a time that a change of clocks skips or repeats.
func whenClocksShow(wall int64, zone *time.Location) time.Time {
	at := func(seconds int64) time.Time { return time.Unix(seconds, 0).In(zone) }
	earlier, later := offsetOf(at(wall-secondsPerDay)), offsetOf(at(wall+secondsPerDay))
	if offsetOf(at(wall-earlier)) != earlier && offsetOf(at(wall-later)) == later {
		return at(wall - later)
	}
	return at(wall - earlier)
}

func offsetOf(t time.Time) int64 {
	_, offset := t.Zone()
	return int64(offset)
}

// Nearest returns a time within a few years of another, in its zone, that is or is not
// in daylight saving time. If there is none, it returns the time that it was given.
func Nearest(from time.Time, summer bool) (t time.Time, found bool) {
	const stride, reach = 6 * 24 * time.Hour, 7 * 365 * 24 * time.Hour // no season has been shorter than the stride
	for distance := time.Duration(0); distance < reach; distance += stride {
		for _, t := range [...]time.Time{from.Add(-distance), from.Add(distance)} {
			if t.IsDST() == summer {
				return t, true
			}
		}
	}
	return from, false
}

// ZoneOfRule returns the zone of a POSIX rule such as "CET-1CEST,M3.5.0,M10.5.0/3", or UTC for what is no rule.
func ZoneOfRule(rule string) *time.Location {
	if strings.TrimFunc(rule, unicode.IsLetter) == "" {
		rule += "0" // a bare name, such as GMT
	}
	// Package time reads a rule only at the end of a zone file, so make the smallest such file (RFC 8536).
	// It has one part for 32-bit times and one for 64-bit times, which are alike when there are no transitions.
	zeros := func(count int) string { return strings.Repeat("\x00", count) }
	header := "TZif2" + zeros(15) +
		zeros(4*4) + // no indicators of either kind, no leap seconds and no transitions
		"\x00\x00\x00\x01" + // one type of local time
		"\x00\x00\x00\x04" // four bytes of names
	part := header + zeros(6) + "UTC\x00" // that type, and its name
	zone, err := time.LoadLocationFromTZData(rule, []byte(part+part+"\n"+rule+"\n"))
	if err != nil {
		return time.UTC
	}
	return zone
}

// Asctime returns the time as asctime writes it.
func (t Time) Asctime() string {
	return fmt.Sprintf("%.3s %.3s%3d %.2d:%.2d:%.2d %d\n",
		weekdayName(t.Weekday, "???"), monthName(t.Month, "???"), t.Day, t.Hour, t.Minute, t.Second, t.Year+baseYear)
}

func weekdayName(weekday int, otherwise string) string {
	if weekday < 0 || weekday > 6 {
		return otherwise
	}
	return time.Weekday(weekday).String()
}

func monthName(month int, otherwise string) string {
	if month < 0 || month > 11 {
		return otherwise
	}
	return time.Month(month + 1).String()
}

func abbreviated(name string) string { return name[:min(len(name), 3)] }

// shorthands are the conversions that stand for several others.
var shorthands = [256]string{
	'c': "%a %b %e %H:%M:%S %Y",
	'D': "%m/%d/%y",
	'F': "%Y-%m-%d",
	'r': "%I:%M:%S %p",
	'R': "%H:%M",
	'T': "%H:%M:%S",
	'x': "%m/%d/%y",
	'X': "%H:%M:%S",
}

// modulo is never negative.
func modulo(n, divisor int) int { return (n%divisor + divisor) % divisor }
