package sched

import (
	"cmp"
	"container/heap"
	"math"
	"time"
)

// Sleepers wake by the count of ticks, and not by the host's clock, so that the order of events is the same on every
// machine. When no thread can run, the count jumps to the next deadline. The host's clock only holds a sleeper back:
// none wakes before its time has really passed.

// tickTime is a little more than a round of a loop takes natively, so that a timeout which
// is ample there is ample here.
const tickTime = 10 * time.Nanosecond

// longestWait is over a century. It keeps sums from overflowing.
const longestWait = math.MaxInt64 / 2

type clock struct {
	now        int64 // in ticks, as of the start of the slice
	sleepers   sleeperHeap
	lastSerial uint64
}

// A Deadline is when a wait is given up. The zero value is never.
type Deadline struct {
	isSet  bool
	tick   int64
	real   time.Duration // on the host's monotonic clock
	serial uint64        // orders those of one tick
}

// Before reports whether a deadline comes earlier than another.
func (d Deadline) Before(other Deadline) bool {
	return d.isSet && (!other.isSet || d.tick < other.tick)
}

// Now returns the count of ticks.
func (s *Scheduler) Now() int64 { return s.now + s.granted - s.Budget }

// After returns the deadline that is a duration from now.
func (s *Scheduler) After(duration time.Duration) Deadline {
	return s.Since(s.Now(), duration, duration)
}

// Since returns the deadline that is a duration from an earlier count of ticks. By the host's clock some time is left.
func (s *Scheduler) Since(start int64, duration, left time.Duration) Deadline {
	s.lastSerial++
	elapsed := s.elapsed()
	return Deadline{
		isSet:  true,
		tick:   start + int64(max(duration, 0)/tickTime),
		real:   elapsed + min(max(left, 0), longestWait-elapsed),
		serial: s.lastSerial,
	}
}

// Left returns the time until a deadline, by the host's clock.
func (s *Scheduler) Left(deadline Deadline) time.Duration { return max(deadline.real-s.elapsed(), 0) }

func (s *Scheduler) elapsed() time.Duration { return s.host.TimerClocks(0).Monotonic }

func (s *Scheduler) untilNextSleeper() int64 {
	if len(s.sleepers) == 0 {
		return math.MaxInt64
	}
	return max(s.sleepers[0].Wait.Deadline.tick-s.now, 1)
}

func (s *Scheduler) wakeSleepers() {
	for len(s.sleepers) > 0 {
		first := s.sleepers[0]
		deadline := first.Wait.Deadline
		if deadline.tick > s.now && (!s.HasFixedClock || s.Left(deadline) > 0) {
			return
		}
		if left := s.sleepUntil(deadline); left > 0 {
			s.now = min(s.now, deadline.tick-1-int64(left/tickTime))
			s.heedInterruption()
			return
		}
		s.wake(first, TimedOut)
	}
}

// sleepUntil returns the time that is left, if the host cuts the sleep short.
func (s *Scheduler) sleepUntil(deadline Deadline) (left time.Duration) {
	if left = s.Left(deadline); left == 0 {
		return 0
	}
	return s.host.Sleep(s.world.Done(), left)
}

// waitAlone is [Scheduler.Block] for a thread that is pinned.
func (s *Scheduler) waitAlone(deadline Deadline) Outcome {
	if !deadline.isSet {
		return Hopeless
	}
	if s.sleepUntil(deadline) > 0 {
		s.world.Poll()
		return Alerted
	}
	return TimedOut
}

func (s *Scheduler) addSleeper(t *Thread)    { heap.Push(&s.sleepers, t) }
func (s *Scheduler) removeSleeper(t *Thread) { heap.Remove(&s.sleepers, t.timerIndex) }

// A sleeperHeap has the threads whose waits have deadlines, the earliest first.
type sleeperHeap []*Thread

func (h sleeperHeap) Len() int { return len(h) }

func (h sleeperHeap) Less(i, j int) bool {
	a, b := &h[i].Wait.Deadline, &h[j].Wait.Deadline
	return cmp.Or(cmp.Compare(a.tick, b.tick), cmp.Compare(a.serial, b.serial)) < 0
}

func (h sleeperHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].timerIndex, h[j].timerIndex = i, j
}

func (h *sleeperHeap) Push(item any) {
	t := item.(*Thread)
	t.timerIndex, *h = len(*h), append(*h, t)
}

func (h *sleeperHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
