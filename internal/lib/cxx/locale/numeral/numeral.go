// Package numeral writes and reads numbers as std::num_put and std::num_get do.
//
// It knows nothing of streams or facets: the caller brings the flags and the
// punctuation. A character is one byte or four, and digits are always ASCII's.
// No width costs memory, and nor does the length of the input, but in libc++, where that is limited.
package numeral

import (
	"iter"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Flags are an ios_base::fmtflags.
type Flags uint32

// SetBits takes the value from an argument.
func (f *Flags) SetBits(bits uint32) { *f = Flags(bits) }

// The flags, with the values that both libraries give them.
const (
	BoolAlpha Flags = 1 << iota
	Dec
	Fixed
	Hex
	Internal
	Left
	Oct
	Right
	Scientific
	ShowBase
	ShowPoint
	ShowPos
	SkipSpace
	UnitBuffer
	Uppercase

	AdjustField = Left | Right | Internal
	BaseField   = Dec | Oct | Hex
	FloatField  = Fixed | Scientific
)

// base returns the radix that the flags choose, which is ten unless they name exactly one other.
func (f Flags) base() int {
	switch f & BaseField {
	case Oct:
		return 8
	case Hex:
		return 16
	}
	return 10
}

// InputBase is base for reading. It is zero if the flags name none, and so leave it to the number's prefix.
func (f Flags) InputBase() int {
	if f&BaseField == 0 {
		return 0
	}
	return f.base()
}

// A Type is one of the types that streams take for numbers.
type Type uint8

// The types.
const (
	Bool Type = iota
	Short
	UnsignedShort
	Int
	UnsignedInt
	Long
	UnsignedLong
	LongLong
	UnsignedLongLong
	Float
	Double
	LongDouble
	Pointer
)

var types = [...]struct {
	name   string
	size   int
	signed bool
}{
	Bool:             {"bool", 1, true}, // it is written as a long
	Short:            {"short", 2, true},
	UnsignedShort:    {"unsigned short", 2, false},
	Int:              {"int", 4, true},
	UnsignedInt:      {"unsigned int", 4, false},
	Long:             {"long", 8, true},
	UnsignedLong:     {"unsigned long", 8, false},
	LongLong:         {"long long", 8, true},
	UnsignedLongLong: {"unsigned long long", 8, false},
	Float:            {"float", 4, true},
	Double:           {"double", 8, true},
	LongDouble:       {"long double", 16, true},
	Pointer:          {"void*", 8, false},
}

// String returns the type as C++ spells it.
func (t Type) String() string { return types[t].name }

// IsFloat reports whether the type is float, double or long double.
func (t Type) IsFloat() bool { return Float <= t && t <= LongDouble }

func (t Type) bits() int { return 8 * types[t].size }

// A Value is a number of some type.
type Value struct {
	Type  Type
	Whole uint64     // an integer, extended to 64 bits as its type says, or a bool or an address
	Tag   memory.Tag // of a pointer
	Float softfloat.Float

	isAbsent bool // a failure leaves the variable as it was
}

// Punctuation is what a std::numpunct says.
type Punctuation struct {
	Char                       chartype.Type
	DecimalPoint, ThousandsSep rune
	Grouping                   string // the sizes of the groups, from the right
	TrueName, FalseName        []rune
	// Region names a regional locale whose own marks are lacking, so that a number that needs them is refused.
	Region string
}

// Classic returns the punctuation of the C locale.
func Classic(char chartype.Type) *Punctuation {
	return &Punctuation{
		Char: char, DecimalPoint: '.', ThousandsSep: ',', TrueName: []rune("true"), FalseName: []rune("false"),
	}
}

// groupSize returns the size of the nth group from the right, or zero if it has no limit.
func (pn *Punctuation) groupSize(n int) int {
	const charMax = 127
	if pn.Grouping == "" {
		return 0
	}
	if size := pn.Grouping[min(n, len(pn.Grouping)-1)]; size < charMax {
		return int(size)
	}
	return 0
}

// isGrouped reports whether digits are grouped at all.
func (pn *Punctuation) isGrouped() bool { return pn.groupSize(0) > 0 }

// Breaks yields where separators go among so many digits, the last one first.
func (pn *Punctuation) Breaks(digits int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := 0; ; n++ {
			size := pn.groupSize(n)
			if size == 0 || digits <= size {
				return
			}
			digits -= size
			if !yield(digits) {
				return
			}
		}
	}
}

// Allows reports whether groups of digits, given from the left, have the sizes that they should.
func (pn *Punctuation) Allows(groups []int) bool {
	for i, size := range groups {
		want := pn.groupSize(len(groups) - 1 - i)
		isWrong := i > 0 && size != want // only the leftmost group may be short
		isTooLong := want > 0 && size > want
		if isWrong || isTooLong {
			return false
		}
	}
	return true
}
