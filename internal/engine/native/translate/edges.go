package translate

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// Each block says where it wants its values as it begins, and each edge moves them there.

// likeliest returns the edge of emitted code, among those that pass a test, that is taken most often; or nil.
func likeliest(edges []*edge, passes func(*edge) bool) (best *edge) {
	for _, each := range edges {
		if each.isNative() && passes(each) && (best == nil || each.frequency() > best.frequency()) {
			best = each
		}
	}
	return best
}

func isForward(e *edge) bool { return !e.isBack() }

func (e *emitter) stateAtStart(b *block) *state {
	way := likeliest(b.entries, isForward)
	if way == nil {
		e.assume(&state{bound: b.bindings, held: b.bindings})
	} else {
		e.assume(way.from.ends)
	}
	switch {
	case b.isHead:
		return e.stateAtHead(b)
	case way == nil:
		return e.currentState(0)
	case len(b.entries) == 1:
		inherited := *way.from.ends
		inherited.bound = b.bindings
		return &inherited
	}
	s := e.stateAtJoin(b)
	s.unpaid, s.checked, s.caches = way.from.ends.unpaid, slices.Clone(e.checked), slices.Clone(e.caches)
	for _, in := range b.entries {
		if in.isNative() {
			e.checked = in.from.ends.checked
			s.checked = slices.DeleteFunc(s.checked, func(n *node) bool { return !e.isChecked(n) })
			isLost := func(c *cache) bool { return !slices.Contains(in.from.ends.caches, c) }
			s.caches = slices.DeleteFunc(s.caches, isLost)
		}
	}
	return s
}

// A layout builds the state of a join.
type layout struct {
	state
	taken regMask
}

func newLayout(b *block) *layout {
	return &layout{state: state{bound: b.bindings, held: make([]binding, 0, len(b.bindings))}}
}

func (l *layout) place(each binding, reg isa.Reg) {
	isFree := reg != isa.NoReg && l.taken&maskOf(reg) == 0 && reg.IsFloat() == each.value.isFloat
	if isFree && !each.value.isConstant() && each.value.placedIn != l {
		l.placed, l.taken, each.value.placedIn = append(l.placed, placement{each, reg}), l.taken|maskOf(reg), l
	}
}

func (l *layout) store(each binding) {
	l.held = append(l.held, each)
	if !each.value.isConstant() {
		each.value.storedIn = l
	}
}

func (l *layout) lacks(value *node) bool {
	return !value.isConstant() && value.placedIn != l && value.storedIn != l
}

// stateAtJoin leaves the values where the likeliest edge has them.
func (e *emitter) stateAtJoin(b *block) *state {
	l := newLayout(b)
	for _, each := range b.bindings {
		isStored := e.isStored(each.variable)
		if isStored {
			l.store(each)
		}
		if !isStored || each.value.isUsedFrom(b) {
			l.place(each, e.bound[each.variable].reg)
		}
	}
	for _, each := range b.bindings {
		if free := e.registersOfKind(each.value.isFloat) &^ l.taken; l.lacks(each.value) && free != 0 {
			if preferred := maskOf(each.value.preferred()); free&preferred != 0 {
				free = preferred
			}
			l.place(each, free.first())
		}
		if l.lacks(each.value) {
			l.store(each)
		}
	}
	return &l.state
}

// stateAtHead gives registers to the values that the loop uses most. What it does not change
// is stored before it begins, so that it can give up its register for nothing.
func (e *emitter) stateAtHead(b *block) *state {
	around := b.loop
	if around.registers == nil {
		e.chooseRegisters(around)
	}
	l := newLayout(b)
	for _, each := range b.bindings {
		l.place(each, around.registers[each.variable])
	}
	for _, each := range l.placed {
		each.value.atHead = each.reg
	}
	callsOften := around.calls > b.frequency/2
	for _, isAssigned := range []bool{false, true} {
		for _, each := range b.bindings {
			value := each.value
			switch {
			case around.assigned.has(each.variable.reg()) != isAssigned:
			case value.isConstant():
				isStored := e.bound[each.variable] != nil && e.isStored(each.variable)
				if callsOften || !isAssigned && (around.calls > 0 || isStored) {
					l.store(each)
				}
			case !isAssigned, l.lacks(value), value.block != b && (callsOften || value.storedIn != l):
				l.store(each)
			}
		}
	}
	e.assume(&l.state)
	l.checked, l.caches = e.checksWanted(), e.cachesWanted()
	return &l.state
}

