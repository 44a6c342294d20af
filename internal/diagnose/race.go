package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/ir"
)

func (d *Describer) explainRace(found ending.Race) *Fault {
	now, before := found.Access, found.Before
	object, _ := d.space.Find(found.At)
	f := &Fault{
		Kind: string(fault.DataRace), Stack: d.stack(), Other: d.recordedStack(before.Place),
		Object: d.HistoryOf(&object),
	}
	verb := "reads"
	switch {
	case isFreeing(f.Stack.innermost()):
		verb = "frees"
	case now.Kind&race.Write != 0:
		verb = "writes"
	}
	f.Message = fmt.Sprintf("%s %s %s%s, %s, and nothing orders that after %s by %s",
		sched.NameOf(now.Thread), verb, d.nameOfPart(object, found.At), manner(now), d.locksOf(now),
		nounFor(before), sched.NameOf(before.Thread))
	past := "read"
	if before.Kind&race.Write != 0 {
		past = "wrote"
	}
	earlier := fmt.Sprintf("%s %s it here%s, %s", sched.NameOf(before.Thread), past, manner(before), d.locksOf(before))
	f.Notes = slices.Concat([]Note{{earlier, f.Other}}, d.notesOnOrigins(now.Thread, before.Thread))
	f.Hint = d.hintForRace(found, object, verb == "frees")
	return f
}

// notesOnOrigins gives one note for two threads that one call has made, as in a loop.
func (d *Describer) notesOnOrigins(a, b int) []Note {
	a, b = min(a, b), max(a, b)
	if threads := &d.machine.Process.Threads; a != 0 && threads.OriginOf(a) == threads.OriginOf(b) {
		return []Note{{fmt.Sprintf("threads %d and %d were made here", a, b), d.OriginOf(a)}}
	}
	return slices.Concat(d.noteOnOrigin(a, sched.NameOf(a)), d.noteOnOrigin(b, sched.NameOf(b)))
}

func isFreeing(frame Frame) bool {
	return frame.File == "" && hasAnyPrefix(frame.Function, "free", "realloc", "operator delete", "GC_free")
}

func manner(access ending.RacingAccess) string {
	if access.Kind&race.Atomic != 0 {
		return " atomically"
	}
	return ""
}

func nounFor(access ending.RacingAccess) string {
	if access.Kind&race.Write != 0 {
		return "a write"
	}
	return "a read"
}

func (d *Describer) locksOf(access ending.RacingAccess) string {
	switch access.Locks {
	case 0:
		return "holding no lock"
	case sched.UnknownLocks:
		return "perhaps holding some lock"
	}
	var names []string
	for _, hold := range d.machine.Process.Threads.LocksIn(access.Locks) {
		name := d.NameOfLock(sched.ReadLock, hold.Lock)
		if hold.Kind == sched.ReadLock {
			name += " for reading"
		}
		names = append(names, name)
	}
	return "holding " + strings.Join(names, " and ")
}

func (d *Describer) hintForRace(found ending.Race, object memory.Object, isFreed bool) string {
	now, before := found.Access, found.Before
	threads := &d.machine.Process.Threads
	isVolatile := func(access ending.RacingAccess) bool {
		in := d.instructionAt(access.Place)
		return in != nil && in.Has(ir.Volatile)
	}
	isOfCreator := func(a, b int) bool { return b != 0 && threads.OriginOf(b).Creator == a }
	switch hasBothLocks := now.Locks != 0 && before.Locks != 0; {
	case found.Hint != "":
		return found.Hint
	case isFreed:
		return "join the other thread before freeing what it uses, or let that thread free it"
	case isVolatile(now) || isVolatile(before):
		return "volatile does not order anything between threads; make it atomic, or guard it with a mutex"
	case (now.Kind^before.Kind)&race.Atomic != 0:
		return "an atomic access protects nothing from a plain one; every access that may overlap must be atomic"
	case hasBothLocks && now.Locks == before.Locks && now.Locks != sched.UnknownLocks:
		return "a read lock is shared, so a thread that writes needs the write lock"
	case hasBothLocks:
		return "two locks do not exclude each other; all accesses to it need the same one"
	case now.Locks != 0 || before.Locks != 0:
		return "a lock protects only from the threads that take it too, even to read"
	case object.Region == memory.Stack &&
		(isOfCreator(now.Thread, before.Thread) || isOfCreator(before.Thread, now.Thread)):
		return "a thread that is given a local's address shares that variable with its creator; " +
			"give each thread its own, and join it before using the result"
	}
	return "guard every access with one mutex, or make it atomic; " +
		"a flag that announces it must be stored with release and loaded with acquire"
}
