package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/native/translate"
)

// This file finds the calls of the library that native code can do without.

var namedBuiltins = map[string]struct {
	kind  translate.BuiltinKind
	shape abi.Shape
}{
	"sqrt":    {translate.Sqrt, abi.ShapeOf(abi.Double, abi.Double)},
	"strlen":  {translate.Strlen, abi.ShapeOf(abi.Int64, abi.Pointer64)},
	"strcpy":  {translate.Strcpy, abi.ShapeOf(abi.Pointer64, abi.Pointer64, abi.Pointer64)},
	"strcmp":  {translate.Strcmp, abi.ShapeOf(abi.Int32, abi.Pointer64, abi.Pointer64)},
	"strncmp": {translate.Strncmp, abi.ShapeOf(abi.Int32, abi.Pointer64, abi.Pointer64, abi.Int64)},
	"memcmp":  {translate.Memcmp, abi.ShapeOf(abi.Int32, abi.Pointer64, abi.Pointer64, abi.Int64)},
}

// calleeInLibrary returns a function of which nothing is known, if the callee is an embedder's.
func (p *Program) calleeInLibrary(call *instr) *guest.Function {
	if call.X >= link.FirstExternal {
		return new(guest.Function)
	}
	return p.Library.Function(int(call.X))
}

func builtinNamed(callee *guest.Function, signature *abi.Signature) (builtin translate.Builtin) {
	if row := namedBuiltins[callee.Name]; row.shape == signature.Shape {
		builtin.Kind = row.kind
	}
	return builtin
}

// builtinOf takes the address of a variable such as errno for a constant, once the interpreter has asked for it, and
// until a second thread has variables of its own.
func (m *Machine) builtinOf(call *instr) translate.Builtin {
	callee, signature := m.Program.calleeInLibrary(call), m.signatures[call.K].Signature
	if at := m.indexOfSteady(callee); at >= 0 && m.Memory.Races == nil && signature.Result.Class == abi.Pointer {
		return translate.Builtin{Kind: translate.Steady, Pointer: m.steadyResults[at].pointer}
	}
	if callee.OfChar != nil && signature.Shape == abi.ShapeOf(abi.Int32, abi.Int32) {
		if table := translate.Tabulate(func(char int32) int32 { return callee.OfChar(m.Process, char) }); table != nil {
			return translate.Builtin{Kind: translate.OfChar, Table: table}
		}
	}
	return builtinNamed(callee, signature)
}

type steadyResult struct {
	function *guest.Function
	pointer  pointer
}

func (m *Machine) indexOfSteady(function *guest.Function) int {
	return slices.IndexFunc(m.steadyResults, func(each steadyResult) bool { return each.function == function })
}

// noteSteadyResult follows a call of a function that is [guest.Function.IsSteady].
func (m *Machine) noteSteadyResult(function *guest.Function, signature *abi.Signature) {
	if signature.Result.Class == abi.Pointer && m.indexOfSteady(function) < 0 {
		m.steadyResults = append(m.steadyResults, steadyResult{function, m.fiber.at.args.At(0).Pointer()})
	}
}
