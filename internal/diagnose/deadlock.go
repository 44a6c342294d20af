package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/support/spell"
)

// maxStuckShown bounds the places at which a report shows threads waiting.
const maxStuckShown = 10

// A stuckGroup is the threads that wait at one place for one thing, as those of a pool do.
type stuckGroup struct {
	threads []*sched.Thread
	stack   Stack
	wait    string
}

func (d *Describer) explainDeadlock(found ending.Deadlock) *Fault {
	stuck := slices.DeleteFunc(found.Threads, func(t *sched.Thread) bool { return t.Wait.Kind == sched.OtherThreads })
	groups := d.groupStuck(stuck)
	first := groups[0]
	f := &Fault{
		Kind: string(fault.Deadlock), Stack: first.stack, Message: first.describe(""), Hint: d.hintForDeadlock(stuck),
	}
	switch all := len(d.machine.Process.Threads.Threads()); {
	case all == 1:
	case len(found.Threads) == all:
		f.Message += "; no thread can go on"
	case len(stuck) > 1:
		f.Message += fmt.Sprintf("; %d threads can never go on", len(stuck))
	}
	var shown []sched.Holder
	for i, group := range groups[:min(len(groups), maxStuckShown)] {
		if i > 0 {
			f.Notes = append(f.Notes, Note{group.describe(" here"), group.stack})
		}
		for _, holder := range d.holdersOf(group.threads[0]) {
			isShown := func(other sched.Holder) bool {
				return other.Thread == holder.Thread && other.Lock.Equal(holder.Lock)
			}
			if len(shown) < maxStuckShown && !slices.ContainsFunc(shown, isShown) {
				shown = append(shown, holder)
				f.Notes = append(f.Notes, d.noteOnHolder(holder))
			}
		}
	}
	if rest := len(groups) - maxStuckShown; rest > 0 {
		f.Message += fmt.Sprintf(" (%s not shown)", spell.Count(rest, "more wait"))
	}
	return f
}

func (d *Describer) groupStuck(stuck []*sched.Thread) (groups []*stuckGroup) {
	type key struct {
		place uint32
		wait  string
	}
	byKey := map[key]*stuckGroup{}
	for _, thread := range stuck {
		d.machine.Process.InThread(thread, func() {
			own := key{d.machine.Here(), d.WaitOf(thread)}
			if byKey[own] == nil {
				byKey[own] = &stuckGroup{stack: d.stack(), wait: own.wait}
				groups = append(groups, byKey[own])
			}
			byKey[own].threads = append(byKey[own].threads, thread)
		})
	}
	return groups
}

func (g *stuckGroup) describe(where string) string {
	if len(g.threads) == 1 {
		return fmt.Sprintf("%v waits%s %s", g.threads[0], where, g.wait)
	}
	return fmt.Sprintf("%s wait%s %s", nameThreads(g.threads), where, g.wait)
}

