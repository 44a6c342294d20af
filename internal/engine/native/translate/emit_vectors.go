package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A vector has no home. It is spilled to a slot of its own, and that is also how its lanes are taken out.

func (n *node) isVector() bool {
	return n.kind == onVectors || n.kind == load && n.size == isa.VectorBytes
}

func (e *emitter) moveVector(to, from isa.Operand) {
	e.add(isa.Instr{Op: isa.MoveVector, To: to, A: from})
}

func (e *emitter) vectorInRegister(vector *node) isa.Operand {
	if vector.reg == isa.NoReg {
		e.place(vector, e.take(true, isa.NoReg))
		e.moveVector(isa.In(vector.reg), e.slotOf(vector))
	}
	return e.operand(vector)
}

// slotOf spills a vector, unless it has been.
func (e *emitter) slotOf(vector *node) isa.Operand {
	if slot := slices.Index(e.inSlot, vector); slot >= 0 {
		return isa.VectorSlotField(slot)
	}
	slot := slices.IndexFunc(e.inSlot, func(each *node) bool { return !each.isNeeded() })
	if slot < 0 {
		slot, e.inSlot = len(e.inSlot), append(e.inSlot, nil)
	}
	if slot == isa.VectorSlots {
		e.giveUp()
	}
	e.inSlot[slot] = vector
	e.moveVector(isa.VectorSlotField(slot), isa.In(vector.reg))
	return isa.VectorSlotField(slot)
}

func laneIn(vector isa.Operand, n *node) isa.Operand {
	return isa.At(vector.Area, vector.Value+int64(n.laneIndex)*int64(n.size), n.size)
}

// savedLane returns where Go will find a lane that has been left in its vector.
func (e *emitter) savedLane(n *node) isa.Operand {
	if n.vector.reg == isa.NoReg {
		return laneIn(e.slotOf(n.vector), n)
	}
	e.savedVectors |= maskOf(n.vector.reg)
	return laneIn(isa.SavedVectorField(n.vector.reg), n)
}

func (e *emitter) vector(n *node) {
	a, b := n.args[0], n.args[1]
	switch {
	case n.kind == laneInVector:
		a.bindings++ // until the lane dies
		n.keepsVector = true
	case n.kind == lane:
		from := laneIn(e.slotOf(a), n)
		e.move(e.define(n), from)
	case n.op == isa.Move:
		from := e.operand(a)
		e.move(e.define(n), from)
	default:
		in := isa.Instr{Op: n.op, Size: n.size, Number: n.number, A: e.vectorInRegister(a)}
		if b != nil {
			in.B = e.vectorInRegister(b)
		}
		in.To = e.define(n, a)
		e.add(in)
	}
}
