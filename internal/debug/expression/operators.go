package expression

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// In this file a parameter called text is the expression that gave the operand beside it, for messages.

// evaluate sees through references, as C++ does.
func (e *Evaluator) evaluate(tree *node) (Operand, error) {
	o, err := e.apply(tree)
	if err == nil && o.Shape.Kind == shape.Reference {
		return e.Pointee(tree.text, o)
	}
	return o, err
}

func (e *Evaluator) apply(tree *node) (Operand, error) {
	switch tree.kind {
	case nameNode:
		return e.lookUp(tree.name)
	case numberNode:
		return fromWord(shape.OfIR(ir.I64, e.layout), memory.Number(uint64(tree.number))), nil
	case quotedNode:
		return Operand{}, fmt.Errorf("%s can only be the key of a map", tree.text)
	}
	o, err := e.evaluate(tree.operand)
	if err != nil {
		return Operand{}, err
	}
	text := tree.operand.text
	switch tree.kind {
	case fieldNode:
		return e.field(text, o, tree.name)
	case elementNode:
		return e.subscript(text, e.innermost(o), tree.index)
	case pointeeNode:
		switch inner := e.innermost(o); {
		case o.Shape.Kind == shape.Array:
			return e.element(text, o, 0)
		case o.Shape.Choice() != nil && inner.Shape != o.Shape: // as C++ opens an optional
			return inner, nil
		}
		return e.Pointee(text, o)
	case castNode:
		return e.cast(text, o, tree.to)
	default:
		return e.address(text, o)
	}
}

func (e *Evaluator) address(text string, o Operand) (Operand, error) {
	if isBitField := o.Bits > 0; !o.InMemory || isBitField {
		return Operand{}, fmt.Errorf("%s has no address", text)
	}
	pointer := shape.PointerTo(o.Shape, uint64(e.layout.PointerBits()/8))
	return fromWord(pointer, o.Address.Word()), nil
}

// referent returns what a plain or a smart pointer leads to, and false for anything else.
func (e *Evaluator) referent(text string, o Operand) (referent shape.Referent, isPointer bool, err error) {
	o = e.innermost(o)
	handle := o.Shape.Handle()
	if handle == nil && !o.Shape.IsPointer() {
		return shape.Referent{}, false, nil
	}
	data, err := e.Read(o)
	switch {
	case err != nil:
		return shape.Referent{}, true, Unreadable(text, err)
	case handle != nil:
		referent = handle.Follow(e.memory, data)
	default:
		referent = o.Shape.Pointing(data)
	}
	switch {
	case referent.IsUnwritten:
		return referent, true, unwrittenError(text, "it points at nothing")
	case referent.First.IsNull():
		return referent, true, nullError(text)
	}
	return referent, true, nil
}

func nullError(text string) error { return fmt.Errorf("%s is null, so it points at nothing", text) }

// Pointee returns what a plain or a smart pointer points at, as its dynamic type.
// The text is the pointer's, for messages.
func (e *Evaluator) Pointee(text string, o Operand) (Operand, error) {
	referent, isPointer, err := e.referent(text, o)
	switch {
	case err != nil:
		return Operand{}, err
	case !isPointer:
		return Operand{}, fmt.Errorf("%s is not a pointer; its type is %s", text, o.Shape.Name)
	case referent.Shape == nil:
		return e.whatIsAt(referent.First), nil
	}
	return At(referent.Shape.Dynamic(e.memory, referent.First)), nil
}

// Target returns where an operand points if it is a pointer, or a container that is one array, and else where it
// lies. A number that lies nowhere is taken for an address. The text is the operand's, for messages.
func (e *Evaluator) Target(text string, o Operand) (p memory.Pointer, isPointer bool, err error) {
	if o.IsBlock {
		return o.Address, false, nil
	}
	if referent, isPointer, err := e.referent(text, o); isPointer {
		return referent.First, true, err
	}
	if o.Shape.Container() != nil {
		found, err := e.open(text, o, 1)
		switch {
		case err != nil:
			return memory.Null, false, err
		case len(found.Runs) > 0:
			return found.Runs[0].First, true, nil
		case found.IsDamaged:
			return found.Damage, true, nil
		case len(found.Blocks) > 0:
			return found.Blocks[0].First, true, nil
		}
		return memory.Null, false, fmt.Errorf("%s is empty", text)
	}
	switch {
	case o.InMemory:
		return o.Address, false, nil
	case e.canHoldPointer(o.Shape):
		p, err = e.asPointer(text, o)
		return p, true, err
	}
	return memory.Null, false, fmt.Errorf("%s is not a pointer, and is not in memory", text)
}