func nameThreads(threads []*sched.Thread) string {
	const maxNamed = 3
	var names []string
	for _, thread := range threads[:min(len(threads), maxNamed)] {
		names = append(names, thread.String())
	}
	if rest := len(threads) - maxNamed; rest > 0 {
		names = append(names, spell.Count(rest, "other"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// holdersOf returns those of the lock that a thread waits for.
func (d *Describer) holdersOf(waiter *sched.Thread) []sched.Holder {
	if waiter.Wait.Object.IsNull() {
		return nil
	}
	return d.machine.Process.Threads.HoldersOf(waiter.Wait.Object)
}

func (d *Describer) noteOnHolder(holder sched.Holder) Note {
	act := "locked " + d.NameOfLock(holder.Kind, holder.Lock)
	if holder.Kind == sched.Initializer {
		act = "began the initialiser"
	}
	return Note{fmt.Sprintf("%v %s here", holder.Thread, act), d.recordedStack(holder.Place)}
}

var plainWaits = map[sched.Kind]string{
	sched.Pipe: "on a pipe", sched.Input: "for input", sched.Signal: "for a signal", sched.Time: "for time to pass",
	sched.OtherThreads: "for the other threads to end", sched.Future: "for a future",
}

// WaitOf returns what follows "waits" for a blocked thread, such as "for the mutex `m`, which thread 2 holds".
func (d *Describer) WaitOf(thread *sched.Thread) string {
	wait := thread.Wait
	switch wait.Kind {
	case sched.Join:
		return fmt.Sprintf("for %v to end", wait.Joined)
	case sched.Initializer:
		return "for an initialiser" + d.describeHolders(thread, "is running")
	case sched.Mutex, sched.SpinLock, sched.Stream:
		return "for " + d.NameOfLock(wait.Kind, wait.Object) + d.describeHolders(thread, "holds")
	case sched.ReadLock:
		return "to read under " + d.NameOfLock(wait.Kind, wait.Object) + d.describeHolders(thread, "holds")
	case sched.WriteLock:
		return "to write under " + d.NameOfLock(wait.Kind, wait.Object) + d.describeHolders(thread, "holds")
	case sched.Barrier:
		return "at " + d.NameOfLock(wait.Kind, wait.Object)
	case sched.Condition, sched.Semaphore, sched.Futex:
		return "on " + d.NameOfLock(wait.Kind, wait.Object)
	}
	return plainWaits[wait.Kind]
}

func (d *Describer) describeHolders(waiter *sched.Thread, verb string) string {
	holders := d.holdersOf(waiter)
	switch {
	case len(holders) == 0:
		return ""
	case len(holders) > 1:
		threads := make([]*sched.Thread, len(holders))
		for i, holder := range holders {
			threads[i] = holder.Thread
		}
		return ", which " + nameThreads(threads) + " hold"
	case holders[0].Thread == waiter:
		return ", which it " + verb + " itself"
	case holders[0].HasEnded:
		return fmt.Sprintf(", which %v held when it ended", holders[0].Thread)
	}
	return fmt.Sprintf(", which %v %s", holders[0].Thread, verb)
}

// hintForDeadlock looks first for the causes that lie deepest, since the other threads mostly wait as a result.
func (d *Describer) hintForDeadlock(stuck []*sched.Thread) string {
	anyHolder := func(matches func(waiter *sched.Thread, holder sched.Holder) bool) bool {
		return slices.ContainsFunc(stuck[:min(len(stuck), 10*maxStuckShown)], func(waiter *sched.Thread) bool {
			isMatch := func(holder sched.Holder) bool { return matches(waiter, holder) }
			return slices.ContainsFunc(d.holdersOf(waiter), isMatch)
		})
	}
	anyWaits := func(kind sched.Kind) bool {
		return slices.ContainsFunc(stuck, func(t *sched.Thread) bool { return t.Wait.Kind == kind })
	}
	switch {
	case anyHolder(func(waiter *sched.Thread, h sched.Holder) bool {
		return h.Thread == waiter && h.Kind == sched.Initializer
	}):
		return "an initialiser must not need what it initialises"
	case anyHolder(func(waiter *sched.Thread, h sched.Holder) bool { return h.Thread == waiter || h.HasEnded }):
		return "look for a path, such as an early return, that leaves without unlocking"
	case anyHolder(func(_ *sched.Thread, h sched.Holder) bool { return len(d.holdersOf(h.Thread)) == 0 }):
		return "a thread waits while it holds a lock that another needs; unlock before waiting"
	case anyHolder(func(*sched.Thread, sched.Holder) bool { return true }):
		return "threads that take the same locks must all take them in one order"
	case anyWaits(sched.Condition):
		return "a signal is lost if nobody waits yet, and wakes only one thread; " +
			"test the condition in a loop under the mutex, and broadcast when several may go on"
	case anyWaits(sched.Semaphore):
		return "check each semaphore's first value, that every wait has its post, and the order of the waits"
	case anyWaits(sched.Barrier):
		return "a barrier opens only when as many threads have come as it was initialised for"
	case anyWaits(sched.Future):
		return "a future is ready only once its promise is set or destroyed, or its task has run"
	case anyWaits(sched.Pipe):
		return "a read ends only when something is written or every writing end is closed, and a pipe holds 64 KiB"
	}
	return ""
}
