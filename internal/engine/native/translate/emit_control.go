package translate

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

func (e *emitter) control(n *node) {
	index, window := int(n.index), int64(e.Body.Window)
	switch n.kind {
	case admit:
		e.add(isa.Instr{Op: isa.Admit, A: e.operand(n.args[0]), Number: window, Label: e.payForCall(index)})
	case admitPointer:
		e.admitPointer(n)
	case call:
		e.storeAll()
		e.passStack(index)
		landing := Door{Index: index, Label: e.newLabel()}
		e.Landings = append(e.Landings, landing)
		e.add(isa.Instr{Op: isa.Call, A: isa.Constant((e.Start + index) * bytecode.InstrSize), Number: window})
		e.placeEntrance(landing.Label)
		e.add(isa.Instr{Op: isa.Land, Number: window})
	case serve:
		e.storeAll()
		e.payUpTo(index)
		e.move(isa.ReasonField, isa.Constant(e.Start+index))
		e.add(isa.Instr{Op: isa.Depart})
		e.paid++
	case giveBack:
		e.moveAll(append(e.movesToHomes(nil),
			move{to: isa.In(isa.Result), from: e.locate(n.args[0])},
			move{to: isa.In(isa.ResultTags), from: e.locate(n.args[1])}))
		e.pay(index+1-e.paid, e.returning)
		e.add(isa.Instr{Op: isa.Return})
		e.jump(e.returning)
	case branch:
		e.block.branchesIf = e.compare(n, e.comparands(n))
	default:
		e.move(scratchA, e.operand(n.args[0]))
		e.payUpTo(index + 1)
	}
}

// payForCall counts the steps up to and with a call, and returns the exit that leaves the call to the interpreter.
func (e *emitter) payForCall(index int) isa.Label {
	unpaid := index + 1 - e.paid
	e.paid = index + 1
	exit := e.exit(index, 0)
	e.pay(unpaid, exit)
	return exit
}

// admitPointer lets through a pointer that has its own tag, to a function of just the call's signature.
func (e *emitter) admitPointer(n *node) {
	target, tag := e.inRegister(n.args[0], false), e.source(n.args[1], false)
	exit := e.payForCall(int(n.index))
	e.findSlot(isa.Instr{A: target}, tag)
	e.branchIf(scratchB, isa.NotEqual, inSlot(isa.Bounds, memory.KeyOffset, 8), exit)
	e.branchIf(inSlot(isa.Records, memory.RegionOffset, 1), isa.NotEqual, isa.Constant(int(memory.Function)), exit)
	e.move(scratchB, inSlot(isa.Records, memory.OriginOffset, 4))
	e.branchIf(scratchB, isa.AboveEqual, isa.SymbolsField, exit)
	e.do(isa.And, 4, scratchB, scratchB, isa.Constant(isa.MaxCallees-1))
	e.do(isa.ShiftLeft, 4, scratchA, scratchB, isa.Constant(isa.CalleeShift))
	signature := isa.At(isa.Callees, isa.CalleeSignatureOffset, 8).Indexed(isa.ScratchA, 1)
	e.branchIf(signature, isa.NotEqual, isa.Constant(int(e.Function.Code[n.index].K)), exit)
	e.add(isa.Instr{Op: isa.Admit, A: scratchB, Number: int64(e.Body.Window), Label: exit})
}

// movesToHomes brings up to date the variables that pass a test, or all if that is nil.
func (e *emitter) movesToHomes(isWanted func(variable) bool) (moves []move) {
	for _, v := range e.touched {
		if e.bound[v] != nil && !e.isStored(v) && (isWanted == nil || isWanted(v)) {
			moves = append(moves, move{to: e.homeOf(v), from: e.locate(e.bound[v])})
		}
	}
	return moves
}

// storeAll puts each variable in its home, and forgets all else.
func (e *emitter) storeAll() {
	e.moveAll(e.movesToHomes(nil))
	e.vacateAll()
	for _, v := range e.touched {
		if e.held[v] = nil; e.bound[v] != nil {
			e.hold(v, e.bound[v])
		}
	}
	e.checked, e.caches = nil, nil
}
