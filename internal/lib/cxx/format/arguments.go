package format

import (
	"math/big"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A kind is the type of an argument, numbered as in the header.
type kind uint8

const (
	absent kind = iota
	boolean
	character
	int32Kind
	uint32Kind
	int64Kind
	uint64Kind
	floatKind
	doubleKind
	longDoubleKind
	cString
	stringView
	pointer
	custom
	int128Kind
	uint128Kind
	float128Kind
)

type argument struct {
	kind  kind
	value guest.Pointer
}

// The fields of an argument's value, where that is two words.
const (
	viewLengthField      = 0
	viewDataField        = 8
	customObjectField    = 0
	customFormatterField = 8
	highWordField        = 8 // of a 128-bit integer
)

// argument looks into the basic_format_args at the start of the context, which is a word and a pointer to a list.
//
//	short list:  word = length in 4 bits, then 5 bits for each kind;  each entry is a value of 16 bytes
//	long list:   word = 0 in 4 bits, then the length;                 each entry is a value, a kind and padding
func (f *formatter) argument(id uint64) argument {
	const lengthBits, kindBits, valueSize, longEntrySize = 4, 5, 16, 32
	word, list := f.LoadUint(f.context.Plus(argumentsWordField), 8), f.LoadPointer(f.context.Plus(argumentsListField))
	shortLength, rest := word&(1<<lengthBits-1), word>>lengthBits
	var found argument
	switch {
	case id < shortLength:
		found.kind = kind(rest >> (id * kindBits) & (1<<kindBits - 1))
		found.value = list.Plus(int(id) * valueSize)
	case shortLength == 0 && id < rest:
		found.value = list.Plus(int(id) * longEntrySize)
		found.kind = kind(f.LoadUint(found.value.Plus(valueSize), 1))
	}
	if found.kind == absent {
		f.fail(invalidID)
	}
	return found
}

func (f *formatter) format(arg argument) {
	switch arg.kind {
	case boolean:
		f.formatBool(f.LoadUint(arg.value, 1) != 0)
	case character:
		f.formatCharacter(f.LoadUint(arg.value, f.char.Size()))
	case int32Kind, uint32Kind, int64Kind, uint64Kind, int128Kind, uint128Kind:
		f.formatInteger(f.integer(arg))
	case floatKind:
		f.formatFloat(f.LoadFloat(arg.value, softfloat.Single))
	case doubleKind:
		f.formatFloat(f.LoadFloat(arg.value, softfloat.Double))
	case longDoubleKind:
		f.formatFloat(f.LoadFloat(arg.value, f.Target.LongDouble))
	case float128Kind:
		f.formatFloat(f.LoadFloat(arg.value, softfloat.Quad))
	case cString:
		text := f.LoadPointer(arg.value)
		f.formatString(text, f.lengthOf(text))
	case stringView:
		f.formatString(f.LoadPointer(arg.value.Plus(viewDataField)), f.LoadUint(arg.value.Plus(viewLengthField), 8))
	case pointer:
		f.formatPointer(f.LoadPointer(arg.value))
	case custom:
		object := f.LoadPointer(arg.value.Plus(customObjectField))
		f.callFormatter(object, f.LoadPointer(arg.value.Plus(customFormatterField)))
	default:
		f.fail(unknownType)
	}
}

func (f *formatter) lengthOf(text guest.Pointer) (length uint64) {
	for size := f.char.Size(); f.LoadUint(text, size) != 0; text = text.Plus(size) {
		length++
	}
	return length
}

func (f *formatter) integer(arg argument) *big.Int {
	switch arg.kind {
	case int32Kind:
		return big.NewInt(f.LoadInt(arg.value, 4))
	case uint32Kind:
		return new(big.Int).SetUint64(f.LoadUint(arg.value, 4))
	case int64Kind:
		return big.NewInt(f.LoadInt(arg.value, 8))
	case uint64Kind:
		return new(big.Int).SetUint64(f.LoadUint(arg.value, 8))
	}
	high := f.integer(argument{kind: uint64Kind, value: arg.value.Plus(highWordField)})
	if arg.kind == int128Kind {
		high = f.integer(argument{kind: int64Kind, value: arg.value.Plus(highWordField)})
	}
	return high.Add(high.Lsh(high, 64), f.integer(argument{kind: uint64Kind, value: arg.value}))
}

// count returns an argument that stands for a width or a precision.
func (f *formatter) count(id uint64) uint64 {
	arg := f.argument(id)
	if arg.kind < int32Kind || arg.kind > uint64Kind || f.integer(arg).Sign() < 0 {
		f.fail("argument used for width or precision must be a non-negative integer")
	}
	return f.integer(arg).Uint64()
}

// callFormatter lends the program's formatter the state of the parse, as a basic_format_parse_context.
func (f *formatter) callFormatter(object, function guest.Pointer) {
	const atField, endField, numberingField, nextIDField, countField, contextSize = 0, 8, 16, 24, 32, 48
	parse := f.NewObject("a format_parse_context", contextSize)
	size := f.char.Size()
	f.StorePointer(parse.Plus(atField), f.start.Plus(f.at*size))
	f.StorePointer(parse.Plus(endField), f.start.Plus(f.end*size))
	f.StoreUint(parse.Plus(numberingField), 4, uint64(f.numbering))
	f.StoreUint(parse.Plus(nextIDField), 8, f.nextID)
	f.StoreInt(parse.Plus(countField), 8, -1) // it is known only while compiling

	failure := itanium.Try(f.Process, func() { f.Call(function, parse.Word(), f.context.Word(), object.Word()) })
	f.at = int(min(f.LoadPointer(parse.Plus(atField)).Sub(f.start)/uint64(size), uint64(f.end)))
	f.numbering = numbering(f.LoadUint(parse.Plus(numberingField), 4))
	f.nextID = f.LoadUint(parse.Plus(nextIDField), 8)
	f.FreeObject(parse)
	if failure != nil {
		failure.Rethrow()
	}
}
