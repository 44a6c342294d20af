package opt

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// A program can notice that an allocation has gone without looking at its block:
// the call may run the program's own code, change the heap's figures, or fail.

// watcherObstacle says how the program would notice that the allocator is called less often.
func (s site) watcherObstacle() obstacle {
	program := &s.analysis.Program
	isNew := s.Family == "new" || s.Family == "new[]"
	switch {
	case program.Watcher != nil:
		return because("the program uses %s, and could see the difference", NameOf(program.Watcher))
	case program.OwnNew != nil && isNew:
		return because("the program has its own %s, and could see the difference", NameOf(program.OwnNew))
	case program.OwnMalloc != nil && (isNew || s.Family == "malloc"):
		return because("the program has its own %s, and could see the difference", NameOf(program.OwnMalloc))
	case program.NewHandler != nil && isNew:
		return lookedFor("with a new-handler")
	}
	return ""
}

func lookedFor(how string) obstacle {
	return because("it may fail, and the program looks for that %s", how)
}

// failureObstacle says why the allocation may not be taken to succeed.
//
// A large allocation may really fail, so any code that could notice that is an obstacle. A small one fails only
// on a full heap, and yet nearly every program tests it for null. So it is taken to succeed, unless the
// program shows that it expects a full heap, or the allocation's own blocks may pile up and fill it.
func (s site) failureObstacle() obstacle {
	if why := s.expectedFailure(); why != "" {
		return why
	}
	why := s.knownFailureCheck()
	if !s.isSmall() {
		return cmp.Or(why, s.possibleFailureCheck())
	}
	if why != "" && s.mayPileUp() {
		return "it is not always freed, so it may fill the heap, and the program looks for that"
	}
	return ""
}

// expectedFailure says how the program shows that it means to run out of memory and go on.
func (s site) expectedFailure() obstacle {
	program := &s.analysis.Program
	switch {
	case s.Throws && program.BadAlloc != nil:
		return lookedFor("by catching std::bad_alloc")
	case !s.Throws && program.ReadsErrno(s.function()):
		return lookedFor("through errno")
	case program.ExpectsNoMemory != nil:
		return s.knownFailureCheck()
	}
	return ""
}

// knownFailureCheck says which of the module's own code would notice a failure.
func (s site) knownFailureCheck() obstacle {
	program := &s.analysis.Program
	switch {
	case !s.Throws && s.Compared != nil:
		return lookedFor("at " + PlaceOf(s.Compared.Last))
	case !s.Throws && program.ErrnoReader != nil:
		return lookedFor("through errno")
	case (s.Throws || s.call.Op() == ir.Invoke) && program.Catcher != nil:
		return lookedFor("with a handler in " + NameOf(program.Catcher))
	case s.Throws && program.TerminationHook != nil:
		return lookedFor("with a handler given to " + NameOf(program.TerminationHook))
	}
	return ""
}

// possibleFailureCheck says which code that cannot be analysed might notice a failure.
func (s site) possibleFailureCheck() obstacle {
	switch program := &s.analysis.Program; {
	case s.call.Op() == ir.Invoke:
		return lookedFor("at " + PlaceOf(s.call))
	case program.UnknownCallee != nil:
		return because("it may fail, and the program may look for that through %s", NameOf(program.UnknownCallee))
	case !program.IsWhole:
		return "it may fail, and a caller outside this module may look for that"
	}
	return ""
}

// mayPileUp reports whether the allocation may run again with its last block not freed, if nothing else goes wrong.
func (s site) mayPileUp() bool {
	if s.Family == "GC_malloc" || s.isFreedInItsOwnBlock() {
		return false
	}
	f := s.function()
	runsOnce := f.Name() == "main" && len(f.Uses()) == 0
	if runsOnce && len(s.call.Block().Predecessors()) == 0 {
		return false
	}
	status := s.analysis.Walker.After(s.call, s.successorsIfAllGoesWell, func(in *ir.Instruction) escape.WalkStatus {
		switch {
		case in == s.call, in.Op() == ir.Ret && !runsOnce:
			return escape.Found
		case s.isOwnFree(in):
			return escape.EndPath
		}
		return escape.Continue
	})
	return status != escape.EndPath
}

func (s site) isFreedInItsOwnBlock() bool {
	return slices.ContainsFunc(s.Freed, func(free *escape.Trail) bool { return free.First.Block() == s.call.Block() })
}

// successorsIfAllGoesWell leaves out the paths on which a call has thrown, or any allocation has failed.
func (s site) successorsIfAllGoesWell(block *ir.Block) []*ir.Block {
	if block.Terminator().Op() == ir.Invoke {
		return block.Successors()[:1]
	}
	return successorsAssuming(block, func(pointer ir.Value) bool {
		origins := s.analysis.OriginsOf(pointer).Values
		return slices.Contains(origins, ir.Value(s.call)) || len(origins) == 1 && isAllocation(origins[0])
	})
}

func isAllocation(value ir.Value) bool {
	in, ok := value.(*ir.Instruction)
	if ok {
		_, ok = escape.AllocationOf(in)
	}
	return ok
}
