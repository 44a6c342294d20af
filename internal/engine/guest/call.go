package guest

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Arguments yields a function's arguments in order, from a call or from a va_list.
// Taking one that was not passed is a fault.
type Arguments interface {
	// Int takes a signed integer that C expects to have size bytes.
	Int(size int) int64
	// Uint takes an unsigned integer that C expects to have size bytes.
	Uint(size int) uint64
	Pointer() Pointer
	Double() float64
	LongDouble() softfloat.Float
}

// A Call is one call of a library function. Front ends often declare the library
// wrongly, so arguments and the result are converted by the types at the call.
type Call struct {
	process   *Process
	signature *abi.Signature
	words     memory.Words
	taken     int // how many arguments have been taken
	offset    int // the index in words of the next argument
	returned  bool
	shape     abi.Shape // the signature's, unless an argument has undefined bits
}

// NewCall returns a Call that a process reuses for each library call, so that none allocates.
func NewCall(p *Process) *Call { return &Call{process: p} }

// Run calls a function. The words hold the arguments, and get the result.
func (c *Call) Run(function *Function, signature *abi.Signature, words *memory.Words) {
	c.signature, c.words.Bits, c.words.Tags = signature, words.Bits, words.Tags
	c.taken, c.offset = 0, 0
	c.returned, c.shape = false, signature.Shape
	for _, tags := range words.Tags {
		if !(Word{Tags: tags}).IsDefined() {
			c.shape = abi.NoShape
		}
	}
	outer := c.process.untilPoll // a call leaves that as it was, so native code may do without one
	c.process.untilPoll = accessesPerPoll
	function.Run(c.process, c)
	c.process.untilPoll = outer
	if !c.returned && signature.Result.Size > 0 {
		c.words.First(signature.Result.Words()).Clear()
	}
}

// Remaining returns the number of arguments not yet taken.
func (c *Call) Remaining() int { return len(c.signature.Params) - c.taken }

// next takes an argument of any type. It returns its type, and the words from its first onwards.
// A number must be defined. A struct or a vector may have padding, so it is taken to be.
func (c *Call) next() (*abi.Type, memory.Words) {
	if c.taken == len(c.signature.Params) {
		c.process.Fault(fault.BadCall, Null, "argument %d is needed, but the call passes only %d", c.taken+1, c.taken)
	}
	typ, words := &c.signature.Params[c.taken], c.words.From(c.offset)
	c.taken++
	c.offset += typ.Words()
	if own := words.First(typ.Words()); !own.AreDefined() {
		isNumber := typ.IsIntOrPointer() || typ.Class == abi.Float
		for i := 0; i < own.Len() && isNumber; i++ {
			c.use(own.At(i), min(int(typ.Size)-8*i, 8))
		}
		own.Define()
	}
	return typ, words
}

// use reports the undefined bits in so many low bytes of the argument that was taken last.
func (c *Call) use(word Word, size int) {
	c.process.Decide(Carried{word: word, argument: c.taken}, size)
}

func (c *Call) faultOnType(passed *abi.Type, want abi.Class) {
	wanted := abi.Type{Class: want}
	c.process.Fault(fault.BadCall, Null, "argument %d should be %v, but the call passes %v", c.taken, wanted, *passed)
}

// integer takes an integer or a pointer as a word, widened as its attributes ask. So many of its bytes count.
func (c *Call) integer(want abi.Class, size int) (Word, *abi.Type) {
	// The common case, of 1 to 64 bits, calls nothing. Bits is 0 for other types, and the subtraction wraps that.
	if params := c.signature.Params; c.taken < len(params) && params[c.taken].Bits-1 < 64 {
		typ, word := &params[c.taken], Word{Bits: c.words.Bits[c.offset], Tags: c.words.Tags[c.offset]}
		c.taken++
		c.offset++
		if !word.IsDefined() {
			c.use(word, size)
			word.Tags = 0
		}
		word.Bits = typ.Extend(word.Bits)
		return word, typ
	}
	typ, words := c.next()
	if !typ.IsIntOrPointer() {
		c.faultOnType(typ, want)
	}
	return words.At(0), typ
}

// Int takes a signed integer. Without signext or zeroext, one narrower than an int is taken
// as unsigned, as compiled code would leave it.
func (c *Call) Int(size int) int64 {
	value, typ := c.integer(abi.Integer, size)
	bits := size * 8
	if typ.Extension == abi.Unstated {
		bits = min(bits, max(int(typ.Bits), 32))
	}
	return signExtend(value.Bits, bits)
}

// Uint takes an unsigned integer.
func (c *Call) Uint(size int) uint64 {
	value, _ := c.integer(abi.Integer, size)
	return value.Bits & lowBytes(size)
}

// Pointer takes a pointer.
func (c *Call) Pointer() Pointer {
	value, _ := c.integer(abi.Pointer, 8)
	return value.Pointer()
}

// Float takes a floating-point number in the format that the call passes.
func (c *Call) Float() softfloat.Float {
	typ, words := c.next()
	if typ.Class != abi.Float {
		c.faultOnType(typ, abi.Float)
	}
	value := softfloat.Float{Format: typ.Format, Low: words.Bits[0]}
	if typ.Size > 8 {
		value.High = words.Bits[1]
	}
	return value
}

// Double takes a floating-point number as a double.
func (c *Call) Double() float64 {
	value := c.Float()
	if value.Format == softfloat.Double {
		return math.Float64frombits(value.Low)
	}
	return value.Float64()
}

// LongDouble takes a floating-point number as the target's long double.
func (c *Call) LongDouble() softfloat.Float { return c.Float().Convert(c.process.Target.LongDouble) }

// SkipResultPointer skips the hidden first argument that points at the result, if the call has one.
// A function that returns a struct or a complex number calls it first.
func (c *Call) SkipResultPointer() {
	if c.signature.StructReturn && c.taken == 0 {
		c.next()
	}
}

// Forward passes all the call's arguments on to another function, and returns its result.
func (c *Call) Forward(function Pointer) {
	c.ReturnAll(c.process.Invoke(function, c.signature, c.words.First(c.signature.Words())))
}

// Words takes an argument of any type, as the words that hold it.
func (c *Call) Words() memory.Words {
	typ, words := c.next()
	return words.First(typ.Words())
}

// Pair takes a struct of two words, which x86-64 passes as two arguments and other targets as one.
func (c *Call) Pair() (first, second Word) {
	words := c.Words()
	if words.Len() > 0 {
		first = words.At(0)
	}
	if words.Len() > 1 {
		return first, words.At(1)
	}
	second, _ = c.integer(abi.Integer, 0) // it may be padding
	return first, second
}

// Signature returns the types at the call.
func (c *Call) Signature() *abi.Signature { return c.signature }
