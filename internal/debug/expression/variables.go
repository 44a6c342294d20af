package expression

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// localsInScope returns the frame's variables in the source, each after any that it hides.
func (e *Evaluator) localsInScope() []debuginfo.Placed {
	frame := e.scope.Frame
	if !frame.IsInFunction() {
		return nil
	}
	if e.locals == nil {
		e.locals = debuginfo.InScope(frame.Call.Instruction, frame.Index)
	}
	return slices.Clone(e.locals)
}

// shapeOf reads each type once, since working out what a library's type stands for takes a search.
func (e *Evaluator) shapeOf(t *debuginfo.Type) *shape.Shape {
	if _, isKnown := e.declared[t]; !isKnown {
		e.declared[t] = shape.OfSource(t, e.layout)
	}
	return e.declared[t]
}

// variable looks for a name of the source where C++ does: among the locals, the members of *this, and the globals.
func (e *Evaluator) variable(name string) (Operand, error) {
	locals := e.localsInScope()
	for _, local := range slices.Backward(locals) {
		if local.Name == name && !local.IsAhead {
			o, err := e.local(local)
			if err != nil {
				return Operand{}, Unreadable(name, err)
			}
			return o, nil
		}
	}
	for _, local := range locals {
		if local.Name == "this" && e.hasMember(local, name) {
			return e.Evaluate("this->" + name)
		}
	}
	globals := e.visibleGlobals()
	if found, ok := globals[name]; ok {
		return e.ownCopy(found.global, e.OfObject(found.object)), nil
	}
	if name == "errno" {
		return e.errno(), nil
	}
	names := slices.Collect(maps.Keys(globals))
	for _, local := range locals {
		if local.Name == name {
			return Operand{}, fmt.Errorf("%s does not exist yet; line %d declares it", name, local.Declared.Line)
		}
		names = append(names, local.Name)
	}
	return Operand{}, e.noVariable(name, names)
}

func (e *Evaluator) hasMember(this debuginfo.Placed, name string) bool {
	pointer := shape.OfSource(this.Type, e.layout)
	if pointer == nil || pointer.Elem() == nil {
		return false
	}
	_, ok := pointer.Elem().Member(name)
	return ok
}

// noVariable suggests the same name with a sigil, or else the nearest of the names that there are.
func (e *Evaluator) noVariable(name string, names []string) error {
	slices.Sort(names)
	near, isNear := spell.Nearest(name, slices.Values(names))
	for _, inIR := range []string{"%" + name, "@" + name} {
		if e.hasIRName(inIR) {
			near, isNear = inIR, true
		}
	}
	if isNear {
		return fmt.Errorf("there is no variable %s here; did you mean %s?", name, near)
	}
	return fmt.Errorf("there is no variable %s here; :locals lists what there is", name)
}

var (
	errOptimisedOut = errors.New("optimised out")
	errNoAddress    = errors.New("its address is not yet set")
)

// local finds a variable from the IR value that debug info gives for it. With no loads that value is the variable's
// own; with one it is its address; with two it is the address of that, and so on.
func (e *Evaluator) local(local debuginfo.Placed) (Operand, error) {
	declared := e.shapeOf(local.Type)
	if local.Value == nil || declared == nil {
		return Operand{}, errOptimisedOut
	}
	value, ok := e.view.ValueOf(e.scope.Frame.Call, local.Value)
	if !ok || value.Words.Len() == 0 {
		return Operand{}, errOptimisedOut
	}
	if local.Loads == 0 {
		if isPartial := declared.Size > uint64(8*value.Words.Len()); isPartial {
			return Operand{}, errOptimisedOut
		}
		return fromContents(declared, value.Contents()), nil
	}
	pointer := shape.OfIR(ir.Ptr, e.layout)
	o := fromContents(pointer, value.Contents())
	for range local.Loads {
		data, err := e.Read(o)
		if err != nil {
			return Operand{}, err
		}
		holding := pointer.Pointing(data)
		if holding.IsUnwritten {
			return Operand{}, errNoAddress
		}
		o = At(pointer, holding.First)
	}
	return At(declared, o.Address), nil
}

type linkedGlobal struct {
	global ir.Global
	object memory.Object
}

// visibleGlobals returns the globals that the frame can name, under every name that they go by: ::a::b, a::b and b.
// Where several go by one name, the nearest has it.
func (e *Evaluator) visibleGlobals() map[string]linkedGlobal {
	visible := map[string]linkedGlobal{}
	best := map[string]int{}
	for global, p := range e.view.Globals() {
		source := sourceOf(global)
		object, ok := e.space.Find(p)
		if !ok || source.Name == "" {
			continue
		}
		path := append(source.Qualifiers(), source.Name)
		visible["::"+strings.Join(path, "::")] = linkedGlobal{global, object}
		for omitted := range path {
			name := strings.Join(path[omitted:], "::")
			if rank := nearness(e.scope.Frame, source, path[:omitted], name); rank > best[name] {
				visible[name] = linkedGlobal{global, object}
				best[name] = rank
			}
		}
	}
	return visible
}

// nearness ranks a global as the meaning of a name that omits some of its qualifiers. From high to low:
//
//   - a static of the frame's own function;
//   - a global of a class or namespace around that function, from the innermost out to the top level;
//   - a global of any other class or namespace;
//   - a static of another function, which is out of sight and gets 0.
//
// Between two of one scope, that in the frame's file wins.
func nearness(frame debug.Frame, global debuginfo.Variable, omitted []string, name string) int {
	if isStatic := global.Declared.Function != "" && name == global.Name; isStatic {
		if isInFunctionOf(frame, global.Declared) {
			return math.MaxInt
		}
		return 0
	}
	rank := 1
	if len(omitted) == 0 || strings.HasPrefix(frame.Function, strings.Join(omitted, "::")+"::") {
		rank += 2 * (1 + len(omitted)) // by twos, to leave room for the file's point
	}
	if global.Declared.File == frame.File {
		rank++
	}
	return rank
}

// sourceOf returns what debug info says of a global, which is a variable with no name if it says nothing.
func sourceOf(global ir.Global) (source debuginfo.Variable) {
	if variable, ok := global.(*ir.Variable); ok {
		source, _ = debuginfo.Global(variable)
	}
	return source
}

// isInFunctionOf reports whether a frame is in the function that has a declaration.
func isInFunctionOf(frame debug.Frame, declared debuginfo.Location) bool {
	if frame.Call.Instruction == nil {
		return false
	}
	locations := debuginfo.Locations(debuginfo.NextLocated(frame.Call.Instruction))
	if frame.Index >= len(locations) {
		return false
	}
	own := locations[frame.Index]
	return own.Function == declared.Function && own.LinkageName == declared.LinkageName
}
