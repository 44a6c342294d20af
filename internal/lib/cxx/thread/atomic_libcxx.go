package thread

import (
	"fmt"
	"slices"
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// libc++ waits directly on an atomic of the type that the system can wait on: an int on Linux, and a long long on
// macOS. For any other, the header asks for the count of notifications, looks at the atomic, and then waits unless
// the count has changed. Version 22 has new names for all this, and forms with a timeout.

// monitor returns a count that an int and a long long hold alike.
func monitor(p *guest.Process) int64 { return int64(int32(notificationsSoFar(p))) }

// timeoutAfter takes nanoseconds, or 0 for none.
func timeoutAfter(p *guest.Process, timeout uint64) sched.Deadline {
	if timeout == 0 {
		return sched.Deadline{}
	}
	return p.Threads.After(time.Duration(min(timeout, 1<<62)))
}

func awaitCountFor(p *guest.Process, object guest.Pointer, count int64, timeout uint64) {
	if monitor(p) == count {
		awaitNotification(p, object, timeoutAfter(p, timeout))
	}
}

func awaitCount(p *guest.Process, object guest.Pointer, count int64) {
	awaitCountFor(p, object, count, 0)
}

// notifyByCount serves notify_one too, as natively.
func notifyByCount(p *guest.Process, object guest.Pointer) {
	countNotification(p)
	wakeAll(p, object)
}

func awaitChange(p *guest.Process, object guest.Pointer, size int, old, timeout uint64) {
	_ = pthread.AwaitChange(p, sched.Futex, object, size, old, timeoutAfter(p, timeout))
}

// waitsFor returns the rows whose names depend on the type that the system waits on, and on that of a uint64_t.
func waitsFor(integer string, size int, timeout string) []guest.Function {
	atomic := fmt.Sprintf("std::__cxx_atomic_impl<%[1]s, std::__cxx_atomic_base_impl<%[1]s>> const volatile*", integer)
	return []guest.Function{
		guest.Proc2("std::__libcpp_atomic_wait(void const volatile*, "+integer+")", awaitCount).
			Also("std::__atomic_wait_global_table(void const*, " + integer + ")"),
		guest.Proc3("std::__atomic_wait_global_table_with_timeout(void const*, "+integer+", "+timeout+")",
			awaitCountFor),
		guest.Func1("std::__libcpp_atomic_monitor("+atomic+")", func(p *guest.Process, object guest.Pointer) uint64 {
			value := loadQuietly(p, object, size)
			p.NoteAtomicLoad(object, uint64(size), race.Acquires)
			return value
		}),
		guest.Proc2("std::__libcpp_atomic_wait("+atomic+", "+integer+")",
			func(p *guest.Process, object guest.Pointer, old uint64) {
				awaitChange(p, object, size, old&(1<<(8*size)-1), 0)
			}),
		guest.Proc1("std::__cxx_atomic_notify_one("+atomic+")", wakeOne),
		guest.Proc1("std::__cxx_atomic_notify_all("+atomic+")", wakeAll),
	}
}

// waitsOfSize returns version 22's rows for direct waits, which take a pointer to the old value.
func waitsOfSize(size int) []guest.Function {
	name := func(function, rest string) string {
		return fmt.Sprintf("std::__atomic_%s<%dul>(void const*%s)", function, size, rest)
	}
	waitFor := func(p *guest.Process, object, old guest.Pointer, timeout uint64) {
		awaitChange(p, object, size, p.LoadUint(old, size), timeout)
	}
	return []guest.Function{
		guest.Proc2(name("wait_native", ", void const*"), func(p *guest.Process, object, old guest.Pointer) {
			waitFor(p, object, old, 0)
		}),
		guest.Proc3(name("wait_native_with_timeout", ", void const*, unsigned long"), waitFor).
			Also(name("wait_native_with_timeout", ", void const*, unsigned long long")),
		guest.Proc1(name("notify_one_native", ""), wakeOne),
		guest.Proc1(name("notify_all_native", ""), wakeAll),
	}
}

func libcxxAtomicH() guest.Library {
	return guest.Library{Header: "atomic", Functions: slices.Concat(
		[]guest.Function{
			guest.Func0("std::__libcpp_atomic_monitor(void const volatile*)", monitor).
				Also("std::__atomic_monitor_global(void const*)"),
			guest.Proc1("std::__cxx_atomic_notify_one(void const volatile*)", notifyByCount).
				Also("std::__atomic_notify_one_global_table(void const*)"),
			guest.Proc1("std::__cxx_atomic_notify_all(void const volatile*)", notifyByCount).
				Also("std::__atomic_notify_all_global_table(void const*)"),
		},
		waitsFor("int", 4, "unsigned long"), waitsFor("long long", 8, "unsigned long long"),
		waitsOfSize(4), waitsOfSize(8),
	)}
}
