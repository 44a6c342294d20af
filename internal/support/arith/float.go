package arith

import (
	"math"
	"math/big"

	"github.com/irrun/irrun/internal/support/softfloat"
)

// A FloatOp is an operation on floating-point numbers.
type FloatOp uint16

// The operations. Some have a parameter besides their operands.
const (
	// This takes three operands.
	FusedMulAdd FloatOp = iota

	// These take two.
	FAdd
	FSub
	FMul
	FDiv
	FRem
	MinNumber // prefers a number to a NaN
	MaxNumber
	Minimum // prefers a NaN
	Maximum
	Compare // gives 1 if the outcome is in the parameter, a set of softfloat.Ordering

	// These take one.
	Sqrt
	Round        // to a whole number, by the softfloat.Rounding in the parameter
	IsClass      // gives 1 if the operand's class is in the parameter, a set of softfloat.Class
	Convert      // to the softfloat.Format in the parameter
	Fraction     // as frexp's
	Exponent     // as frexp's, in an integer as wide as the parameter says
	ToSigned     // to an integer as wide as the parameter says; it saturates, and gives 0 for a NaN
	ToUnsigned   // likewise
	FromSigned   // from an integer as wide as the parameter says
	FromUnsigned // likewise
)

// Widths returns how many operands there are, and the widths of one of them and of the result.
func (op FloatOp) Widths(format softfloat.Format, parameter uint64) (operands, operandBits, resultBits int) {
	operands, operandBits, resultBits = 1, format.Bits(), format.Bits()
	if op == FusedMulAdd {
		operands = 3
	} else if op <= Compare {
		operands = 2
	}
	switch op {
	case Compare, IsClass:
		resultBits = 1
	case Convert:
		resultBits = softfloat.Format(parameter).Bits()
	case Exponent, ToSigned, ToUnsigned:
		resultBits = int(parameter)
	case FromSigned, FromUnsigned:
		operandBits = int(parameter)
	}
	return operands, operandBits, resultBits
}

// roundings is the fast path for rounding a double.
var roundings = [...]func(float64) float64{
	softfloat.TowardZero: math.Trunc, softfloat.Down: math.Floor, softfloat.Up: math.Ceil,
	softfloat.NearestEven: math.RoundToEven, softfloat.NearestAway: math.Round,
}

// Apply computes a result, which may share its words with the operands. Unused operands are nil.
func (op FloatOp) Apply(result, a, b, c []uint64, format softfloat.Format, parameter uint64) {
	if op == Round && format == softfloat.Double && parameter < uint64(len(roundings)) {
		if x := math.Float64frombits(a[0]); !math.IsNaN(x) {
			result[0] = math.Float64bits(roundings[parameter](x))
			return
		}
	}
	width := int(parameter)
	switch op {
	case FromSigned:
		storeFloat(result, softfloat.FromInt(format, ToSignedBig(a, width)))
	case FromUnsigned:
		storeFloat(result, softfloat.FromInt(format, ToBig(a)))
	case ToSigned, ToUnsigned:
		FromBig(result, saturate(loadFloat(a, format), width, op == ToSigned), width)
	case Exponent:
		_, exponent := loadFloat(a, format).Frexp()
		FromBig(result, big.NewInt(int64(exponent)), width)
	case Compare:
		result[0] = min(uint64(loadFloat(a, format).Compare(loadFloat(b, format)))&parameter, 1)
	case IsClass:
		result[0] = min(uint64(loadFloat(a, format).Class())&parameter, 1)
	default:
		storeFloat(result, op.compute(loadFloat(a, format), loadFloat(b, format), loadFloat(c, format), parameter))
	}
}

// compute applies the operations whose operands and result are all floating-point numbers.
func (op FloatOp) compute(x, y, z softfloat.Float, parameter uint64) softfloat.Float {
	if (op == Minimum || op == Maximum) && (x.IsNaN() || y.IsNaN()) {
		return x.Add(y) // propagates the NaN, and makes it quiet
	}
	switch op {
	case FusedMulAdd:
		return x.FMA(y, z)
	case FAdd:
		return x.Add(y)
	case FSub:
		return x.Sub(y)
	case FMul:
		return x.Mul(y)
	case FDiv:
		return x.Div(y)
	case FRem:
		return x.Mod(y)
	case MinNumber, Minimum:
		return x.Min(y)
	case MaxNumber, Maximum:
		return x.Max(y)
	case Sqrt:
		return x.Sqrt()
	case Round:
		return x.Round(softfloat.Rounding(parameter))
	case Convert:
		return x.Convert(softfloat.Format(parameter))
	}
	fraction, _ := x.Frexp() // only Fraction is left
	return fraction
}

// saturate rounds toward zero, and gives the nearest integer of a width for a number that is out of range.
func saturate(x softfloat.Float, width int, signed bool) *big.Int {
	lowest, highest := new(big.Int), powerOfTwo(width)
	if signed {
		highest.Rsh(highest, 1)
		lowest.Neg(highest)
	}
	highest.Sub(highest, big.NewInt(1))
	switch whole := x.Int(); {
	case x.IsNaN():
		return new(big.Int)
	case whole != nil && whole.Cmp(lowest) >= 0 && whole.Cmp(highest) <= 0:
		return whole
	case x.Signbit():
		return lowest
	}
	return highest
}

func loadFloat(words []uint64, format softfloat.Format) softfloat.Float {
	var encoding [2]uint64
	copy(encoding[:], words)
	return softfloat.Float{Format: format, Low: encoding[0], High: encoding[1]}
}

func storeFloat(words []uint64, x softfloat.Float) { copy(words, []uint64{x.Low, x.High}) }
