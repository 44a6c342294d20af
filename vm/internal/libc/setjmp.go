package libc

import "github.com/irrun/irrun/vm/internal/guest"

// A checkpoint takes 16 bytes, which fits every target's jmp_buf and __builtin_setjmp's five words.
func setjmp(p *guest.Process, buffer guest.Pointer) int32 {
	for i, part := range p.Checkpoint() {
		p.StoreUint(buffer.Plus(4*i), 4, uint64(part))
	}
	return 0
}

func longjmp(p *guest.Process, buffer guest.Pointer, value int32) {
	var checkpoint guest.Checkpoint
	for i := range checkpoint {
		checkpoint[i] = uint32(p.LoadUint(buffer.Plus(4*i), 4))
	}
	if value == 0 {
		value = 1
	}
	p.Resume(checkpoint, uint64(value))
}

func builtinLongjmp(p *guest.Process, buffer guest.Pointer) { longjmp(p, buffer, 1) }

func setjmpH() guest.Library {
	return guest.Library{Header: "setjmp.h", Functions: []guest.Function{
		guest.Func1("setjmp", setjmp).Also("_setjmp", "sigsetjmp", "__sigsetjmp", "llvm.eh.sjlj.setjmp"),
		guest.Proc2("longjmp", longjmp).Also("_longjmp", "siglongjmp", "__longjmp_chk"),
		guest.Proc1("llvm.eh.sjlj.longjmp", builtinLongjmp),
	}}
}
