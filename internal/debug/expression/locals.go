package expression

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// A Local is something that has a name in a frame.
type Local struct {
	Name     string
	Operand  Operand // has only a shape if Err is set
	Err      error   // why it cannot be found, as when it was optimised out
	IsHidden bool    // an inner variable has the same name
	IsStatic bool
}

// Locals returns the variables of the frame's function that exist by now, or without debug info its IR values.
func (e *Evaluator) Locals() []Local {
	frame := e.scope.Frame
	if !frame.IsInFunction() {
		return nil
	}
	if _, hasDebugInfo := debuginfo.OfFunction(frame.Call.Instruction.Block().Function()); !hasDebugInfo {
		return e.irLocals()
	}
	return append(e.sourceLocals(), e.statics()...)
}

func (e *Evaluator) irLocals() (locals []Local) {
	call := e.scope.Frame.Call
	hasRun := debuginfo.Passed(call.Instruction)
	for value := range e.frameValues {
		if in, ok := value.(*ir.Instruction); ok && !hasRun(in) {
			continue
		}
		if held, ok := e.view.ValueOf(call, value); ok {
			locals = append(locals, Local{Name: ir.Describe(value), Operand: e.OfValue(held)})
		}
	}
	return locals
}

func (e *Evaluator) sourceLocals() (locals []Local) {
	variables := slices.DeleteFunc(e.localsInScope(), func(variable debuginfo.Placed) bool {
		isTheCompilers := strings.HasPrefix(variable.Name, "__") && !e.scope.Frame.Library
		return variable.IsAhead || isTheCompilers
	})
	for i, variable := range variables {
		declared := e.shapeOf(variable.Type)
		if declared == nil {
			continue
		}
		hasSameName := func(inner debuginfo.Placed) bool { return inner.Name == variable.Name }
		local := Local{Name: variable.Name, IsHidden: slices.ContainsFunc(variables[i+1:], hasSameName)}
		local.Operand, local.Err = e.local(variable)
		if local.Err != nil {
			local.Operand.Shape = declared
		}
		locals = append(locals, local)
	}
	return locals
}

func (e *Evaluator) statics() (locals []Local) {
	for global, p := range e.view.Globals() {
		source := sourceOf(global)
		isStatic := source.Name != "" && source.Declared.Function != ""
		if isStatic && isInFunctionOf(e.scope.Frame, source.Declared) {
			locals = append(locals, Local{Name: source.Name, Operand: e.ownCopy(global, e.whatIsAt(p)), IsStatic: true})
		}
	}
	return locals
}

// SourceNames returns the source's names for all globals, and for all variables of the frame's function, even those
// that are not in scope.
func (e *Evaluator) SourceNames() (names []string) {
	for global := range e.view.Globals() {
		if name := sourceOf(global).Name; name != "" {
			names = append(names, name)
		}
	}
	if in := e.scope.Frame.Call.Instruction; in != nil {
		for _, local := range debuginfo.Locals(in.Block().Function()) {
			names = append(names, local.Name)
		}
	}
	return names
}
