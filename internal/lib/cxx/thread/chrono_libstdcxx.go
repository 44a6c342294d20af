package thread

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
)

func systemTime(p *guest.Process) time.Time { return clocks.Wall.Read(p) }

// steadyTime agrees with C's CLOCK_MONOTONIC, which the headers use for deadlines.
func steadyTime(p *guest.Process) time.Time { return clocks.Monotonic.Read(p) }

// The starts of the clocks that have no leap seconds, in seconds of utc_clock.
const (
	taiEpoch = -378691210
	gpsEpoch = 315964809
)

// leapYears has the years in which January or July began just after a leap second.
var leapYears = map[time.Month][]int{
	1: {1973, 1974, 1975, 1976, 1977, 1978, 1979, 1980, 1988, 1990, 1991, 1996, 1999, 2006, 2009, 2017},
	7: {1972, 1981, 1982, 1983, 1985, 1992, 1993, 1994, 1997, 2012, 2015},
}

// countingLeaps returns a clock that starts at an epoch, given in seconds, and does not stop for leap seconds.
func countingLeaps(epoch int) func(*guest.Process) time.Time {
	return func(p *guest.Process) time.Time {
		now := systemTime(p)
		return now.Add(time.Duration(leapSecondsUntil(now)-epoch) * time.Second)
	}
}

func leapSecondsUntil(now time.Time) (count int) {
	for month, years := range leapYears {
		for _, year := range years {
			if !now.Before(time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)) {
				count++
			}
		}
	}
	return count
}

func libstdcxxChronoH() guest.Library {
	clock := func(name string, now func(*guest.Process) time.Time) guest.Function {
		return guest.Func0("std::chrono::"+name+"::now()", func(p *guest.Process) int64 { return now(p).UnixNano() })
	}
	const leapInfo = "std::chrono::__detail::__recent_leap_second_info(std::chrono::leap_second_info&, unsigned int)"
	return guest.Library{Header: "chrono", Functions: []guest.Function{
		clock("system_clock", systemTime),
		clock("steady_clock", steadyTime),
		clock("tai_clock", countingLeaps(taiEpoch)),
		clock("gps_clock", countingLeaps(gpsEpoch)),
		guest.Func0(leapInfo, func(*guest.Process) bool { return false }), // none is known that the header lacks
	}}
}
