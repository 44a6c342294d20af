package expression

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/shape"
)

// cast reads an operand as a pointer of another type. The pointer still belongs to the object that it was made from.
func (e *Evaluator) cast(text string, o Operand, to pointerType) (Operand, error) {
	pointer, err := e.typeNamed(to.base)
	if err != nil {
		return Operand{}, err
	}
	for range to.stars {
		pointer = shape.PointerTo(pointer, uint64(e.space.PointerSize()))
	}
	p := o.Address // an array or a function stands for its address
	if isAddress := o.InMemory && (o.Shape.Kind == shape.Array || o.Shape.Kind == shape.Function); !isAddress {
		p, err = e.asPointer(text, o)
	}
	return fromWord(pointer, p.Word()), err
}

// asPointer reads a pointer, or the bits of a number that is wide enough to hold one.
func (e *Evaluator) asPointer(text string, o Operand) (memory.Pointer, error) {
	if !e.canHoldPointer(o.Shape) {
		return memory.Null, fmt.Errorf("%s cannot hold an address; its type is %s", text, o.Shape.Name)
	}
	data, err := e.Read(o)
	if err != nil {
		return memory.Null, Unreadable(text, err)
	}
	holding := o.Shape.Pointing(data)
	if holding.IsUnwritten {
		return memory.Null, unwrittenError(text, "it holds no address")
	}
	return holding.First, nil
}

func (e *Evaluator) canHoldPointer(s *shape.Shape) bool {
	isNumber := s.Kind == shape.Integer || s.Kind == shape.Float // a NaN box may be a double
	return s.IsPointer() || isNumber && s.Size >= uint64(e.space.PointerSize())
}

// typeNamed finds a basic type, or one that the variables in sight lead to. It returns nil for void.
func (e *Evaluator) typeNamed(name string) (s *shape.Shape, err error) {
	words := slices.DeleteFunc(strings.Fields(name), func(word string) bool {
		return slices.Contains([]string{"const", "struct", "class", "union", "enum"}, word)
	})
	bare := strings.Join(words, " ")
	if basic, ok := shape.OfBasic(bare, e.layout); ok || bare == "void" {
		return basic, nil
	}
	if found := findType(bare, e.typesOfVariables()); found != nil {
		return shape.OfSource(found, e.layout), nil
	}
	return nil, fmt.Errorf("%s is not a basic type, nor one that a variable here leads to", name)
}

func (e *Evaluator) typesOfVariables() (types []*debuginfo.Type) {
	for _, local := range e.localsInScope() {
		types = append(types, local.Type)
	}
	for global := range e.view.Globals() {
		types = append(types, sourceOf(global).Type)
	}
	return types
}

// findType searches some types and their parts, breadth first. It returns nil if none has the name.
func findType(name string, pending []*debuginfo.Type) *debuginfo.Type {
	isSeen := map[debuginfo.Type]bool{}
	for ; len(pending) > 0 && name != ""; pending = pending[1:] {
		t := pending[0]
		if t == nil || isSeen[*t] {
			continue
		}
		if t.Name() == name {
			return t
		}
		isSeen[*t] = true
		pending = append(pending, t.Elem())
		for _, member := range append(t.Bases(), t.Members()...) {
			pending = append(pending, member.Type)
		}
	}
	return nil
}
