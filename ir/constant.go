package ir

import (
	"math/big"
	"slices"
)

// A Constant is a value known before the program runs: a [ConstInt], [ConstFloat],
// [ConstString], [Zero], [Undefined], [BlockAddress], [*Composite] or [Global].
// Equal constants compare equal with ==.
type Constant interface {
	Value
	isConstant()
}

// typed is the part shared by all constants that are not globals.
type typed struct{ typ *Type }

// Type returns the constant's type.
func (c typed) Type() *Type { return c.typ }

func (typed) isConstant() {}

// A ConstInt is an integer of any width.
type ConstInt struct {
	typed
	low  uint64
	high string // the bits above 64, big-endian, without leading zeros
}

// NewInt returns value as an integer of the given type, sign-extended or wrapped to fit.
func NewInt(typ *Type, value int64) ConstInt {
	if typ.Bits() > 64 {
		return NewBigInt(typ, big.NewInt(value))
	}
	return ConstInt{typed: typed{typ}, low: uint64(value) & (^uint64(0) >> (64 - typ.Bits()))}
}

// NewBigInt returns value as an integer of the given type, wrapped to fit.
func NewBigInt(typ *Type, value *big.Int) ConstInt {
	mask := new(big.Int).Lsh(big.NewInt(1), uint(typ.Bits()))
	mask.Sub(mask, big.NewInt(1))
	wrapped := mask.And(value, mask)
	low := new(big.Int).And(wrapped, new(big.Int).SetUint64(^uint64(0))).Uint64()
	high := wrapped.Rsh(wrapped, 64).Bytes()
	return ConstInt{typed: typed{typ}, low: low, high: string(high)}
}

// Uint64 returns the low 64 bits, zero-extended.
func (c ConstInt) Uint64() uint64 { return c.low }

// Int64 returns the low 64 bits, sign-extended from the type's width.
func (c ConstInt) Int64() int64 {
	unused := max(64-c.typ.Bits(), 0)
	return int64(c.low) << unused >> unused
}

// Big returns the whole value, read as unsigned. The caller may change the result.
func (c ConstInt) Big() *big.Int {
	value := new(big.Int).SetBytes([]byte(c.high))
	return value.Lsh(value, 64).Or(value, new(big.Int).SetUint64(c.low))
}

// A ConstFloat is a floating-point number, held as the bits of its own format.
type ConstFloat struct {
	typed
	low, high uint64
}

// NewFloatBits returns the number of the given type that has these bits. For a type of up to 64 bits, high is 0.
// For example, NewFloatBits(Double, math.Float64bits(1.5), 0).
func NewFloatBits(typ *Type, low, high uint64) ConstFloat { return ConstFloat{typed{typ}, low, high} }

// Bits returns the low and high words of the number's encoding.
func (c ConstFloat) Bits() (low, high uint64) { return c.low, c.high }

// A ConstString is an array of i8, written c"…".
type ConstString struct {
	typed
	text string
}

// NewString returns the bytes of text as an array. It adds no NUL.
func NewString(text string) ConstString {
	return ConstString{typed{ArrayType(uint64(len(text)), I8)}, text}
}

// Text returns the array's bytes.
func (c ConstString) Text() string { return c.text }

// Zero is null, none or zeroinitializer.
type Zero struct{ typed }

// NewZero returns the constant whose bits are all zero: a [ConstInt] or
// [ConstFloat] for a number, otherwise a [Zero].
func NewZero(typ *Type) Constant {
	switch typ.kind {
	case IntKind:
		return ConstInt{typed: typed{typ}}
	case FloatKind:
		return ConstFloat{typed: typed{typ}}
	}
	return Zero{typed{typ}}
}

// Undefined is undef or poison.
type Undefined struct {
	typed
	poison bool
}

// IsPoison tells poison from undef.
func (u Undefined) IsPoison() bool { return u.poison }

func undefOf(t *Type) Undefined { return Undefined{typed: typed{t}} }

func poisonOf(t *Type) Undefined { return Undefined{typed: typed{t}, poison: true} }

// A BlockAddress is the address of a block, for indirectbr.
type BlockAddress struct {
	typed
	block *Block
}

// Block returns the block whose address this is.
func (c BlockAddress) Block() *Block { return c.block }

// A Composite is a constant made of others: a struct, array or vector, a splat,
// or an expression, whose operands are those of the instruction of that name.
type Composite struct {
	compositeHead
	operands []Constant
}

// A compositeHead is all of a [Composite] but its operands, which makes it comparable.
type compositeHead struct {
	typed
	op        Opcode
	predicate Predicate
	flags     Flags
	elemType  *Type
	inRange   string // the text inside a getelementptr's inrange(…)
}

var composites interner[Composite]

func internComposite(head compositeHead, operands []Constant) *Composite {
	return composites.intern(hashOf(head, operands),
		func(c *Composite) bool { return c.compositeHead == head && slices.Equal(c.operands, operands) },
		func() *Composite { return &Composite{compositeHead: head, operands: slices.Clone(operands)} })
}

// NewAggregate returns the struct, array or vector that has these members.
// The caller must give as many as the type has, each of the right type.
func NewAggregate(typ *Type, members ...Constant) *Composite {
	return internComposite(compositeHead{typed: typed{typ}, op: Aggregate}, members)
}

// Op returns [Aggregate], [Splat], or the operation of an expression.
// The indices of extractvalue and insertvalue follow their operands, as i32 constants.
func (c *Composite) Op() Opcode { return c.op }

// Operands returns the members or operands. The caller must not change them.
func (c *Composite) Operands() []Constant { return c.operands }

// Predicate returns the relation that an icmp or fcmp tests.
func (c *Composite) Predicate() Predicate { return c.predicate }

// ElemType returns the source element type of a getelementptr.
func (c *Composite) ElemType() *Type { return c.elemType }

// isMemberIndex reports whether an operand is one of the indices of an extractvalue or insertvalue.
func (c *Composite) isMemberIndex(operand int) bool {
	return (c.op == ExtractValue || c.op == InsertValue) && operand >= operandCount(c.op)
}

// mapOperands returns the composite with each operand replaced by change(operand).
func (c *Composite) mapOperands(change func(Constant) Constant) *Composite {
	var operands []Constant
	for i, operand := range c.operands {
		if changed := change(operand); changed != operand {
			if operands == nil {
				operands = slices.Clone(c.operands)
			}
			operands[i] = changed
		}
	}
	if operands == nil {
		return c
	}
	return internComposite(c.compositeHead, operands)
}
