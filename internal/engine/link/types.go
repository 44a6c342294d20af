package link

import (
	"fmt"
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// maxValueWords bounds a struct, array or vector that is handled as one value: 8 MiB.
const maxValueWords = 1 << 20

// Bits returns the width of a number or a pointer, or of each lane of a vector.
func (im *Image) Bits(t *ir.Type) int {
	t = t.Scalar()
	if t.Kind() == ir.PointerKind {
		return int(im.Layout.BitsOf(t))
	}
	return t.Bits()
}

// Lanes returns the length of a vector, and 1 for any other type.
func Lanes(t *ir.Type) int {
	if t.Kind() == ir.VectorKind {
		return int(t.Len())
	}
	return 1
}

// Words returns the number of registers that a value takes. It refuses a type that registers cannot hold.
func (im *Image) Words(t *ir.Type) int {
	var words uint64
	switch t.Kind() {
	case ir.IntKind, ir.FloatKind:
		return arith.Words(t.Bits())
	case ir.PointerKind:
		if im.Bits(t) > 64 {
			Refuse("pointers of %d bits are not supported", im.Bits(t))
		}
		return 1
	case ir.VectorKind:
		if t.IsScalable() {
			Refuse("scalable vectors such as %v are not supported", t)
		}
		words = t.Len() * uint64(im.Words(t.Elem()))
	case ir.ArrayKind, ir.StructKind:
		words = (min(im.Layout.StoreSize(t), math.MaxUint32) + 7) / 8
	case ir.TargetKind:
		Refuse("values of the type %v are not supported", t)
	}
	if words > maxValueWords {
		Refuse("a value of the type %v is over %d bytes; keep it in memory and pass a pointer", t, 8*maxValueWords)
	}
	return int(words)
}

// FormatOf returns the encoding of a floating-point type, or of each lane of a vector.
func FormatOf(t *ir.Type) softfloat.Format {
	switch t.Scalar() {
	case ir.Double:
		return softfloat.Double
	case ir.Float:
		return softfloat.Single
	case ir.Half:
		return softfloat.Half
	case ir.BFloat:
		return softfloat.BFloat
	case ir.X86FP80:
		return softfloat.X87
	case ir.FP128:
		return softfloat.Quad
	}
	Refuse("arithmetic on %v is not supported", t)
	return 0
}

// PassedAs describes a value of a type as it crosses a call.
func (im *Image) PassedAs(t *ir.Type) abi.Type {
	if im.Words(t) == 0 {
		return abi.Type{}
	}
	value := abi.Type{Size: uint32(im.Layout.StoreSize(t)), Align: uint32(im.Layout.AlignOf(t))}
	switch t.Kind() {
	case ir.IntKind:
		value.Class, value.Bits = abi.Integer, uint32(t.Bits())
	case ir.PointerKind:
		value.Class, value.Bits = abi.Pointer, uint32(im.Bits(t))
	case ir.FloatKind:
		value.Class, value.Format = abi.Float, FormatOf(t)
	case ir.VectorKind:
		value.Class = abi.Vector
	default:
		value.Class = abi.Aggregate
	}
	return value
}

// SignatureOf describes the parameters of a function, or the arguments of a call, and its result.
func (im *Image) SignatureOf(result *ir.Type, params []*ir.Type, attributes *ir.CallAttributes) abi.Signature {
	signature := abi.Signature{Result: im.PassedAs(result), Params: make([]abi.Type, len(params))}
	signature.Result.Extension = ExtensionOf(result, attributes.Result)
	for i, param := range params {
		signature.Params[i] = im.describeParam(param, attributes.Param(i))
	}
	signature.StructReturn = len(params) > 0 && signature.Params[0].IsIntOrPointer() && attributes.Param(0).Has("sret")
	return signature
}

func (im *Image) describeParam(t *ir.Type, attributes ir.Attributes) abi.Type {
	param := im.PassedAs(t)
	param.Extension = ExtensionOf(t, attributes)
	byValue, isByValue := attributes.Find("byval")
	if !isByValue || byValue.Type == nil || t.Kind() != ir.PointerKind {
		return param
	}
	return abi.Type{
		Class: abi.ByValue,
		Size:  uint32(min(im.Layout.SizeOf(byValue.Type), math.MaxUint32)),
		Align: uint32(byValueAlign(attributes, im.Layout.AlignOf(byValue.Type))),
	}
}

// ExtensionOf returns how the attributes of an argument or a result have it widened.
func ExtensionOf(t *ir.Type, attributes ir.Attributes) abi.Extension {
	switch {
	case t.Kind() != ir.IntKind || t.Bits() >= 64:
		return abi.Unstated
	case attributes.Has("signext"):
		return abi.SignExtended
	case attributes.Has("zeroext"):
		return abi.ZeroExtended
	}
	return abi.Unstated
}

// byValueAlign returns the alignment that a byval parameter states, if it is a power of two, or else the natural one.
func byValueAlign(attributes ir.Attributes, natural uint64) uint64 {
	const maxAlign = 1 << 30
	var align uint64
	stated, _ := attributes.Find("align")
	if _, err := fmt.Sscan(stated.Value, &align); err != nil || align&(align-1) != 0 || align == 0 {
		return natural
	}
	return min(align, maxAlign)
}
