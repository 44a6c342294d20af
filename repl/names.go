package repl

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/source/debuginfo"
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
	return at, ok && at.call.Instruction != nil && at.Function != inspector.LineName
}

// valuesOf yields the parameters of a call's function, and the instructions that have a result.
func valuesOf(call inspector.Call) iter.Seq[ir.Value] {
	return func(yield func(ir.Value) bool) {
		function := call.Instruction.Block().Function()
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

// blockNumber reads a name that starts with #.
func blockNumber(name string) (uint64, error) {
	number, err := strconv.ParseUint(name[1:], 10, 64)
	if err != nil || number == 0 {
		return 0, fmt.Errorf("%q is not the number of a heap block, such as #3", name)
	}
	return number, nil
}

func (x *examiner) block(name string) (operand, error) {
	number, err := blockNumber(name)
	if err != nil {
		return operand{}, err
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
