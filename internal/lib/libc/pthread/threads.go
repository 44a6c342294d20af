package pthread

import (
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A record is the library's part of a thread. It lasts until the thread has ended and has been joined or detached.
type record struct {
	*guest.Thread
	attributes
	argument, result guest.Word
	finish           func() // nil unless the library has made the thread
	isOver           bool   // its result is ready; the first thread then lives on until the others have ended
	hasJoiner        bool
	ended            guest.Clock
}

type threadTable struct {
	records map[int]*record
	// disposals says where the latest threads were joined or detached, for the report on a second time.
	disposals [64]disposal
	anyEnded  guest.Clock
}

type disposal struct {
	thread int
	verb   string
	place  uint32
}

var tables = guest.NewState(func(p *guest.Process) *threadTable {
	first := &record{Thread: p.Threads.Threads()[0]}
	return &threadTable{records: map[int]*record{0: first}}
})

func (t *threadTable) HeldPointers(visit func(guest.Pointer)) {
	for _, number := range slices.Sorted(maps.Keys(t.records)) {
		visit(t.records[number].argument.Pointer())
		visit(t.records[number].result.Pointer())
	}
}

func (t *threadTable) forget(p *guest.Process, r *record) {
	delete(t.records, r.Number)
	releaseHandle(p, r.Number)
}

func ownRecord(p *guest.Process) *record { return tables.Of(p).records[p.Threads.Running.Number] }

// Self is pthread_self.
func Self(p *guest.Process) uint64 { return handleOf(p, p.Threads.Running.Number) }

func equal(_ *guest.Process, a, b uint64) bool { return a == b }

// find returns nil, after a report, for a handle that names no thread. The verb is what the caller means to do to it.
func find(p *guest.Process, handle uint64, verb string) *record {
	number, exists := numberOf(p, handle)
	if !exists {
		misuse(p, ending.Misuse{
			Message: verb + " a thread that does not exist",
			Hint:    "only a pthread_t that pthread_create has filled names one",
		})
		return nil
	}
	found := tables.Of(p).records[number]
	if found == nil {
		reportDisposed(p, number, verb)
	}
	return found
}

func reportDisposed(p *guest.Process, number int, verb string) {
	mistake := ending.Misuse{
		Message: verb + " " + sched.NameOf(number) + ", which has been joined or detached already",
		Hint:    "a thread is joined or detached just once, and its pthread_t may then name another",
	}
	t := tables.Of(p)
	if last := t.disposals[number%len(t.disposals)]; last.thread == number && last.verb != "" {
		mistake.Message = verb + " " + sched.NameOf(number) + ", which has been " + last.verb + " already"
		mistake.Notes = []ending.Note{{Message: "it was " + last.verb + " here", Place: last.place}}
	}
	misuse(p, mistake)
}

func (t *threadTable) noteDisposal(p *guest.Process, r *record, verb string) {
	t.disposals[r.Number%len(t.disposals)] = disposal{r.Number, verb, p.Here()}
}

// singleThreaded lets libstdc++'s headers do without atomics.
var singleThreaded = &guest.Variable{
	Name: "__libc_single_threaded",
	Size: func(*abi.Target) int { return 1 },
	Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 1, 1) },
}

// Start makes a thread that runs a function of the library's, and stores its pthread_t. The argument is held for it.
// However the body ends, finish follows it, before the thread's variables are destroyed.
func Start(p *guest.Process, handle guest.Pointer, argument guest.Word, body, finish func()) errno.Code {
	number := p.Threads.Started()
	code := start(p, handle, defaultAttributes(p), argument, func() guest.Word {
		body()
		return guest.Word{}
	})
	if code == 0 {
		tables.Of(p).records[number].finish = finish
	}
	return code
}

func start(
	p *guest.Process, handle guest.Pointer, with attributes, argument guest.Word, body func() guest.Word,
) errno.Code {
	t := tables.Of(p)
	p.StoreUint(handle, p.Target.PointerSize, handleOf(p, p.Threads.Started())) // before the thread can look
	if p.Threads.Started() == 1 {
		p.StoreUint(p.AddressOf(singleThreaded), 1, 0)
	}
	started := p.StartThread(with.stackBytes, func() {
		ownRecord(p).result = body()
		End(p)
	})
	if started == nil {
		return errno.EAGAIN
	}
	signals.Bequeath(p, started)
	made := &record{Thread: started, attributes: with, argument: argument.Defined()}
	t.records[started.Number] = made
	if with.isDetached {
		t.noteDisposal(p, made, "detached")
	}
	return 0
}

func create(p *guest.Process, handle, wanted, function guest.Pointer, argument guest.Carried) errno.Code {
	if code := checkScheduling(p, wanted); code != 0 {
		return code
	}
	word := argument.Word().Defined()
	return start(p, handle, loadAttributes(p, wanted), word, func() guest.Word { return p.Call(function, word) })
}

