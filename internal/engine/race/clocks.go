package race

import (
	"slices"
	"sort"
)

// A Clock has a time for each slot: all that its thread did up to then happens before whoever acquires the clock.
// The zero value orders nothing.
type Clock []uint32

func (c *Clock) join(other Clock) (hasGrown bool) {
	if len(*c) < len(other) {
		*c = append(*c, make(Clock, len(other)-len(*c))...)
	}
	own, gained := (*c)[:len(other)], uint32(0)
	for slot, time := range other {
		latest := max(own[slot], time)
		own[slot], gained = latest, gained|(latest-own[slot])
	}
	return gained != 0
}

func (c *Clock) set(other Clock) { *c = append((*c)[:0], other...) }

func (c Clock) at(slot int) uint32 {
	if slot >= len(c) {
		return 0
	}
	return c[slot]
}

// A Thread is the detector's part of a thread.
type Thread struct {
	number int
	epoch  record
	clock  Clock
	// era is odd, and changes whenever an access would come to have another effect. No two threads have the same.
	era       uint64
	novelties int // the histories that it has made in this era
	// A fence lends its order to relaxed accesses: to the stores after it, or to the loads before it.
	atReleaseFence, forAcquireFence Clock
}

// isEraYoung is mostly true of a thread that synchronises often. It would seldom find again what it has made, so it
// does not look.
func (t *Thread) isEraYoung() bool { return t.novelties < 8 }

func (t *Thread) follows(r record) bool { return r.time() <= t.clock.at(r.slot()) }

func (t *Thread) setEpoch(slot int, time uint32) {
	t.clock[slot] = time
	t.epoch = record(slot)<<slotShift | record(time)<<timeShift
}

// A slot is a place in every clock. Threads use it in turn, each going on from the last one's time,
// so that clocks grow with the threads that run at once and not with all that there ever were.
type slot struct {
	tenants []tenant
	time    uint32 // at which the last one left
}

type tenant struct {
	firstTime uint32
	thread    int
}

type slots struct {
	all    []slot
	vacant []int // oldest first
}

const (
	maxSlots = 1 << (64 - slotShift)
	maxTime  = 1<<timeBits - 1
	// maxVacant is how many slots may wait for someone to synchronise with their last thread, as nobody does with
	// a detached one. To use such a slot again hides the races of that thread, but never makes one up.
	maxVacant = 128
)

func (s *slots) threadOf(r record) int {
	tenants := s.all[r.slot()].tenants
	return tenants[sort.Search(len(tenants), func(i int) bool { return tenants[i].firstTime > r.time() })-1].thread
}

func (d *Detector) newThread(number int, known Clock) *Thread {
	t := &Thread{number: number, clock: slices.Clone(known)}
	d.moveIn(t)
	d.BeginEra(t)
	return t
}

// BeginEra drops what the caches have for a thread. The user calls it when an [Origin] comes to mean another place.
func (d *Detector) BeginEra(t *Thread) {
	d.eras++
	if t.era, t.novelties = (2*d.eras+1)*goldenRatio, 0; t == d.running {
		d.caches.era = t.era
	}
}

func (s *slots) moveIn(t *Thread) {
	chosen := slices.IndexFunc(s.vacant, func(number int) bool { return t.clock.at(number) >= s.all[number].time })
	if chosen < 0 && len(s.vacant) < maxVacant && len(s.all) < maxSlots {
		chosen = len(s.vacant)
		s.vacant, s.all = append(s.vacant, len(s.all)), append(s.all, slot{})
	}
	if len(s.vacant) == 0 {
		panic("the threads have synchronised more often than the search for races can count")
	}
	chosen = max(chosen, 0)
	number := s.vacant[chosen]
	s.vacant = slices.Delete(s.vacant, chosen, chosen+1)
	taken := &s.all[number]
	taken.tenants = append(taken.tenants, tenant{taken.time + 1, t.number})
	t.clock = append(t.clock, make(Clock, max(number+1-len(t.clock), 0))...)
	t.setEpoch(number, taken.time+1)
}

// Start returns a new thread, which comes after all that the running one has done.
func (d *Detector) Start(number int) *Thread {
	started := d.newThread(number, d.running.clock)
	d.tick()
	return started
}

// End gives up a thread's slot. Its last act must have been a release.
func (d *Detector) End(t *Thread) {
	if number, time := t.epoch.slot(), t.epoch.time(); time < maxTime/2 {
		d.all[number].time = time - 1
		d.vacant = append(d.vacant, number)
	}
}

// tick follows a release, so that what the thread does next is not part of it.
func (d *Detector) tick() {
	if t := d.running; t.epoch.time() == maxTime {
		d.moveIn(t)
	} else {
		t.setEpoch(t.epoch.slot(), t.epoch.time()+1)
	}
	d.BeginEra(d.running)
}

// Acquire puts the running thread after all that has been released to a clock.
func (d *Detector) Acquire(from Clock) {
	if d.running.clock.join(from) {
		d.BeginEra(d.running)
	}
}

// Release adds to a clock all that the running thread has done or acquired.
func (d *Detector) Release(to *Clock) {
	to.join(d.running.clock)
	d.tick()
}

// ReleaseEnded adds to a clock all that the threads which have ended did.
func (d *Detector) ReleaseEnded(to *Clock) {
	ended := make(Clock, len(d.all))
	for number, each := range d.all {
		ended[number] = each.time
	}
	to.join(ended)
}

// An Order is a memory order of C11. The sequentially consistent one is both Acquires and Releases.
type Order uint8

// The orders.
const (
	Relaxed  Order = 0
	Acquires Order = 1
	Releases Order = 2
)

// Load is the synchronisation of an atomic load, or of the first half of an update.
func (d *Detector) Load(from *Clock, order Order) {
	if order&Acquires != 0 {
		d.Acquire(*from)
	} else {
		d.running.forAcquireFence.join(*from)
	}
}

// Store is that of an atomic store, which ends the release sequences before it. An update does not.
// Nor does a relaxed store here, since C11 lets one continue its own thread's.
func (d *Detector) Store(to *Clock, order Order, isUpdate bool) {
	switch {
	case order&Releases == 0:
		to.join(d.running.atReleaseFence)
	case isUpdate:
		d.Release(to)
	default:
		to.set(d.running.clock)
		d.tick()
	}
}

// Fence is that of a fence.
func (d *Detector) Fence(order Order) {
	t := d.running
	if order&Acquires != 0 {
		d.Acquire(t.forAcquireFence)
	}
	if order&Releases != 0 {
		d.Release(&t.atReleaseFence)
	}
}
