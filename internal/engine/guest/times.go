package guest

import "time"

// A timespec and a timeval are both a count of seconds and then a fraction, in nanoseconds or in microseconds.

// LoadDuration reads a timespec or a timeval, whose fraction counts the given unit.
// It is not valid if it is negative, or if the fraction is a second or more.
func (p *Process) LoadDuration(at Pointer, unit time.Duration) (_ time.Duration, isValid bool) {
	const mostSeconds = 1 << 32 // over a century; the limit keeps sums of durations from overflowing
	seconds := p.LoadInt(at, p.Target.TimeSize())
	const fractionSize = 4 // the whole field in Darwin's timeval, and enough of it elsewhere
	fraction := time.Duration(p.LoadInt(at.Plus(p.Target.TimeSize()), fractionSize))
	isValid = seconds >= 0 && 0 <= fraction && fraction < time.Second/unit
	return time.Duration(min(seconds, mostSeconds))*time.Second + fraction*unit, isValid
}

// StoreDuration fills a timespec or a timeval, whose fraction counts the given unit.
func (p *Process) StoreDuration(at Pointer, duration, unit time.Duration) {
	p.StoreTime(at, time.Unix(0, int64(duration)), unit)
}

// StoreTime is StoreDuration for the time since 1970.
func (p *Process) StoreTime(at Pointer, t time.Time, unit time.Duration) {
	size := p.Target.TimeSize()
	p.CheckWritable(at, uint64(2*size))
	p.StoreInt(at, size, t.Unix())
	p.StoreInt(at.Plus(size), size, int64(t.Nanosecond())/int64(unit))
}
