package sched

// A thread that keeps finding the same values in the same shared places is waiting for another to change them.
// To let it use up its slice would only waste time.

type spinWatch struct {
	recent  [4]sighting
	oldest  int
	repeats int
	spins   int // all the repeats that there have been among other threads
}

type sighting struct{ address, value uint64 }

// Observe counts an access that another thread could interfere with, and may let other threads run.
func (s *Scheduler) Observe(address, value uint64, ticks int64) {
	const patience = 8
	watch := &s.Running.spin
	if watch.isRepeat(sighting{address, value}) {
		watch.repeats++
	} else {
		watch.repeats = 0
	}
	if watch.repeats < patience || s.IsAlone() {
		s.Spend(ticks)
		return
	}
	watch.repeats, watch.spins = 0, watch.spins+watch.repeats
	s.Budget -= ticks
	s.Yield()
}

// Spins counts the accesses by which a thread has waited for others in that way.
func (t *Thread) Spins() int { return t.spin.spins }

func (w *spinWatch) isRepeat(seen sighting) bool {
	for i, earlier := range w.recent {
		if earlier.address == seen.address {
			w.recent[i] = seen
			return earlier == seen
		}
	}
	w.recent[w.oldest] = seen
	w.oldest = (w.oldest + 1) % len(w.recent)
	return false
}
