package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// exit returns the label of a way to the interpreter, before an instruction. All registers must have been allocated.
func (e *emitter) exit(index int, doubt Doubt, blamed ...int) isa.Label {
	e.spend(len(e.touched) / 4)
	first := len(e.restores)
	for _, v := range e.touched {
		if e.bound[v] != nil && !e.isStored(v) {
			e.restores = append(e.restores, Restore{Home: e.homeOf(v), From: e.savedPlaceOf(e.bound[v])})
		}
	}
	restores := slices.Clip(e.restores[first:])
	return e.addExit(Exit{Index: index, Unpaid: index - e.paid, Restores: restores, Doubt: doubt, Blamed: blamed})
}

// savedPlaceOf returns where Go will find a value.
func (e *emitter) savedPlaceOf(value *node) isa.Operand {
	if value.kind == laneInVector {
		return e.savedLane(value)
	}
	if place := e.locate(value); place.Kind != isa.IsRegister {
		return place
	}
	return isa.SavedField(value.reg)
}

// exitFrom is exit for a node that loses a bet, or none if the doubt is 0.
func (e *emitter) exitFrom(n *node, doubt Doubt) isa.Label {
	return e.exit(int(n.index), doubt, int(n.index))
}

func (e *emitter) addExit(exit Exit) isa.Label {
	label := e.newLabel()
	e.cold = append(e.cold,
		isa.Instr{Op: isa.Place, Label: label},
		isa.Instr{Op: isa.Move, Size: 8, To: scratchB, A: isa.Constant(len(e.Exits))},
		isa.Instr{Op: isa.Jump, Label: e.leaving})
	e.Exits = append(e.Exits, exit)
	return label
}

// waysOut emits what all exits share, and likewise the returns that Go has to finish.
func (e *emitter) waysOut() {
	depart := func(saved regMask, reason int) {
		for ; saved != 0; saved &= saved - 1 {
			e.move(isa.SavedField(saved.first()), isa.In(saved.first()))
		}
		e.move(isa.ReasonField, isa.Constant(reason))
		e.add(isa.Instr{Op: isa.Depart})
	}
	e.mark(e.leaving)
	for rest := e.savedVectors; rest != 0; rest &= rest - 1 {
		e.moveVector(isa.SavedVectorField(rest.first()), isa.In(rest.first()))
	}
	depart(e.everUsed|maskOf(isa.ScratchB), ^e.Number)
	e.mark(e.returning)
	depart(maskOf(isa.Result)|maskOf(isa.ResultTags), HasReturned)
}

func (e *emitter) guard(n *node) {
	index := int(n.index)
	switch n.kind {
	case betOnNoTags:
		tags := e.source(n.args[0], false)
		e.branchIf(tags, isa.NotEqual, isa.Constant(0), e.exitFrom(n, HasTags))
	case exitIf:
		cond := e.compare(n, e.comparands(n))
		e.branch(cond, e.exitFrom(n, 0))
	case exitIfBoth:
		comparands := e.comparands(n)
		c, d, done := e.rarely(n.args[2]), e.rarely(n.args[3]), e.newLabel()
		second := e.inCold(func() {
			e.branchIf(c, n.second, d, e.exitFrom(n, 0))
			e.jump(done)
		})
		e.branch(e.compare(n, comparands), second)
		e.mark(done)
	case tick:
		e.move(scratchB, isa.TicksField)
		e.do(isa.Sub, 8, scratchB, scratchB, isa.Constant(n.number))
		e.branchIf(scratchB, isa.LessEqual, isa.Constant(0), e.exitFrom(n, 0))
		e.move(isa.TicksField, scratchB)
	case poll:
		unpaid := index - e.paid
		e.paid = index
		e.pay(unpaid, e.exit(index, 0))
	default:
		e.verifyBets(func() isa.Label { return e.exit(index, 0) })
	}
}

// rarely returns an integer operand for code that seldom runs.
func (e *emitter) rarely(value *node) isa.Operand {
	if value.reg.IsFloat() {
		return e.inRegister(value, false)
	}
	return e.operand(value)
}

// verifyBets looks in the homes of the tags that are taken to be none, since the interpreter may have written those.
func (e *emitter) verifyBets(makeExit func() isa.Label) {
	exit := isa.Label(-1)
	for _, v := range e.touched {
		if e.bound[v] != e.noTags {
			continue
		}
		if exit < 0 {
			exit = makeExit()
			e.Exits[len(e.Exits)-1].DoubtsAllTags = true
		}
		e.branchIf(e.homeOf(v), isa.NotEqual, isa.Constant(0), exit)
	}
}

// entry makes a way in for the interpreter. That sets up, from the homes alone, all that the code here relies on.
func (e *emitter) entry(n *node) {
	index := int(n.index)
	e.caches = slices.DeleteFunc(slices.Clone(e.caches), func(c *cache) bool { return !e.isAtHand(c.tag) })
	e.fillCaches(e.cachesWanted())
	if !e.block.isHead || index != e.block.start {
		e.checked = nil
	}
	door := Door{Index: index, Label: e.newLabel()}
	e.Entries = append(e.Entries, door)
	arrival := e.aside(func() {
		e.verifyBets(func() isa.Label { return e.addExit(Exit{Index: index}) })
		e.moveAll(e.movesFromHomes())
		e.offset(8, steps, steps, int64(index-e.paid))
		checks, caches := e.checked, e.caches
		e.checked, e.caches = nil, nil
		e.establish(index, checks, caches)
	})
	if len(arrival) == 0 {
		e.placeEntrance(door.Label)
		return
	}
	inside := e.newLabel()
	e.cold = append(e.cold, isa.Instr{Op: isa.Place, Label: door.Label, Number: isa.IsEntrance})
	e.cold = append(append(e.cold, arrival...), isa.Instr{Op: isa.Jump, Label: inside})
	e.addressed = nil
	e.mark(inside)
}

func (e *emitter) movesFromHomes() (moves []move) {
	homeWith := func(value *node) isa.Operand {
		at := slices.IndexFunc(e.touched, func(v variable) bool { return e.bound[v] == value })
		return e.homeOf(e.touched[at])
	}
	for rest := e.occupied; rest != 0; rest &= rest - 1 {
		moves = append(moves, move{to: isa.In(rest.first()), from: homeWith(e.inReg[rest.first()])})
	}
	for _, v := range e.touched {
		switch held := e.held[v]; {
		case held == nil || e.bound[v] != nil && e.isStored(v):
		case held.isConstant() || !held.isNeeded():
			e.held[v] = nil
		default:
			moves = append(moves, move{to: e.homeOf(v), from: homeWith(held)})
		}
	}
	return moves
}
