// Package clocks reads the time for a program, and turns the times that it names into the scheduler's deadlines.
package clocks

import (
	"slices"
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
)

// A Clock is one of the host's.
type Clock uint8

// The clocks. The first two have Linux's numbers.
const (
	Wall Clock = iota
	Monotonic
	Processor
	count
)

var (
	linuxIDs  = [count][]int32{Wall: {0, 5, 11}, Monotonic: {1, 4, 6, 7}, Processor: {2, 3}}
	darwinIDs = [count][]int32{Wall: {0}, Monotonic: {4, 5, 6, 8, 9}, Processor: {12, 16}}
)

func idsOn(p *guest.Process) [][]int32 {
	if p.Target.System == abi.Darwin {
		return darwinIDs[:]
	}
	return linuxIDs[:]
}

// ID returns a clockid_t that names the clock.
func (c Clock) ID(p *guest.Process) int32 { return idsOn(p)[c][0] }

// WithID returns the clock that a clockid_t names, or false if there is none.
func WithID(p *guest.Process, id int32) (Clock, bool) {
	found := slices.IndexFunc(idsOn(p), func(ids []int32) bool { return slices.Contains(ids, id) })
	return Clock(found), found >= 0
}

type reading struct {
	time time.Time
	tick int64
}

var lastReadings = guest.NewThreadState[[count]reading](nil)

// Instant turns the reading of a clock that starts from zero into a time.
func Instant(elapsed time.Duration) time.Time { return time.Unix(0, int64(elapsed)) }

// Read returns the time, for the program.
func (c Clock) Read(p *guest.Process) time.Time { return c.ReadIn(p, time.Nanosecond) }

// ReadIn is Read for a program that is told only of whole units.
func (c Clock) ReadIn(p *guest.Process, unit time.Duration) time.Time {
	now := c.now(p)
	now = now.Add(-time.Duration(now.Nanosecond()) % unit)
	lastReadings.Of(p)[c] = reading{now, p.Threads.Now()}
	return now
}

func (c Clock) now(p *guest.Process) time.Time {
	switch c {
	case Wall:
		return p.Host.Now()
	case Monotonic:
		return Instant(p.Host.Monotonic())
	}
	return Instant(p.Host.CPUTime())
}

// Until returns the deadline at which the clock shows a time. A program mostly makes that by adding to its last
// reading, so the ticks are counted from then. How long irrun has really taken since does not change the schedule.
func (c Clock) Until(p *guest.Process, end time.Time) sched.Deadline {
	now, start := c.now(p), lastReadings.Of(p)[c]
	if start.time.IsZero() {
		start = reading{now, p.Threads.Now()}
	}
	return p.Threads.Since(start.tick, end.Sub(start.time), end.Sub(now))
}

// LoadTimespec reads a time. It is not valid if its nanoseconds are out of range.
func LoadTimespec(p *guest.Process, at guest.Pointer) (t time.Time, isValid bool) {
	const farFuture = 1 << 40 // keeps time.Time from overflowing
	seconds := p.LoadInt(at, p.Target.TimeSize())
	nanoseconds := p.LoadInt(at.Plus(p.Target.TimeSize()), p.Target.LongSize)
	isValid = 0 <= nanoseconds && nanoseconds < int64(time.Second)
	return time.Unix(max(min(seconds, farFuture), -1), nanoseconds), isValid
}
