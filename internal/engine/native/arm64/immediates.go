package arm64

import "math/bits"

// wide returns the bit that makes an integer instruction work on all of its registers.
func wide(size uint8) word { return word(size/8) << 31 }

// signed returns a constant as an operation of a size sees it.
func signed(value int64, size uint8) int64 { return value << (64 - 8*size) >> (64 - 8*size) }

// unsigned returns the low bytes of a constant.
func unsigned(value int64, size uint8) int64 { return value & (1<<(8*size) - 1) }

// withImmediate returns an addition or a subtraction that has a constant within it. That takes 12 bits, which may be
// shifted by 12. A negative constant turns one into the other, which sets the same flags.
func withImmediate(op word, value int64) (_ word, fits bool) {
	const immediateForm, isShifted = add ^ 0x11000000, 1 << 22
	if op ^= immediateForm; value < 0 {
		op, value = op^add^sub, -value
	}
	if value&^0xfff == 0 {
		return op | word(value)<<10, true
	}
	return op | isShifted | word(value>>12)<<10, value&^0xfff000 == 0
}

// withBitmask returns a logical operation that has a constant within it. That must be one run of ones, rotated within
// a period of 2 to 64 bits, and repeated.
func withBitmask(op word, size uint8, value int64) (_ word, fits bool) {
	const immediateForm = and ^ 0x12000000
	pattern := uint64(value)
	if size == 4 {
		pattern = pattern<<32 | pattern<<32>>32
	}
	if pattern == 0 || ^pattern == 0 {
		return 0, false
	}
	period := 64
	for bits.RotateLeft64(pattern, period/2) == pattern {
		period /= 2
	}
	start := bits.TrailingZeros64(pattern &^ bits.RotateLeft64(pattern, 1))
	ones := bits.OnesCount64(pattern) * period / 64
	fields := period/64<<22 | -start&(period-1)<<16 | (-2*period&63|(ones-1))<<10
	return op ^ immediateForm | wide(size) | word(fields), bits.RotateLeft64(pattern, -start)&(1<<period-1) == 1<<ones-1
}

// loadConstant takes at most two instructions, or else loads a literal.
func (e *encoder) loadConstant(to reg, value int64) {
	const movn, movz, movk, ldrLiteral word = 0x12800000, 0x52800000, 0x72800000, 0x58000000
	size := uint8(8)
	if value>>32 == 0 {
		size = 4
	}
	op, pieces := movz, nonzeroPieces(value)
	if inverse := nonzeroPieces(unsigned(^value, size)); bits.OnesCount8(inverse) < bits.OnesCount8(pieces) {
		op, pieces = movn, inverse
	}
	switch mask, isMask := withBitmask(orr, size, value); {
	case bits.OnesCount8(pieces) > 1 && isMask:
		e.emit(mask, to, zero, 0)
		return
	case bits.OnesCount8(pieces) > 2 && !e.isLong:
		e.refer(ldrLiteral|word(to), within1MiB, e.literal(value))
		return
	}
	for pieces = max(pieces, 1); pieces != 0; op, pieces = movk, pieces&(pieces-1) {
		index := bits.TrailingZeros8(pieces)
		piece := uint16(value >> (16 * index))
		if op == movn {
			piece = ^piece
		}
		e.word(op | wide(size) | word(index)<<21 | word(piece)<<5 | word(to))
	}
}

// nonzeroPieces has a bit for each 16 of a value that are not all zero.
func nonzeroPieces(value int64) (pieces uint8) {
	for index := range 4 {
		if uint16(value>>(16*index)) != 0 {
			pieces |= 1 << index
		}
	}
	return pieces
}

// offset is to = from + value, with the flags left alone. It may overwrite ownB.
func (e *encoder) offset(size uint8, to, from reg, value int64) {
	value = signed(value, size)
	low, _ := withImmediate(add|wide(size), value%0x1000)
	high, fits := withImmediate(add|wide(size), value-value%0x1000)
	switch {
	case !fits:
		e.loadConstant(ownB, value)
		e.emit(add|wide(size), to, from, ownB)
	case value == 0:
		e.copy(size, to, from)
	case value/0x1000 == 0:
		e.emit(low, to, from, 0)
	case value%0x1000 == 0:
		e.emit(high, to, from, 0)
	default:
		e.emit(high, to, from, 0)
		e.emit(low, to, to, 0)
	}
}
