package arith

import "math/big"

// ToBig reads words as an unsigned integer. Every host is 64-bit, so a word is a big.Word.
func ToBig(a []uint64) *big.Int {
	words := make([]big.Word, len(a))
	for i, word := range a {
		words[i] = big.Word(word)
	}
	return new(big.Int).SetBits(words)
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
	for i, word := range wrapped.Bits() {
		z[i] = uint64(word)
	}
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }
