package expression

import (
	"fmt"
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
		index, err := e.index(tree.index)
		if err != nil {
			return Operand{}, err
		}
		return e.element(text, o, index)
	case pointeeNode:
		if o.Shape.Kind == shape.Array {
			return e.element(text, o, 0)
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

// holding returns what a plain pointer, a smart pointer, a string or a vector leads to, and false for anything else.
func (e *Evaluator) holding(text string, o Operand) (holding shape.Holding, holds bool, err error) {
	switch {
	case o.Shape.IsPointer():
		data, err := e.Read(o)
		if err != nil {
			return shape.Holding{}, false, Unreadable(text, err)
		}
		holding, holds = o.Shape.Pointing(data), true
	case o.Shape.Kind == shape.Record:
		data, _ := e.Read(o) // a record that cannot be read holds nothing, but its fields can still be named
		holding, holds = o.Shape.Holding(data)
	}
	switch {
	case holding.IsUnwritten && holding.IsPointer:
		return shape.Holding{}, false, unwrittenError(text, "it points at nothing")
	case holding.IsUnwritten:
		return shape.Holding{}, false, unwrittenError(text, "it has no elements; its constructor has not run")
	}
	return holding, holds, nil
}

func nullError(text string) error { return fmt.Errorf("%s is null, so it points at nothing", text) }

// Pointee returns what a plain or a smart pointer points at. The text is the pointer's, for messages.
func (e *Evaluator) Pointee(text string, o Operand) (Operand, error) {
	holding, holds, err := e.holding(text, o)
	switch {
	case err != nil:
		return Operand{}, err
	case !holds || !holding.IsPointer:
		return Operand{}, fmt.Errorf("%s is not a pointer; its type is %s", text, o.Shape.Name)
	case holding.First.IsNull():
		return Operand{}, nullError(text)
	case holding.Shape == nil:
		return e.whatIsAt(holding.First), nil
	}
	return At(holding.Shape, holding.First), nil
}

// Target returns where an operand points if it is a pointer, a string or a vector, and else where it lies.
// A number that lies nowhere is taken for an address. The text is the operand's, for messages.
func (e *Evaluator) Target(text string, o Operand) (p memory.Pointer, isPointer bool, err error) {
	if o.IsBlock {
		return o.Address, false, nil
	}
	holding, holds, err := e.holding(text, o)
	switch {
	case err != nil:
		return memory.Null, false, err
	case !holds && o.InMemory:
		return o.Address, false, nil
	case !holds && e.canHoldPointer(o.Shape):
		p, err = e.asPointer(text, o)
		return p, true, err
	case !holds:
		return memory.Null, false, fmt.Errorf("%s is not a pointer, and is not in memory", text)
	case holding.First.IsNull():
		return memory.Null, false, nullError(text)
	}
	return holding.First, true, nil
}

// field finds a member of an operand, or else of what the operand points at.
func (e *Evaluator) field(text string, o Operand, name string) (Operand, error) {
	if member, ok := o.Shape.Member(name); ok {
		return o.Part(member), nil
	}
	holding, _, err := e.holding(text, o)
	if err != nil {
		return Operand{}, err
	}
	if !holding.IsPointer {
		return Operand{}, e.noField(text, o, name)
	}
	pointee, err := e.Pointee(text, o)
	if err != nil {
		return Operand{}, err
	}
	if member, ok := pointee.Shape.Member(name); ok {
		return pointee.Part(member), nil
	}
	return Operand{}, e.noField(text, pointee, name)
}

func (e *Evaluator) noField(text string, o Operand, name string) error {
	const mostListed = 20
	members := o.Shape.Members()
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
		return Operand{}, fmt.Errorf("%s has the indices 0 to %d, and this is %d", text, length-1, index)
	case elem.Size == 0:
		return Operand{}, fmt.Errorf("the size of %s is not known", elem.Name)
	case index > farthest/int64(elem.Size) || index < -farthest/int64(elem.Size):
		return Operand{}, fmt.Errorf("index %d is far outside any object", index)
	}
	return array.Part(shape.Field{Shape: elem, Offset: uint64(index) * elem.Size}), nil
}

// asArray returns the array that an operand is, holds or points into.
func (e *Evaluator) asArray(text string, o Operand) (Operand, error) {
	if wrapped, ok := o.Shape.Elements(); ok {
		o = o.Part(wrapped)
	}
	if o.Shape.Kind == shape.Array {
		return o, nil
	}
	holding, holds, err := e.holding(text, o)
	switch {
	case err != nil:
		return Operand{}, err
	case !holds:
		return Operand{}, fmt.Errorf("%s is not an array or a pointer; its type is %s", text, o.Shape.Name)
	case !holding.IsPointer && holding.Shape.Length == 0:
		return Operand{}, fmt.Errorf("%s is empty", text)
	case !holding.IsPointer:
		return At(holding.Shape, holding.First), nil
	}
	pointee, err := e.Pointee(text, o)
	if err != nil {
		return Operand{}, err
	}
	// An untyped pointer to an array indexes that array. Any other pointer points at the first of many.
	if isUntyped := holding.Shape == nil; !isUntyped || pointee.Shape.Kind != shape.Array {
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
