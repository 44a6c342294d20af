package compile

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/ir"
)

// A module that can start a thread gets ticks for the scheduler, and a note of each access for the search for races.
// Both go by the IR alone, so that they are the same in every mode.

func (c *Compiler) hasThreads() bool { return c.Starts == guest.StartsThreads }

// sharing is what is known of a function for these ends.
type sharing struct {
	loopTicks map[*ir.Block]uint64     // for each block that closes a loop
	isPrivate map[*ir.Instruction]bool // of the allocas that have been asked about
}

// spinTicks is for a round of a loop that changes nothing, and so waits for another thread.
// Its turn then ends soon, and the time until a sleeper wakes passes quickly.
const spinTicks = 1 << 10

func (s *summary) sharingOf() *sharing {
	if s.sharing != nil {
		return s.sharing
	}
	s.sharing = &sharing{loopTicks: map[*ir.Block]uint64{}, isPrivate: map[*ir.Instruction]bool{}}
	doesWork := map[*cfg.Loop[*ir.Block]]bool{nil: true}
	for _, block := range s.dominators.Order() {
		if slices.ContainsFunc(block.Instructions(), changesSomething) {
			for loop := s.loops.Innermost(block); !doesWork[loop]; loop = loop.Parent {
				doesWork[loop] = true
			}
		}
	}
	// In reverse postorder every cycle has an edge that goes back, even one that is no natural loop.
	isPassed := map[*ir.Block]bool{}
	for _, block := range s.dominators.Order() {
		isPassed[block] = true
		switch {
		case !slices.ContainsFunc(block.Successors(), func(next *ir.Block) bool { return isPassed[next] }):
		case doesWork[s.loops.Innermost(block)]:
			s.sharing.loopTicks[block] = 1
		default:
			s.sharing.loopTicks[block] = spinTicks
		}
	}
	return s.sharing
}

// changesSomething is false of the loads and the arithmetic of a loop that only waits. An atomic load
// counts as a change, since such a loop mostly ends in its first round, and the scheduler sees when it does not.
func changesSomething(in *ir.Instruction) bool {
	switch in.Op() {
	case ir.Store, ir.Phi, ir.VAArg, ir.Alloca:
		return true
	}
	return in.Orderings() != nil || in.IsCall() && !callsIntrinsic(in, "llvm.dbg.")
}

func (c *codegen) tickBefore(in *ir.Instruction) {
	if ticks := c.ticksAt(in); ticks > 0 {
		c.emit(instr{Op: bytecode.Tick, X: ticks})
	}
}

// ticksAt gives some to whatever can repeat for ever, so that no thread keeps the turn, and
// to each call of the library.
func (c *codegen) ticksAt(in *ir.Instruction) (ticks uint64) {
	if !c.hasThreads() {
		return 0
	}
	if in.Op().IsTerminator() {
		ticks = c.sharingOf().loopTicks[in.Block()]
	}
	if !in.IsCall() {
		return ticks
	}
	switch callee, isDirect := withoutCasts(in.Callee()).(*ir.Function); {
	case isDirect && strings.HasPrefix(callee.Name(), "llvm."):
	case isDirect && c.isOfLibrary(callee):
		ticks += sched.EventTicks
	case !isDirect || in.Has(ir.Tail|ir.MustTail):
		ticks++
	}
	return ticks
}

func (c *Compiler) isOfLibrary(function *ir.Function) bool {
	number, exists := c.NumberOf(function)
	return exists && c.Symbols[number].Binding == link.FromLibrary
}

// noteAccess follows a load or a store.
func (c *codegen) noteAccess(in *ir.Instruction, pointer ir.Value, t *ir.Type) {
	switch isStore := in.Op() == ir.Store; {
	case !c.hasThreads():
	case in.Orderings() != nil && isStore:
		c.synchronize(instr{N: bytecode.AtomicStore, B: c.value(pointer)}, t, in.Orderings()...)
	case in.Orderings() != nil:
		c.synchronize(instr{N: bytecode.AtomicLoad, B: c.value(pointer)}, t, in.Orderings()...)
	case !c.mayBeShared(pointer):
	case isStore:
		c.touch(race.Write, c.value(pointer), t)
	case !mayBeSpeculated(in) && !c.Library.MayReadUnordered(sourceFunctionOf(in)):
		c.touch(race.Read, c.value(pointer), t)
	}
}

func (c *codegen) touch(kind race.Kind, address reg, t *ir.Type) {
	if size := c.Layout.StoreSize(t); size > 0 && c.hasThreads() {
		c.emit(instr{Op: bytecode.Touch, N: uint8(kind), B: address, X: size})
	}
}

func (c *codegen) touchRange(kind race.Kind, address, size reg) {
	if c.hasThreads() {
		c.emit(instr{Op: bytecode.Touch, N: uint8(kind), B: address, D: size})
	}
}

var orders = map[string]race.Order{
	"acquire": race.Acquires, "release": race.Releases,
	"acq_rel": race.Acquires | race.Releases, "seq_cst": race.Acquires | race.Releases,
}

// synchronize completes and emits a Synchronize. A second ordering is that of a cmpxchg which fails.
func (c *codegen) synchronize(in instr, accessed *ir.Type, orderings ...string) {
	if c.hasThreads() {
		in.Op, in.X = bytecode.Synchronize, c.Layout.StoreSize(accessed)
		in.K, in.Y = uint16(orders[orderings[0]]), uint64(orders[orderings[len(orderings)-1]])
		c.emit(in)
	}
}

func (c *codegen) fence(in *ir.Instruction) {
	if c.hasThreads() && in.SyncScope() != "singlethread" {
		c.emit(instr{Op: bytecode.Synchronize, N: bytecode.Fence, K: uint16(orders[in.Orderings()[0]])})
	}
}
