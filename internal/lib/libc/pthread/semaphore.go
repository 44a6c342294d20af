package pthread

import (
	"math"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A semaphore has only its value, in its first int.

func semaphoreInit(p *guest.Process, at guest.Pointer, _ int32, value uint32) errno.Code {
	switch {
	case p.Target.System == abi.Darwin:
		misuse(p, ending.Misuse{
			Message: "calls sem_init, which always fails on macOS",
			Hint:    "use sem_open, dispatch_semaphore_create, or a mutex with a condition variable",
		})
		return errno.ENOSYS
	case value > math.MaxInt32:
		return errno.EINVAL
	}
	initialize(p, at, 4*p.Target.PointerSize)
	p.StoreUint(at, 4, uint64(value))
	return 0
}

func semaphoreDestroy(p *guest.Process, at guest.Pointer) errno.Code {
	if p.Target.System == abi.Darwin {
		return errno.ENOSYS
	}
	return destroy(p, at, 0)
}

func post(p *guest.Process, at guest.Pointer) errno.Code {
	value := field(p.Synchronizer(at, 4))
	switch value.get() {
	case destroyed:
		return reportDestroyed(p, sched.Semaphore, at)
	case math.MaxInt32:
		return errno.EOVERFLOW
	}
	value.set(value.get() + 1)
	p.Release(p.ClockAt(at))
	p.Threads.WakeFirst(at.Address)
	return 0
}

func takeSemaphore(p *guest.Process, at guest.Pointer, limit timeLimit) (code errno.Code) {
	if !limit.isNow {
		signals.CancellationPoint(p)
	}
	isInterrupted := false
	block := func(p *guest.Process, wait sched.Wait) (sched.Outcome, signals.Interruption) {
		outcome, interruption := signals.WaitOrCancel(p, wait)
		isInterrupted = interruption == signals.Final || interruption != signals.None && !limit.end.IsNull()
		return outcome, interruption
	}
	for code == 0 {
		switch value := field(p.Synchronizer(at, 4)); {
		case value.get() == destroyed:
			return reportDestroyed(p, sched.Semaphore, at)
		case value.get() > 0:
			value.set(value.get() - 1)
			p.Acquire(p.ClockAt(at))
			return 0
		case isInterrupted:
			return errno.EINTR
		}
		code = limit.wait(p, sched.Wait{Kind: sched.Semaphore, Object: withTag(p, at)}, block)
	}
	if code == errno.EBUSY {
		return errno.EAGAIN
	}
	return code
}

func getValue(p *guest.Process, at, result guest.Pointer) errno.Code {
	p.StoreInt(result, 4, int64(max(field(p.Synchronizer(at, 4)).get(), 0)))
	p.Acquire(p.ClockAt(at))
	return 0
}

// A named semaphore is known only to this process.
type namedSemaphore struct {
	at     guest.Pointer
	opened int // how often, less one once it has lost its name
}

type namedSemaphores struct {
	byName   map[string]*namedSemaphore
	byObject map[guest.Identity]*namedSemaphore
}

var namedOnes = guest.NewState(func(*guest.Process) *namedSemaphores {
	return &namedSemaphores{map[string]*namedSemaphore{}, map[guest.Identity]*namedSemaphore{}}
})

func semaphoreName(p *guest.Process, at guest.Pointer) string {
	return strings.TrimLeft(string(p.CString(at)), "/")
}

func semaphoreOpen(p *guest.Process, nameAt guest.Pointer, flags int32, rest guest.Rest) guest.Pointer {
	const maxName, maxSemaphores = 251, 1 << 16
	creates, isExclusive, failure := flags&0x40 != 0, flags&0x80 != 0, guest.Null
	if p.Target.System == abi.Darwin {
		creates, isExclusive, failure = flags&0x200 != 0, flags&0x800 != 0, p.AllOnes()
	}
	all, name := namedOnes.Of(p), semaphoreName(p, nameAt)
	found, code := all.byName[name], errno.Code(0)
	switch {
	case name == "" || strings.Contains(name, "/") || len(name) > maxName:
		code = errno.EINVAL
	case found != nil && creates && isExclusive:
		code = errno.EEXIST
	case found != nil:
	case !creates:
		code = errno.ENOENT
	case len(all.byObject) == maxSemaphores:
		code = errno.ENFILE
	default:
		_, value := rest.Uint(4), rest.Uint(4) // the first is its permissions
		if value > math.MaxInt32 {
			code = errno.EINVAL
			break
		}
		found = &namedSemaphore{at: p.NewObject("a named semaphore", 4)}
		p.StoreUint(found.at, 4, value)
		all.byName[name], all.byObject[found.at.Identity()] = found, found
	}
	if code != 0 {
		errno.Set(p, code)
		return failure
	}
	found.opened++
	return found.at
}

// leave frees a semaphore once it has no name and is not open.
func (all *namedSemaphores) leave(p *guest.Process, s *namedSemaphore) {
	if s.opened--; s.opened < 0 {
		delete(all.byObject, s.at.Identity())
		p.FreeObject(s.at)
	}
}

func semaphoreClose(p *guest.Process, at guest.Pointer) errno.Code {
	all := namedOnes.Of(p)
	found := all.byObject[p.Identify(at)]
	if found == nil {
		return errno.EINVAL
	}
	all.leave(p, found)
	return 0
}

func semaphoreUnlink(p *guest.Process, nameAt guest.Pointer) errno.Code {
	all, name := namedOnes.Of(p), semaphoreName(p, nameAt)
	found := all.byName[name]
	if found == nil {
		return errno.ENOENT
	}
	delete(all.byName, name)
	all.leave(p, found)
	return 0
}

// ofPOSIX adapts a function to Darwin, where only a named semaphore is one.
func ofPOSIX(act acquirer) acquirer {
	return func(p *guest.Process, at guest.Pointer, limit timeLimit) errno.Code {
		if p.Target.System == abi.Darwin && namedOnes.Of(p).byObject[p.Identify(at)] == nil {
			return errno.EBADF
		}
		return act(p, at, limit)
	}
}

func semaphoreH() guest.Library {
	posting := ofPOSIX(func(p *guest.Process, at guest.Pointer, _ timeLimit) errno.Code { return post(p, at) })
	return guest.Library{Header: "semaphore.h", Functions: append([]guest.Function{
		func3(viaErrno, "sem_init", semaphoreInit),
		func1(viaErrno, "sem_destroy", semaphoreDestroy),
		func1(viaErrno, "sem_post", posting.forEver),
		func2(viaErrno, "sem_getvalue", getValue),
		guest.Func3("sem_open", semaphoreOpen),
		func1(viaErrno, "sem_close", semaphoreClose),
		func1(viaErrno, "sem_unlink", semaphoreUnlink),
	}, ofPOSIX(takeSemaphore).functions(viaErrno, "sem_", "wait")...)}
}
