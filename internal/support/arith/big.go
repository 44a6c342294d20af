package arith

import (
	"math/big"
	"math/bits"
)

// digitsPerWord is the number of big.Words in 64 bits. Package ir serves 32-bit hosts too, where it is 2.
const digitsPerWord = 64 / bits.UintSize

// ToBig reads words as an unsigned integer.
func ToBig(a []uint64) *big.Int {
	digits := make([]big.Word, len(a)*digitsPerWord)
	for i := range digits {
		digits[i] = big.Word(a[i/digitsPerWord] >> (i % digitsPerWord * bits.UintSize))
	}
	return new(big.Int).SetBits(digits)
}

// ToSignedBig reads words as a two's complement integer of a width.
func ToSignedBig(a []uint64, width int) *big.Int {
	value := ToBig(a)
	if isNegative(a, width) {
		value.Sub(value, powerOfTwo(width))
	}
	return value
}

// FromBig stores an integer, wrapped to a width.
func FromBig(z []uint64, value *big.Int, width int) {
	mask := powerOfTwo(width)
	mask.Sub(mask, big.NewInt(1))
	wrapped := mask.And(value, mask)
	clear(z)
	for i, digit := range wrapped.Bits() {
		z[i/digitsPerWord] |= uint64(digit) << (i % digitsPerWord * bits.UintSize)
	}
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }
