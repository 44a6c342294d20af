package sched

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
)

// If no thread can go on, the deadlock is plain (see [Scheduler.idle]). This file finds the threads that wait for each
// other while the rest still run. It looks a moment after a wait has begun, so that one search serves many waits,
// and so that the report has the threads that were about to join those that are stuck.

const cycleDelay = 100_000 // in ticks

func (s *Scheduler) suspectCycle() {
	if s.nextLook == 0 {
		s.nextLook = s.Now() + cycleDelay
	}
}

func (s *Scheduler) lookForCycleIfDue() {
	if s.now >= s.nextLook {
		s.LookForCycle()
	}
}

// LookForCycle ends the run if some threads wait for each other.
func (s *Scheduler) LookForCycle() {
	if s.nextLook == 0 {
		return
	}
	s.nextLook = 0
	search := cycleSearch{holders: map[memory.Identity][]*Thread{}, isStuck: map[*Thread]bool{}}
	for _, t := range s.live {
		for _, hold := range t.Held {
			search.holders[hold.Lock.Identity()] = append(search.holders[hold.Lock.Identity()], t)
		}
	}
	stuck := slices.DeleteFunc(slices.Clone(s.live), func(t *Thread) bool { return !search.leadsToCycle(t) })
	if len(stuck) > 0 {
		s.world.Deadlock(stuck)
	}
}

type cycleSearch struct {
	holders map[memory.Identity][]*Thread
	isStuck map[*Thread]bool // also true of those on the path that is being followed
}

func (c *cycleSearch) leadsToCycle(t *Thread) bool {
	if isStuck, isSeen := c.isStuck[t]; isSeen {
		return isStuck
	}
	c.isStuck[t] = true
	c.isStuck[t] = slices.ContainsFunc(c.awaitedBy(t), c.leadsToCycle)
	return c.isStuck[t]
}

// awaitedBy returns the threads that must all act before one can go on.
func (c *cycleSearch) awaitedBy(t *Thread) []*Thread {
	switch wait := &t.Wait; {
	case wait.Deadline.isSet:
	case wait.Kind == Join:
		return []*Thread{wait.Joined}
	case wait.Kind.canBeHeld():
		return c.holders[wait.Object.Identity()]
	}
	return nil
}
