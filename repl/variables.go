package repl

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// locals returns the selected frame's variables, each after any that it hides.
func (x *examiner) locals() []debuginfo.Placed {
	if at, ok := x.inCode(); ok {
		return debuginfo.InScope(at.call.Instruction, at.nth)
	}
	return nil
}

// variable looks where C++ does: among the locals, the members of *this, and the globals.
func (x *examiner) variable(name string) (operand, error) {
	locals := x.locals()
	for _, local := range slices.Backward(locals) {
		if local.Name == name && !local.IsAhead {
			o, err := x.local(local)
			if err != nil {
				return o, unreadable(name, err)
			}
			return o, nil
		}
	}
	var names []string
	for _, local := range locals {
		names = append(names, local.Name)
		if local.Name == "this" && x.hasMember(local, name) {
			return x.find("this->" + name)
		}
	}
	globals := x.globals()
	if object, ok := globals[name]; ok {
		return x.whole(object), nil
	}
	if i := slices.Index(names, name); i >= 0 {
		return operand{}, fmt.Errorf("%s does not exist yet; line %d declares it", name, locals[i].Declared.Line)
	}
	return operand{}, x.noVariable(name, slices.AppendSeq(names, maps.Keys(globals)))
}

func (x *examiner) hasMember(this debuginfo.Placed, name string) (ok bool) {
	if pointer := shape.OfSource(this.Type, x.layout); pointer != nil && pointer.Elem() != nil {
		_, ok = pointer.Elem().Member(name)
	}
	return ok
}

func (x *examiner) noVariable(name string, names []string) error {
	slices.Sort(names)
	near, isNear := spell.Nearest(name, slices.Values(names))
	for _, inIR := range []string{"%" + name, "@" + name} {
		if x.hasIRName(inIR) {
			near, isNear = inIR, true
		}
	}
	if isNear {
		return fmt.Errorf("there is no variable %s here; did you mean %s?", name, near)
	}
	return fmt.Errorf("there is no variable %s here; :locals lists what there is", name)
}

var errOptimisedOut = errors.New("optimised out")

func (x *examiner) local(local debuginfo.Placed) (operand, error) {
	at, _ := x.inCode()
	declared := shape.OfSource(local.Type, x.layout)
	if local.Value == nil || declared == nil {
		return operand{}, errOptimisedOut
	}
	value, ok := x.debugger.ValueOf(at.call, local.Value)
	switch {
	case !ok || len(value.Words) == 0 || local.Loads == 0 && declared.Size > uint64(8*len(value.Words)):
		return operand{}, errOptimisedOut
	case local.Loads == 0:
		return held(declared, value.Words...), nil
	}
	place := memory.Pointer(value.Words[0])
	for range local.Loads - 1 {
		bytes, err := x.read(placed(shape.OfIR(ir.Ptr, x.layout), place))
		if err != nil {
			return operand{}, err
		}
		place = shape.PointerIn(bytes)
	}
	return placed(declared, place), nil
}

// globals returns those that the selected frame can name, under each name that they go by, from ::a::b to b.
func (x *examiner) globals() map[string]memory.Object {
	at, _ := x.inCode()
	visible, best := map[string]memory.Object{}, map[string]int{}
	for global, p := range x.debugger.Globals() {
		source := sourceOf(global)
		object, ok := x.space.Find(p)
		if !ok || source.Name == "" {
			continue
		}
		path := append(source.Qualifiers(), source.Name)
		visible["::"+strings.Join(path, "::")] = object
		for omitted := range path {
			name := strings.Join(path[omitted:], "::")
			if near := nearness(at, source, path[:omitted], name); near > best[name] {
				visible[name], best[name] = object, near
			}
		}
	}
	return visible
}

// nearness ranks the globals that a name may mean, once some qualifiers are omitted; 0 is out of sight. A function's
// statics come first, then the scopes around the function from the inside out, and within each its file's.
func nearness(at frame, global debuginfo.Variable, omitted []string, name string) int {
	rank := 1
	switch isStatic := global.Declared.Function != "" && name == global.Name; {
	case isStatic && isIn(at, global.Declared):
		return math.MaxInt
	case isStatic:
		return 0
	case len(omitted) == 0 || strings.HasPrefix(at.Function, strings.Join(omitted, "::")+"::"):
		rank += 2 * (1 + len(omitted))
	}
	if global.Declared.File == at.File {
		rank++
	}
	return rank
}

// sourceOf gives a variable with no name if debug info has none.
func sourceOf(global ir.Global) (source debuginfo.Variable) {
	if variable, ok := global.(*ir.Variable); ok {
		source, _ = debuginfo.Global(variable)
	}
	return source
}

func isIn(at frame, declared debuginfo.Location) bool {
	if at.call.Instruction == nil {
		return false
	}
	locations := debuginfo.Locations(debuginfo.NextLocated(at.call.Instruction))
	return at.nth < len(locations) && locations[at.nth].Function == declared.Function && locations[at.nth].LinkageName == declared.LinkageName
}
