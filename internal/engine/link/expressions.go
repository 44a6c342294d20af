package link

import (
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// maxExpressionWords bounds the operands and the result of a constant expression. Neither --max-steps nor a
// timeout can interrupt its evaluation, so the work must stay in proportion to its text.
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
	from := operands[0].Type()
	switch expression.Op() {
	case ir.BitCast:
		im.fromBytes(result, t, im.toBytes(values[0], from))
	case ir.ExtractValue:
		offset := im.OffsetOfPath(from, pathOf(operands[1:]))
		im.fromBytes(result, t, arith.Bytes(values[0])[offset:])
	case ir.InsertValue:
		offset := im.OffsetOfPath(t, pathOf(operands[2:]))
		copy(result, values[0])
		copy(arith.Bytes(result)[offset:], im.toBytes(values[1], operands[1].Type()))
	case ir.ExtractElement:
		copy(result, laneOf(values[0], from, laneIndex(values[1])))
	case ir.InsertElement:
		copy(result, values[0])
		copy(laneOf(result, t, laneIndex(values[2])), values[1])
	case ir.ShuffleVector:
		for lane, pick := range values[2] {
			source := values[int(pick)/Lanes(from)%2]
			copy(laneOf(result, t, lane), laneOf(source, from, int(pick)))
		}
	default:
		lanes := make([][]uint64, len(operands))
		for lane := range Lanes(t) {
			for i, operand := range operands {
				lanes[i] = laneOf(values[i], operand.Type(), lane)
			}
			im.evaluateScalar(laneOf(result, t, lane), expression, lanes)
		}
	}
}

// laneIndex reads an index into a vector. One that is out of range gives poison, so its high bits do not matter.
func laneIndex(index []uint64) int { return int(uint32(index[0])) }

// pathOf reads the indices of an extractvalue or an insertvalue.
func pathOf(indices []ir.Constant) []uint64 {
	path := make([]uint64, len(indices))
	for i, index := range indices {
		path[i] = index.(ir.ConstInt).Uint64()
	}
	return path
}

// evaluateScalar computes one lane of an expression from one lane of each operand.
func (im *Image) evaluateScalar(result []uint64, expression *ir.Composite, values [][]uint64) {
	switch expression.Op() {
	case ir.Select:
		if condition := values[0][0]; condition != 0 {
			copy(result, values[1])
		} else {
			copy(result, values[2])
		}
	case ir.GetElementPtr:
		result[0] = im.evaluateAddress(expression, values)
	default:
		in := arith.Instruction{
			Opcode:    expression.Op().String(),
			Predicate: expression.Predicate().String(),
			Outcomes:  softfloat.Ordering(expression.Predicate()),
			From:      im.arithType(expression.Operands()[0].Type()),
			To:        im.arithType(expression.Type()),
		}
		if err := in.Evaluate(result, values[0], values[len(values)-1]); err != nil {
			Refuse("a constant expression has no value: %v", err)
		}
	}
}

// arithType describes a number or a pointer, or each lane of a vector.
func (im *Image) arithType(t *ir.Type) arith.Type {
	described := arith.Type{Bits: im.Bits(t)}
	if t.Scalar().Kind() == ir.FloatKind {
		described.Format = FormatOf(t)
	}
	return described
}

// evaluateAddress computes a getelementptr. Only the bits within the data layout's index width change.
func (im *Image) evaluateAddress(gep *ir.Composite, values [][]uint64) uint64 {
	base := values[0][0]
	address := base
	t := ir.ArrayType(0, gep.ElemType()) // the first index counts whole elements
	for i, operand := range gep.Operands()[1:] {
		unused := max(64-im.Bits(operand.Type()), 0)
		index := uint64(int64(values[i+1][0]) << unused >> unused) // sign-extended
		address += im.OffsetOfIndex(t, index)
		t = t.Member(index)
	}
	changeable := ^uint64(0) >> max(64-im.Layout.IndexBits(gep.Type()), 0)
	return base&^changeable | address&changeable
}

// OffsetOfIndex returns how far one index of a getelementptr moves in a struct, an array or a vector.
// An index into the last two may be negative or out of range, and the offset wraps.
func (im *Image) OffsetOfIndex(t *ir.Type, index uint64) uint64 {
	if t.Kind() == ir.StructKind {
		return im.Layout.OffsetOf(t, index)
	}
	return index * im.Layout.SizeOf(t.Elem())
}