// field finds a member of an operand, or else of what the operand points at.
// A member of what a library's type stands for hides one of that type's own.
func (e *Evaluator) field(text string, o Operand, name string) (Operand, error) {
	found, err := e.meantField(text, o, name)
	if member, isOwn := o.Shape.Member(name); err != nil && isOwn {
		return o.Part(member), nil
	}
	return found, err
}

func (e *Evaluator) meantField(text string, o Operand, name string) (Operand, error) {
	if _, isPointer, _ := e.referent(text, o); isPointer {
		pointee, err := e.Pointee(text, o)
		if err != nil {
			return Operand{}, err
		}
		o = pointee
	}
	for _, holder := range []Operand{e.innermost(o), o} {
		for _, member := range slices.Backward(e.membersOf(holder)) {
			if member.Name == name {
				return holder.Part(member), nil
			}
		}
	}
	return Operand{}, e.noField(text, e.innermost(o), name)
}

func (e *Evaluator) noField(text string, o Operand, name string) error {
	const mostListed = 20
	members := e.membersOf(o)
	var names []string
	for _, member := range members[:min(len(members), mostListed)] {
		names = append(names, member.Name)
	}
	if len(names) > 0 {
		return fmt.Errorf("%s has no field %s; it has %s", text, name, strings.Join(names, ", "))
	}
	if _, err := e.Read(o); err != nil {
		return Unreadable(text, err)
	}
	return fmt.Errorf("%s has no fields; its type is %s", text, o.Shape.Name)
}

// subscript takes a key for a map, and a position for anything else.
func (e *Evaluator) subscript(text string, o Operand, subscript *node) (Operand, error) {
	container := o.Shape.Container()
	if container != nil && container.Kind == shape.Map {
		return e.lookUpKey(text, o, subscript)
	}
	index, err := e.index(subscript)
	switch {
	case err != nil:
		return Operand{}, err
	case container != nil:
		return e.nth(text, o, index)
	}
	return e.element(text, o, index)
}

func indexError(text string, count uint64, index int64) error {
	return fmt.Errorf("%s has the indices 0 to %d, and this is %d", text, count-1, index)
}

func (e *Evaluator) element(text string, o Operand, index int64) (Operand, error) {
	array, err := e.asArray(text, o)
	if err != nil {
		return Operand{}, err
	}
	const farthest = 1 << 32 // no object is this large, and a far greater offset would wrap round
	elem, length := array.Shape.Elem(), array.Shape.Length
	switch {
	case length == 0 && !array.InMemory:
		return Operand{}, fmt.Errorf("%s is empty", text)
	case length > 0 && (index < 0 || index >= length):
		return Operand{}, indexError(text, uint64(length), index)
	case elem.Size == 0:
		return Operand{}, fmt.Errorf("the size of %s is not known", elem.Name)
	case index > farthest/int64(elem.Size) || index < -farthest/int64(elem.Size):
		return Operand{}, fmt.Errorf("index %d is far outside any object", index)
	}
	return array.Part(shape.Field{Shape: elem, Offset: uint64(index) * elem.Size}), nil
}

// asArray returns the array that an operand is or points into.
func (e *Evaluator) asArray(text string, o Operand) (Operand, error) {
	if o.Shape.Kind == shape.Array {
		return o, nil
	}
	referent, isPointer, err := e.referent(text, o)
	switch {
	case err != nil:
		return Operand{}, err
	case !isPointer:
		return Operand{}, fmt.Errorf("%s is not an array or a pointer; its type is %s", text, o.Shape.Name)
	case referent.Shape != nil:
		return At(shape.ArrayOf(referent.Shape, shape.UnknownLength), referent.First), nil
	}
	// An untyped pointer to an array indexes that array. Any other pointer points at the first of many.
	pointee := e.whatIsAt(referent.First)
	if pointee.Shape.Kind != shape.Array {
		pointee.Shape = shape.ArrayOf(pointee.Shape, shape.UnknownLength)
	}
	return pointee, nil
}

func (e *Evaluator) index(tree *node) (int64, error) {
	o, err := e.evaluate(tree)
	if err != nil {
		return 0, err
	}
	data, err := e.Read(o)
	if err != nil {
		return 0, Unreadable(tree.text, err)
	}
	if !o.Shape.IsInteger() || data.Size() < o.Shape.Size {
		return 0, fmt.Errorf("%s is not an integer; its type is %s", tree.text, o.Shape.Name)
	}
	if !o.Shape.IsWrittenIn(data) {
		return 0, unwrittenError(tree.text, "it cannot be an index")
	}
	index := o.Shape.Int(data.Bytes)
	if !index.IsInt64() {
		return 0, fmt.Errorf("%s is far too large for an index", tree.text)
	}
	return index.Int64(), nil
}
