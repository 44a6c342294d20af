package link

import (
	"github.com/irrun/irrun/internal/engine/arith"
	"github.com/irrun/irrun/ir"
)

// IntOps gives the operation behind each integer instruction.
var IntOps = map[ir.Opcode]arith.IntOp{
	ir.Add: arith.Add, ir.Sub: arith.Sub, ir.Mul: arith.Mul,
	ir.UDiv: arith.UDiv, ir.SDiv: arith.SDiv, ir.URem: arith.URem, ir.SRem: arith.SRem,
	ir.Shl: arith.Shl, ir.LShr: arith.LShr, ir.AShr: arith.AShr, ir.And: arith.And, ir.Or: arith.Or, ir.Xor: arith.Xor,
}

// FloatOps gives the operation behind each floating-point instruction.
var FloatOps = map[ir.Opcode]arith.FloatOp{
	ir.FAdd: arith.FAdd, ir.FSub: arith.FSub, ir.FMul: arith.FMul, ir.FDiv: arith.FDiv, ir.FRem: arith.FRem,
	ir.FPToSI: arith.ToSigned, ir.FPToUI: arith.ToUnsigned, ir.SIToFP: arith.FromSigned, ir.UIToFP: arith.FromUnsigned,
}

// A Comparison is an icmp predicate in terms of = or <.
type Comparison struct {
	Op               arith.IntOp
	Swapped, Negated bool
}

// Comparisons gives the meaning of each icmp predicate.
var Comparisons = map[ir.Predicate]Comparison{
	ir.IntEQ: {arith.Equal, false, false}, ir.IntNE: {arith.Equal, false, true},
	ir.IntULT: {arith.Less, false, false}, ir.IntUGE: {arith.Less, false, true},
	ir.IntUGT: {arith.Less, true, false}, ir.IntULE: {arith.Less, true, true},
	ir.IntSLT: {arith.SignedLess, false, false}, ir.IntSGE: {arith.SignedLess, false, true},
	ir.IntSGT: {arith.SignedLess, true, false}, ir.IntSLE: {arith.SignedLess, true, true},
}

// maxExpressionWords bounds what a constant expression takes and gives. No limit on
// a run can stop its evaluation, so the work must stay in proportion to its text.
const maxExpressionWords = 1024

func (im *Image) checkExpressionSize(t *ir.Type) {
	if im.Words(t) > maxExpressionWords {
		Refuse("%v is too large for a constant expression; use an instruction", t)
	}
}

func (im *Image) evaluateExpression(result []uint64, expression *ir.Composite) {
	t, operands := expression.Type(), expression.Operands()
	im.checkExpressionSize(t)
	values := make([][]uint64, len(operands))
	for i, operand := range operands {
		im.checkExpressionSize(operand.Type())
		values[i] = im.Evaluate(operand)
	}
	switch first := operands[0].Type(); expression.Op() {
	case ir.BitCast:
		im.fromBytes(result, t, im.toBytes(values[0], first))
	case ir.ExtractValue:
		im.fromBytes(result, t, arith.Bytes(values[0])[im.OffsetOfPath(first, path(operands[1:])):])
	case ir.InsertValue:
		copy(result, values[0])
		copy(arith.Bytes(result)[im.OffsetOfPath(t, path(operands[2:])):], im.toBytes(values[1], operands[1].Type()))
	case ir.ExtractElement:
		copy(result, im.lane(values[0], first, int(uint32(values[1][0]))))
	case ir.InsertElement:
		copy(result, values[0])
		copy(im.lane(result, t, int(uint32(values[2][0]))), values[1])
	case ir.ShuffleVector:
		for lane, pick := range values[2] {
			copy(im.lane(result, t, lane), im.lane(values[int(pick)/Lanes(first)%2], first, int(pick)))
		}
	default:
		lanes := make([][]uint64, len(operands))
		for lane := range Lanes(t) {
			for i, operand := range operands {
				lanes[i] = im.lane(values[i], operand.Type(), lane)
			}
			im.evaluateScalar(im.lane(result, t, lane), expression, lanes)
		}
	}
}

func path(indices []ir.Constant) []uint64 {
	steps := make([]uint64, len(indices))
	for i, index := range indices {
		steps[i] = index.(ir.ConstInt).Uint64()
	}
	return steps
}

func (im *Image) evaluateScalar(result []uint64, expression *ir.Composite, values [][]uint64) {
	op, from, to := expression.Op(), expression.Operands()[0].Type(), expression.Type()
	a, b := values[0], values[len(values)-1]
	switch op {
	case ir.Select:
		copy(result, values[2-a[0]])
	case ir.GetElementPtr:
		changeable := ^uint64(0) >> max(64-im.Layout.IndexBits(to), 0)
		result[0] = a[0]&^changeable | (a[0]+im.evaluateOffset(expression, values))&changeable
	case ir.Trunc, ir.ZExt, ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr, ir.AddrSpaceCast:
		arith.FromBig(result, arith.ToBig(a), im.Bits(to))
	case ir.SExt:
		arith.FromBig(result, arith.ToSignedBig(a, im.Bits(from)), im.Bits(to))
	case ir.FNeg:
		sign := FormatOf(to).Bits() - 1
		copy(result, a)
		result[sign/64] ^= 1 << (sign % 64)
	case ir.FPTrunc, ir.FPExt:
		arith.Convert.Apply(result, a, nil, nil, FormatOf(from), uint64(FormatOf(to)))
	case ir.SIToFP, ir.UIToFP:
		FloatOps[op].Apply(result, a, nil, nil, FormatOf(to), uint64(im.Bits(from)))
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FRem, ir.FPToSI, ir.FPToUI:
		FloatOps[op].Apply(result, a, b, nil, FormatOf(from), uint64(im.Bits(to)))
	case ir.FCmp:
		arith.Compare.Apply(result, a, b, nil, FormatOf(from), uint64(expression.Predicate()))
	case ir.ICmp:
		comparison := Comparisons[expression.Predicate()]
		if comparison.Swapped {
			a, b = b, a
		}
		if im.applyInteger(result, comparison.Op, a, b, from); comparison.Negated {
			result[0] ^= 1
		}
	default:
		im.applyInteger(result, IntOps[op], a, b, from)
	}
}

func (im *Image) applyInteger(result []uint64, op arith.IntOp, a, b []uint64, t *ir.Type) {
	if err := op.Apply(result, a, b, im.Bits(t), 0); err != nil {
		Refuse("a constant expression has no value: %v", err)
	}
}

func (im *Image) evaluateOffset(gep *ir.Composite, values [][]uint64) (offset uint64) {
	t := ir.ArrayType(0, gep.ElemType())
	for i, operand := range gep.Operands()[1:] {
		unused := max(64-im.Bits(operand.Type()), 0)
		index := uint64(int64(values[i+1][0]) << unused >> unused)
		if t.Kind() == ir.StructKind {
			offset += im.Layout.OffsetOf(t, index)
		} else {
			offset += index * im.Layout.SizeOf(t.Elem())
		}
		t = t.Member(index)
	}
	return offset
}
