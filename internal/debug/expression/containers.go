package expression

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// innermost returns what an operand wraps, or holds as the one thing of a choice, or else the operand itself.
func (e *Evaluator) innermost(o Operand) Operand {
	if !o.Shape.HasMeaning() {
		return o
	}
	data, _ := e.Read(o) // a record that cannot be read holds nothing, but its fields can still be named
	return o.Part(shape.Field{Shape: o.Shape}.Innermost(data))
}

// membersOf returns those of a record, or of the variant that a choice holds.
func (e *Evaluator) membersOf(o Operand) []shape.Field {
	if choice := o.Shape.Choice(); choice != nil {
		data, _ := e.Read(o)
		if active, ok := choice.Active(data); ok {
			return choice.Variants[active].Fields
		}
	}
	return o.Shape.Members()
}

// open finds the first elements of an operand that is a container.
func (e *Evaluator) open(text string, o Operand, most uint64) (shape.Elements, error) {
	data, err := e.Read(o)
	if err != nil {
		return shape.Elements{}, Unreadable(text, err)
	}
	found := o.Shape.Container().Open(e.memory, o.Address, data, most)
	if found.IsUnwritten {
		return found, unwrittenError(text, "it has no elements; its constructor has not run")
	}
	return found, nil
}

// nth returns an element of a container by its position.
func (e *Evaluator) nth(text string, o Operand, index int64) (Operand, error) {
	found, err := e.open(text, o, uint64(max(index, 0))+1)
	if err != nil {
		return Operand{}, err
	}
	if p, element, ok := o.Shape.Container().At(found, uint64(index)); ok {
		return Operand{Field: element, InMemory: true, Address: p}, nil
	}
	switch elem := o.Shape.Container().Elem; {
	case found.Within.Shape != nil && uint64(index) < found.Count: // of a value that is not in memory
		return o.Part(shape.Field{Shape: elem, Offset: found.Within.Offset + uint64(index)*elem.Size}), nil
	case found.IsDamaged:
		return Operand{}, e.damageError(text, found)
	case found.Count == 0:
		return Operand{}, fmt.Errorf("%s is empty", text)
	}
	return Operand{}, indexError(text, found.Count, index)
}

func (e *Evaluator) damageError(text string, found shape.Elements) error {
	return fmt.Errorf("%s does not have all its elements at %s", text, e.Formatter(0).Pointer(found.Damage))
}

// lookUpKey returns a map's first value whose key is the same number as another expression, or prints as it does.
func (e *Evaluator) lookUpKey(text string, o Operand, wanted *node) (Operand, error) {
	spelling, err := e.spellWanted(wanted)
	if err != nil {
		return Operand{}, err
	}
	found, err := e.open(text, o, math.MaxUint64)
	if err != nil {
		return Operand{}, err
	}
	key, value := o.Shape.Container().Entry()
	for p := range o.Shape.Container().Each(found) {
		if e.spellKey(key.Shape, key.At(e.memory, p)) == spelling {
			return At(value.Shape, p.After(value.Offset)), nil
		}
	}
	if found.IsDamaged {
		return Operand{}, e.damageError(text, found)
	}
	return Operand{}, fmt.Errorf("%s has no key %s", text, wanted.text)
}

func (e *Evaluator) spellWanted(wanted *node) (string, error) {
	switch {
	case wanted.kind != quotedNode:
	case wanted.text[0] == '"':
		return wanted.text, nil
	default:
		character, _, rest, err := strconv.UnquoteChar(wanted.text[1:], '\'')
		if err != nil || rest != "'" {
			return "", fmt.Errorf("%s is not one character", wanted.text)
		}
		return fmt.Sprint(character), nil
	}
	o, err := e.evaluate(wanted)
	if err != nil {
		return "", err
	}
	data, err := e.Read(o)
	if err != nil {
		return "", Unreadable(wanted.text, err)
	}
	spelling := e.spellKey(o.Shape, data)
	if strings.HasPrefix(spelling, shape.Unknown) {
		return "", unwrittenError(wanted.text, "it cannot be a key")
	}
	return spelling, nil
}

func (e *Evaluator) spellKey(s *shape.Shape, data memory.Contents) string {
	const partsOfLongKey = 1 << 16
	if s.IsInteger() && data.Size() >= s.Size && s.IsWrittenIn(data) {
		return s.Int(data.Bytes).String()
	}
	return e.Formatter(partsOfLongKey).Format(s, data)
}
