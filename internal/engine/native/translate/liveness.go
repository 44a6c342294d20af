package translate

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
)

// A register is live if an instruction may read it. It is needed if it is live, or if the collector may read it during
// a call. One that is only needed is put in its home at the next call or join, and is not followed further.

// A regSet has a bit for each register of the frame.
type regSet []uint64

func (g *graph) newRegSet() regSet {
	words := int(g.Body.FrameSize+63) / 64
	g.spend(words)
	return make(regSet, words)
}

func (s regSet) has(reg bytecode.Reg) bool { return s[reg/64]>>(reg%64)&1 != 0 }

func (s regSet) add(first bytecode.Reg, words uint64) {
	for reg := max(first, bytecode.FirstParam); uint64(reg) < uint64(first)+words; reg++ {
		s[reg/64] |= 1 << (reg % 64)
	}
}

func (s regSet) remove(first bytecode.Reg, words uint64) {
	for reg := first; uint64(reg) < uint64(first)+words; reg++ {
		s[reg/64] &^= 1 << (reg % 64)
	}
}

func (s regSet) addAll(other regSet) (hasGrown bool) {
	for i, word := range other {
		hasGrown = hasGrown || word&^s[i] != 0
		s[i] |= word
	}
	return hasGrown
}

func (s regSet) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s regSet) all() iter.Seq[bytecode.Reg] {
	return func(yield func(bytecode.Reg) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(bytecode.Reg(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// mayCollect reports whether the collector or the search for leaks may run during an instruction.
func mayCollect(op bytecode.Op) bool {
	return op.Calls() || op == bytecode.Tick || op == bytecode.Touch || op == bytecode.Synchronize
}

// operandWords returns how many words of a call's arguments are its operands. The rest are in the window already.
func (g *graph) operandWords(call *bytecode.Instr) int {
	most := bytecode.InlineArgs
	if call.Op == bytecode.CallPointer || call.Op == bytecode.TailCall {
		most--
	}
	return min(most, g.ArgumentWords(call.K))
}

func (g *graph) firstArgument() bytecode.Reg { return g.Body.Window + bytecode.FirstParam }

// eachWritten visits the registers that an instruction replaces. A call replaces all of its window.
func (g *graph) eachWritten(in *bytecode.Instr, visit func(first bytecode.Reg, words uint64)) {
	if role := in.Op.Result(); role == bytecode.Def || role == bytecode.Update {
		visit(in.A, uint64(in.ResultWords()))
	}
	if in.Op.Calls() {
		visit(g.Body.Window, uint64(g.Body.FrameSize-g.Body.Window))
	}
}

func (g *graph) eachRead(in *bytecode.Instr, visit func(first bytecode.Reg, words uint64)) {
	in.Extents(func(first bytecode.Reg, words uint64, role bytecode.Role) {
		if role != bytecode.Def {
			visit(first, words)
		}
	})
	if in.Op.Calls() {
		inline := g.operandWords(in)
		visit(g.firstArgument()+bytecode.Reg(inline), uint64(g.ArgumentWords(in.K)-inline))
	}
}

// liveness is the two sets at one place, on the way backwards through a block.
type liveness struct{ live, needed regSet }

func (g *graph) livenessAfter(b *block) liveness {
	after := liveness{g.newRegSet(), g.newRegSet()}
	for _, out := range b.exits {
		after.live.addAll(out.to.live)
		after.needed.addAll(out.to.needed)
	}
	return after
}

// undoWrites turns what holds after an instruction into what holds during it.
func (g *graph) undoWrites(l liveness, b *block, index int) {
	in := &g.Code[index]
	g.eachWritten(in, func(first bytecode.Reg, words uint64) {
		l.live.remove(first, words)
		l.needed.remove(first, words)
	})
	if last := len(b.exits) - 1; index == b.end-1 && last >= 0 && b.exits[last].isUnwinding {
		l.live.addAll(b.exits[last].to.live)
		l.needed.addAll(b.exits[last].to.needed)
	}
	if g.Body.ReturnsTwice && in.Op.Calls() { // a longjmp leads to code that may read any register
		l.needed.add(0, uint64(g.Body.Window))
	}
	if mayCollect(in.Op) {
		l.needed.addAll(g.rootsAt(index))
	}
	l.needed.addAll(g.alwaysNeeded)
}

// undoReads turns what holds during an instruction into what holds before it.
func (g *graph) undoReads(l liveness, index int) {
	g.eachRead(&g.Code[index], func(first bytecode.Reg, words uint64) {
		l.live.add(first, words)
		l.needed.add(first, words)
	})
}

func (g *graph) rootsAt(index int) regSet {
	if g.roots[index] == nil {
		g.roots[index] = g.newRegSet()
		g.spend(len(g.Body.Groups) / 4)
		op := g.Code[index].Op
		for group := range g.Body.EachRoot(index, op == bytecode.Call || op == bytecode.CallPointer) {
			g.roots[index].add(group.First, uint64(group.Words))
		}
	}
	return g.roots[index]
}

func (g *graph) findLiveness() {
	g.roots = make([]regSet, len(g.Code))
	if g.MayBeInterrupted {
		g.alwaysNeeded = g.newRegSet()
		for _, group := range g.Body.Groups {
			if g.Body.Lingers(group) {
				g.alwaysNeeded.add(group.First, uint64(group.Words))
			}
		}
	}
	for _, b := range g.blocks {
		b.live, b.needed = g.newRegSet(), g.newRegSet()
	}
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for _, b := range slices.Backward(g.blocks) {
			l := g.livenessAfter(b)
			g.spend(b.end - b.start)
			for index := b.end - 1; index >= b.start; index-- {
				g.undoWrites(l, b, index)
				g.undoReads(l, index)
			}
			hasGrown = b.live.addAll(l.live) || hasGrown
			hasGrown = b.needed.addAll(l.needed) || hasGrown
		}
	}
	for _, l := range slices.Backward(g.loops) {
		l.assigned = g.newRegSet()
		for _, b := range l.blocks {
			g.spend(b.end - b.start)
			for index := b.start; index < b.end; index++ {
				g.eachWritten(&g.Code[index], l.assigned.add)
			}
		}
	}
}
