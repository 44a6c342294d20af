package diagnose

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// This file names what a value goes into on its way: a variable, a parameter or a result.

// targetOf says what the bits go into at a node, or returns "" if that is of no interest.
func (d *Describer) targetOf(node flowNode) string {
	in := node.in
	result := fmt.Sprintf("the result of `%s`", d.nameOfFunction(in.Block().Function()))
	switch node.kind {
	case flowArgument:
		return d.nameOfParameter(in, node.argument)
	case flowReturn:
		if load := instructionOf(in.Operand(0), ir.Load); load != nil && d.isResultSlot(load.Operand(0)) {
			return "" // the store to that has the line of the return statement
		}
		return result
	}
	if _, isSpill := in.Operand(0).(*ir.Param); isSpill && in.Location() == nil {
		return ""
	}
	if d.isResultSlot(addressOf(in)) {
		return result
	}
	return d.nameWrittenBy(in)
}

func (d *Describer) nameOfParameter(call *ir.Instruction, index int) string {
	callee := calleeOf(call)
	if callee == nil {
		return "a call"
	}
	function := d.nameOfFunction(callee)
	storage := []ir.Value{callee.Params()[index]}
	for _, spill := range usersOf(callee.Params()[index], ir.Store) {
		storage = append(storage, baseOf(spill.Operand(1)))
	}
	for _, each := range storage {
		variable := d.localsOf(callee)[each]
		if variable.IsParameter && variable.Name != "" && !isLibraryFile(variable.Declared.File) {
			return fmt.Sprintf("the parameter `%s` of `%s`", variable.Name, function)
		}
	}
	return fmt.Sprintf("a call of `%s`", function)
}

// nameWrittenBy returns the name, in quotes, of what a store, a copy or a fill writes, or "".
func (d *Describer) nameWrittenBy(in *ir.Instruction) string {
	function, address := in.Block().Function(), addressOf(in)
	if !hasSource(function) {
		if _, isGlobal := baseOf(address).(*ir.Variable); isGlobal || instructionOf(baseOf(address), ir.Alloca) != nil {
			return "`" + ir.Describe(baseOf(address)) + "`"
		}
		return ""
	}
	var name string
	if isAsWritten(function) {
		name = debuginfo.PlaceOf(function, d.program.Layout, address, 0).Name
	}
	if name == "" && instructionOf(baseOf(address), ir.Alloca) != nil {
		name = d.sourceNameOf(baseOf(address))
	}
	if name == "" {
		return ""
	}
	return "`" + name + "`"
}

// isAsWritten reports whether no optimiser has been over a function, so that its addresses follow the source.
func isAsWritten(function *ir.Function) bool { return function.Attributes().Function.Has("optnone") }

// isResultSlot holds for the local in which clang gathers the values of a function's return statements.
func (d *Describer) isResultSlot(address ir.Value) bool {
	slot := instructionOf(address, ir.Alloca)
	if slot == nil {
		return false
	}
	function := slot.Block().Function()
	if !d.hasBody(function) || d.localsOf(function)[slot].Name != "" {
		return false
	}
	isReturned := func(load *ir.Instruction) bool { return usersOf(load, ir.Ret) != nil }
	isFirst := function.Blocks()[0].Instructions()[0] == slot
	isClangs := slot.Name() == "retval" || hasSource(function) && isFirst
	return isClangs && slices.ContainsFunc(usersOf(slot, ir.Load), isReturned)
}

func (d *Describer) nameOfFunction(function *ir.Function) string {
	if location, isKnown := debuginfo.OfFunction(function); isKnown {
		return frameInSource(location, ir.Pos{}).Function
	}
	return frameInIR(function, ir.Pos{}).Function
}
