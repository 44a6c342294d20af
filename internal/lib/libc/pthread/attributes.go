package pthread

import (
	"cmp"
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A setting is a number in an object of attributes, with the functions that set it and get it.
// The layout is irrun's own, since no program looks inside.
type setting struct {
	family, name    string // as in pthread_mutexattr_settype
	offset, size    int
	least, greatest int64
}

// Of these, only the named ones have an effect. The scheduler knows no priorities, and there is no other process.
var (
	mutexType       = setting{"mutexattr", "type", 0, 1, 0, 3}
	mutexRobustness = setting{"mutexattr", "robust", 1, 1, 0, 1}
	conditionClock  = setting{"condattr", "clock", 0, 1, 0, 1}
	rwlockKind      = setting{"rwlockattr", "kind_np", 0, 1, 0, 2}
	detachState     = setting{"attr", "detachstate", 0, 1, 0, 2}
	stackSize       = setting{"attr", "stacksize", 8, 8, leastStack, math.MaxInt64}
	guardSize       = setting{"attr", "guardsize", 16, 8, 0, math.MaxInt64}
	priority        = setting{"attr", "schedparam", 4, 4, 0, 99}
	wantedPolicy    = setting{"attr", "schedpolicy", 1, 1, 0, 2}
	inheritance     = setting{"attr", "inheritsched", 2, 1, 0, 2}

	settings = []setting{
		mutexType, mutexRobustness, conditionClock, rwlockKind,
		detachState, stackSize, guardSize, wantedPolicy, inheritance, {"attr", "scope", 3, 1, 0, 2},
		{"mutexattr", "pshared", 2, 1, 0, 2}, {"mutexattr", "protocol", 3, 1, 0, 2},
		{"condattr", "pshared", 2, 1, 0, 2}, {"rwlockattr", "pshared", 2, 1, 0, 2},
		{"barrierattr", "pshared", 2, 1, 0, 2},
	}
)

const (
	leastStack     = 16 << 10
	stackBaseField = 24
)

// in returns 0, which is the default, for no object.
func (s setting) in(p *guest.Process, object guest.Pointer) int64 {
	if object.IsNull() {
		return 0
	}
	return p.LoadInt(object.Plus(s.offset), s.size)
}

// sizeInC is that of an int or a size_t.
func (s setting) sizeInC(p *guest.Process) int {
	if s.size == 8 {
		return p.Target.PointerSize
	}
	return 4
}

func (s setting) set(p *guest.Process, object guest.Pointer, value int64) errno.Code {
	greatest := s.greatest
	if greatest == 2 && p.Target.System != abi.Darwin && s.hasTwoValues() {
		greatest = 1
	}
	if value < s.least || value > greatest {
		return errno.EINVAL
	}
	p.StoreInt(object.Plus(s.offset), s.size, value)
	return 0
}

// hasTwoValues is true of those that Linux numbers from 0, and Darwin from 1.
func (s setting) hasTwoValues() bool {
	return s.name == "pshared" || s.name == "detachstate" || s.name == "inheritsched" || s.name == "scope"
}

func (s setting) get(p *guest.Process, object, result guest.Pointer) errno.Code {
	p.StoreInt(result, s.sizeInC(p), s.in(p, object))
	return 0
}

func (s setting) functions() []guest.Function {
	prefix := "pthread_" + s.family + "_"
	set := func(p *guest.Process, c *guest.Call) {
		guest.Return(c, posix(p, s.set(p, c.Pointer(), c.Int(s.sizeInC(p)))))
	}
	return []guest.Function{{Name: prefix + "set" + s.name, Run: set}, func2(posix, prefix+"get"+s.name, s.get)}
}

// attributes are those of a thread that have an effect.
type attributes struct {
	isDetached bool
	stackBytes uint64
}

func defaultAttributes(p *guest.Process) attributes {
	if p.Target.System == abi.Darwin {
		return attributes{stackBytes: 512 << 10}
	}
	return attributes{stackBytes: 8 << 20}
}

// detached returns PTHREAD_CREATE_DETACHED. The value for a thread that can be joined is one less.
func detached(p *guest.Process) int64 {
	if p.Target.System == abi.Darwin {
		return 2
	}
	return 1
}

func loadAttributes(p *guest.Process, object guest.Pointer) attributes {
	if object.IsNull() {
		return defaultAttributes(p)
	}
	return attributes{
		isDetached: detachState.in(p, object) == detached(p),
		stackBytes: uint64(max(stackSize.in(p, object), leastStack)),
	}
}

// checkScheduling refuses attributes that ask for a policy which no thread can have.
func checkScheduling(p *guest.Process, object guest.Pointer) errno.Code {
	const explicit = 1
	if inheritance.in(p, object) != explicit {
		return 0
	}
	return checkPolicy(p, wantedPolicy.in(p, object), priority.in(p, object))
}

func initThreadAttributes(p *guest.Process, object guest.Pointer) errno.Code {
	const pageSize = 4096
	p.Zero(object, uint64(16+5*p.Target.PointerSize))
	return cmp.Or(
		detachState.set(p, object, detached(p)-1),
		guardSize.set(p, object, pageSize),
		stackSize.set(p, object, int64(defaultAttributes(p).stackBytes)),
	)
}

// setStack only remembers the memory. The thread's locals lie where irrun can check them.
func setStack(p *guest.Process, object, base guest.Pointer, size int64) errno.Code {
	p.StorePointer(object.Plus(stackBaseField), base)
	return stackSize.set(p, object, size)
}

func getStack(p *guest.Process, object, base, size guest.Pointer) errno.Code {
	p.StorePointer(base, p.LoadPointer(object.Plus(stackBaseField)))
	return stackSize.get(p, object, size)
}

func setPriority(p *guest.Process, object, parameters guest.Pointer) errno.Code {
	return priority.set(p, object, p.LoadInt(parameters, 4))
}

func initSmallAttributes(p *guest.Process, object guest.Pointer) errno.Code {
	p.Zero(object, 4)
	return 0
}

func destroyAttributes(p *guest.Process, object guest.Pointer) errno.Code {
	p.CheckWritable(object, 4)
	return 0
}

// getAttributes fails, since a stack is not a single range of addresses that a program could watch.
func getAttributes(p *guest.Process) int32 { return posix(p, errno.ENOSYS) }

func attributesH() guest.Library {
	functions := []guest.Function{
		func1(posix, "pthread_attr_init", initThreadAttributes),
		func1(posix, "pthread_mutexattr_init", initSmallAttributes).Also(
			"pthread_rwlockattr_init", "pthread_condattr_init", "pthread_barrierattr_init"),
		func1(posix, "pthread_attr_destroy", destroyAttributes).Also("pthread_mutexattr_destroy",
			"pthread_rwlockattr_destroy", "pthread_condattr_destroy", "pthread_barrierattr_destroy"),
		func3(posix, "pthread_attr_setstack", setStack),
		func3(posix, "pthread_attr_getstack", getStack),
		func2(posix, "pthread_attr_setschedparam", setPriority),
		func2(posix, "pthread_attr_getschedparam", priority.get),
		guest.Func0("pthread_getattr_np", getAttributes),
	}
	for _, each := range settings {
		functions = append(functions, each.functions()...)
	}
	return guest.Library{Header: "pthread.h", Functions: functions}
}
