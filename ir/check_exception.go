package ir

import "cmp"

// An exceptionChecker checks how one function's pads and unwind edges fit together.
type exceptionChecker struct {
	function            *Function
	pads                map[*Block]*Instruction
	firstLanding        *Instruction           // the first landingpad or resume, whose type the others must have
	exits               map[Value]*Instruction // for each pad, the first instruction that unwinds out of it
	reportedPersonality bool                   // its absence is reported once
}

func (c *checker) checkExceptionHandling(f *Function) {
	x := exceptionChecker{function: f, pads: padsOf(f), exits: map[Value]*Instruction{}}
	for in := range f.Instructions() {
		e := cmp.Or(x.checkPersonality(in), x.checkOperands(in), x.checkEdges(in))
		c.refuse(in.pos, c.since(3.8, e))
	}
}

func (x *exceptionChecker) checkPersonality(in *Instruction) *Error {
	needsOne := in.op == Resume || in.op.isPad()
	if !needsOne || x.function.operands[personalityOperand] != nil || x.reportedPersonality {
		return nil
	}
	x.reportedPersonality = true
	return mistake("%v needs a personality, but %v has none", in.op, x.function).withDefinition(x.function)
}

func exceptionTypeOf(in *Instruction) *Type {
	if in.op == Resume {
		return in.operands[0].Type()
	}
	return in.typ
}

func (x *exceptionChecker) checkOperands(in *Instruction) *Error {
	if in.op.isPad() && in.block == x.function.blocks[0] {
		return mistake("%v cannot be in the entry block", in.op)
	}
	switch in.op {
	case LandingPad, Resume:
		x.firstLanding = cmp.Or(x.firstLanding, in)
		if first := x.firstLanding; exceptionTypeOf(in) != exceptionTypeOf(first) {
			return mistake("each landingpad and resume of a function needs the same type, but this has %v",
				exceptionTypeOf(in)).
				withNote(first.pos, "this %v has %v", first.op, exceptionTypeOf(first))
		}
	case CatchPad:
		return needPad(in, CatchSwitch)
	case CatchRet:
		return needPad(in, CatchPad)
	case CleanupRet:
		return needPad(in, CleanupPad)
	case CatchSwitch, CleanupPad:
		if parent := in.operands[0]; parent != Value(NewZero(tokenType)) && !isMadeBy(parent, CatchPad, CleanupPad) {
			return mistake("%v must be within none, a catchpad or a cleanuppad, not %v", in.op, parent)
		}
	}
	return nil
}

func needPad(in *Instruction, op Opcode) *Error {
	if pad := in.operands[0]; !isMadeBy(pad, op) {
		return mistake("%v needs the token of a %v, but has %v", in.op, op, pad).withDefinition(pad)
	}
	return nil
}

// unwindTargetOf returns the block that an instruction unwinds to, or nil.
func unwindTargetOf(in *Instruction) *Block {
	if in.op == Invoke || in.Has(hasUnwindTarget) {
		return in.operands[len(in.operands)-1].(*Block)
	}
	return nil
}

func (x *exceptionChecker) checkEdges(in *Instruction) *Error {
	if !in.op.IsTerminator() {
		return nil
	}
	targets, unwindTarget := in.block.Successors(), unwindTargetOf(in)
	if unwindTarget != nil {
		targets = targets[:len(targets)-1]
	}
	if in.op == CatchSwitch && len(targets) == 0 {
		return mistake("catchswitch needs at least one handler")
	}
	for _, target := range targets {
		switch pad := x.pads[target]; {
		case in.op == CatchSwitch && (pad == nil || pad.op != CatchPad || pad.operands[0] != Value(in)):
			return mistake("the handler %v must begin with a catchpad within this catchswitch", target).
				withDefinition(target)
		case in.op != CatchSwitch && pad != nil:
			return mistake("%v begins with a %v, so only unwinding may lead to it", target, pad.op).
				withDefinition(target)
		}
	}
	if unwindTarget == nil && in.op != CleanupRet && in.op != CatchSwitch {
		return nil
	}
	return x.checkUnwinding(in, unwindTarget)
}

// checkUnwinding follows an unwind edge out of the pads that it leaves. A nil target is the caller.
func (x *exceptionChecker) checkUnwinding(in *Instruction, target *Block) *Error {
	pad := x.pads[target]
	var outer Value = NewZero(tokenType) // the pad that the edge stays within
	switch {
	case target == nil && in.op == CatchSwitch:
		return nil // "unwind to caller" is also how a catchswitch that never unwinds is written
	case target == nil:
	case pad == nil || pad.op == CatchPad || pad.op == LandingPad && in.op != Invoke:
		return mistake("%v unwinds to %v, which must begin with a catchswitch or a cleanuppad", in.op, target).
			withDefinition(target)
	case pad.op == LandingPad:
		return nil
	default:
		outer = pad.operands[0]
	}
	inner := padAround(in)
	for padsLeft := 0; inner != outer; padsLeft++ {
		left, isInstruction := inner.(*Instruction)
		isFuncletPad := isInstruction && left.op.isPad() && left.op != LandingPad
		isCycle := padsLeft > len(x.pads)
		if !isFuncletPad || left == pad || isCycle {
			return mistake("%v must unwind to a pad that lies beside one that it leaves, but %v does not", in.op, pad)
		}
		x.exits[left] = cmp.Or(x.exits[left], in)
		if first := x.exits[left]; unwindTargetOf(first) != target {
			return mistake("all that unwinds out of %v must go to the same place", left).
				withNote(first.pos, "this %v goes elsewhere", first.op)
		}
		inner = left.operands[0]
	}
	return nil
}

// padAround returns the innermost pad that an instruction unwinds out of, or none.
func padAround(in *Instruction) Value {
	switch in.op {
	case CatchSwitch:
		return in
	case CleanupRet:
		return in.operands[0]
	}
	if operands, _ := in.bundle("funclet"); len(operands) == 1 {
		return operands[0]
	}
	return NewZero(tokenType)
}
