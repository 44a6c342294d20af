package translate

import (
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

const allBits = ^uint64(0)

// op returns the result of an operation. B is nil for one that has a single operand.
func (l *lowering) op(op isa.Op, size uint8, a, b *node) *node {
	if folded := l.fold(op, size, a, b); folded != nil {
		return folded
	}
	leavesAlone := op == isa.Add || op == isa.Or || op == isa.Xor || op >= isa.ShiftLeft && op <= isa.ShiftSigned
	switch isWhole := size == 8 || a.isNarrow(); {
	case leavesAlone && b == l.constant(0) && isWhole, op == isa.Mul && b.is(1) && isWhole:
		return a
	case op == isa.Or && size == 8 && a == l.constant(0):
		return b
	}
	key := computation{op: op, size: size, a: a, b: b}
	if l.computed[key] == nil {
		l.computed[key] = l.add(node{kind: arithmetic, op: op, size: size, args: [4]*node{a, b}})
	}
	return l.computed[key]
}

func (l *lowering) with(op isa.Op, a *node, b uint64) *node { return l.op(op, 8, a, l.constant(b)) }

func (l *lowering) plus(a *node, b uint64) *node { return l.with(isa.Add, a, b) }

func (l *lowering) masked(value *node, mask uint64) *node {
	if mask == allBits || mask == math.MaxUint32 && value.isNarrow() {
		return value
	}
	return l.with(isa.And, value, mask)
}

// sizeFor returns the size of the operations whose low bits are all that a mask keeps.
func sizeFor(mask uint64) uint8 {
	if mask <= math.MaxUint32 {
		return 4
	}
	return 8
}

// wrapped is op for an operation whose result has the instruction's mask.
func (l *lowering) wrapped(op isa.Op, a, b *node) *node {
	return l.masked(l.op(op, sizeFor(l.in.Y), a, b), l.in.Y)
}

// signed extends a number whose top bits are unused.
func (l *lowering) signed(value *node, unused uint8) *node {
	switch unused &= 63; unused {
	case 32, 48, 56:
		return l.op(isa.Extend, (64-unused)/8, value, nil)
	}
	return l.with(isa.ShiftSigned, l.with(isa.ShiftLeft, value, uint64(unused)), uint64(unused))
}

// withoutOverflow leaves signed overflow to the interpreter. A number of an odd width is moved to the top of its word.
func (l *lowering) withoutOverflow(op isa.Op, a, b *node) *node {
	unused := uint64(bits.LeadingZeros64(l.in.Y))
	if unused%32 == 0 {
		return l.add(node{kind: checked, op: op, size: sizeFor(l.in.Y), args: [4]*node{a, b}})
	}
	if op == isa.Mul {
		b = l.signed(b, uint8(unused))
	} else {
		b = l.with(isa.ShiftLeft, b, unused)
	}
	atTop := l.add(node{kind: checked, op: op, size: 8, args: [4]*node{l.with(isa.ShiftLeft, a, unused), b}})
	return l.with(isa.ShiftRight, atTop, unused)
}

// computation lowers any instruction that neither calls nor ends a block.
func (l *lowering) computation() {
	in := l.in
	if access, isAccess := in.Access(); isAccess {
		l.access(access)
		return
	}
	if plain, isTagged := in.Op.PlainForm(); isTagged {
		l.tagged(plain)
		return
	}
	switch in.Op {
	case bytecode.Move, bytecode.Freeze:
		l.set(in.A, l.word(in.B))
	case bytecode.Const:
		l.set(in.A, word{l.constant(in.X), l.constant(in.Y)})
	case bytecode.Poison:
		l.exitIf(l.isSet(l.bits(in.C)))
		l.set(in.A, l.word(in.B))
	case bytecode.Select:
		isSet, c, d := l.isSet(l.bits(in.B)), l.word(in.C), l.word(in.D)
		l.set(in.A, word{l.choose(isSet, c.bits, d.bits), l.choose(isSet, c.tags, d.tags)})
	case bytecode.AddImm, bytecode.AddImmSigned:
		l.set(in.A, word{l.integer(in.Op), l.tags(in.B)})
	case bytecode.AddScaled:
		l.set(in.A, word{l.addressOf(true).sum(l), l.with(isa.Or, l.tags(in.B), uint64(in.E))})
	case bytecode.Insert:
		b, c := l.word(in.B), l.word(in.C)
		l.set(in.A, word{l.inserted(b.bits, c.bits, in.X), l.inserted(b.tags, c.tags, in.Y)})
	case bytecode.IntToF64, bytecode.F64ToInt:
		l.set(in.A, word{l.float(), l.lowCell(l.tags(in.B))})
	case bytecode.Require:
		l.exitIf(l.inRange(l.bits(in.B), in.X, in.Y).not())
	case bytecode.Touch:
		l.touch()
	case bytecode.Alloca, bytecode.Leave, bytecode.Release, bytecode.EnterScope, bytecode.LeaveScope:
		l.changeLocals()
	case bytecode.Tick:
		l.add(node{kind: tick, number: int64(in.X)})
	case bytecode.Equal, bytecode.NotEqual, bytecode.Less, bytecode.LessEqual, bytecode.InRange,
		bytecode.FCompare32, bytecode.FCompare64:
		l.setNumber(l.add(l.conditionOf(in.Op).in(comparison)))
	case bytecode.CallLibrary:
		l.builtin()
	case bytecode.MemCopy, bytecode.MemMove:
		l.copyMemory()
	case bytecode.MemSet:
		l.fillMemory()
	default:
		switch {
		case in.Op.IsWide():
			l.wide()
		case in.Op >= bytecode.FAdd32 && in.Op <= bytecode.F64ToInt:
			l.setNumber(l.float())
		default:
			l.setNumber(l.integer(in.Op))
		}
	}
}

func (l *lowering) inserted(into, value *node, mask uint64) *node {
	shifted := l.with(isa.ShiftLeft, value, uint64(l.in.N&63))
	return l.op(isa.Or, 8, l.masked(into, ^mask), l.masked(shifted, mask))
}

var integerOps = map[bytecode.Op]isa.Op{
	bytecode.Add: isa.Add, bytecode.AddImm: isa.Add, bytecode.AddSigned: isa.Add, bytecode.AddImmSigned: isa.Add,
	bytecode.Sub: isa.Sub, bytecode.SubSigned: isa.Sub,
	bytecode.Mul: isa.Mul, bytecode.MulImm: isa.Mul, bytecode.MulSigned: isa.Mul, bytecode.MulHigh: isa.MulHigh,
	bytecode.UDiv: isa.Div, bytecode.URem: isa.Rem, bytecode.SDiv: isa.DivSigned, bytecode.SRem: isa.RemSigned,
	bytecode.And: isa.And, bytecode.AndImm: isa.And, bytecode.Or: isa.Or, bytecode.OrImm: isa.Or,
	bytecode.Xor: isa.Xor, bytecode.XorImm: isa.Xor,
}

// integer returns the bits of an instruction's result, as if its opcode were the one given.
func (l *lowering) integer(opcode bytecode.Op) *node {
	in, op := l.in, integerOps[opcode]
	b, x := l.bits(in.B), l.constant(in.X)
	switch opcode {
	case bytecode.AddImm, bytecode.MulImm:
		return l.wrapped(op, b, x)
	case bytecode.AddImmSigned:
		return l.withoutOverflow(op, b, x)
	case bytecode.AndImm:
		return l.masked(b, in.X)
	case bytecode.OrImm, bytecode.XorImm:
		return l.op(op, 8, b, x)
	case bytecode.ShlImm:
		return l.shiftedLeft(b, in.X&63)
	case bytecode.LShrImm:
		return l.shiftedRight(b, in.X&63, in.Y)
	case bytecode.AShrImm:
		return l.shiftedSigned(b)
	}
	c := l.bits(in.C)
	switch opcode {
	case bytecode.Add, bytecode.Sub, bytecode.Mul:
		return l.wrapped(op, b, c)
	case bytecode.AddSigned, bytecode.SubSigned, bytecode.MulSigned:
		return l.withoutOverflow(op, b, c)
	case bytecode.MulAdd:
		return l.wrapped(isa.Add, l.op(isa.Mul, sizeFor(in.Y), b, c), l.bits(in.D))
	case bytecode.Linear:
		size := sizeFor(in.Y)
		return l.wrapped(isa.Add, l.op(isa.Add, size, l.op(isa.Mul, size, b, x), c), l.constant(uint64(int32(in.D))))
	case bytecode.UDiv, bytecode.URem:
		l.exitIf(l.compare(isa.Equal, c, 0))
	case bytecode.SDiv, bytecode.SRem:
		divisor := l.signed(c, in.N)
		l.exitIf(l.inRange(divisor, allBits, 1))
		return l.masked(l.op(op, 8, l.signed(b, in.N), divisor), in.Y)
	case bytecode.Shl, bytecode.LShr, bytecode.AShr:
		return l.shiftedBy(b, c)
	case bytecode.Funnel:
		return l.funnel(b, c)
	case bytecode.Min:
		return l.choose(l.less(b, c), b, c)
	case bytecode.Max:
		return l.choose(l.less(b, c), c, b)
	case bytecode.And, bytecode.Or, bytecode.Xor, bytecode.MulHigh:
	default:
		panic("the native tier has no case for " + opcode.String())
	}
	return l.op(op, 8, b, c)
}

func (l *lowering) shiftedLeft(value *node, count uint64) *node {
	if count < 32 {
		return l.wrapped(isa.ShiftLeft, value, l.constant(count))
	}
	return l.masked(l.with(isa.ShiftLeft, value, count), l.in.Y)
}

func (l *lowering) shiftedRight(value *node, count, mask uint64) *node {
	reach := allBits >> count
	if value.isNarrow() {
		reach = math.MaxUint32 >> count
	}
	shifted := l.with(isa.ShiftRight, value, count)
	if reach&^mask == 0 {
		return shifted
	}
	return l.masked(shifted, mask)
}

func (l *lowering) shiftedSigned(value *node) *node {
	unused, count := uint64(l.in.N&63), l.in.X&63
	switch {
	case unused == 32 && count > 32 && l.in.Y == math.MaxUint32:
		return l.op(isa.ShiftSigned, 4, value, l.constant(count-32))
	case count >= unused && unused >= 32:
		return l.masked(l.with(isa.ShiftSigned, l.signed(value, l.in.N), count-unused), l.in.Y)
	}
	return l.masked(l.with(isa.ShiftSigned, l.with(isa.ShiftLeft, value, unused), count), l.in.Y)
}

func (l *lowering) shiftedBy(value, count *node) *node {
	in := l.in
	if in.D != bytecode.AnyCount {
		l.exitIf(l.compare(isa.Above, count, uint64(int32(in.D))))
	}
	// A processor's shifts mask their count for themselves.
	isInt := in.X == 31 && (in.Op == bytecode.LShr || in.Y == math.MaxUint32) && (in.Op != bytecode.AShr || in.N == 32)
	size := uint8(8)
	if isInt {
		size = 4
	} else if in.X&63 != 63 {
		count = l.masked(count, in.X&63)
	}
	switch {
	case in.Op == bytecode.Shl:
		return l.masked(l.op(isa.ShiftLeft, size, value, count), in.Y)
	case in.Op == bytecode.LShr:
		return l.op(isa.ShiftRight, size, value, count)
	case !isInt:
		value = l.signed(value, in.N)
	}
	return l.masked(l.op(isa.ShiftSigned, size, value, count), in.Y)
}

func (l *lowering) funnel(high, low *node) *node {
	in := l.in
	left, right, size := in.X&63, uint64(in.N&63), sizeFor(in.Y)
	if width := 8 * uint64(size); high == low && left+right == width && in.Y == bytecode.Mask(int(width)) {
		return l.op(isa.RotateLeft, size, high, l.constant(left))
	}
	return l.wrapped(isa.Or, l.with(isa.ShiftLeft, high, left), l.with(isa.ShiftRight, low, right))
}

func (l *lowering) float() *node {
	in := l.in
	b := l.bits(in.B)
	switch in.Op {
	case bytecode.FExtend:
		return l.op(isa.FConvert, 8, b, nil)
	case bytecode.FNarrow:
		return l.op(isa.FConvert, 4, b, nil)
	case bytecode.IntToF32:
		return l.op(isa.FromInt, 4, l.signed(b, in.N), nil)
	case bytecode.IntToF64:
		return l.op(isa.FromInt, 8, l.signed(b, in.N), nil)
	case bytecode.F64ToInt: // the interpreter takes what is out of range, be that checked or not
		const signBit = 1 << 63
		l.exitIf(condition{cond: isa.NotFGreater, size: 8, a: b, b: l.constant(in.X ^ signBit)})
		l.exitIf(condition{cond: isa.NotFGreater, size: 8, a: l.constant(in.X), b: b})
		return l.masked(l.op(isa.ToInt, 8, b, nil), in.Y)
	}
	size, asFloat32 := uint8(4), in.Op
	if in.Op >= bytecode.FAdd64 {
		size, asFloat32 = 8, in.Op-bytecode.FAdd64+bytecode.FAdd32
	}
	switch asFloat32 {
	case bytecode.FSqrt32:
		return l.op(isa.FSqrt, size, b, nil)
	case bytecode.FMulAdd32:
		return l.op(isa.FAdd, size, l.op(isa.FMul, size, b, l.bits(in.C)), l.bits(in.D))
	}
	return l.op(isa.FAdd+isa.Op(asFloat32-bytecode.FAdd32), size, b, l.bits(in.C))
}
