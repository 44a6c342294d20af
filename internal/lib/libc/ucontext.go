package libc

import (
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A context from makecontext runs on a fiber of its own, so its locals are checked like any others, and the memory that
// the program gives it for a stack stays unused. To switch to a context that has been saved is to longjmp to it.

// A contextLayout has the offsets in a ucontext_t, which begins with its flags, its link and its stack.
// The registers' room holds a checkpoint. If the context is still to start, that is zero but for its number of
// arguments, and is followed by the function, the link and the arguments.
type contextLayout struct{ word, registers, mask int }

const maxContextArguments = 12

func contextLayoutOf(p *guest.Process) contextLayout {
	if p.Target.System == abi.Linux {
		switch word := p.Target.PointerSize; {
		case p.Target.Arch == abi.I386:
			return contextLayout{word: word, registers: 20, mask: 108}
		case word == 8 && p.Target.Arch == abi.X8664:
			return contextLayout{word: word, registers: 40, mask: 296}
		case p.Target.Arch == abi.AArch64, p.Target.Arch == abi.RISCV64:
			return contextLayout{word: word, registers: 176, mask: 40}
		}
	}
	p.Unsupported("irrun knows a ucontext_t only for Linux on x86, arm64 and riscv64")
	return contextLayout{}
}

func (l contextLayout) link(context guest.Pointer) guest.Pointer { return context.Plus(l.word) }
func (l contextLayout) stackBase(context guest.Pointer) guest.Pointer {
	return context.Plus(2 * l.word)
}
func (l contextLayout) stackSize(context guest.Pointer) guest.Pointer {
	return context.Plus(4 * l.word)
}

// start returns where a context that is still to start keeps its function, its link, or an argument after those.
func (l contextLayout) start(context guest.Pointer, slot int) guest.Pointer {
	const afterCheckpoint = (checkpointSize + 7) &^ 7
	return context.Plus(l.registers + afterCheckpoint + slot*l.word)
}

// contextStacks knows which memory each fiber was given. Once that is freed or is given to another, the fiber is dead.
type contextStacks struct {
	fibers     map[guest.Identity]guest.Fiber
	untilSweep int
}

var stacksOfContexts = guest.NewState(func(*guest.Process) *contextStacks {
	return &contextStacks{fibers: map[guest.Identity]guest.Fiber{}}
})

// Flush keeps the locals of a dead fiber from hiding leaks.
func (s *contextStacks) Flush(p *guest.Process) { s.sweep(p) }

func (s *contextStacks) sweep(p *guest.Process) {
	var dead []guest.Fiber
	maps.DeleteFunc(s.fibers, func(stack guest.Identity, fiber guest.Fiber) bool {
		isDead := p.Extent(stack.Pointer()) == 0
		if isDead {
			dead = append(dead, fiber)
		}
		return isDead
	})
	for _, fiber := range slices.Sorted(slices.Values(dead)) {
		endIfLeft(p, fiber)
	}
	s.untilSweep = len(s.fibers)
}

func endIfLeft(p *guest.Process, fiber guest.Fiber) {
	if fiber != p.Fiber() {
		p.EndFiber(fiber)
	}
}

// checkStackOf faults if a fiber's stack has been freed, as its first use natively would.
func (s *contextStacks) checkStackOf(p *guest.Process, context guest.Pointer, fiber guest.Fiber) {
	l := contextLayoutOf(p)
	if stack := p.PassPointer(l.stackBase(context)); !stack.IsNull() && s.fibers[p.Identify(stack)] == fiber {
		p.CheckWritable(stack, 1)
	}
}

func getcontext(p *guest.Process, context guest.Pointer) int32 {
	l := contextLayoutOf(p)
	storeCheckpoint(p, context.Plus(l.registers), p.Checkpoint())
	p.StoreUint(context.Plus(l.mask), 8, uint64(signals.Mask(p)))
	return 0
}

func makecontext(p *guest.Process, c *guest.Call) {
	context, function, count := c.Pointer(), c.Pointer(), int(c.Int(4))
	if count < 0 || count > maxContextArguments {
		p.Unsupported("irrun's makecontext passes up to %d arguments", maxContextArguments)
	}
	l := contextLayoutOf(p)
	if stack := p.LoadPointer(l.stackBase(context)); !stack.IsNull() {
		top := stack.After(p.LoadUint(l.stackSize(context), l.word))
		p.CheckWritable(top.Before(1), 1) // which is used first
	} else {
		p.Fault(fault.NullDereference, guest.Null, "makecontext is given a context whose uc_stack is not set")
	}
	storeCheckpoint(p, context.Plus(l.registers), guest.Checkpoint{uint32(count)})
	p.StorePointer(l.start(context, 0), function)
	p.Move(l.start(context, 1), l.link(context), uint64(l.word)) // it matters only if the function returns
	for i := range count {
		p.StorePointer(l.start(context, 2+i), c.Carried().Pointer())
	}
}

func setcontext(p *guest.Process, context guest.Pointer) int32 {
	l := contextLayoutOf(p)
	checkpoint := loadCheckpoint(p, context.Plus(l.registers))
	signals.SetMask(p, signals.Set(p.LoadUint(context.Plus(l.mask), 8)))
	if fiber := guest.Fiber(checkpoint[lastWord]); fiber != 0 {
		stacksOfContexts.Of(p).checkStackOf(p, context, fiber)
		p.Resume(checkpoint, 0)
	}
	startContext(p, context, int(min(checkpoint[0], maxContextArguments)))
	return 0
}

func startContext(p *guest.Process, context guest.Pointer, count int) {
	l, stacks := contextLayoutOf(p), stacksOfContexts.Of(p)
	function, link := p.LoadPointer(l.start(context, 0)), p.PassPointer(l.start(context, 1))
	args := make([]guest.Word, count)
	for i := range args {
		args[i] = p.LoadPointer(l.start(context, 2+i)).Word()
	}
	stack := p.Identify(p.LoadPointer(l.stackBase(context)))
	endIfLeft(p, stacks.fibers[stack])
	if stacks.untilSweep--; stacks.untilSweep < 0 {
		stacks.sweep(p)
	}
	fiber, hasRoom := p.NewFiber(p.LoadUint(l.stackSize(context), l.word), func() {
		p.Call(function, args...)
		if link.IsNull() {
			exit(p, 0)
		}
		p.EndFiber(p.Fiber())
		p.Call(p.Symbol("setcontext"), link.Word())
	})
	if !hasRoom {
		p.Unsupported("the program has more contexts than irrun has room for")
	}
	stacks.fibers[stack] = fiber
	p.Enter(fiber)
}

func swapcontext(p *guest.Process, save, resume guest.Pointer) int32 {
	getcontext(p, save)
	return setcontext(p, resume)
}

func ucontextH() guest.Library {
	returningTwice := func(f guest.Function) guest.Function {
		f.ReturnsTwice = true
		return f
	}
	return guest.Library{Header: "ucontext.h", Functions: []guest.Function{
		returningTwice(guest.Func1("getcontext", getcontext)),
		guest.Func1("setcontext", setcontext),
		guest.Func2("swapcontext", swapcontext),
		{Name: "makecontext", Run: makecontext, Starts: guest.StartsFibers},
	}}
}
