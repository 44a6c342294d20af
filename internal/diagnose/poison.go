package diagnose

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// An operation is an instruction that has given poison, with what is known of its operands.
type operation struct {
	in    *ir.Instruction
	words [2]uint64 // as the machine has recorded them
	width int       // of the first operand, or of a lane of it
}

// A verdict is the wording of an operation.
type verdict struct {
	message string
	result  string // that the program goes on with, if that is easy to say
	hint    string
}

func (d *Describer) explainPoison(use ending.UndefinedUse, root memory.Cause) *Fault {
	v := verdict{message: "an operation has no defined result"}
	if in := d.instructionAt(root.Place); in != nil {
		v = judge(in, use.Operands)
	}
	f := &Fault{Kind: string(fault.UndefinedArithmetic), Stack: d.recordedStack(root.Place)}
	f.Message, f.Hint = v.message, v.hint
	if v.result != "" && d.machine.LevelOf(fault.ForUndefinedArithmetic) != fault.Deny {
		f.Message += "; irrun goes on with " + v.result
	}
	f.Notes = d.noteAtUse("the result is used here", f.Stack)
	return f
}

func judge(in *ir.Instruction, words [2]uint64) verdict {
	if len(in.Operands()) == 0 || slices.ContainsFunc(in.Operands(), isPoison) {
		return judgeConstant(in)
	}
	o := operation{in: in, words: words}
	if in.Op() == ir.FPToSI || in.Op() == ir.FPToUI {
		return o.judgeConversion()
	}
	t := in.Operand(0).Type().Scalar()
	if in.IsCall() {
		t = in.Type().Scalar()
	}
	if t.Kind() != ir.IntKind {
		return judgeConstant(in)
	}
	o.width = t.Bits()
	switch op := in.Op(); {
	case in.IsCall():
		return o.judgeIntrinsic()
	case op == ir.ICmp, op.IsCast():
		return o.judgeFlag()
	case !op.IsBinary():
		return judgeConstant(in)
	case o.isShiftTooFar():
		return o.judgeShift()
	case o.overflowsAsSigned():
		return o.judgeOverflow()
	}
	return o.judgeFlag()
}

func isPoison(value ir.Value) bool {
	constant, isUndefined := value.(ir.Undefined)
	return isUndefined && constant.IsPoison()
}

func isFromSource(in *ir.Instruction) bool { return hasSource(in.Block().Function()) }

func judgeConstant(in *ir.Instruction) verdict {
	if !isFromSource(in) {
		return verdict{
			message: "the constant `poison` is used as a value", result: "0",
			hint: "poison may be copied, but must decide nothing; put a real value here, or freeze it",
		}
	}
	v := verdict{
		message: "the compiler has found that an expression has no defined value", result: "0",
		hint: "look for a division by zero, a shift by too many bits, or a number that does not fit its type, " +
			"as in 1 / 0, 1 << 32 or (int)1e10; natively the value can be anything",
	}
	if isOptimized(in) {
		v.hint = "the optimiser has put `poison` in its place, perhaps lines later; compile with -O0 to find the cause"
	}
	return v
}

// operand returns nil if an operand is too wide for the machine's record.
func (o operation) operand(index int, isSigned bool) *big.Int {
	number := new(big.Int).SetUint64(o.words[index])
	left, isLeftConstant := o.in.Operand(0).(ir.ConstInt)
	switch constant, isConstant := o.in.Operand(index).(ir.ConstInt); {
	case isConstant:
		number = constant.Big()
	case o.width > 64:
		return nil
	case isLeftConstant && wrapped(left.Big(), o.width, false).Cmp(o.unsignedWord(0)) != 0:
		number.SetUint64(o.words[0]) // the machine has changed them round, to have the constant last
	}
	return wrapped(number, o.width, isSigned)
}

func (o operation) unsignedWord(index int) *big.Int {
	return wrapped(new(big.Int).SetUint64(o.words[index]), o.width, false)
}

// wrapped returns what the low bits of a number stand for.
func wrapped(number *big.Int, width int, isSigned bool) *big.Int {
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
	low := new(big.Int).Mod(number, modulus)
	if isSigned && low.Bit(width-1) == 1 {
		low.Sub(low, modulus)
	}
	return low
}

var operatorSigns = map[ir.Opcode]string{
	ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.SDiv: "/", ir.UDiv: "/",
	ir.Shl: "<<", ir.LShr: ">>", ir.AShr: ">>", ir.Or: "|",
}

