package opt

import (
	"math/big"
	"math/bits"
	"strconv"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// mallocAlignment is what malloc and operator new promise on every target that irrun runs.
const mallocAlignment = 16

// isSmall reports whether the allocation can fail only when the heap is all but full.
func (s site) isSmall() bool {
	size, isConstant := SizeOf(s.analysis, s.Allocation)
	_, isAligned := s.alignment()
	return isConstant && isAligned && size <= max(s.stackLimit, DefaultStackLimit)
}

// alignment returns the alignment that the block is promised, or false unless that is a small power of two.
func (s site) alignment() (uint64, bool) {
	alignment := uint64(mallocAlignment)
	if s.Alignment != nil {
		asked, ok := constantOf(s.analysis, s.Alignment, deepestExpression)
		if !ok || bits.OnesCount64(asked.Uint64()) != 1 {
			return 0, false
		}
		alignment = max(alignment, asked.Uint64())
	}
	results := []ir.Attributes{s.call.Attributes().Result}
	if callee, ok := s.call.Callee().(*ir.Function); ok {
		results = append(results, callee.Attributes().Result)
	}
	for _, attributes := range results {
		stated, _ := attributes.Find("align")
		if promised, err := strconv.ParseUint(stated.Value, 10, 64); err == nil {
			alignment = max(alignment, promised)
		}
	}
	return alignment, bits.OnesCount64(alignment) == 1 && alignment <= DefaultStackLimit
}

// SizeOf returns the bytes that an allocation asks for, if they are a constant.
func SizeOf(analysis *escape.Analysis, allocation escape.Allocation) (size uint64, ok bool) {
	product := big.NewInt(1)
	for _, factor := range allocation.Factors {
		value, ok := constantOf(analysis, factor, deepestExpression)
		if !ok {
			return 0, false
		}
		product.Mul(product, new(big.Int).SetUint64(value.Uint64()))
	}
	return product.Uint64(), len(allocation.Factors) > 0 && product.IsUint64()
}

// deepestExpression bounds the search through a size's arithmetic, which slots can make cyclic.
const deepestExpression = 8

// constantOf does the little arithmetic that unoptimised code leaves in a size such as n * sizeof *p.
func constantOf(analysis *escape.Analysis, value ir.Value, depth int) (ir.ConstInt, bool) {
	in, isComputed := value.(*ir.Instruction)
	if !isComputed || depth == 0 || in.Type().Kind() != ir.IntKind || in.Type().Bits() > 64 {
		constant, ok := value.(ir.ConstInt)
		return constant, ok && constant.Type().Bits() <= 64
	}
	switch in.Op() {
	case ir.Load:
		if store, _ := analysis.DefinitionOf(in); store != nil {
			return constantOf(analysis, store.Operand(0), depth-1)
		}
	case ir.SExt, ir.ZExt, ir.Trunc, ir.Add, ir.Sub, ir.Mul:
		var operands [2][]uint64
		for i, operand := range in.Operands() {
			known, ok := constantOf(analysis, operand, depth-1)
			if !ok {
				return ir.ConstInt{}, false
			}
			operands[i] = []uint64{known.Uint64()}
		}
		operation := arith.Instruction{
			Opcode: in.Op().String(),
			From:   arith.Type{Bits: in.Operand(0).Type().Bits()},
			To:     arith.Type{Bits: in.Type().Bits()},
		}
		var result [1]uint64
		err := operation.Evaluate(result[:], operands[0], operands[1])
		return ir.NewInt(in.Type(), int64(result[0])), err == nil
	}
	return ir.ConstInt{}, false
}
