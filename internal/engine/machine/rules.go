package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/knownbits"
	"github.com/irrun/irrun/internal/engine/memory"
)

// These are the rules by which undefined bits pass from an instruction's operands to its result.

// undefinedResult appends what is undefined in each word of the result. It gives nothing for one from memory.
func (m *Machine) undefinedResult(result []memory.Undefined, code *instr) []memory.Undefined {
	_, isAccess := code.Access()
	switch {
	case isAccess, code.Op.Result() == bytecode.Unused, code.Op.Allocates(), code.Op == bytecode.VaNext:
		return nil
	case code.Op.IsWide():
		return m.wideResult(append(result, make([]memory.Undefined, code.ResultWords())...), code)
	}
	plain := *code
	plain.Op, _ = plain.Op.PlainForm()
	if moved, isMoved := m.movedBits(&plain); isMoved {
		return append(result, moved)
	}
	blamed := m.worstOperand(code)
	if blamed.Mask == 0 {
		return nil
	}
	return append(result, blamed.Becoming(m.unknownResult(&plain)))
}

func shiftedLeft(u memory.Undefined, count uint64) memory.Undefined {
	return memory.Undefined{Mask: u.Mask << count, Cause: u.Cause, Position: u.Position.Plus(-count)}
}

func shiftedRight(u memory.Undefined, count uint64) memory.Undefined {
	return memory.Undefined{Mask: u.Mask >> count, Cause: u.Cause, Position: u.Position.Plus(count)}
}

// joined returns the bits that are undefined on either side.
func (m *Machine) joined(a, b memory.Undefined) memory.Undefined {
	both := m.worst(a, b)
	both.Mask = a.Mask | b.Mask
	return both
}

// movedBits serves the operations that move bits or drop them, and returns false for the rest.
func (m *Machine) movedBits(code *instr) (result memory.Undefined, isMoved bool) {
	b, c := m.undefinedIn(code.B), m.undefinedIn(code.C)
	count := m.fiber.at.r[code.C] & code.X & 63
	shiftSigned := func(count uint64) memory.Undefined {
		mask := uint64(int64(b.Mask<<code.N)>>min(count, 63)) & code.Y
		kept := shiftedRight(shiftedLeft(b, uint64(code.N)), min(count, 63))
		if kept.Mask&code.Y == mask {
			return kept.Only(mask)
		}
		return kept.Becoming(mask) // the sign is undefined
	}
	switch code.Op {
	case bytecode.Shl:
		return shiftedLeft(b, count).Only(code.Y), c.Mask == 0
	case bytecode.ShlImm:
		return shiftedLeft(b, code.X).Only(code.Y), true
	case bytecode.LShr:
		return shiftedRight(b, count), c.Mask == 0
	case bytecode.LShrImm:
		return shiftedRight(b, code.X).Only(code.Y), true
	case bytecode.AShr:
		return shiftSigned(count + uint64(code.N)), c.Mask == 0
	case bytecode.AShrImm:
		return shiftSigned(code.X), true
	case bytecode.Funnel:
		return m.joined(shiftedLeft(b, code.X).Only(code.Y), shiftedRight(c, uint64(code.N)).Only(code.Y)), true
	case bytecode.Insert:
		return m.joined(shiftedLeft(c, uint64(code.N)).Only(code.X), b.Only(^code.X)), true
	case bytecode.AndImm:
		return b.Only(code.X), true
	case bytecode.OrImm:
		return b.Only(^code.X), true
	case bytecode.XorImm:
		return b, true
	case bytecode.And, bytecode.Or:
		mask := m.unknownResult(code)
		return m.joined(b.Only(mask), c.Only(mask)), true
	case bytecode.Select:
		isZero := knownbits.Equal(m.valueIn(code.B), knownbits.Value{})
		if !isZero.IsKnown {
			return b.Becoming(knownbits.Either(m.valueIn(code.C), m.valueIn(code.D))), true
		}
		return m.undefinedIn(choose(isZero.Holds, code.D, code.C)), true
	case bytecode.Move, bytecode.Poison:
		return b, true
	case bytecode.Freeze:
		return memory.Undefined{}, true
	}
	return memory.Undefined{}, false
}

// unknownResult returns the undefined bits of what any other operation computes in one word.
func (m *Machine) unknownResult(code *instr) uint64 {
	b, c, x := m.valueIn(code.B), m.valueIn(code.C), knownbits.Known(code.X)
	switch code.Op {
	case bytecode.Add:
		return knownbits.Add(b, c).Unknown & code.Y
	case bytecode.AddImm:
		return knownbits.Add(b, x).Unknown & code.Y
	case bytecode.AddScaled:
		offset := knownbits.Add(knownbits.Mul(c.Flip(uint64(code.D)), x), knownbits.Known(code.Y))
		return knownbits.Add(b, offset).Unknown
	case bytecode.Sub:
		return knownbits.Sub(b, c).Unknown & code.Y * bit(code.B != code.C)
	case bytecode.Mul:
		return knownbits.Mul(b, c).Unknown & code.Y
	case bytecode.MulImm:
		return knownbits.Mul(b, x).Unknown & code.Y
	case bytecode.MulAdd:
		return knownbits.Add(knownbits.Mul(b, c), m.valueIn(code.D)).Unknown & code.Y
	case bytecode.Linear:
		sum := knownbits.Add(knownbits.Mul(b, x), c)
		return knownbits.Add(sum, knownbits.Known(uint64(int32(code.D)))).Unknown & code.Y
	case bytecode.UDiv:
		return knownbits.Quotient(b, max(c.Bits, 1))
	case bytecode.URem:
		return knownbits.Remainder(b, max(c.Bits, 1))
	case bytecode.And:
		return knownbits.And(b, c).Unknown
	case bytecode.Or:
		return knownbits.Or(b, c).Unknown
	case bytecode.Xor:
		return knownbits.Xor(b, c).Unknown * bit(code.B != code.C)
	case bytecode.Min, bytecode.Max:
		switch isLess := m.compare(code); {
		case !isLess.IsKnown:
			return knownbits.Either(b, c)
		case isLess.Holds == (code.Op == bytecode.Min):
			return b.Unknown
		}
		return c.Unknown
	case bytecode.Equal, bytecode.NotEqual, bytecode.Less, bytecode.LessEqual, bytecode.InRange,
		bytecode.FCompare32, bytecode.FCompare64:
		return bit(!m.compare(code).IsKnown)
	}
	return allBitsOf(code)
}

func (m *Machine) worstOperand(code *instr) (worst memory.Undefined) {
	regs := m.suspects(make([]bytecode.Reg, 0, 8), code)
	if len(regs) == 2 && regs[1] == code.B { // the blame must not depend on which was watched first
		regs[0], regs[1] = regs[1], regs[0]
	}
	for _, reg := range regs {
		worst = m.worst(worst, m.undefinedIn(reg))
	}
	return worst
}

// allBitsOf returns the mask of a result that has no finer rule.
func allBitsOf(code *instr) uint64 {
	switch code.Op {
	case bytecode.SDiv, bytecode.SRem, bytecode.Shl, bytecode.LShr, bytecode.AShr, bytecode.F64ToInt:
		return code.Y
	case bytecode.FAdd32, bytecode.FSub32, bytecode.FMul32, bytecode.FDiv32, bytecode.FMulAdd32, bytecode.FSqrt32,
		bytecode.FNarrow, bytecode.IntToF32:
		return bytecode.Mask(32)
	}
	return bytecode.Mask(64)
}