// spell writes a binary operation as C does, or names it if an operand is not known.
func (o operation) spell(isSigned bool) string {
	a, b, sign := o.operand(0, isSigned), o.operand(1, isSigned), operatorSigns[o.in.Op()]
	_, isConstant := o.in.Operand(1).(ir.ConstInt)
	switch {
	case a == nil || b == nil:
		return "the operator " + sign
	case sign == "-" && o.in.Operand(0) == ir.Value(ir.NewZero(o.in.Type())) && b.Sign() < 0:
		return fmt.Sprintf("-(%v)", b)
	case sign == "+" && isConstant && b.Sign() < 0 && isFromSource(o.in): // as clang compiles --
		return fmt.Sprintf("%v - %v", a, b.Neg(b))
	case b.Sign() < 0 && (sign == "+" || sign == "-"):
		return fmt.Sprintf("%v %s (%v)", a, sign, b)
	}
	return fmt.Sprintf("%v %s %v", a, sign, b)
}

// exactResult returns the result of signed arithmetic that has no limits, or nil if it is not known.
func (o operation) exactResult() *big.Int {
	a, b := o.operand(0, true), o.operand(1, true)
	if a == nil || b == nil {
		return nil
	}
	switch o.in.Op() {
	case ir.Add:
		return a.Add(a, b)
	case ir.Sub:
		return a.Sub(a, b)
	case ir.Mul:
		return a.Mul(a, b)
	case ir.Shl:
		return a.Lsh(a, uint(o.operand(1, false).Uint64()))
	}
	return nil
}

func (o operation) overflowsAsSigned() bool {
	if !o.in.Has(ir.NoSignedWrap) {
		return false
	}
	exact := o.exactResult()
	if exact == nil {
		return !o.in.Has(ir.NoUnsignedWrap) || isFromSource(o.in)
	}
	return wrapped(exact, o.width, true).Cmp(exact) != 0
}

func describeInteger(width int, isSigned bool) string {
	signedness := "unsigned"
	if isSigned {
		signedness = "signed"
	}
	return fmt.Sprintf("%s %d-bit %s integer", article(uint64(width)), width, signedness)
}

func (o operation) judgeOverflow() verdict {
	v := verdict{message: o.spell(true) + " overflows " + describeInteger(o.width, true)}
	if exact := o.exactResult(); exact != nil {
		v.result = wrapped(exact, o.width, true).String()
	}
	const risk = "an optimiser takes signed overflow to be impossible, and may drop any test for it"
	switch {
	case !isFromSource(o.in):
		v.hint = "nsw promises that there is no signed overflow, so an optimiser may drop a test for it; " +
			"leave the flag out if the result is meant to wrap"
	case strings.HasPrefix(v.message, "-("):
		v.hint = "the most negative number has no positive counterpart in its type; " +
			"test for it first, or convert to an unsigned type before negating"
	case o.width < 64:
		v.hint = "compute in a wider type, such as long long, or in an unsigned one if it is meant to wrap; " + risk
	default:
		v.hint = "test the operands first, or compute in an unsigned type if it is meant to wrap; " + risk
	}
	return v
}

func (o operation) isShiftTooFar() bool {
	if op := o.in.Op(); op != ir.Shl && op != ir.LShr && op != ir.AShr {
		return false
	}
	if count := o.operand(1, false); count != nil {
		return count.Cmp(big.NewInt(int64(o.width))) >= 0
	}
	hasPromise := o.in.Has(ir.NoSignedWrap) || o.in.Has(ir.NoUnsignedWrap) || o.in.Has(ir.Exact)
	return o.words[1] >= uint64(o.width) || !hasPromise
}

func (o operation) judgeShift() verdict {
	count := o.operand(1, true)
	if count == nil && o.words[1] >= uint64(o.width) {
		count = big.NewInt(int64(o.words[1]))
	}
	if widened := instructionOf(o.in.Operand(1), ir.ZExt); widened != nil && count != nil && isFromSource(o.in) {
		if widened.Operand(0).Type() == ir.I32 { // clang widens the count of a long's shift, whatever its sign
			count = wrapped(count, 32, true)
		}
	}
	v := verdict{hint: fmt.Sprintf("the count must be from 0 to %d; test it first, or shift a wider type; "+
		"natively the result differs from one processor and optimiser to the next", o.width-1)}
	subject := fmt.Sprintf("%s %d-bit integer", article(uint64(o.width)), o.width)
	switch {
	case count == nil:
		v.message = "shift of " + subject + " by a count that is out of range"
		return v
	case count.Sign() < 0:
		v.message = fmt.Sprintf("shift of %s by %v, which is negative", subject, count)
		v.hint = strings.Replace(v.hint, "shift a wider type", "shift the other way", 1)
	default:
		v.message = fmt.Sprintf("shift of %s by %v, which is too far", subject, count)
	}
	if o.width == 32 || o.width == 64 {
		v.result = fmt.Sprintf("a shift by %d, as x86-64 does", wrapped(count, 64, false).Uint64()%uint64(o.width))
	}
	return v
}

