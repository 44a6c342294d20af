package translate

import (
	"math"
	"math/bits"
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// The allocator goes through each block once. A value gets a register when it is made or first wanted, and gives that
// up when it dies. If none is free, the value whose next use is furthest off goes to memory, as in Belady's rule.

// A regMask has a bit for each register.
type regMask uint64

func maskOf(reg isa.Reg) regMask { return 1 << reg &^ 1 }

func (m regMask) first() isa.Reg { return isa.Reg(bits.TrailingZeros64(uint64(m))) }

// A state says where every value is, at the border of a block.
type state struct {
	bound   []binding
	held    []binding // what homes hold
	placed  []placement
	checked []*node
	caches  []*cache
	unpaid  int // steps
}

// A placement is a value in a register. At a join, the variable says what each edge is to put there.
type placement struct {
	binding
	reg isa.Reg
}

// An allocator is a state, in the form that is quick to change.
type allocator struct {
	bound, held  []*node // by variable
	isTouched    []bool
	touched      []variable
	inReg        [isa.NumRegs]*node
	occupied     regMask
	pinned       regMask // by the node that is being emitted
	everUsed     regMask
	savedVectors regMask // by some exit
	inSlot       []*node // the vectors that have been spilled
	checked      []*node
	caches       []*cache
}

func (e *emitter) firstSpill() variable { return bitsOf(e.Body.FrameSize) }

func (e *emitter) homeOf(v variable) isa.Operand {
	switch {
	case v >= e.firstSpill():
		return isa.ScratchField(int(v - e.firstSpill()))
	case v == tagsOf(v.reg()):
		return isa.At(isa.FrameTags, 8*int64(v.reg()), 8)
	}
	return isa.At(isa.Frame, 8*int64(v.reg()), 8)
}

func (a *allocator) touch(v variable) {
	if !a.isTouched[v] {
		a.isTouched[v], a.touched = true, append(a.touched, v)
	}
}

// bind gives a variable a value, or none.
func (a *allocator) bind(v variable, value *node) {
	a.touch(v)
	old := a.bound[v]
	if a.bound[v] = value; value != nil {
		value.bindings++
	}
	if old != nil {
		old.bindings--
		a.releaseIfDead(old)
	}
}

func (a *allocator) hold(v variable, value *node) {
	a.touch(v)
	a.held[v], value.home = value, v
}

// isStored reports whether a variable's home is right.
func (a *allocator) isStored(v variable) bool {
	held, bound := a.held[v], a.bound[v]
	return held == bound || held != nil && held.is(0) && bound.is(0)
}

func (a *allocator) place(value *node, reg isa.Reg) {
	a.vacate(reg)
	a.inReg[reg], value.reg = value, reg
	a.occupied |= maskOf(reg)
	a.everUsed |= maskOf(reg)
}

func (a *allocator) vacate(reg isa.Reg) {
	if value := a.inReg[reg]; value != nil {
		a.inReg[reg], value.reg = nil, isa.NoReg
		a.occupied &^= maskOf(reg)
	}
}

func (a *allocator) releaseIfDead(value *node) {
	if value.isNeeded() {
		return
	}
	a.vacate(value.reg)
	if value.keepsVector {
		value.keepsVector = false
		value.vector.bindings--
		a.releaseIfDead(value.vector)
	}
}

func (a *allocator) vacateAll() {
	for a.occupied != 0 {
		a.vacate(a.occupied.first())
	}
}

// assume makes a state the current one.
func (e *emitter) assume(s *state) {
	e.spend(len(e.touched)/4 + len(s.bound)/4)
	for _, v := range e.touched {
		e.bind(v, nil)
		e.held[v], e.isTouched[v] = nil, false
	}
	e.touched, e.pinned, e.addressed = e.touched[:0], 0, nil
	e.vacateAll()
	for _, each := range s.bound {
		e.bind(each.variable, each.value)
	}
	for _, each := range s.held {
		e.hold(each.variable, each.value)
	}
	for _, each := range s.placed {
		if each.value.isNeeded() {
			e.place(each.value, each.reg)
		}
	}
	e.checked, e.caches = slices.Clip(s.checked), slices.Clip(s.caches)
}

func (e *emitter) currentState(unpaid int) *state {
	s := &state{checked: e.checked, caches: e.caches, unpaid: unpaid}
	s.bound, s.held = make([]binding, 0, len(e.touched)), make([]binding, 0, len(e.touched))
	s.placed = make([]placement, 0, bits.OnesCount64(uint64(e.occupied)))
	for _, v := range e.touched {
		if e.bound[v] != nil {
			s.bound = append(s.bound, binding{v, e.bound[v]})
		}
		if held := e.held[v]; held != nil && (held.isNeeded() || held.isConstant()) {
			s.held = append(s.held, binding{v, held})
		}
	}
	for rest := e.occupied; rest != 0; rest &= rest - 1 {
		s.placed = append(s.placed, placement{binding{value: e.inReg[rest.first()]}, rest.first()})
	}
	return s
}

// findHome returns a place in memory that holds a value.
func (a *allocator) findHome(value *node) (variable, bool) {
	if a.held[value.home] == value {
		return value.home, true
	}
	for _, v := range a.touched {
		if a.held[v] == value {
			value.home = v
			return v, true
		}
	}
	return 0, false
}

// locate returns where a value is.
func (e *emitter) locate(value *node) isa.Operand {
	switch {
	case value.isConstant():
		return isa.Constant(value.number)
	case value.reg != isa.NoReg:
		return isa.In(value.reg)
	}
	home, isInMemory := e.findHome(value)
	if !isInMemory {
		panic("the native tier has lost a value")
	}
	return e.homeOf(home)
}

// operand is locate, and keeps the value there until the node is done.
func (e *emitter) operand(value *node) isa.Operand {
	e.pinned |= maskOf(value.reg)
	return e.locate(value)
}

func (e *emitter) registersOfKind(isFloat bool) regMask {
	if isFloat {
		return (1<<e.processor.Floats - 1) << isa.FirstFloat
	}
	return (1<<e.processor.Integers - 1) << isa.FirstInteger
}

func (e *emitter) free(isFloat bool) regMask {
	return e.registersOfKind(isFloat) &^ e.occupied &^ e.pinned
}

// take returns an empty register, which is the preferred one if that is free, and pins it.
func (e *emitter) take(isFloat bool, preferred isa.Reg) isa.Reg {
	free := e.free(isFloat)
	switch l := e.block.loop; {
	case free == 0:
		free = maskOf(e.evict(isFloat))
	case free&maskOf(preferred) != 0:
		free = maskOf(preferred)
	case l != nil && free&^l.reserved != 0:
		free &^= l.reserved
	}
	e.pinned |= maskOf(free.first())
	return free.first()
}

func (e *emitter) evict(isFloat bool) isa.Reg {
	var victim *node
	furthest := int64(math.MinInt64)
	for rest := e.registersOfKind(isFloat) &^ e.pinned; rest != 0; rest &= rest - 1 {
		value := e.inReg[rest.first()]
		if distance := value.distanceToUse(e.position, e.block); distance > furthest {
			victim, furthest = value, distance
		}
	}
	reg := victim.reg
	if victim.isVector() {
		e.slotOf(victim)
	} else if _, isInMemory := e.findHome(victim); !isInMemory {
		to := e.roomFor(victim)
		e.move(e.homeOf(to), isa.In(reg))
		e.hold(to, victim)
	}
	e.vacate(reg)
	return reg
}

// roomFor returns where to spill a value. That is best the home of a variable which has it.
func (e *emitter) roomFor(value *node) variable {
	e.spend(len(e.touched) / 4)
	isFree := func(v variable) bool { return e.held[v] == nil || e.held[v].isConstant() || !e.held[v].isNeeded() }
	for _, v := range e.touched {
		if e.bound[v] == value && isFree(v) {
			return v
		}
	}
	for v := e.firstSpill(); int(v) < len(e.held); v++ {
		if isFree(v) {
			return v
		}
	}
	e.giveUp()
	return 0
}

// preferred returns the register in which a value would be spared a move at the end of its loop.
func (n *node) preferred() isa.Reg {
	const maxHops = 4
	for hops := 0; n != nil && hops < maxHops; n, hops = n.flowsTo, hops+1 {
		if n.atHead != isa.NoReg {
			return n.atHead
		}
	}
	return isa.NoReg
}

// inRegister returns a value in a register of a kind. If that is not the value's own kind, the register is only lent.
func (e *emitter) inRegister(value *node, isFloat bool) isa.Operand {
	from := e.operand(value)
	if from.Kind == isa.IsRegister && from.IsFloat() == isFloat {
		return from
	}
	reg := e.take(isFloat, value.atHead)
	e.move(isa.In(reg), from)
	if from.Kind == isa.IsMemory && value.isFloat == isFloat {
		e.place(value, reg)
	}
	return isa.In(reg)
}

// source returns a value as an operand of some kind. It loads one from memory only if that costs nothing else a place.
func (e *emitter) source(value *node, isFloat bool) isa.Operand {
	from := e.operand(value)
	isWorthLoading := from.Kind == isa.IsMemory && e.free(isFloat) != 0 &&
		value.distanceToUse(e.position+1, e.block) != math.MaxInt64
	if isWorthLoading || from.Kind == isa.IsRegister {
		return e.inRegister(value, isFloat)
	}
	return from
}

// diesIn reports whether a node is the last to need a value.
func (n *node) diesIn(user *node) bool { return n.bindings == 0 && n.isLastMentionedBy(user) }

func (n *node) isLastMentionedBy(user *node) bool {
	var mentions int32
	for _, arg := range user.args {
		if arg == n {
			mentions++
		}
	}
	return n.remaining == mentions
}

// define gives a node's value a register. That may be one of the reusable arguments', if it dies here.
func (e *emitter) define(n *node, reusable ...*node) isa.Operand {
	var dying regMask
	reg := isa.NoReg
	for _, arg := range slices.Backward(reusable) {
		if arg != nil && arg.reg != isa.NoReg && arg.reg.IsFloat() == n.isFloat && arg.diesIn(n) {
			dying, reg = dying|maskOf(arg.reg), arg.reg
		}
	}
	if preferred := n.preferred(); (dying|e.free(n.isFloat))&maskOf(preferred) != 0 {
		reg = preferred
	} else if reg == isa.NoReg {
		reg = e.take(n.isFloat, isa.NoReg)
	}
	e.place(n, reg)
	e.pinned |= maskOf(reg)
	return isa.In(reg)
}
