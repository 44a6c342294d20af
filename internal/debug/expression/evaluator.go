// Package expression evaluates what a user asks a debugger about, such as list->next, *%p, @table[i] or #3.
//
// The syntax is a part of C's: names, .field, ->field, [index], *, & and casts to pointer types. A name is a variable
// of the source, a %value or @global of the IR, or the #number of a heap block. A map's index is a key. Evaluating
// runs no code and changes nothing, and each read is checked as the program's own would be. What is unwritten can be
// shown, but not followed.
package expression

import (
	"fmt"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// A Scope is what an [Evaluator] needs to know besides the machine.
type Scope struct {
	// Frame is the one whose variables and values can be named. It is zero if no call is in progress.
	Frame debug.Frame
	// Bindings has the values that typed lines have named, by names such as "%p". The frame's own values hide them.
	Bindings map[string]inspector.Value
	// DeathOf ends a sentence about a dead object, as in "was freed in main at list.c:4". It must be set.
	DeathOf func(memory.Object) string
}

// An Evaluator reads a stopped program. It is good until the machine runs again.
type Evaluator struct {
	scope  Scope
	view   *inspector.View
	space  *memory.Memory
	memory shape.Memory
	layout *ir.Layout
	shapes *debug.Shapes

	locals   []debuginfo.Placed // nil until they are asked for
	declared map[*debuginfo.Type]*shape.Shape
}

// New returns an evaluator for the machine as it stands.
func New(view *inspector.View, scope Scope) *Evaluator {
	return &Evaluator{
		scope:  scope,
		view:   view,
		space:  view.Space(),
		memory: shape.MemoryOf(view),
		layout: view.Layout(),
		shapes: debug.NewShapes(view),

		declared: map[*debuginfo.Type]*shape.Shape{},
	}
}

// Evaluate works out what an expression stands for. It does not read that, so the result may lie in a dead object.
func (e *Evaluator) Evaluate(text string) (Operand, error) {
	tree, err := parse(text, e.hasIRName)
	if err != nil {
		return Operand{}, err
	}
	return e.evaluate(tree)
}

// Read returns an operand's bytes, or says why the program could not read them either.
func (e *Evaluator) Read(o Operand) (memory.Contents, error) {
	if !o.InMemory {
		return o.contents, nil
	}
	rest := e.space.ShownRest(o.Address)
	if rest.Size() == 0 || rest.Size() < o.Size() {
		if err := e.whyUnreadable(o); err != nil {
			return memory.Contents{}, err
		}
	}
	return o.In(rest), nil
}

// whyUnreadable returns nil for an operand of no bytes at the end of a live object.
func (e *Evaluator) whyUnreadable(o Operand) error {
	object, isKnown := e.space.Find(o.Address)
	if !isKnown {
		return fmt.Errorf("%#x is not in any object, or is in one that died long ago", o.Address.Address)
	}
	name, offset := debug.NameOf(e.view, object), int64(o.Address.Sub(object.First))
	switch {
	case object.Region == memory.Function:
		return fmt.Errorf("%s is code, which has no bytes here", name)
	case object.State != memory.Live:
		return fmt.Errorf("%s %s", name, e.scope.DeathOf(object))
	case offset < 0 || uint64(offset)+o.Size() > object.Size:
		return fmt.Errorf("that is %s at offset %d of %s, which has only %s",
			spell.Count(o.Size(), "byte"), offset, name, spell.Count(object.Size, "byte"))
	}
	return nil
}

// Unreadable wraps an error of [Evaluator.Read] with the text of the expression that was read.
func Unreadable(text string, cause error) error { return fmt.Errorf("cannot read %s: %w", text, cause) }

// unwrittenError says that an expression cannot be worked out, since a part of it has no value.
func unwrittenError(text, consequence string) error {
	return fmt.Errorf("%s is uninitialized, so %s", text, consequence)
}

// Format reads an operand and prints its value. The parts are as in [shape.Formatter].
func (e *Evaluator) Format(o Operand, parts int) (string, error) {
	return e.FormatWith(e.Formatter(parts), o)
}

// FormatWith is [Evaluator.Format] with a formatter of the caller's.
func (e *Evaluator) FormatWith(formatter shape.Formatter, o Operand) (string, error) {
	if o.Shape.Kind == shape.Function {
		return formatter.Pointer(o.Address), nil
	}
	data, err := e.Read(o)
	if err != nil {
		return "", err
	}
	return formatter.Format(o.Shape, data), nil
}

// Formatter returns one that prints a pointer as what it points at.
func (e *Evaluator) Formatter(parts int) shape.Formatter {
	describe := func(p memory.Pointer) string { return debug.DescribePointer(e.view, p) }
	return shape.Formatter{Pointer: describe, Memory: e.memory, Parts: parts}
}
