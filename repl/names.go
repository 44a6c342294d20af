package repl

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debuginfo"
	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/internal/shape"
	"github.com/irrun/irrun/internal/spell"
	"github.com/irrun/irrun/ir"
)

func (x *examiner) lookUp(name string) (operand, error) {
	switch name[0] {
	case '%':
		return x.ssaValue(name)
	case '@':
		if _, p, ok := x.debugger.Global(bare(name)); ok {
			return x.whatIsAt(p), nil
		}
		return operand{}, fmt.Errorf("there is no global %s", name)
	case '#':
		return x.block(name)
	}
	return x.variable(name)
}

func (x *examiner) hasIRName(name string) bool {
	if strings.HasPrefix(name, "@") {
		_, _, ok := x.debugger.Global(bare(name))
		return ok
	}
	_, isBound := x.typed.bindings.values[name]
	return isBound || x.valueNamed(name) != nil
}

// inCode returns the selected frame, unless that is the top level's or a library function's.
func (x *examiner) inCode() (frame, bool) {
	at, ok := x.selectedFrame()
	return at, ok && at.call.Instruction != nil && at.Function != inspect.LineName
}

// valuesOf yields the parameters of a call's function, and the instructions that have a result.
func valuesOf(call inspect.Call) iter.Seq[ir.Value] {
	return func(yield func(ir.Value) bool) {
		function := call.Instruction.Block().Function()
		for _, param := range function.Params() {
			if !yield(param) {
				return
			}
		}
		for _, block := range function.Blocks() {
			for _, in := range block.Instructions() {
				if in.Type() != ir.Void && !yield(in) {
					return
				}
			}
		}
	}
}

func (x *examiner) valueNamed(name string) ir.Value {
	if at, ok := x.inCode(); ok {
		for value := range valuesOf(at.call) {
			if ir.Describe(value) == name {
				return value
			}
		}
	}
	return nil
}

func (x *examiner) ssaValue(name string) (operand, error) {
	value := x.valueNamed(name)
	if bound, isBound := x.typed.bindings.values[name]; value == nil && isBound {
		return x.inRegisters(bound), nil
	} else if value == nil {
		return operand{}, fmt.Errorf("there is no value %s here; :locals lists what there is", name)
	}
	at, _ := x.inCode()
	if in, ok := value.(*ir.Instruction); ok && !debuginfo.Passed(at.call.Instruction)(in) {
		return operand{}, fmt.Errorf("%s has no value here, since not every path to this point passes its definition", name)
	}
	if words, ok := x.debugger.ValueOf(at.call, value); ok {
		return x.inRegisters(words), nil
	}
	return operand{}, fmt.Errorf("the value of %s is not kept", name)
}

func (x *examiner) block(name string) (operand, error) {
	number, err := strconv.ParseUint(name[1:], 10, 64)
	if err != nil || number == 0 {
		return operand{}, fmt.Errorf("%q is not the number of a heap block, such as #3", name)
	}
	if object, ok := x.space.FindBlock(number); ok {
		o := x.whole(object)
		o.isBlock = true
		return o, nil
	} else if number > x.space.HeapStats().Allocations {
		return operand{}, fmt.Errorf("heap #%d has not been allocated yet", number)
	}
	return operand{}, fmt.Errorf("heap #%d died long ago", number)
}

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
	for global := range globals {
		names = append(names, global)
	}
	return operand{}, x.noVariable(name, names)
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

// globals returns those that the selected frame can name. Its function's statics hide its file's, and those the rest.
func (x *examiner) globals() map[string]memory.Object {
	at, _ := x.inCode()
	visible, nearness := map[string]memory.Object{}, map[string]int{}
	for global, p := range x.debugger.Globals() {
		name, declared := sourceNameOf(global)
		near := 1
		switch {
		case name == "" || declared.Function != "" && !isIn(at, declared):
			continue
		case declared.Function != "":
			near = 3
		case declared.File == at.File:
			near = 2
		}
		if object, ok := x.space.Find(p); ok && near > nearness[name] {
			visible[name], nearness[name] = object, near
		}
	}
	return visible
}

// sourceNameOf also returns where a variable is declared, which is in a function if it is a static local.
func sourceNameOf(global ir.Global) (string, debuginfo.Location) {
	if variable, ok := global.(*ir.Variable); ok {
		source, _ := debuginfo.Global(variable)
		return source.Name, source.Declared
	}
	return "", debuginfo.Location{}
}

func isIn(at frame, declared debuginfo.Location) bool {
	if at.call.Instruction == nil {
		return false
	}
	locations := debuginfo.Locations(debuginfo.NextLocated(at.call.Instruction))
	return at.nth < len(locations) && locations[at.nth].Function == declared.Function && locations[at.nth].LinkageName == declared.LinkageName
}
