package arith

import (
	"fmt"

	"github.com/irrun/irrun/internal/support/softfloat"
)

// IntOps gives the operation behind each binary instruction on integers, by its name in LLVM IR.
var IntOps = map[string]IntOp{
	"add": Add, "sub": Sub, "mul": Mul,
	"udiv": UDiv, "sdiv": SDiv, "urem": URem, "srem": SRem,
	"shl": Shl, "lshr": LShr, "ashr": AShr,
	"and": And, "or": Or, "xor": Xor,
}

// FloatOps gives the operation behind each binary instruction on floating-point numbers, by its name in LLVM IR.
var FloatOps = map[string]FloatOp{"fadd": FAdd, "fsub": FSub, "fmul": FMul, "fdiv": FDiv, "frem": FRem}

// A Comparison is an icmp predicate in terms of = or <. For example, a <= b is !(b < a): Less, swapped and negated.
type Comparison struct {
	Op               IntOp // Equal, Less or SignedLess
	Swapped, Negated bool
}

// Comparisons gives the meaning of each icmp predicate, by its name in LLVM IR.
var Comparisons = map[string]Comparison{
	"eq":  {Op: Equal},
	"ne":  {Op: Equal, Negated: true},
	"ult": {Op: Less},
	"uge": {Op: Less, Negated: true},
	"ugt": {Op: Less, Swapped: true},
	"ule": {Op: Less, Swapped: true, Negated: true},
	"slt": {Op: SignedLess},
	"sge": {Op: SignedLess, Negated: true},
	"sgt": {Op: SignedLess, Swapped: true},
	"sle": {Op: SignedLess, Swapped: true, Negated: true},
}

// A Type describes a number. A pointer counts as an integer.
type Type struct {
	Bits   int
	Format softfloat.Format // of a floating-point number
}

// An Instruction is one of LLVM's arithmetic instructions, comparisons or conversions, on scalars.
// Its opcode and predicate are given by name, because package ir, which numbers them, imports this one.
type Instruction struct {
	Opcode    string
	Predicate string             // of an icmp
	Outcomes  softfloat.Ordering // for which an fcmp holds
	From, To  Type               // of the operands, and of the result
}

// Evaluate computes the result, which may share its words with the operands. A unary instruction ignores b.
// Where the result is poison, a shift wraps its count, and a conversion to an integer saturates.
// It fails for a division that has no result, and for an opcode that it does not know.
func (in Instruction) Evaluate(result, a, b []uint64) error {
	if op, ok := IntOps[in.Opcode]; ok {
		return op.Apply(result, a, b, in.From.Bits, 0)
	}
	if op, ok := FloatOps[in.Opcode]; ok {
		op.Apply(result, a, b, nil, in.From.Format, 0)
		return nil
	}
	switch in.Opcode {
	case "icmp":
		result[0] = Comparisons[in.Predicate].apply(a, b, in.From.Bits)
	case "fcmp":
		Compare.Apply(result, a, b, nil, in.From.Format, uint64(in.Outcomes))
	case "fneg":
		storeFloat(result, loadFloat(a, in.From.Format).Neg())
	case "trunc", "zext", "ptrtoint", "ptrtoaddr", "inttoptr", "addrspacecast":
		FromBig(result, ToBig(a), in.To.Bits)
	case "sext":
		FromBig(result, ToSignedBig(a, in.From.Bits), in.To.Bits)
	case "fptrunc", "fpext":
		Convert.Apply(result, a, nil, nil, in.From.Format, uint64(in.To.Format))
	case "fptosi":
		ToSigned.Apply(result, a, nil, nil, in.From.Format, uint64(in.To.Bits))
	case "fptoui":
		ToUnsigned.Apply(result, a, nil, nil, in.From.Format, uint64(in.To.Bits))
	case "sitofp":
		FromSigned.Apply(result, a, nil, nil, in.To.Format, uint64(in.From.Bits))
	case "uitofp":
		FromUnsigned.Apply(result, a, nil, nil, in.To.Format, uint64(in.From.Bits))
	default:
		return fmt.Errorf("%s is not an arithmetic instruction", in.Opcode)
	}
	return nil
}

// apply returns 1 if the comparison holds, and otherwise 0.
func (c Comparison) apply(a, b []uint64, width int) uint64 {
	if c.Swapped {
		a, b = b, a
	}
	holds := compare(c.Op, a, b, width)
	if c.Negated {
		return holds ^ 1
	}
	return holds
}
