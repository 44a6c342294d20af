package link

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/ir"
)

// Evaluate returns a constant as it lies in registers. Undefined values are zero.
func (im *Image) Evaluate(constant ir.Constant) []uint64 {
	words := make([]uint64, im.Words(constant.Type()))
	switch constant := constant.(type) {
	case ir.ConstInt:
		if len(words) == 1 {
			words[0] = constant.Uint64()
		} else {
			arith.FromBig(words, constant.Big(), constant.Type().Bits())
		}
	case ir.ConstFloat:
		low, high := constant.Bits()
		copy(words, []uint64{low, high})
	case ir.ConstString:
		copy(arith.Bytes(words), constant.Text())
	case ir.BlockAddress:
		words[0] = im.AddressOf(constant.Block())
	case ir.Global:
		words[0] = im.pointerTo(constant).Address
	case *ir.Composite:
		im.evaluateComposite(words, constant)
	}
	return words
}

func (im *Image) pointerTo(global ir.Global) memory.Pointer {
	if number, ok := im.ownNumber(global); ok {
		return im.Symbols[number].Pointer
	}
	if alias, ok := global.(*ir.Alias); ok {
		return im.aliased(alias)
	}
	Refuse("%s has no address", ir.Describe(global))
	return memory.Null
}

// aliased returns the address of an alias. It is cached, since an alias may be an expression of several others,
// and a chain of those would take exponential time.
func (im *Image) aliased(alias *ir.Alias) memory.Pointer {
	address, known := im.aliases.Load(alias)
	if !known {
		address = im.PointerOf(alias.Target())
		im.aliases.Store(alias, address)
	}
	return address.(memory.Pointer)
}

func (im *Image) evaluateComposite(words []uint64, constant *ir.Composite) {
	t, operands := constant.Type(), constant.Operands()
	switch op := constant.Op(); {
	case op == ir.Aggregate && t.IsAggregate():
		im.store(arith.Bytes(words), constant)
	case op == ir.Aggregate, op == ir.Splat:
		for lane, operand := range operands {
			copy(laneOf(words, t, lane), im.Evaluate(operand))
		}
		// A splat copies its first lane. To evaluate the operand for each would make nested splats exponential.
		for lane := len(operands); lane < Lanes(t); lane++ {
			copy(laneOf(words, t, lane), words)
		}
	default:
		im.evaluateExpression(words, constant)
	}
}

// laneOf returns one lane of a vector. The index wraps, so a scalar stands for all lanes.
func laneOf(words []uint64, t *ir.Type, lane int) []uint64 {
	stride := len(words) / Lanes(t)
	return words[lane%Lanes(t)*stride:][:stride]
}

// store writes a constant into memory that is zero already.
func (im *Image) store(room []byte, constant ir.Constant) {
	t := constant.Type()
	switch constant := constant.(type) {
	case ir.Zero, ir.Undefined:
		return
	case ir.ConstString:
		copy(room, constant.Text())
		return
	case *ir.Composite:
		if constant.Op() == ir.Aggregate && t.IsAggregate() {
			for i, member := range constant.Operands() {
				im.store(room[im.Layout.OffsetOf(t, uint64(i)):], member)
			}
			return
		}
	}
	copy(room, im.toBytes(im.Evaluate(constant), t))
}

// toBytes returns a value as it lies in memory. It overwrites the words of a vector, to pack them.
func (im *Image) toBytes(words []uint64, t *ir.Type) []byte {
	if t.Kind() == ir.VectorKind {
		lanes := slices.Clone(words)
		arith.Pack(words, lanes, im.Bits(t))
	}
	return arith.Bytes(words)[:im.Layout.StoreSize(t)]
}

// fromBytes is the reverse of toBytes.
func (im *Image) fromBytes(words []uint64, t *ir.Type, bytes []byte) {
	copy(arith.Bytes(words), bytes[:im.Layout.StoreSize(t)])
	if !t.IsAggregate() {
		arith.Unpack(words, slices.Clone(words), im.Bits(t)) // for a scalar, this clears the bits above its width
	}
}

// OffsetOfPath returns where the member that extractvalue's indices name lies in an aggregate.
func (im *Image) OffsetOfPath(t *ir.Type, indices []uint64) (offset uint64) {
	for _, index := range indices {
		offset += im.Layout.OffsetOf(t, index)
		t = t.Member(index)
	}
	return offset
}
