// Package guest is what a library function sees of the program that calls it.
//
// A library function is a plain Go function whose first parameter is the
// [Process], plus one row in a [Library]. It reaches the program's memory only
// through the checked accessors here. None of them returns an error: a bad
// access, like exit and longjmp, leaves the function by a panic (see package
// ending). So a function must not hold a resource across one without a defer.
package guest

import (
	"fmt"
	"iter"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
)

// A Process is one running program.
type Process struct {
	Engine
	Target *abi.Target
	Host   host.Host
	// Threads is the scheduler.
	Threads sched.Scheduler

	memory    *memory.Memory
	untilPoll int64 // in accesses; below one outside a call and in a flush, so that none polls
	shared    storage
	thread    *threadPart // of the one that is running
	parts     map[*Thread]*threadPart
	racing
	declared []*Variable
	labels   []string
	openings openings
	output   outputMeter
}

// An Engine is the machine that runs a process's code.
type Engine interface {
	// Call runs a function that takes integers and pointers, and returns the first word of its result.
	Call(function Pointer, args ...Word) Word
	// Ask is Call for a result that decides something, and so must be defined.
	Ask(function Pointer, args ...Word) Word
	// Invoke is Ask for any types. Its result is good until the program runs again.
	Invoke(function Pointer, signature *abi.Signature, args memory.Words) memory.Words
	// Symbol returns the address of one of the library's functions or variables, by the name in its row.
	Symbol(name string) Pointer
	// HasSymbol reports whether the library has a function or a variable of some name.
	HasSymbol(name string) bool
	// Exported returns the address of a function or a variable that the program defines with external linkage,
	// or null.
	Exported(symbol string) Pointer
	// Defined is Exported for functions alone.
	Defined(symbol string) Pointer
	// Here names the current call stack, as the origin or the end of an object.
	Here() uint32
	// CallSite returns a key for the call that the function which is so many levels out will return to. Level 0 is the
	// caller of the library. It returns false if there is no such function.
	CallSite(level uint32) (key any, exists bool)
	// Poll ends the run if its time or its steps are used up. Reading and writing memory poll
	// by themselves; a function that may take long without them calls it now and then.
	Poll()
	// Raise does what the user has chosen for a mistake. It returns, unless that is a fault.
	Raise(check fault.Check, mistake ending.Ending)
	// Use reports that undefined bits decide something. It returns, unless that is a fault.
	Use(ending.UndefinedUse)
	// Steps returns the number of instructions run so far.
	Steps() uint64
	// Done is closed when time is up. A function that blocks waits on it too, and then polls.
	Done() <-chan struct{}
	// ExpectHandlers is told that a handler of a signal may from now on interrupt the program anywhere.
	ExpectHandlers()
	// Checkpoint returns the place that the current library call will return to.
	Checkpoint() Checkpoint
	// Resume leaves the current calls, and returns a value from the call that made the checkpoint.
	Resume(at Checkpoint, value uint64)
	// LandingPads yields the places that an exception thrown now could go to, innermost first.
	LandingPads() iter.Seq[LandingPad]
	// OpenCatcher and CloseCatcher are the two halves of [Process.CatchAll].
	OpenCatcher() int
	CloseCatcher(catcher int) (exception Pointer, landed bool)
	// RaiseOnce is Raise for a mistake that is the same as any other with its key, wherever the program stands.
	RaiseOnce(check fault.Check, key uint64, mistake func() ending.Ending)
	Fibers
}

// IsTimeUp is Poll for a function that must not end the run itself, such as the last flush.
func (p *Process) IsTimeUp() bool {
	select {
	case <-p.Done():
		return true
	default:
		return false
	}
}

// CatchAll runs work as if under a landing pad that catches everything, and returns the exception
// that lands, if any. It is no method of the Engine's, since work would then have to be allocated.
func (p *Process) CatchAll(work func()) (exception Pointer) {
	catcher := p.OpenCatcher()
	defer func() {
		if object, landed := p.CloseCatcher(catcher); landed {
			exception = object
			_ = recover() // the value is the landing's own
		}
	}()
	work()
	return Null
}

// A LandingPad is where the exceptions of one call in progress go.
type LandingPad struct {
	Cleanup bool // it wants even those that no clause matches
	Clauses []Clause
	// Land leaves the calls above the pad, and does not return.
	Land func(exception Pointer, selector int32)
}

// A Clause catches one type, or any if that is null. A filter catches all but its types.
type Clause struct {
	IsFilter bool
	Types    []Pointer
}

// A Checkpoint is what setjmp saves. It lives in the program's memory, so Resume trusts none of it.
type Checkpoint [5]uint32

// NewProcess returns a process whose library state is all still to be made.
func NewProcess(engine Engine, space *memory.Memory, target *abi.Target, world host.Host, s sched.Config) *Process {
	p := &Process{Engine: engine, Target: target, Host: world, memory: space, thread: new(threadPart)}
	p.Threads.Open(s, schedulersWorld{p}, world)
	p.parts = map[*Thread]*threadPart{p.Threads.Running: p.thread}
	p.declaredObjects = map[memory.Tag]bool{}
	return p
}

// Exit ends the run at once, with no handlers run.
func (p *Process) Exit(status int) { panic(ending.Exit{Status: status & 0xff}) }

// ExitAbruptly is Exit that leaves buffered output unwritten.
func (p *Process) ExitAbruptly(status int) { panic(ending.Exit{Status: status & 0xff, IsAbrupt: true}) }

// Kill ends the run as a signal would. The reason is a sentence such as "the program called abort".
func (p *Process) Kill(signal int, reason string) {
	panic(ending.Killed{Signal: signal, Reason: reason})
}

// Fault ends the run and blames the program.
func (p *Process) Fault(kind fault.Kind, subject Pointer, format string, args ...any) {
	panic(ending.Fault{Kind: kind, Message: fmt.Sprintf(format, args...), Subject: subject})
}

// Unsupported ends the run and blames irrun.
func (p *Process) Unsupported(format string, args ...any) {
	panic(ending.Unsupported{Message: fmt.Sprintf(format, args...)})
}
