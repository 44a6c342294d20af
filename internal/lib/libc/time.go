package libc

import (
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/calendar"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A struct tm is nine ints. Except on Windows, an offset and the name of a zone follow.
const tmInts = 9

// tmFields returns the ints in their order, so the one at index i is the bit 1<<i of a [calendar.Fields].
func tmFields(t *calendar.Time) [tmInts]*int {
	return [...]*int{&t.Second, &t.Minute, &t.Hour, &t.Day, &t.Month, &t.Year, &t.Weekday, &t.YearDay, &t.Daylight}
}

func tmHasZone(t *abi.Target) bool { return t.System != abi.Windows }

func tmOffsetField(t *abi.Target) int { return (4*tmInts + t.LongSize - 1) / t.LongSize * t.LongSize }

func tmZoneField(t *abi.Target) int { return tmOffsetField(t) + t.LongSize }

func tmSize(t *abi.Target) int {
	if !tmHasZone(t) {
		return 4 * tmInts
	}
	return tmZoneField(t) + t.PointerSize
}

// loadTm checks a whole struct tm, but reads only the wanted fields, since programs leave the others unset.
func loadTm(p *guest.Process, at guest.Pointer, wanted calendar.Fields) calendar.Time {
	return decodeTm(p, at, wanted, p.LoadUint)
}

// peekTm is loadTm for fields that need not be set. From those strptime works out days that may never be used.
func peekTm(p *guest.Process, at guest.Pointer, wanted calendar.Fields) calendar.Time {
	return decodeTm(p, at, wanted, p.PassUint)
}

func decodeTm(
	p *guest.Process, at guest.Pointer, wanted calendar.Fields, load func(guest.Pointer, int) uint64,
) (t calendar.Time) {
	p.CheckReadable(at, uint64(tmSize(p.Target)))
	for i, field := range tmFields(&t) {
		if wanted&(1<<i) != 0 {
			*field = int(int32(load(at.Plus(4*i), 4)))
		}
	}
	if wanted&calendar.Offset != 0 && tmHasZone(p.Target) {
		t.Offset = int(int32(load(at.Plus(tmOffsetField(p.Target)), 4))) // glibc too takes it as an int
	}
	return t
}

// storeTm checks a whole struct tm, and writes some of its fields. It leaves the name of the zone alone.
func storeTm(p *guest.Process, at guest.Pointer, t calendar.Time, fields calendar.Fields) {
	p.CheckWritable(at, uint64(tmSize(p.Target)))
	for i, field := range tmFields(&t) {
		if fields&(1<<i) != 0 {
			p.StoreInt(at.Plus(4*i), 4, int64(*field))
		}
	}
	if fields&calendar.Offset != 0 && tmHasZone(p.Target) {
		p.StoreInt(at.Plus(tmOffsetField(p.Target)), p.Target.LongSize, int64(t.Offset))
	}
}

// breakDown fills a struct tm and returns it, or returns null if the year is too large for one.
func breakDown(p *guest.Process, seconds int64, zone *time.Location, result guest.Pointer) guest.Pointer {
	t, fits := calendar.At(seconds, zone)
	if !fits {
		return failNull(p, errno.EOVERFLOW)
	}
	storeTm(p, result, t, calendar.AllFields)
	if tmHasZone(p.Target) {
		name, _ := time.Unix(seconds, 0).In(zone).Zone()
		p.StorePointer(result.Plus(tmZoneField(p.Target)), zoneName(p, name))
	}
	return result
}

var (
	greenwich = time.FixedZone("GMT", 0)
	sharedTm  = unguarded(
		&guest.Variable{Name: "the result of gmtime and localtime", Size: tmSize}, "gmtime_r or localtime_r")
)

func gmtimeR(p *guest.Process, instant, result guest.Pointer) guest.Pointer {
	return breakDown(p, p.LoadInt(instant, p.Target.TimeSize()), greenwich, result)
}

func localtimeR(p *guest.Process, instant, result guest.Pointer) guest.Pointer {
	return breakDown(p, p.LoadInt(instant, p.Target.TimeSize()), localZone(p), result)
}

func gmtime(p *guest.Process, instant guest.Pointer) guest.Pointer {
	return gmtimeR(p, instant, p.AddressOf(sharedTm))
}

func localtime(p *guest.Process, instant guest.Pointer) guest.Pointer {
	return localtimeR(p, instant, p.AddressOf(sharedTm))
}

// normalise rewrites a struct tm as the instant that it was taken to mean, and returns that.
func normalise(p *guest.Process, tm guest.Pointer, seconds int64, zone *time.Location) int64 {
	if p.Target.TimeSize() == 4 && seconds != int64(int32(seconds)) {
		return int64(errno.Fail(p, errno.EOVERFLOW))
	}
	if result := breakDown(p, seconds, zone, tm); result.IsNull() {
		return -1 // with errno set
	}
	return seconds
}

func mktime(p *guest.Process, tm guest.Pointer) int64 {
	zone := localZone(p)
	return normalise(p, tm, loadTm(p, tm, calendar.InZoneFields).In(zone), zone)
}

func timegm(p *guest.Process, tm guest.Pointer) int64 {
	return normalise(p, tm, loadTm(p, tm, calendar.InUTCFields).InUTC(), greenwich)
}

func timeH() guest.Library {
	return guest.Library{
		Header: "time.h",
		Functions: []guest.Function{
			guest.Func1("gmtime", gmtime).Also("_gmtime64"),
			guest.Func2("gmtime_r", gmtimeR),
			guest.Func1("localtime", localtime).Also("_localtime64"),
			guest.Func2("localtime_r", localtimeR),
			guest.Func1("mktime", mktime).Also("timelocal", "_mktime64"),
			guest.Func1("timegm", timegm).Also("_mkgmtime64"),
			guest.Proc0("tzset", tzset),
		},
		Variables: []*guest.Variable{tzname, timezone, daylight},
	}
}
