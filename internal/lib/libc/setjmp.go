package libc

import (
	"cmp"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A jmp_buf holds a checkpoint, an int that says whether the signal mask was saved, and that mask.
const (
	jumpHasMaskField = 4 * len(guest.Checkpoint{})
	jumpMaskField    = jumpHasMaskField + 4
)

// setjmp is also sigsetjmp. With no second argument it saves the mask only on Darwin.
// Without the mask, what it stores fits in the five words of __builtin_setjmp's buffer.
func setjmp(p *guest.Process, c *guest.Call) {
	buffer, savesMask := c.Pointer(), p.Target.System == abi.Darwin
	if c.Remaining() > 0 {
		savesMask = c.Uint(4) != 0
	}
	for i, part := range p.Checkpoint() {
		p.StoreUint(buffer.Plus(4*i), 4, uint64(part))
	}
	p.StoreUint(buffer.Plus(jumpHasMaskField), 4, 0)
	if savesMask {
		p.StoreUint(buffer.Plus(jumpHasMaskField), 4, 1)
		p.StoreUint(buffer.Plus(jumpMaskField), 8, uint64(signals.Mask(p)))
	}
}

func longjmp(p *guest.Process, buffer guest.Pointer, value int32) {
	var checkpoint guest.Checkpoint
	for i := range checkpoint {
		checkpoint[i] = uint32(p.LoadUint(buffer.Plus(4*i), 4))
	}
	if p.LoadUint(buffer.Plus(jumpHasMaskField), 4) != 0 {
		signals.SetMask(p, signals.Set(p.LoadUint(buffer.Plus(jumpMaskField), 8)))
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
	}}
}
