package thread

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// notifications counts them all. It stands in for an atomic that the header compares by itself.
var notifications = &guest.Variable{Name: "the count of notifications", Size: guest.IntSize}

func notificationsSoFar(p *guest.Process) uint32 {
	return uint32(p.LoadUint(p.AddressOf(notifications), 4))
}

func countNotification(p *guest.Process) {
	p.StoreUint(p.AddressOf(notifications), 4, uint64(notificationsSoFar(p)+1))
}

func awaitNotification(p *guest.Process, object guest.Pointer, deadline sched.Deadline) sched.Outcome {
	p.CheckReadable(object, 1)
	wait := sched.Wait{Kind: sched.Futex, Object: p.Identify(object).Pointer(), Deadline: deadline}
	outcome, _ := signals.Wait(p, wait)
	return outcome
}

func wakeOne(p *guest.Process, object guest.Pointer) { p.Threads.WakeFirst(object.Address) }
func wakeAll(p *guest.Process, object guest.Pointer) { p.Threads.WakeAll(object.Address) }