func (o operation) judgeConversion() verdict {
	number, width, isSigned := math.Float64frombits(o.words[0]), o.in.Type().Scalar().Bits(), o.in.Op() == ir.FPToSI
	spelled := spellFloat(number, o.in.Operand(0).Type().Scalar())
	v := verdict{
		message: spelled + " does not fit in " + describeInteger(width, isSigned),
		hint: "test the range before converting, or convert to a type that can hold the number; " +
			"natively the result differs from one processor and optimiser to the next",
	}
	switch {
	case math.IsNaN(number):
		v.hint = "NaN, not a number, comes from such as 0.0 / 0.0 and sqrt(-1); test with isnan before converting"
	case math.IsInf(number, 0):
		v.hint = "infinity comes from a division by zero, or a result that is too large; " +
			"test with isfinite before converting"
	}
	if isSigned && (width == 32 || width == 64) {
		v.result = strconv.FormatInt(-1<<(width-1), 10)
	}
	return v
}

func spellFloat(number float64, t *ir.Type) string {
	size := 64
	if t == ir.Float {
		size = 32
	}
	switch magnitude := math.Abs(number); {
	case math.IsInf(number, 1):
		return "infinity"
	case math.IsInf(number, -1):
		return "-infinity"
	case magnitude < 1e15 && size == 64:
		return strconv.FormatFloat(number, 'f', -1, size)
	}
	return strconv.FormatFloat(number, 'g', -1, size)
}

func (o operation) judgeIntrinsic() verdict {
	name := calledName(o.in)
	if strings.HasPrefix(name, "llvm.abs.") {
		lowest := new(big.Int).Lsh(big.NewInt(-1), uint(o.width-1)).String()
		return verdict{
			message: fmt.Sprintf("the absolute value of %s overflows %s", lowest, describeInteger(o.width, true)),
			result:  lowest,
			hint: "the most negative number has no positive counterpart in its type; test for it first, " +
				"or use a wider type; an optimiser assumes that the result is never negative",
		}
	}
	if !hasAnyPrefix(name, "llvm.ctlz.", "llvm.cttz.") {
		return judgeConstant(o.in)
	}
	end := "leading"
	if strings.HasPrefix(name, "llvm.cttz.") {
		end = "trailing"
	}
	v := verdict{
		message: fmt.Sprintf("the count of the %s zeros of 0 is undefined", end), result: strconv.Itoa(o.width),
		hint: "test for 0 first; natively the result differs from one processor and optimiser to the next",
	}
	if !isFromSource(o.in) {
		v.hint = "the second argument promises that the first is not 0; pass false there, or test for 0 first"
	}
	return v
}

// judgeFlag serves the promises that only IR can make.
func (o operation) judgeFlag() verdict {
	var flag, breach string
	switch in := o.in; {
	case in.Op() == ir.ICmp:
		flag, breach = "samesign", o.spellOperand(0, true)+" and "+o.spellOperand(1, true)+" differ in sign"
	case in.Op() == ir.Trunc:
		flag, breach = o.describeTruncation()
	case in.Op().IsCast():
		flag, breach = "nneg", o.spellOperand(0, true)+" is negative"
	case in.Op() == ir.Or:
		flag, breach = "disjoint", o.spellOperand(0, false)+" and "+o.spellOperand(1, false)+" share a set bit"
	case in.Op() == ir.SDiv, in.Op() == ir.UDiv:
		flag, breach = "exact", o.spell(in.Op() == ir.SDiv)+" leaves a remainder"
	case in.Op() == ir.LShr, in.Op() == ir.AShr:
		flag, breach = "exact", o.spell(in.Op() == ir.AShr)+" shifts out bits that are set"
	default:
		flag, breach = "nuw", o.spell(false)+" overflows "+describeInteger(o.width, false)
	}
	return verdict{
		message: fmt.Sprintf("%s, though the %v is marked %s", breach, o.in.Op(), flag),
		hint: fmt.Sprintf("an optimiser relies on %s, and may give any result where it is false; "+
			"leave the flag out unless it always holds", flag),
	}
}

func (o operation) describeTruncation() (flag, breach string) {
	width := o.in.Type().Scalar().Bits()
	isSigned := o.in.Has(ir.NoSignedWrap)
	if number := o.operand(0, true); number != nil && wrapped(number, width, true).Cmp(number) == 0 {
		isSigned = false
	}
	flag = "nuw"
	if isSigned {
		flag = "nsw"
	}
	return flag, o.spellOperand(0, isSigned) + " does not fit in " + describeInteger(width, isSigned)
}

func (o operation) spellOperand(index int, isSigned bool) string {
	if number := o.operand(index, isSigned); number != nil {
		return number.String()
	}
	return "`" + ir.Describe(o.in.Operand(index)) + "`"
}
