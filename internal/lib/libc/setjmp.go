package libc

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A jmp_buf holds a checkpoint and then a signal mask. The checkpoint's last word has a bit to spare,
// which says whether the mask was saved.
const (
	checkpointSize = 4 * len(guest.Checkpoint{})
	lastWord       = len(guest.Checkpoint{}) - 1
	hasMask        = guest.MaxFiber
)

func storeCheckpoint(p *guest.Process, at guest.Pointer, checkpoint guest.Checkpoint) {
	for i, word := range checkpoint {
		p.StoreUint(at.Plus(4*i), 4, uint64(word))
	}
}

func loadCheckpoint(p *guest.Process, at guest.Pointer) (checkpoint guest.Checkpoint) {
	for i := range checkpoint {
		checkpoint[i] = uint32(p.LoadUint(at.Plus(4*i), 4))
	}
	return checkpoint
}

// setjmp is also sigsetjmp. With no second argument it saves the mask only on Darwin.
// Without the mask, what it stores fits in the five words of __builtin_setjmp's buffer.
func setjmp(p *guest.Process, c *guest.Call) {
	buffer, savesMask := c.Pointer(), p.Target.System == abi.Darwin
	if c.Remaining() > 0 {
		savesMask = c.Uint(4) != 0
	}
	checkpoint := p.Checkpoint()
	if savesMask {
		checkpoint[lastWord] |= hasMask
		p.StoreUint(buffer.Plus(checkpointSize), 8, uint64(signals.Mask(p)))
	}
	storeCheckpoint(p, buffer, checkpoint)
}

func longjmp(p *guest.Process, buffer guest.Pointer, value int32) {
	checkpoint := loadCheckpoint(p, buffer)
	if checkpoint[lastWord]&hasMask != 0 {
		checkpoint[lastWord] &^= hasMask
		signals.SetMask(p, signals.Set(p.LoadUint(buffer.Plus(checkpointSize), 8)))
	}
	p.Resume(checkpoint, uint64(cmp.Or(value, 1)))
}

func builtinLongjmp(p *guest.Process, buffer guest.Pointer) { longjmp(p, buffer, 1) }

func setjmpH() guest.Library {
	return guest.Library{Header: "setjmp.h", Functions: []guest.Function{
		guest.Function{Name: "setjmp", Run: setjmp, ReturnsTwice: true}.Also(
			"_setjmp", "sigsetjmp", "__sigsetjmp", "llvm.eh.sjlj.setjmp"),
		guest.Proc2("longjmp", longjmp).Also("_longjmp", "siglongjmp", "__longjmp_chk"),
		guest.Proc1("llvm.eh.sjlj.longjmp", builtinLongjmp),
		guest.Func1("llvm.returnaddress", returnAddress),
	}}
}
