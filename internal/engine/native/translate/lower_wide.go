package translate

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
	"github.com/irrun/irrun/internal/support/arith"
)

// wide lowers an instruction whose operands may be several registers.
func (l *lowering) wide() {
	switch in := l.in; in.Op {
	case bytecode.Copy:
		l.setWords(l.words(in.B, in.Y))
	case bytecode.Fill:
		for i := range bytecode.Reg(in.Y) {
			l.set(in.A+i, word{l.constant(in.X), l.constant(0)})
		}
	case bytecode.Integer:
		for i, bits := range l.wideInteger() {
			l.set(in.A+bytecode.Reg(i), word{bits, l.constant(0)})
		}
	default:
		l.moveBits()
	}
}

func (l *lowering) words(first bytecode.Reg, count uint64) []word {
	words := make([]word, count)
	for i := range words {
		words[i] = l.word(first + bytecode.Reg(i))
	}
	return words
}

func (l *lowering) setWords(words []word) {
	for i, each := range words {
		l.set(l.in.A+bytecode.Reg(i), each)
	}
}

// movesWholeCells reports whether the tags of a Splice, a Pack or an Unpack move just as the bits do.
func (l *lowering) movesWholeCells() bool {
	in := l.in
	if in.Op == bytecode.Splice {
		return (in.X|in.Y|uint64(in.D))%4 == 0
	}
	return in.X == 32 || in.X == 64
}

func (l *lowering) moveBits() {
	in := l.in
	var from, result []word
	in.Extents(func(first bytecode.Reg, words uint64, role bytecode.Role) {
		switch role {
		case bytecode.Use:
			from = l.words(first, words)
		case bytecode.Update:
			result = l.words(first, words)
		default:
			for range words {
				result = append(result, l.word(bytecode.Zero))
			}
		}
	})
	if !l.movesWholeCells() {
		l.betOnNoneIn(from, result)
	}
	stride := 64 * uint64(arith.Words(int(in.X)))
	for lane := uint64(0); in.Op != bytecode.Splice && lane < in.Y; lane++ {
		if in.Op == bytecode.Pack {
			l.copyBits(result, lane*in.X, from, lane*stride, in.X)
		} else {
			l.copyBits(result, lane*stride, from, lane*in.X, in.X)
		}
	}
	if in.Op == bytecode.Splice {
		l.copyBits(result, 8*in.X, from, 8*in.Y, 8*uint64(in.D))
	} else {
		l.moveLanes(result, from)
	}
	l.setWords(result)
}

// betOnNoneIn bets that some words have no tags, and says so in them.
func (l *lowering) betOnNoneIn(runs ...[]word) {
	var all []*node
	for _, run := range runs {
		for _, each := range run {
			all = append(all, each.tags)
		}
	}
	none := l.betOnNone(all...)
	for _, run := range runs {
		for i := range run {
			run[i].tags = none
		}
	}
}

func (l *lowering) copyBits(result []word, to uint64, source []word, from, count uint64) {
	for count > 0 {
		part := min(count, 64-to%64, 64-from%64)
		mask := bytecode.Mask(int(part))
		replace := func(into, value *node) *node {
			moved := l.with(isa.ShiftLeft, l.shiftedRight(value, from%64, mask), to%64)
			return l.op(isa.Or, 8, l.masked(into, ^(mask<<(to%64))), moved)
		}
		into, value := &result[to/64], source[from/64]
		*into = word{replace(into.bits, value.bits), replace(into.tags, value.tags)}
		to, from, count = to+part, from+part, count-part
	}
}

func (l *lowering) canSpellOutInteger() bool {
	width := l.in.X
	switch op := arith.IntOp(l.in.K); op {
	case arith.CountOnes:
		return width <= 64 && l.processor.CanCountOnes
	case arith.LeadingZeros, arith.TrailingZeros:
		return width <= 64
	case arith.ReverseBytes:
		return width <= 64 && width%16 == 0
	case arith.SignExtend:
		return width <= 64 && l.in.Y == 128
	case arith.Shl, arith.LShr, arith.AShr:
		count := l.bits(l.in.C)
		return width == 128 && count.isConstant() && uint64(count.number) < 128 && l.bits(l.in.C+1).is(0)
	case arith.Add, arith.Sub, arith.Mul, arith.And, arith.Or, arith.Xor, arith.Equal, arith.Less, arith.SignedLess:
		return width == 128
	}
	return false
}

