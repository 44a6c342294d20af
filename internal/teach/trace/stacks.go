package trace

import (
	"slices"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/ir"
)

// A stack is what is known of a fiber.
type stack struct {
	fiber  inspector.Fiber
	index  int // in the trace, or None while it is not drawn
	calls  []*call
	last   *ir.Instruction // of its latest step
	result result          // that it returns
	// state is what was drawn last, and cause is what that was worked out from.
	state StackState
	cause cause
}

// A cause is all that a stack's state depends on. It is much cheaper to compare than the state is to word.
type cause struct {
	thread    *inspector.Thread // nil for a suspended context
	isRunning bool
	kind      sched.Kind
	object    memory.Identity
	joined    *inspector.Thread
	holders   holders
}

// holders stands for the threads that have a lock.
type holders struct {
	count, sum int // of their numbers
}

type stacks struct {
	all     []*stack // in order of birth
	byFiber map[inspector.Fiber]*stack
	current *stack
	// mayHaveChanged means that the library has run since the last step, or another fiber has.
	mayHaveChanged bool
	blocked        int // threads, at the last step; a sleeper wakes with no call of the library
}

func (s *stacks) of(fiber inspector.Fiber) *stack {
	if s.byFiber[fiber] == nil {
		s.byFiber[fiber] = &stack{fiber: fiber, index: None}
		s.all = append(s.all, s.byFiber[fiber])
	}
	return s.byFiber[fiber]
}

// pending returns the instruction of the program's own that the stack is in the middle of, or has run last.
func (s *stack) pending() *ir.Instruction {
	for _, each := range slices.Backward(s.calls) {
		if !each.isReturning {
			return each.at
		}
	}
	return s.last
}

// followStacks brings them up to date for a step of the running fiber, and reports whether that begins a turn.
// The outcome is zero but for the last step.
func (r *recorder) followStacks(end inspector.Outcome) (beginsTurn bool) {
	s := &r.stacks
	left := s.current
	s.current = s.of(r.Fiber())
	if left != s.current && left != nil && r.HasFiber(left.fiber) {
		r.endCallsAbove(left, r.OfFiber(left.fiber).InnermostCall().Frame)
	}
	if blocked := r.countBlocked(); s.mayHaveChanged || left != s.current || blocked != s.blocked || r.step == 0 {
		s.mayHaveChanged, s.blocked = false, blocked
		r.dropEndedStacks()
		if r.step >= 0 {
			r.drawStacks(end)
		}
	}
	beginsTurn = r.step == 0 || r.step > 0 && left != s.current
	if beginsTurn {
		const bytesPerTurn = 30
		r.jsonBytes += bytesPerTurn
		r.trace.Turns = append(r.trace.Turns, Turn{r.step, s.current.index})
	}
	return beginsTurn
}

func (r *recorder) countBlocked() (count int) {
	for _, thread := range r.Threads() {
		if thread.IsBlocked() {
			count++
		}
	}
	return count
}

func (r *recorder) dropEndedStacks() {
	r.stacks.all = slices.DeleteFunc(r.stacks.all, func(each *stack) bool {
		if r.HasFiber(each.fiber) {
			return false
		}
		r.endCallsAbove(each, 0)
		r.eraseStack(each)
		delete(r.stacks.byFiber, each.fiber)
		return true
	})
}

func (r *recorder) eraseStack(s *stack) {
	if s.index != None {
		r.trace.Stacks[s.index].Died = r.step
		s.index, s.state = None, StackState{}
	}
}

// drawStacks gives a state to that of each thread, and of each context that has calls.
func (r *recorder) drawStacks(end inspector.Outcome) {
	causes := r.causesByStack()
	for _, each := range r.stacks.all {
		now, isEnding := causes[each], end.HasExited || end.Err != nil
		switch {
		case now.thread == nil && len(each.calls) == 0 && each != r.stacks.current:
			r.eraseStack(each)
		case now.thread == nil && each == r.stacks.current: // its end has left the others in a deadlock
			r.setState(each, r.RunningThread().String(), "has ended")
		case now.thread == nil:
			r.setState(each, "a context", "is suspended")
		case now != each.cause || each.index == None || isEnding:
			r.setState(each, now.thread.String(), r.ActivityOf(now.thread, end))
		}
		each.cause = now
	}
}

func (r *recorder) causesByStack() map[*stack]cause {
	held := map[memory.Identity]holders{}
	for _, thread := range r.Threads() {
		for _, hold := range thread.Held {
			others := held[hold.Lock.Identity()]
			held[hold.Lock.Identity()] = holders{others.count + 1, others.sum + thread.Number}
		}
	}
	causes := map[*stack]cause{}
	for _, thread := range r.Threads() {
		object := thread.Wait.Object.Identity()
		causes[r.stacks.of(r.OfThread(thread).Fiber())] = cause{
			thread: thread, isRunning: thread == r.RunningThread(),
			kind: thread.Wait.Kind, object: object, joined: thread.Wait.Joined, holders: held[object],
		}
	}
	return causes
}

func (r *recorder) setState(s *stack, owner, activity string) {
	const bytesPerStack, bytesPerState = 40, 40
	if s.index == None {
		s.index = len(r.trace.Stacks)
		r.trace.Stacks = append(r.trace.Stacks, CallStack{Life: Life{r.step, None}})
		r.jsonBytes += bytesPerStack
	}
	if s.state.Owner != owner || s.state.Activity != activity {
		s.state = StackState{r.step, owner, activity}
		r.trace.Stacks[s.index].States = append(r.trace.Stacks[s.index].States, s.state)
		r.jsonBytes += bytesPerState + len(owner) + len(activity)
	}
}
