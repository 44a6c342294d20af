package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// find parses an expression, and works out what it stands for in the selected frame.
func (x *examiner) find(text string) (operand, error) {
	e, err := parseExpression(text, x.hasIRName)
	if err != nil {
		return operand{}, err
	}
	return x.resolve(e)
}

// resolve sees through references, as C++ does.
func (x *examiner) resolve(e *expression) (operand, error) {
	o, err := x.apply(e)
	if err == nil && o.Shape.Kind == shape.Reference {
		return x.pointee(e.text, o)
	}
	return o, err
}

func (x *examiner) apply(e *expression) (operand, error) {
	switch e.operator {
	case aName:
		return x.lookUp(e.word)
	case aNumber:
		return held(shape.OfIR(ir.I64, x.layout), uint64(e.number)), nil
	}
	o, err := x.resolve(e.of)
	switch {
	case err != nil:
		return o, err
	case e.operator == aField:
		return x.field(e.of.text, o, e.word)
	case e.operator == anElement:
		return x.element(e.of.text, o, e.index)
	case e.operator == aPointee && o.Shape.Kind == shape.Array:
		return x.element(e.of.text, o, &expression{operator: aNumber})
	case e.operator == aPointee:
		return x.pointee(e.of.text, o)
	case !o.hasPlace || o.Bits > 0:
		return o, fmt.Errorf("%s has no address", e.of.text)
	}
	return held(shape.PointerTo(o.Shape, uint64(x.layout.PointerBits()/8)), uint64(o.place)), nil
}

func unreadable(name string, cause error) error { return fmt.Errorf("cannot read %s: %w", name, cause) }

// holding returns what a plain pointer, a smart one, a string or a vector leads to.
func (x *examiner) holding(name string, o operand) (_ shape.Holding, holds bool, err error) {
	if !o.Shape.IsPointer() && o.Shape.Kind != shape.Record {
		return shape.Holding{}, false, nil
	}
	bytes, err := x.read(o)
	switch {
	case err != nil && o.Shape.IsPointer():
		return shape.Holding{}, false, unreadable(name, err)
	case o.Shape.IsPointer():
		return shape.Holding{Shape: o.Shape.Elem(), First: shape.PointerIn(bytes[:min(uint64(len(bytes)), o.Size())]), IsPointer: true}, true, nil
	}
	holding, holds := o.Shape.Holding(bytes)
	return holding, holds, nil
}

func (x *examiner) pointee(name string, o operand) (operand, error) {
	switch holding, holds, err := x.holding(name, o); {
	case err != nil:
		return o, err
	case !holds || !holding.IsPointer:
		return o, fmt.Errorf("%s is not a pointer; its type is %s", name, o.Shape.Name)
	case holding.First == 0:
		return o, fmt.Errorf("%s is null, so it points at nothing", name)
	case holding.Shape == nil:
		return x.whatIsAt(holding.First), nil
	default:
		return placed(holding.Shape, holding.First), nil
	}
}

// whatIsAt gives a type to a pointer that has none: that of the largest thing that starts where it points.
func (x *examiner) whatIsAt(p memory.Pointer) operand {
	object, ok := x.space.Find(p)
	if ok && uint64(p-object.First) <= object.Size {
		o := x.whole(object)
		for ok && o.place != p {
			var part shape.Field
			if part, ok = o.Shape.PartAt(uint64(p - o.place)); ok {
				o = o.part(part)
			}
		}
		if ok {
			return o
		}
	}
	return placed(shape.OfIR(ir.I8, x.layout), p)
}

func (x *examiner) field(name string, o operand, wanted string) (operand, error) {
	if member, ok := o.Shape.Member(wanted); ok {
		return o.part(member), nil
	}
	if holding, _, err := x.holding(name, o); err != nil || holding.IsPointer {
		if o, err = x.pointee(name, o); err != nil {
			return o, err
		}
	}
	var names []string
	for _, member := range slices.Backward(o.Shape.Members()) {
		if names = append(names, member.Name); member.Name == wanted {
			return o.part(member), nil
		}
	}
	const mostListed = 20
	if slices.Reverse(names); len(names) > 0 {
		return o, fmt.Errorf("%s has no field %s; it has %s", name, wanted, strings.Join(names[:min(len(names), mostListed)], ", "))
	}
	if _, err := x.read(o); err != nil {
		return o, unreadable(name, err)
	}
	return o, fmt.Errorf("%s has no fields; its type is %s", name, o.Shape.Name)
}

func (x *examiner) element(name string, o operand, subscript *expression) (operand, error) {
	index, err := x.integer(subscript)
	if err == nil {
		o, err = x.elements(name, o)
	}
	if err != nil {
		return o, err
	}
	const farthest = 1 << 31 // beyond which an address would run into its tag
	elem, length := o.Shape.Elem(), o.Shape.Length
	switch {
	case length == 0 && !o.hasPlace:
		return o, fmt.Errorf("%s is empty", name)
	case length > 0 && (index < 0 || index >= length):
		return o, fmt.Errorf("%s has the indices 0 to %d, and this is %d", name, length-1, index)
	case elem.Size == 0:
		return o, fmt.Errorf("the size of %s is not known", elem.Name)
	case index > farthest/int64(elem.Size) || index < -farthest/int64(elem.Size):
		return o, fmt.Errorf("index %d is far outside any object", index)
	}
	return o.part(shape.Field{Shape: elem, Offset: uint64(index) * elem.Size}), nil
}

// elements returns the array that an operand is, holds or points into.
func (x *examiner) elements(name string, o operand) (operand, error) {
	if wrapped, ok := o.Shape.Elements(); ok {
		o = o.part(wrapped)
	}
	switch holding, holds, err := x.holding(name, o); {
	case err != nil || o.Shape.Kind == shape.Array:
		return o, err
	case !holds:
		return o, fmt.Errorf("%s is not an array or a pointer; its type is %s", name, o.Shape.Name)
	case !holding.IsPointer && holding.Shape.Length == 0:
		return o, fmt.Errorf("%s is empty", name)
	case !holding.IsPointer:
		return placed(holding.Shape, holding.First), nil
	default:
		if o, err = x.pointee(name, o); err == nil && (holding.Shape != nil || o.Shape.Kind != shape.Array) {
			o.Shape = shape.ArrayOf(o.Shape, shape.UnknownLength)
		}
		return o, err
	}
}

func (x *examiner) integer(e *expression) (int64, error) {
	o, err := x.resolve(e)
	if err != nil {
		return 0, err
	}
	bytes, err := x.read(o)
	switch {
	case err != nil:
		return 0, unreadable(e.text, err)
	case !o.Shape.IsInteger() || uint64(len(bytes)) < o.Shape.Size:
		return 0, fmt.Errorf("%s is not an integer; its type is %s", e.text, o.Shape.Name)
	case !o.Shape.Int(bytes).IsInt64():
		return 0, fmt.Errorf("%s is far too large for an index", e.text)
	}
	return o.Shape.Int(bytes).Int64(), nil
}
