package thread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A farewell is done as a thread ends, after its thread_local objects are destroyed.
// As natively, the destructor of a key sees to that, or else a handler of exit.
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

var farewellKey = guest.NewState(func(p *guest.Process) *uint64 {
	key, run := p.NewObject("a key of the C++ library", 4), p.Symbol(farewellsName).Word()
	defer p.FreeObject(key)
	if int32(p.Call(p.Symbol("pthread_key_create"), key.Word(), run).Bits) != 0 {
		p.Unsupported("the program has left no pthread_key_t for the C++ library")
	}
	p.Call(p.Symbol("atexit"), run)
	return new(p.LoadUint(key, 4))
})

func atThreadExit(p *guest.Process, act func(), uses ...guest.Pointer) {
	const maxFarewells = 1 << 20
	stack := farewells.Of(p)
	if len(*stack) == maxFarewells {
		p.Unsupported("a thread has left %d things to be done at its exit", maxFarewells)
	}
	*stack = append(*stack, farewell{act, uses})
	p.Call(p.Symbol("pthread_setspecific"), guest.Number(*farewellKey.Of(p)), guest.Number(1))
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
