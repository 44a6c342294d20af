package pthread

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// This file has what all kinds of lock share.

// A field is an int in the state of a lock or the like. It is good until another thread runs.
type field []byte

func (f field) get() int32      { return int32(binary.LittleEndian.Uint32(f)) }
func (f field) set(value int32) { binary.LittleEndian.PutUint32(f, uint32(value)) }

// destroyed stands in place of a count.
const destroyed = -0x0dead

// asOwner is what a lock stores of the running thread. It is never 0.
func asOwner(p *guest.Process) int32 { return int32(p.Threads.Running.Number + 1) }

// withTag lets the scheduler tell a lock from a later one at the same address.
func withTag(p *guest.Process, at guest.Pointer) guest.Pointer { return p.Identify(at).Pointer() }

// takeLock tries until it gets something other than EBUSY, and waits in between.
func takeLock(p *guest.Process, kind sched.Kind, at guest.Pointer, limit timeLimit, try func() errno.Code) errno.Code {
	for {
		if code := try(); code != errno.EBUSY {
			return code
		}
		if code := limit.wait(p, sched.Wait{Kind: kind, Object: withTag(p, at)}, signals.Wait); code != 0 {
			return code
		}
	}
}

// noteTaken follows the taking of a lock that the running thread did not have.
func noteTaken(p *guest.Process, kind sched.Kind, at guest.Pointer) {
	p.Acquire(p.ClockAt(at))
	p.Threads.Take(sched.Hold{Kind: kind, Lock: withTag(p, at), Place: p.Here()})
}

// noteLeft follows the unlocking of a lock that only one can have.
func noteLeft(p *guest.Process, at guest.Pointer) {
	p.Release(p.ClockAt(at))
	p.Threads.Drop(p.Threads.Running, at)
	p.Threads.WakeFirst(at.Address)
}

// ReportForeignUnlock is for a lock that the running thread does not have. It takes it from whoever does.
func ReportForeignUnlock(p *guest.Process, kind sched.Kind, at guest.Pointer, verb string) {
	lock := sched.Hold{Kind: kind, Lock: withTag(p, at)}
	holders := p.Threads.HoldersOf(lock.Lock)
	if len(holders) == 0 {
		misuse(p, ending.Misuse{Message: verb + " %s, which is not locked", Object: lock})
		return
	}
	holder := holders[0]
	misuse(p, ending.Misuse{
		Message: verb + " %s, which " + holder.String() + " holds",
		Object:  lock,
		Notes:   []ending.Note{{Message: holder.String() + " locked it here", Place: holder.Place}},
		Hint:    "only the thread that has locked it may do that; to let one thread release another, use a semaphore",
	})
	p.Threads.Drop(holder.Thread, at)
}

func reportDestroyed(p *guest.Process, kind sched.Kind, at guest.Pointer) errno.Code {
	misuse(p, ending.Misuse{Message: "uses %s, which has been destroyed", Object: sched.Hold{Kind: kind, Lock: at}})
	return errno.EINVAL
}

// destroy marks the count of a lock or the like, at an offset in it, unless it is in use.
func destroy(p *guest.Process, at guest.Pointer, countField int) errno.Code {
	p.Synchronizer(at, uint64(countField)+4)
	if p.CheckUnused(at, 1, "destroys") {
		return errno.EBUSY
	}
	p.StoreInt(at.Plus(countField), 4, destroyed)
	return 0
}

// initialize writes all of a new lock or the like, as glibc does. The size is the least that it has on any such target.
func initialize(p *guest.Process, at guest.Pointer, size int) {
	p.CheckWritable(at, uint64(size))
	p.Threads.Drop(p.Threads.Running, at) // it may have been left locked in a scope that has ended
	p.CheckUnused(at, 1, "initialises")
	p.Zero(at, uint64(size))
}
