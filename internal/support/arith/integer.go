// Package arith computes with integers of any width and floats of any format. It is the one definition of LLVM's
// arithmetic: package ir folds constant expressions with it, the linker evaluates them with it, and the machine
// calls it for the operations that its inner loop leaves out.
//
// A number is held as in registers: in 64-bit words, the lowest first, with the bits above its width zero.
// The caller supplies the words of a result. [IntOp] and [FloatOp] are the primitive operations, and an
// [Instruction] says what an LLVM instruction means in terms of them.
package arith

import (
	"errors"
	"math/big"
	"math/bits"
	"slices"
)

// An IntOp is an operation on integers.
type IntOp uint16

// The operations. The result has the operands' width unless stated.
const (
	Add IntOp = iota
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	Shl
	LShr
	AShr
	And
	Or
	Xor

	// These give one bit.
	Equal
	Less
	SignedLess

	// The rest take one operand.
	SignExtend // to as many bits as the parameter says
	CountOnes
	LeadingZeros  // gives the width for zero
	TrailingZeros // gives the width for zero
	ReverseBits
	ReverseBytes
)

// The ways in which a division fails.
var (
	ErrDivisionByZero   = errors.New("division by zero")
	ErrDivisionOverflow = errors.New("division of the most negative integer by -1, which overflows")
)

// Words returns the number of words that hold so many bits.
func Words(width int) int { return (width + 63) / 64 }

// IsUnary reports whether the operation ignores its second operand.
func (op IntOp) IsUnary() bool { return op >= SignExtend }

// ResultBits returns the width of the result.
func (op IntOp) ResultBits(width int, parameter uint64) int {
	switch op {
	case Equal, Less, SignedLess:
		return 1
	case SignExtend:
		return int(parameter)
	}
	return width
}

// Apply computes a result, which may share its words with the operands. Only a division can fail.
func (op IntOp) Apply(result, a, b []uint64, width int, parameter uint64) error {
	if width <= 64 && op >= CountOnes {
		result[0] = applyToWord(op, a[0], width)
		return nil
	}
	var small [4]uint64 // z is scratch space, which stays on the stack for up to 256 bits
	z := append(small[:0], make([]uint64, len(result))...)
	switch op {
	case Add, Sub, And, Or, Xor:
		combine(op, z, a, b)
	case Mul:
		multiply(z, a, b)
	case UDiv, SDiv, URem, SRem:
		if err := divide(op, z, a, b, width); err != nil {
			return err
		}
	case Shl:
		shiftLeft(z, a, shiftCount(b, width))
	case LShr:
		shiftRight(z, a, shiftCount(b, width))
	case AShr:
		shiftRight(z, a, shiftCount(b, width))
		extendSign(z, width-shiftCount(b, width))
	case Equal, Less, SignedLess:
		z[0] = compare(op, a, b, width)
	case SignExtend:
		copy(z, a)
		extendSign(z, width)
	case CountOnes, LeadingZeros, TrailingZeros:
		z[0] = uint64(count(op, a, width))
	case ReverseBits, ReverseBytes:
		reverse(op, z, a, width)
	}
	copy(result, z)
	wrap(result, op.ResultBits(width, parameter))
	return nil
}

// applyToWord is the fast path for counting and reversing bits, which hash tables and bitboards do often.
func applyToWord(op IntOp, a uint64, width int) uint64 {
	switch op {
	case CountOnes:
		return uint64(bits.OnesCount64(a))
	case LeadingZeros:
		return uint64(width - bits.Len64(a))
	case TrailingZeros:
		return uint64(min(bits.TrailingZeros64(a), width))
	case ReverseBits:
		return bits.Reverse64(a) >> (64 - width)
	}
	return bits.ReverseBytes64(a) >> (64 - width)
}

// wrap clears the bits above a width.
func wrap(z []uint64, width int) { z[len(z)-1] &= ^uint64(0) >> unusedBits(width) }

// unusedBits returns how many bits of the highest word lie above a width.
func unusedBits(width int) int { return -width & 63 }

func isNegative(a []uint64, width int) bool { return a[(width-1)/64]>>((width-1)%64)&1 != 0 }

