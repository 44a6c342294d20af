package repl

import (
	"encoding/binary"
	"fmt"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// An operand is what an expression stands for: a place in memory, or a value that has none.
type operand struct {
	shape.Field // gives its shape, and its bits if it is a bit field; the offset is 0
	hasPlace    bool
	place       memory.Pointer
	bytes       []byte // if it has no place
	isBlock     bool   // it was named as #N, and is not to be taken for a pointer
	isGuess     bool   // its shape is
}

func placed(s *shape.Shape, place memory.Pointer) operand {
	return operand{Field: shape.Field{Shape: s}, hasPlace: true, place: place}
}

// held makes an operand of the words of an IR value.
func held(s *shape.Shape, words ...uint64) operand {
	bytes, _ := binary.Append(nil, binary.LittleEndian, words)
	return operand{Field: shape.Field{Shape: s}, bytes: append(bytes, make([]byte, s.Size-min(s.Size, uint64(len(bytes))))...)}
}

func (o operand) part(field shape.Field) operand {
	if !o.hasPlace {
		return operand{Field: shape.Field{Shape: field.Shape}, bytes: field.In(o.bytes)}
	}
	o.place, field.Offset = o.place+memory.Pointer(field.Offset), 0
	o.Field, o.isBlock = field, false
	return o
}

// An examiner reads a stopped program's memory, and checks every read. It lasts for one command.
type examiner struct {
	*session
	space  *memory.Memory
	layout *ir.Layout
	shapes *debug.Shapes
}

// examining makes a command of a method.
func examining(run func(*examiner, string) error) func(*session, string) error {
	return func(s *session, argument string) error { return run(s.examiner(), argument) }
}

func (s *session) examiner() *examiner {
	return &examiner{s, s.debugger.Space(), s.debugger.Layout(), debug.NewShapes(s.debugger.View)}
}

func (x *examiner) whole(object memory.Object) operand {
	s, isGuess := x.shapes.Of(object)
	o := placed(s, object.First)
	o.isGuess = isGuess
	return o
}

func (x *examiner) inRegisters(value inspector.Value) operand {
	return held(shape.OfIR(value.Type, x.layout), value.Words...)
}

// read returns an operand's bytes, or says why the program could not read them either.
func (x *examiner) read(o operand) ([]byte, error) {
	if !o.hasPlace {
		return o.bytes, nil
	}
	rest := x.space.Rest(o.place)
	object, isKnown := x.space.Find(o.place)
	switch offset := int64(o.place - object.First); {
	case len(rest) > 0 && uint64(len(rest)) >= o.Size():
	case !isKnown:
		return nil, fmt.Errorf("%#x is not in any object, or is in one that died long ago", uint64(o.place))
	case object.Region == memory.Function:
		return nil, fmt.Errorf("%s is code, which has no bytes here", x.nameOf(object))
	case object.State != memory.Live:
		return nil, fmt.Errorf("%s %s", x.nameOf(object), x.deathOf(object))
	case offset < 0 || uint64(offset)+o.Size() > object.Size:
		return nil, fmt.Errorf("that is %s at offset %d of %s, which has only %s", count(o.Size(), "byte"), offset, x.nameOf(object), count(object.Size, "byte"))
	}
	return o.In(rest), nil
}

// spell returns an operand's value, in about so many parts.
func (x *examiner) spell(o operand, parts int) (string, error) {
	if o.Shape.Kind == shape.Function {
		return x.describe(o.place), nil
	}
	bytes, err := x.read(o)
	if err != nil {
		return "", err
	}
	return x.formatter(parts).Format(o.Shape, bytes), nil
}

const briefParts = 10

// brief is for a column, where a failure is no error.
func (x *examiner) brief(o operand) string {
	text, err := x.spell(o, briefParts)
	if err != nil {
		return "<" + err.Error() + ">"
	}
	return text
}

func (x *examiner) formatter(parts int) shape.Formatter {
	return shape.Formatter{Pointer: x.describe, Rest: x.space.Rest, Parts: parts}
}

func (x *examiner) describe(p memory.Pointer) string {
	return debug.DescribePointer(x.debugger.View, p)
}

func (x *examiner) nameOf(object memory.Object) string { return debug.NameOf(x.debugger.View, object) }

// deaths end a sentence about an object: one that has died, and one that is about to.
var deaths = map[memory.State]struct{ past, coming string }{
	memory.OutOfScope:  {"went out of scope", "go out of scope"},
	memory.Returned:    {"died at the return", "die, as its function returns"},
	memory.Freed:       {"was freed", "be freed"},
	memory.Reallocated: {"was replaced by realloc", "be replaced by realloc"},
	memory.Collected:   {"was collected as garbage", "be collected as garbage"},
	memory.Released:    {"was released with its region", "be released with its region"},
}

func (x *examiner) deathOf(object memory.Object) string {
	return deaths[object.State].past + within(x.debugger.HistoryOf(object).Freed)
}

// within returns a phrase such as " in main at list.c:4", which is empty if the place is not known.
func within(stack vm.Stack) string {
	switch lead, ok := stack.Lead(); {
	case !ok:
		return ""
	case lead.Function == inspector.LineName:
		return " at the top level"
	default:
		return " in " + report.Place(lead)
	}
}

func count[N int | uint64](n N, noun string) string { return spell.Count(uint64(n), noun) }
