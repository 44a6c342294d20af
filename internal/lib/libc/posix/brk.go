package posix

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func programBreak(p *guest.Process) guest.Pointer { return systemMemories.Of(p).space.Break(p.Here()) }

func sbrk(p *guest.Process, increment int64) guest.Pointer {
	old := programBreak(p)
	hasMoved := p.Heap().MoveBreak(old.Address+uint64(increment), p.Here())
	if !hasMoved {
		return pointerResult(p, guest.Null, errno.ENOMEM)
	}
	return old
}

func brk(p *guest.Process, wanted guest.Pointer) int32 {
	programBreak(p) // which makes one, if this is the first call
	hasMoved := p.Heap().MoveBreak(wanted.Address, p.Here())
	if !hasMoved {
		return errno.Fail(p, errno.ENOMEM)
	}
	return 0
}

func brkH() guest.Library {
	return guest.Library{Header: "unistd.h", Functions: []guest.Function{
		guest.Func1("sbrk", sbrk),
		guest.Func1("brk", brk),
	}}
}
