package guest

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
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
	words     []uint64
	taken     int // arguments
	offset    int // words
	returned  bool
}

// NewCall returns a call that serves a process for one function after another.
func NewCall(p *Process) *Call { return &Call{process: p} }

// Run calls a function. The words hold the arguments, and get the result.
func (c *Call) Run(function *Function, signature *abi.Signature, words []uint64) {
	c.signature, c.words, c.taken, c.offset, c.returned = signature, words, 0, 0, false
	c.process.untilPoll = accessesPerPoll
	function.Run(c.process, c)
	if !c.returned && signature.Result.Size > 0 {
		clear(words[:signature.Result.Words()])
	}
}

// Remaining returns the number of arguments not yet taken.
func (c *Call) Remaining() int { return len(c.signature.Params) - c.taken }

func (c *Call) next() (*abi.Shape, []uint64) {
	if c.taken == len(c.signature.Params) {
		c.process.Fault(fault.BadCall, 0, "argument %d is needed, but the call passes only %d", c.taken+1, c.taken)
	}
	shape, words := &c.signature.Params[c.taken], c.words[c.offset:]
	c.taken++
	c.offset += shape.Words()
	return shape, words
}

func (c *Call) mismatch(shape *abi.Shape, want abi.Class) {
	c.process.Fault(fault.BadCall, 0, "argument %d should be %v, but the call passes %v", c.taken, abi.Shape{Class: want}, *shape)
}

// whole takes an integer or a pointer, widened as its attributes ask.
func (c *Call) whole(want abi.Class) (uint64, *abi.Shape) {
	if params := c.signature.Params; c.taken < len(params) && params[c.taken].Bits-1 < 64 { // the common case, with no more calls
		shape := &params[c.taken]
		c.taken, c.offset = c.taken+1, c.offset+1
		return shape.Extend(c.words[c.offset-1]), shape
	}
	shape, words := c.next()
	if !shape.IsWhole() {
		c.mismatch(shape, want)
	}
	return words[0], shape
}

// Int takes a signed integer. Without signext or zeroext, one narrower than an int is taken
// as unsigned, as compiled code would leave it.
func (c *Call) Int(size int) int64 {
	value, shape := c.whole(abi.Integer)
	bits := size * 8
	if shape.Extension == abi.Unstated {
		bits = min(bits, max(int(shape.Bits), 32))
	}
	return signExtend(value, bits)
}

// Uint takes an unsigned integer.
func (c *Call) Uint(size int) uint64 {
	value, _ := c.whole(abi.Integer)
	return value & (^uint64(0) >> (64 - size*8))
}

// Pointer takes a pointer.
func (c *Call) Pointer() Pointer {
	value, _ := c.whole(abi.Pointer)
	return Pointer(value)
}

// Float takes a floating-point number in the format that the call passes.
func (c *Call) Float() softfloat.Float {
	shape, words := c.next()
	if shape.Class != abi.Float {
		c.mismatch(shape, abi.Float)
	}
	value := softfloat.Float{Format: shape.Format, Low: words[0]}
	if shape.Size > 8 {
		value.High = words[1]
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

// SkipResultPointer steps over the hidden first argument, if the call has one.
// A function that returns a struct or a complex number calls it first.
func (c *Call) SkipResultPointer() {
	if c.signature.StructReturn && c.taken == 0 {
		c.next()
	}
}

// Forward passes all the call's arguments on to another function, and returns its result.
func (c *Call) Forward(function Pointer) {
	c.ReturnWords(c.process.Invoke(function, c.signature, c.words[:c.signature.Words()])...)
}

// Words takes an argument of any type, as the words that hold it.
func (c *Call) Words() []uint64 {
	shape, words := c.next()
	return words[:shape.Words()]
}

// Pair takes a struct of two words, which x86-64 passes as two arguments and other targets as one.
func (c *Call) Pair() (first, second uint64) {
	var pair [2]uint64
	if copy(pair[:], c.Words()) < len(pair) {
		pair[1] = c.Uint(8)
	}
	return pair[0], pair[1]
}

// Signature returns the types at the call.
func (c *Call) Signature() *abi.Signature { return c.signature }