// extendSign copies the top bit of a width through the rest of z.
func extendSign(z []uint64, width int) {
	if !isNegative(z, width) {
		return
	}
	top := (width - 1) / 64
	z[top] |= ^uint64(0) << ((width - 1) % 64)
	for i := top + 1; i < len(z); i++ {
		z[i] = ^uint64(0)
	}
}

// combine applies the operations that go word by word.
func combine(op IntOp, z, a, b []uint64) {
	var carry uint64
	for i := range z {
		switch op {
		case Add:
			z[i], carry = bits.Add64(a[i], b[i], carry)
		case Sub:
			z[i], carry = bits.Sub64(a[i], b[i], carry)
		case And:
			z[i] = a[i] & b[i]
		case Or:
			z[i] = a[i] | b[i]
		default:
			z[i] = a[i] ^ b[i]
		}
	}
}

func multiply(z, a, b []uint64) {
	switch len(z) {
	case 1:
		z[0] = a[0] * b[0]
	case 2:
		z[1], z[0] = bits.Mul64(a[0], b[0])
		z[1] += a[0]*b[1] + a[1]*b[0]
	default:
		x := ToBig(a)
		FromBig(z, x.Mul(x, ToBig(b)), 64*len(z))
	}
}

func divide(op IntOp, z, a, b []uint64, width int) error {
	signed, wantsQuotient := op == SDiv || op == SRem, op == UDiv || op == SDiv
	if count(CountOnes, b, width) == 0 {
		return ErrDivisionByZero
	}
	// The fast path divides 128 bits by 64, as in the common (a * b) % m.
	if len(z) == 2 && b[1] == 0 && (!signed || !isNegative(a, width)) {
		low, remainder := bits.Div64(a[1]%b[0], a[0], b[0])
		if wantsQuotient {
			z[0], z[1] = low, a[1]/b[0]
		} else {
			z[0] = remainder
		}
		return nil
	}
	x, y := ToBig(a), ToBig(b)
	if signed {
		x, y = ToSignedBig(a, width), ToSignedBig(b, width)
	}
	quotient, remainder := x.QuoRem(x, y, new(big.Int))
	if signed && quotient.Sign() > 0 && quotient.BitLen() == width {
		return ErrDivisionOverflow
	}
	if wantsQuotient {
		FromBig(z, quotient, width)
	} else {
		FromBig(z, remainder, width)
	}
	return nil
}

// shiftCount wraps a count that is too large, whose result is poison, as hardware does.
func shiftCount(b []uint64, width int) int { return int(b[0] % uint64(width)) }

func shiftLeft(z, a []uint64, count int) {
	whole, part := count/64, count%64
	for i := len(z) - 1; i >= whole; i-- {
		z[i] = a[i-whole] << part
		if i > whole {
			z[i] |= a[i-whole-1] >> (64 - part)
		}
	}
}

func shiftRight(z, a []uint64, count int) {
	whole, part := count/64, count%64
	for i := range len(z) - whole {
		z[i] = a[i+whole] >> part
		if i+whole+1 < len(a) {
			z[i] |= a[i+whole+1] << (64 - part)
		}
	}
}

// compare returns 1 or 0. The highest word in which the operands differ decides.
func compare(op IntOp, a, b []uint64, width int) uint64 {
	i := len(a) - 1
	for i > 0 && a[i] == b[i] {
		i--
	}
	holds := a[i] < b[i]
	if op == Equal {
		holds = a[i] == b[i]
	} else if op == SignedLess && isNegative(a, width) != isNegative(b, width) {
		holds = !holds
	}
	if holds {
		return 1
	}
	return 0
}

func count(op IntOp, a []uint64, width int) int {
	ones, length, trailing := 0, 0, width
	for i, word := range a {
		if word != 0 {
			ones += bits.OnesCount64(word)
			length = 64*i + bits.Len64(word)
			trailing = min(trailing, 64*i+bits.TrailingZeros64(word))
		}
	}
	switch op {
	case CountOnes:
		return ones
	case LeadingZeros:
		return width - length
	}
	return trailing
}

func reverse(op IntOp, z, a []uint64, width int) {
	for i, word := range a {
		if op == ReverseBits {
			z[i] = bits.Reverse64(word)
		} else {
			z[i] = bits.ReverseBytes64(word)
		}
	}
	slices.Reverse(z)
	shiftRight(z, z, unusedBits(width))
}