// join waits for a thread, and returns its result.
func join(p *guest.Process, handle uint64, limit timeLimit) (guest.Word, errno.Code) {
	r := find(p, handle, "joins")
	switch {
	case r == nil:
		return guest.Word{}, errno.ESRCH
	case r.Thread == p.Threads.Running:
		return guest.Word{}, errno.EDEADLK
	case r.isDetached || r.hasJoiner:
		reportDisposed(p, r.Number, "joins")
		return guest.Word{}, errno.EINVAL
	}
	t := tables.Of(p)
	t.noteDisposal(p, r, "joined")
	r.hasJoiner = true
	defer func() { r.hasJoiner = false }() // a timeout or a cancellation leaves it joinable
	signals.CancellationPoint(p)
	for !r.isOver && !r.HasEnded { // a call from Go or from the prompt ends the threads if it fails
		wait := sched.Wait{Kind: sched.Join, Joined: r.Thread, Queue: r}
		if code := limit.wait(p, wait, signals.WaitOrCancel); code != 0 {
			return guest.Word{}, code
		}
	}
	p.Acquire(&r.ended)
	t.forget(p, r)
	return r.result, 0
}

func joinInto(p *guest.Process, handle uint64, result guest.Pointer, limit timeLimit) errno.Code {
	value, code := join(p, handle, limit)
	if code == 0 && !result.IsNull() {
		p.StorePointer(result, value.Pointer())
	}
	return code
}

// Join is pthread_join.
func Join(p *guest.Process, handle uint64, result guest.Pointer) errno.Code {
	return joinInto(p, handle, result, timeLimit{})
}

func tryJoin(p *guest.Process, handle uint64, result guest.Pointer) errno.Code {
	return joinInto(p, handle, result, timeLimit{isNow: true})
}

func joinByClock(p *guest.Process, handle uint64, result guest.Pointer, clock int32, end guest.Pointer) errno.Code {
	return joinInto(p, handle, result, timeLimit{clock: clock, end: end})
}

func joinBy(p *guest.Process, handle uint64, result, end guest.Pointer) errno.Code {
	return joinInto(p, handle, result, timeLimit{end: end})
}

// Detach is pthread_detach.
func Detach(p *guest.Process, handle uint64) errno.Code {
	r := find(p, handle, "detaches")
	switch {
	case r == nil:
		return errno.ESRCH
	case r.isDetached || r.hasJoiner:
		reportDisposed(p, r.Number, "detaches")
		return errno.EINVAL
	}
	r.isDetached = true
	tables.Of(p).noteDisposal(p, r, "detached")
	if r.isOver {
		tables.Of(p).forget(p, r)
	}
	return 0
}

// Unjoined returns the threads that have been neither joined nor detached. If main has
// called pthread_exit there are none, since that is a way to wait for them all.
func Unjoined(p *guest.Process) (threads []*guest.Thread) {
	if p.Threads.Started() == 1 {
		return nil
	}
	t := tables.Of(p)
	if first := t.records[0]; first == nil || first.isOver {
		return nil
	}
	for _, number := range slices.Sorted(maps.Keys(t.records))[1:] {
		if r := t.records[number]; !r.isDetached && !r.hasJoiner && r.Thread != p.Threads.Running {
			threads = append(threads, r.Thread)
		}
	}
	return threads
}

// ifAlive does something to a thread, unless that has ended.
func ifAlive(p *guest.Process, handle uint64, verb string, act func(*guest.Thread) errno.Code) errno.Code {
	switch r := find(p, handle, verb); {
	case r == nil:
		return errno.ESRCH
	case r.isOver || r.HasEnded:
		return 0
	default:
		return act(r.Thread)
	}
}

func kill(p *guest.Process, handle uint64, signal int32) errno.Code {
	send := func(thread *guest.Thread) errno.Code { return signals.SendTo(p, thread, signal) }
	return ifAlive(p, handle, "signals", send)
}

const maxNameLength = 15

// setName takes only the name on Darwin, where a thread can name none but itself.
func setName(p *guest.Process, c *guest.Call) {
	handle := Self(p)
	if p.Target.System != abi.Darwin {
		handle = c.Uint(8)
	}
	name := string(p.CString(c.Pointer()))
	guest.Return(c, posix(p, ifAlive(p, handle, "names", func(thread *guest.Thread) errno.Code {
		if len(name) > maxNameLength && p.Target.System != abi.Darwin {
			return errno.ERANGE
		}
		thread.Name = name
		return 0
	})))
}

func getName(p *guest.Process, handle uint64, buffer guest.Pointer, size uint64) errno.Code {
	r := find(p, handle, "asks the name of")
	switch {
	case r == nil:
		return errno.ESRCH
	case size <= uint64(max(len(r.Name), maxNameLength)):
		return errno.ERANGE
	}
	p.StoreCString(buffer, []byte(r.Name))
	return 0
}

func gettid(p *guest.Process) int32 { return int32(p.Host.ProcessID() + p.Threads.Running.Number) }

func threadsOfPOSIX() guest.Library {
	return guest.Library{
		Header: "pthread.h",
		Functions: []guest.Function{
			func4(posix, "pthread_create", create).Starting(guest.StartsThreads),
			guest.Func0("pthread_self", Self),
			guest.Func2("pthread_equal", equal),
			func2(posix, "pthread_join", Join),
			func2(posix, "pthread_tryjoin_np", tryJoin),
			func3(posix, "pthread_timedjoin_np", joinBy),
			func4(posix, "pthread_clockjoin_np", joinByClock),
			func1(posix, "pthread_detach", Detach),
			func2(posix, "pthread_kill", kill),
			{Name: "pthread_setname_np", Run: setName},
			func3(posix, "pthread_getname_np", getName),
			guest.Func0("gettid", gettid),
			// With no fork, its handlers are never due.
			guest.Func0("pthread_atfork", func(*guest.Process) int32 { return 0 }),
		},
		Variables: []*guest.Variable{singleThreaded},
	}
}