// chooseRegisters leaves some of each kind for what the loop computes.
func (e *emitter) chooseRegisters(l *loop) {
	const spareIntegers, spareFloats = 2, 4
	weights, seen := map[variable]float64{}, map[*node]bool{}
	var candidates []binding
	for _, head := range l.heads {
		for _, each := range head.bindings {
			weight := l.weights[each.value]
			if weight == 0 || seen[each.value] {
				continue
			}
			if seen[each.value] = true; each.value.block == head { // in memory it would need a store too
				weight *= 2
			}
			if weights[each.variable] == 0 {
				candidates = append(candidates, each)
			}
			weights[each.variable] += weight
		}
	}
	slices.SortStableFunc(candidates, func(a, b binding) int {
		return cmp.Compare(weights[b.variable], weights[a.variable])
	})
	room := map[bool]int{false: e.processor.Integers - spareIntegers, true: e.processor.Floats - spareFloats}
	candidates = slices.DeleteFunc(candidates, func(each binding) bool {
		room[each.value.isFloat]--
		return room[each.value.isFloat] < 0
	})
	l.registers = map[variable]isa.Reg{}
	assign := func(each binding, free regMask) {
		free &= e.registersOfKind(each.value.isFloat) &^ l.reserved
		if l.registers[each.variable] == isa.NoReg && free != 0 {
			l.registers[each.variable], l.reserved = free.first(), l.reserved|maskOf(free.first())
		}
	}
	for _, each := range candidates {
		if value := e.bound[each.variable]; value != nil {
			assign(each, maskOf(value.reg))
		}
	}
	for _, each := range candidates {
		assign(each, ^e.occupied)
		assign(each, ^regMask(0))
	}
}

// codeOf returns what has to run along an edge.
func (e *emitter) codeOf(way *edge) []isa.Instr {
	to := way.to
	if len(to.entries) == 1 {
		return nil
	}
	e.assume(way.from.ends)
	return e.aside(func() {
		moves := e.movesToHomes(func(v variable) bool { return to.needed.has(v.reg()) && !to.live.has(v.reg()) })
		for _, each := range to.begins.held {
			if v := each.variable; !e.isStored(v) {
				moves = append(moves, move{to: e.homeOf(v), from: e.locate(e.bound[v])})
			}
		}
		for _, each := range to.begins.placed {
			moves = append(moves, move{to: isa.In(each.reg), from: e.locate(e.bound[each.variable])})
		}
		e.moveAll(moves)
		e.offset(8, steps, steps, int64(to.begins.unpaid-way.from.ends.unpaid))
		if to.isHead && len(to.begins.checked)+len(to.begins.caches) > 0 {
			e.assume(to.begins)
			e.checked, e.caches = slices.Clip(way.from.ends.checked), slices.Clip(way.from.ends.caches)
			e.paid = to.start - to.begins.unpaid
			e.establish(to.start, to.begins.checked, to.begins.caches)
		}
	})
}

// joinBlocks lays the blocks end to end, with their edges.
func (e *emitter) joinBlocks() {
	for _, b := range e.blocks {
		if latch := likeliest(b.entries, (*edge).isBack); latch != nil {
			b.begins.unpaid = latch.from.ends.unpaid
			b.code[0].B = isa.Constant(b.begins.unpaid)
		}
	}
	for i, b := range e.blocks {
		if b.isHead && len(b.loop.heads) <= 2 {
			e.add(isa.Instr{Op: isa.Align})
		}
		e.mark(b.label)
		e.code = append(e.code, b.code...)
		var following *block
		if i+1 < len(e.blocks) {
			following = e.blocks[i+1]
		}
		e.leave(b, following)
	}
}

func (e *emitter) leave(b, following *block) {
	ways := slices.DeleteFunc(slices.Clone(b.exits), func(out *edge) bool { return out.isUnwinding })
	if last := e.lastOf(b); last != nil && last.Op.Switches() {
		e.switchTo(b, ways)
		return
	}
	if len(ways) == 0 {
		return
	}
	onward, onwardCode := ways[len(ways)-1], e.codeOf(ways[len(ways)-1])
	if len(ways) == 2 {
		cond, away, awayCode := b.branchesIf, ways[0], e.codeOf(ways[0])
		// An edge that is branched to and has code takes a second jump.
		cost := func(away, onward *edge, awayCode []isa.Instr) float64 {
			jumps := away.chance * float64(1+min(len(awayCode), 1))
			if onward.to != following {
				jumps += onward.chance
			}
			return jumps
		}
		if cost(onward, away, onwardCode) < cost(away, onward, awayCode) {
			cond, away, onward, awayCode, onwardCode = cond.Not(), onward, away, onwardCode, awayCode
		}
		e.branch(cond, e.labelOf(away, awayCode))
	}
	e.code = append(e.code, onwardCode...)
	if onward.to != following {
		e.jump(onward.to.label)
	}
}

// labelOf returns where to branch to, for an edge that has some code.
func (e *emitter) labelOf(way *edge, code []isa.Instr) isa.Label {
	if len(code) == 0 {
		return way.to.label
	}
	return e.inCold(func() {
		e.code = append(e.code, code...)
		e.jump(way.to.label)
	})
}

func (e *emitter) switchTo(b *block, ways []*edge) {
	labels := map[int]isa.Label{}
	for _, way := range ways {
		labels[way.to.start] = e.labelOf(way, e.codeOf(way))
	}
	cases := e.casesOf(b.end - 1)
	e.add(isa.Instr{Op: isa.Switch, A: scratchA, Number: int64(len(cases) - 1)})
	for _, target := range cases {
		e.jump(labels[target])
	}
}
