package translate

import (
	"math"
	"math/bits"
	"slices"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

func (e *emitter) value(n *node) {
	switch n.kind {
	case opaque:
		from := e.operand(n.args[0])
		e.move(e.define(n, n.args[0]), from)
	case comparison:
		comparands := e.comparands(n)
		to := e.define(n, n.args[:2]...)
		if cond := e.compare(n, comparands); cond <= isa.Always {
			e.move(to, isa.Constant(int(cond)))
		} else {
			e.add(isa.Instr{Op: isa.Set, Cond: cond, To: to})
		}
	case selection:
		e.selection(n)
	case checked:
		e.checkedArithmetic(n)
	default:
		e.arithmetic(n)
	}
}

func (e *emitter) comparands(n *node) [2]isa.Operand {
	if n.cond.IsOfFloats() {
		return [2]isa.Operand{e.inRegister(n.args[0], true), e.source(n.args[1], true)}
	}
	return [2]isa.Operand{e.source(n.args[0], false), e.source(n.args[1], false)}
}

func (e *emitter) compare(n *node, comparands [2]isa.Operand) isa.Cond {
	if n.cond.IsOfFloats() {
		e.do(isa.FCompare, n.size, isa.Operand{}, comparands[0], comparands[1])
		return n.cond
	}
	return e.compareOperands(n.cond, n.size, comparands[0], comparands[1])
}

func (e *emitter) selection(n *node) {
	comparands := e.comparands(n)
	then, otherwise := e.source(n.args[2], n.isFloat), e.source(n.args[3], n.isFloat)
	to := e.define(n, n.args[3], n.args[2], n.args[0], n.args[1])
	cond := e.compare(n, comparands)
	if to == then || cond == isa.Always || then.Kind == isa.IsConstant && to != otherwise && cond != isa.Never {
		cond, then, otherwise = cond.Not(), otherwise, then
	}
	if cond == isa.Always {
		otherwise = then
	}
	e.move(to, otherwise)
	if cond > isa.Always {
		e.add(isa.Instr{Op: isa.MoveIf, Size: 8, Cond: cond, To: to, A: then})
	}
}

func isCommutative(op isa.Op) bool { return op == isa.Add || op >= isa.Mul && op <= isa.Xor }

func (e *emitter) arithmetic(n *node) {
	a, b := n.args[0], n.args[1]
	switch {
	case n.op == isa.Sum:
		sum := e.sumOf(n, 0)
		sum.Size, sum.To = 8, e.define(n, a, b)
		e.add(sum)
		return
	case n.op >= isa.Div && n.op <= isa.RemSigned && b.isConstant() && b.number > 1:
		e.divideByConstant(n)
		return
	case isCommutative(n.op) && a.isConstant() && !b.isConstant():
		a, b = b, a
	}
	takesFloats := n.op >= isa.FAdd && n.op != isa.FromInt || n.isFloat && n.flipsBits()
	first, second := e.source(a, takesFloats), isa.Operand{}
	if b != nil {
		second = e.source(b, takesFloats)
	}
	if !isCommutative(n.op) {
		b = nil // its register would cost a copy
	}
	e.do(n.op, n.size, e.define(n, a, b), first, second)
}

// checkedArithmetic works in place if it can, and undoes that on its way out.
func (e *emitter) checkedArithmetic(n *node) {
	a, b := n.args[0], n.args[1]
	if n.op != isa.Sub && (a.isConstant() || !e.isAboutToDie(a, n) && e.isAboutToDie(b, n)) {
		a, b = b, a
	}
	in := isa.Instr{Op: n.op, Size: n.size, Cond: isa.Overflow}
	in.A, in.B = e.source(a, false), e.source(b, false)
	if n.op == isa.Mul || a == b || !in.A.Is(a.reg) || !e.isAboutToDie(a, n) {
		in.To = e.define(n)
		in.Label = e.exitFrom(n, 0)
		e.add(in)
		return
	}
	exit := e.exitFrom(n, 0)
	in.To, in.Label = in.A, e.inCold(func() {
		e.do(isa.Add+isa.Sub-n.op, n.size, in.A, in.A, in.B)
		e.jump(exit)
	})
	e.place(n, a.reg)
	e.add(in)
}

// isAboutToDie reports whether only the exit of a node will need a value.
func (e *emitter) isAboutToDie(value, user *node) bool {
	bindings := value.bindings
	for i, next := range e.rest {
		if next.kind != unbind {
			break
		}
		isOfSame := func(earlier *node) bool { return earlier.variable == next.variable } // as a pruned bind leaves it
		if e.bound[next.variable] == value && !slices.ContainsFunc(e.rest[:i], isOfSame) {
			bindings--
		}
	}
	return bindings == 0 && value.reg != isa.NoReg && value.isLastMentionedBy(user)
}

// divideByConstant multiplies by a reciprocal, as Granlund and Montgomery do.
func (e *emitter) divideByConstant(n *node) {
	x, divisor := e.inRegister(n.args[0], false), uint64(n.args[1].number)
	to := e.define(n, n.args[0])
	isPowerOfTwo := divisor&(divisor-1) == 0
	switch {
	case n.op == isa.Rem && isPowerOfTwo:
		e.do(isa.And, 8, to, x, isa.Constant(divisor-1))
		return
	case n.op >= isa.DivSigned:
		e.signedQuotient(x, divisor)
	case isPowerOfTwo:
		e.do(isa.ShiftRight, 8, scratchB, x, isa.Constant(bits.TrailingZeros64(divisor)))
	case n.args[0].isNarrow() && divisor <= math.MaxUint32:
		e.do(isa.MulHigh, 8, scratchB, x, isa.Constant(math.MaxUint64/divisor+1))
	default:
		e.unsignedQuotient(x, divisor)
	}
	if n.op == isa.Div || n.op == isa.DivSigned {
		e.move(to, scratchB)
		return
	}
	e.do(isa.Mul, 8, scratchB, scratchB, isa.Constant(divisor))
	e.do(isa.Sub, 8, to, x, scratchB)
}

// unsignedQuotient leaves its result in ScratchB, as signedQuotient does.
func (e *emitter) unsignedQuotient(x isa.Operand, divisor uint64) {
	shift := bits.Len64(divisor) - 1
	if reciprocal, rest := bits.Div64(1<<shift, 0, divisor); divisor-rest < 1<<shift {
		e.do(isa.MulHigh, 8, scratchB, x, isa.Constant(reciprocal+1))
	} else { // the reciprocal needs 65 bits
		reciprocal, _ = bits.Div64(2<<shift-divisor, 0, divisor)
		e.do(isa.MulHigh, 8, scratchB, x, isa.Constant(reciprocal+1))
		e.do(isa.Sub, 8, scratchA, x, scratchB)
		e.do(isa.ShiftRight, 8, scratchA, scratchA, isa.Constant(1))
		e.do(isa.Add, 8, scratchB, scratchB, scratchA)
	}
	e.do(isa.ShiftRight, 8, scratchB, scratchB, isa.Constant(shift))
}

func (e *emitter) signedQuotient(x isa.Operand, divisor uint64) {
	shift := bits.Len64(divisor-1) - 1
	if divisor&(divisor-1) == 0 { // a negative number is rounded up first
		e.do(isa.ShiftSigned, 8, scratchB, x, isa.Constant(63))
		e.do(isa.ShiftRight, 8, scratchB, scratchB, isa.Constant(63-shift))
		e.do(isa.Add, 8, scratchB, scratchB, x)
		e.do(isa.ShiftSigned, 8, scratchB, scratchB, isa.Constant(shift+1))
		return
	}
	reciprocal, _ := bits.Div64(1<<shift, 0, divisor)
	e.do(isa.MulHighSigned, 8, scratchB, x, isa.Constant(reciprocal+1))
	e.do(isa.Add, 8, scratchB, scratchB, x)
	e.do(isa.ShiftSigned, 8, scratchB, scratchB, isa.Constant(shift))
	e.do(isa.ShiftRight, 8, scratchA, x, isa.Constant(63))
	e.do(isa.Add, 8, scratchB, scratchB, scratchA)
}
