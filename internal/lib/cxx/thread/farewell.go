package thread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/pthread"
)

// A farewell is done as a thread ends, after its thread_local objects are destroyed.
// As natively, the destructor of a key sees to that. libstdc++ also does those of a thread that calls exit.
type farewell struct {
	act  func()
	uses []guest.Pointer
}

type farewellStack []farewell

const farewellsName = "std::__run_at_thread_exit(void*)"

var farewells = guest.NewThreadState[farewellStack](nil)

func (s *farewellStack) HeldPointers(visit func(guest.Pointer)) {
	for _, each := range *s {
		for _, used := range each.uses {
			visit(used)
		}
	}
}

// newKey returns an object that holds a new pthread_key_t.
func newKey(p *guest.Process, destructor string) guest.Pointer {
	key := p.NewObject("a key of the C++ library", uint64(p.Target.LongSize))
	if pthread.CreateKey(p, key, p.Symbol(destructor)) != 0 {
		p.Unsupported("the program has left no pthread_key_t for the C++ library")
	}
	return key
}

var farewellKey = guest.NewState(func(p *guest.Process) *guest.Pointer {
	if p.Target.Cxx == abi.Libstdcxx {
		p.Call(p.Symbol("atexit"), p.Symbol(farewellsName).Word())
	}
	return new(newKey(p, farewellsName))
})

func atThreadExit(p *guest.Process, act func(), uses ...guest.Pointer) {
	const maxFarewells = 1 << 20
	stack := farewells.Of(p)
	if len(*stack) == maxFarewells {
		p.Unsupported("a thread has left %d things to be done at its exit", maxFarewells)
	}
	*stack = append(*stack, farewell{act, uses})
	key := *farewellKey.Of(p)
	_ = pthread.SetSpecific(p, uint32(p.LoadUint(key, 4)), key)
}

func runFarewells(p *guest.Process) {
	for stack := farewells.Of(p); len(*stack) > 0; {
		last := len(*stack) - 1
		act := (*stack)[last].act
		(*stack)[last].act = func() {} // it stays, so that what it uses is held while it runs
		act()
		*stack = slices.Delete(*stack, last, last+1)
	}
}