func (l *lowering) wideInteger() []*node {
	in := l.in
	a, unused := l.bits(in.B), 64-in.X
	switch arith.IntOp(in.K) {
	case arith.CountOnes:
		return []*node{l.op(isa.CountOnes, 8, a, nil)}
	case arith.LeadingZeros:
		return []*node{l.plus(l.op(isa.LeadingZeros, 8, a, nil), -unused)}
	case arith.TrailingZeros:
		return []*node{l.op(isa.TrailingZeros, 8, l.with(isa.Or, a, 1<<in.X), nil)}
	case arith.ReverseBytes:
		return []*node{l.with(isa.ShiftRight, l.op(isa.SwapBytes, 8, a, nil), unused)}
	case arith.SignExtend:
		low := l.signed(a, uint8(unused))
		return []*node{low, l.with(isa.ShiftSigned, low, 63)}
	}
	return l.ofPairs(a, l.bits(in.B+1), l.bits(in.C), l.bits(in.C+1))
}

// ofPairs computes with two numbers of 128 bits.
func (l *lowering) ofPairs(aLow, aHigh, bLow, bHigh *node) []*node {
	do := func(op isa.Op, a, b *node) *node { return l.op(op, 8, a, b) }
	holds := func(cond isa.Cond, a, b *node) *node {
		return l.add(condition{cond: cond, size: 8, a: a, b: b}.in(comparison))
	}
	switch op := arith.IntOp(l.in.K); op {
	case arith.Add:
		low := do(isa.Add, aLow, bLow)
		return []*node{low, do(isa.Add, do(isa.Add, aHigh, bHigh), holds(isa.Below, low, aLow))}
	case arith.Sub:
		return []*node{do(isa.Sub, aLow, bLow), do(isa.Sub, do(isa.Sub, aHigh, bHigh), holds(isa.Below, aLow, bLow))}
	case arith.Mul:
		across := do(isa.Add, do(isa.Mul, aLow, bHigh), do(isa.Mul, aHigh, bLow))
		return []*node{do(isa.Mul, aLow, bLow), do(isa.Add, do(isa.MulHigh, aLow, bLow), across)}
	case arith.And, arith.Or, arith.Xor:
		bitwise := isa.And + isa.Op(op-arith.And)
		return []*node{do(bitwise, aLow, bLow), do(bitwise, aHigh, bHigh)}
	case arith.Equal:
		return []*node{holds(isa.Equal, do(isa.Or, do(isa.Xor, aLow, bLow), do(isa.Xor, aHigh, bHigh)), l.constant(0))}
	case arith.Less, arith.SignedLess:
		ofHighs := isa.Below
		if op == arith.SignedLess {
			ofHighs = isa.Less
		}
		areLevel := condition{cond: isa.Equal, size: 8, a: aHigh, b: bHigh}
		return []*node{l.choose(areLevel, holds(isa.Below, aLow, bLow), holds(ofHighs, aHigh, bHigh))}
	}
	return l.shiftedPair(aLow, aHigh, uint64(bLow.number))
}

func (l *lowering) shiftedPair(low, high *node, count uint64) []*node {
	zero := l.constant(0)
	// The result is 128 bits from somewhere in these four words.
	words, from := []word{{low, zero}, {high, zero}, {zero, zero}, {zero, zero}}, count
	switch arith.IntOp(l.in.K) {
	case arith.Shl:
		words, from = append(words[2:], words[:2]...), 128-count
	case arith.AShr:
		words[2].bits = l.with(isa.ShiftSigned, high, 63)
		words[3] = words[2]
	}
	result := []word{{zero, zero}, {zero, zero}}
	l.copyBits(result, 0, words, from, 128)
	return []*node{result[0].bits, result[1].bits}
}
