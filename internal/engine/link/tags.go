package link

import (
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// InRegisters is [Image.Evaluate] with the tags of the pointers in the constant.
func (im *Image) InRegisters(constant ir.Constant) memory.Words {
	words := memory.Numbers(im.Evaluate(constant)...)
	if t := constant.Type(); t.Kind() == ir.VectorKind { // each lane starts a register
		for lane := range Lanes(t) {
			laneOf(words.Tags, t, lane)[0] = uint64(im.tagOfLane(constant, lane))
		}
		return words
	}
	im.eachTag(constant, 0, memory.ShadowOfWords(words.Tags).Put)
	return words
}

// InMemoryForm returns the words that hold a constant as memory would.
func (im *Image) InMemoryForm(constant ir.Constant) memory.Words {
	bytes := im.toBytes(im.Evaluate(constant), constant.Type())
	words := memory.NewWords((len(bytes) + 7) / 8)
	copy(words.Contents().Bytes, bytes)
	im.eachTag(constant, 0, words.Contents().Shadow.Put)
	return words
}

// PointerOf reads a constant of one word as a pointer.
func (im *Image) PointerOf(constant ir.Constant) memory.Pointer {
	return memory.Pointer{Address: im.Evaluate(constant)[0], Tag: im.tagOf(constant)}
}

// PointersIn reads a constant as a run of pointers.
func (im *Image) PointersIn(constant ir.Constant) (pointers []memory.Pointer) {
	contents, size := im.InMemoryForm(constant).Contents(), im.Target.PointerSize
	for offset := uint64(0); offset < im.Layout.StoreSize(constant.Type()); offset += uint64(size) {
		pointers = append(pointers, contents.PointerAt(offset, size))
	}
	return pointers
}

// eachTag visits the pointers in a constant that lies at an offset in memory.
func (im *Image) eachTag(constant ir.Constant, offset uint64, visit func(offset uint64, tag memory.Tag)) {
	switch t := constant.Type(); {
	case t.IsAggregate():
		for i, member := range membersOf(constant) {
			im.eachTag(member, offset+im.Layout.OffsetOf(t, uint64(i)), visit)
		}
	case t.Kind() == ir.VectorKind:
		for lane := range Lanes(t) {
			if tag := im.tagOfLane(constant, lane); tag != 0 {
				visit(offset+uint64(lane*im.Bits(t)/8), tag)
			}
		}
	default:
		if tag := im.tagOf(constant); tag != 0 {
			visit(offset, tag)
		}
	}
}

func (im *Image) tagOfLane(vector ir.Constant, lane int) memory.Tag {
	composite, ok := vector.(*ir.Composite)
	if !ok || composite.Op() != ir.Aggregate && composite.Op() != ir.Splat {
		return 0
	}
	return im.tagOf(composite.Operands()[lane%len(composite.Operands())])
}

// tagOf returns the tag of the global that a scalar is, or is an offset from. Any other scalar has none.
func (im *Image) tagOf(constant ir.Constant) memory.Tag {
	switch constant := constant.(type) {
	case ir.Global:
		return im.pointerTo(constant).Tag
	case *ir.Composite:
		t := constant.Type()
		if t.Kind() != ir.VectorKind && !t.IsAggregate() && im.Bits(t) >= im.Layout.PointerBits() {
			return im.tagOfExpression(constant)
		}
	}
	return 0
}

func (im *Image) tagOfExpression(expression *ir.Composite) memory.Tag {
	switch operands := expression.Operands(); expression.Op() {
	case ir.GetElementPtr, ir.BitCast, ir.AddrSpaceCast, ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr, ir.ZExt:
		return im.tagOf(operands[0])
	case ir.Add, ir.Or:
		if first, second := im.tagOf(operands[0]), im.tagOf(operands[1]); first == 0 || second == 0 {
			return first | second
		}
	case ir.Sub:
		if im.tagOf(operands[1]) == 0 {
			return im.tagOf(operands[0])
		}
	}
	return 0
}

// EachDistance visits the subtractions of one global's address from another's in a constant.
// See [memory.Memory.Relate].
func (im *Image) EachDistance(constant ir.Constant, visit func(to, from memory.Pointer)) {
	composite, ok := constant.(*ir.Composite)
	if !ok {
		return
	}
	operands := composite.Operands()
	if composite.Op() == ir.Sub && composite.Type().Kind() == ir.IntKind {
		if from := im.PointerOf(untruncated(operands[1])); from.Tag != 0 {
			visit(im.PointerOf(untruncated(operands[0])), from)
			return
		}
	}
	for _, operand := range operands {
		im.EachDistance(operand, visit)
	}
}

// untruncated looks through the casts by which an address becomes a narrower integer.
func untruncated(constant ir.Constant) ir.Constant {
	for {
		cast, ok := constant.(*ir.Composite)
		if !ok || cast.Op() != ir.Trunc && cast.Op() != ir.PtrToInt {
			return constant
		}
		constant = cast.Operands()[0]
	}
}
