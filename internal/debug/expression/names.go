package expression

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

func (e *Evaluator) lookUp(name string) (Operand, error) {
	switch name[0] {
	case '%':
		return e.ssaValue(name)
	case '@':
		if global, p, ok := e.irGlobal(name); ok {
			return e.ownCopy(global, e.whatIsAt(p)), nil
		}
		return Operand{}, fmt.Errorf("there is no global %s", name)
	case '#':
		return e.block(name)
	}
	return e.variable(name)
}

// irGlobal finds a global by a name such as @count or @"a b".
func (e *Evaluator) irGlobal(name string) (ir.Global, memory.Pointer, bool) {
	return e.view.Global(strings.Trim(name[1:], `"`))
}

// ownCopy turns a global as it was linked into the one that the thread sees.
// A thread-local one that the thread has yet to use has its first value, and no address.
func (e *Evaluator) ownCopy(global ir.Global, linked Operand) Operand {
	if own, exists := e.view.OwnCopy(global, linked.Address); exists {
		linked.Address = own
		return linked
	}
	first, _ := e.view.ValueOf(e.scope.Frame.Call, global.(*ir.Variable).Initializer())
	return fromContents(linked.Shape, first.Contents())
}

// errno is a macro in C, so debug info does not have it.
func (e *Evaluator) errno() Operand {
	if own, exists := e.view.Errno(); exists {
		return At(shape.OfIR(ir.I32, e.layout), own)
	}
	zero, _ := e.view.ValueOf(e.scope.Frame.Call, ir.NewZero(ir.I32))
	return e.OfValue(zero)
}

func (e *Evaluator) hasIRName(name string) bool {
	if strings.HasPrefix(name, "@") {
		_, _, ok := e.irGlobal(name)
		return ok
	}
	_, isBound := e.scope.Bindings[name]
	return isBound || e.frameValue(name) != nil
}

// frameValues yields the parameters of the frame's function, and its instructions that have a result.
func (e *Evaluator) frameValues(yield func(ir.Value) bool) {
	if !e.scope.Frame.IsInFunction() {
		return
	}
	function := e.scope.Frame.Call.Instruction.Block().Function()
	for _, param := range function.Params() {
		if !yield(param) {
			return
		}
	}
	for in := range function.Instructions() {
		if in.Type() != ir.Void && !yield(in) {
			return
		}
	}
}

// frameValue returns the one of those that has a name, or nil.
func (e *Evaluator) frameValue(name string) ir.Value {
	for value := range e.frameValues {
		if ir.Describe(value) == name {
			return value
		}
	}
	return nil
}

func (e *Evaluator) ssaValue(name string) (Operand, error) {
	value := e.frameValue(name)
	if value == nil {
		if bound, isBound := e.scope.Bindings[name]; isBound {
			return e.OfValue(bound), nil
		}
		return Operand{}, fmt.Errorf("there is no value %s here; :locals lists what there is", name)
	}
	call := e.scope.Frame.Call
	hasRun := debuginfo.Passed(call.Instruction)
	if in, ok := value.(*ir.Instruction); ok && !hasRun(in) {
		const reason = "not every path to this point passes its definition"
		return Operand{}, fmt.Errorf("%s has no value here, since %s", name, reason)
	}
	if held, ok := e.view.ValueOf(call, value); ok {
		return e.OfValue(held), nil
	}
	return Operand{}, fmt.Errorf("the value of %s is not kept", name)
}

// BlockNumber reads the name of a heap block, which must start with #.
func BlockNumber(name string) (uint64, error) {
	number, err := strconv.ParseUint(name[1:], 10, 64)
	if err != nil || number == 0 {
		return 0, fmt.Errorf("%q is not the number of a heap block, such as #3", name)
	}
	return number, nil
}

func (e *Evaluator) block(name string) (Operand, error) {
	number, err := BlockNumber(name)
	if err != nil {
		return Operand{}, err
	}
	if object, ok := e.space.FindBlock(number); ok {
		o := e.OfObject(object)
		o.IsBlock = true
		return o, nil
	}
	if number > e.space.HeapStats().Allocations {
		return Operand{}, fmt.Errorf("heap #%d has not been allocated yet", number)
	}
	return Operand{}, fmt.Errorf("heap #%d died long ago", number)
}
