package thread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

const stateName = "std::__assoc_sub_state"

// A sharedState is what a promise and its futures have in common. After the fields below
// come a condition variable, some flags, and in a derived class the value.
type sharedState struct {
	p    *guest.Process
	this guest.Pointer
}

const (
	ownersField    = 8 // one less than there are
	exceptionField = 16
	mutexField     = 24
)

// The flags.
const (
	isConstructed = 1 << iota // it has its value
	hasFuture
	isReady
	isDeferred
)

const (
	onZeroSharedSlot = itanium.FirstVirtualSlot + iota
	executeSlot
)

var stateClass = &itanium.Class{
	Name: stateName, Mangled: chartype.InLibcxx("__assoc_sub_state"),
	Base:    &itanium.Class{Name: "std::__shared_count"},
	Destroy: func(p *guest.Process, this guest.Pointer) { itanium.ReleaseExceptionPtr(p, this.Plus(exceptionField)) },
	Virtuals: []guest.Function{
		guest.Proc1("__on_zero_shared()", func(p *guest.Process, this guest.Pointer) {
			itanium.CallVirtual(p, this, itanium.DeletingSlot)
		}),
		guest.Proc0("__execute()", func(p *guest.Process) { syserror.ThrowFutureError(p, syserror.NoState) }),
	},
}

func stateAt(p *guest.Process, this guest.Pointer) sharedState { return sharedState{p, this} }

func newState(p *guest.Process) sharedState {
	size := uint64(mutexField + pthread.MutexSize(p.Target) + pthread.ConditionSize + 8)
	this := itanium.New(p, size)
	p.Zero(this, size)
	stateClass.Construct(p, this)
	return stateAt(p, this)
}

func (s sharedState) exception() guest.Pointer { return s.this.Plus(exceptionField) }
func (s sharedState) mutex() guest.Pointer     { return s.this.Plus(mutexField) }
func (s sharedState) condition() guest.Pointer { return s.mutex().Plus(pthread.MutexSize(s.p.Target)) }
func (s sharedState) flags() guest.Pointer     { return s.condition().Plus(pthread.ConditionSize) }

func (s sharedState) lock()   { check(s.p, pthread.Lock(s.p, s.mutex()), "mutex lock failed") }
func (s sharedState) unlock() { _ = pthread.Unlock(s.p, s.mutex()) }

// The flags are in no race, since the destructor of a promise reads them without the mutex.
func (s sharedState) has(flag uint64) bool { return loadQuietly(s.p, s.flags(), 4)&flag != 0 }

func (s sharedState) toggle(flags uint64) {
	storeQuietly(s.p, s.flags(), 4, loadQuietly(s.p, s.flags(), 4)^flags)
}

func (s sharedState) hasException() bool { return !s.p.LoadPointer(s.exception()).IsNull() }
func (s sharedState) isSatisfied() bool  { return s.has(isConstructed) || s.hasException() }

func (s sharedState) retain() {
	if !s.this.IsNull() {
		itanium.AddToCount(s.p, s.this.Plus(ownersField), 8, 1)
	}
}

func (s sharedState) release() {
	if !s.this.IsNull() && itanium.AddToCount(s.p, s.this.Plus(ownersField), 8, -1) == -1 {
		itanium.CallVirtual(s.p, s.this, onZeroSharedSlot)
	}
}

// fail is for a caller that has the mutex.
func (s sharedState) fail(code int32) {
	s.unlock()
	syserror.ThrowFutureError(s.p, code)
}

func (s sharedState) attachFuture() {
	s.lock()
	if s.has(hasFuture) {
		s.fail(syserror.FutureAlreadyRetrieved)
	}
	s.retain()
	s.toggle(hasFuture)
	s.unlock()
}

// satisfy stores a copy of an exception_ptr, or with none a value that is void. Then it has the futures told.
func (s sharedState) satisfy(exception guest.Pointer, tell func(sharedState)) {
	s.lock()
	switch {
	case s.isSatisfied():
		s.fail(syserror.PromiseAlreadySatisfied)
	case exception.IsNull():
		s.toggle(isConstructed)
	default:
		itanium.CopyExceptionPtr(s.p, s.exception(), exception)
	}
	tell(s)
	s.unlock()
}

// announce is for a caller that has the mutex.
func (s sharedState) announce() {
	if !s.has(isReady) {
		s.toggle(isReady)
	}
	_ = pthread.Broadcast(s.p, s.condition())
}

func (s sharedState) makeReady() {
	s.lock()
	s.announce()
	s.unlock()
}

func (s sharedState) makeReadyAtExit() {
	s.retain()
	atThreadExit(s.p, func() {
		s.makeReady()
		s.release()
	}, s.this)
}

// awaitLocked is called with the mutex. It leaves that only to run a deferred task, after a call of leave.
func (s sharedState) awaitLocked(leave func()) {
	if !s.has(isReady) && s.has(isDeferred) {
		s.toggle(isDeferred)
		leave()
		itanium.CallVirtual(s.p, s.this, executeSlot)
		return
	}
	for !s.has(isReady) {
		code := pthread.AwaitWakeup(s.p, s.mutex(), sched.Wait{Kind: sched.Future, Object: s.condition()})
		check(s.p, code, "condition_variable wait failed")
	}
}

func (s sharedState) awaitUnder(lock guest.Pointer) {
	s.awaitLocked(func() {
		s.unlock()
		s.p.StoreUint(lock.Plus(ownsField), 1, 0)
	})
}

func (s sharedState) wait() {
	s.lock()
	isLocked := true
	s.awaitLocked(func() {
		s.unlock()
		isLocked = false
	})
	if isLocked {
		s.unlock()
	}
}

// get waits, and throws the exception if there is one.
func (s sharedState) get() {
	s.wait()
	if s.hasException() {
		itanium.RethrowException(s.p, s.exception())
	}
}
