package vm

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// An External is a Go function that the program can call.
type External struct {
	// Type is the function's type, from [ir.FunctionType]. [Compile] checks the module's declaration against it.
	Type *ir.Type
	// Func is given the context of the call in progress, the machine, and the arguments, which
	// are as [Function.Call] lists for Type. It may use the machine's memory and call its
	// functions, though no C++ exception or longjmp passes through it.
	//
	// An error or a panic ends the call from Go with an [*ExternalError], except that an
	// [*ExitError] stands for the program's exit. Several machines may call Func at once.
	Func func(ctx context.Context, m *Machine, args []any) (result any, err error)
}

// A boundExternal is an external that has been matched with a declaration.
type boundExternal struct {
	External
	declared  *ir.Function
	signature abi.Signature
}

func bindExternals(image *link.Image, externals map[string]External) error {
	var mistakes ir.ErrorList
	for _, name := range slices.Sorted(maps.Keys(externals)) {
		e := &boundExternal{External: externals[name]}
		if e.Func == nil || e.Type == nil || e.Type.Kind() != ir.FunctionKind {
			return fmt.Errorf("the external %q needs a Func, and a function's type as its Type", name)
		}
		declared, isDeclared := image.Declared(name)
		if !isDeclared {
			continue
		}
		e.declared = declared
		if refusal := link.Try(func() { e.bind(image) }); refusal != "" {
			mistakes = append(mistakes, &ir.Error{Pos: e.declared.Pos(), Message: refusal})
		}
	}
	if len(mistakes) > 0 {
		return mistakes
	}
	return nil
}

// bind compares types, so that ptr matches a typed pointer and a struct needs no name.
func (e *boundExternal) bind(image *link.Image) {
	t, attributes := e.declared.ValueType(), e.declared.Attributes()
	e.signature = image.SignatureOf(e.Type.Result(), e.Type.Params(), attributes)
	declared := image.SignatureOf(t.Result(), t.Params(), attributes)
	isPassedAlike := declared.Result == e.signature.Result && slices.Equal(declared.Params, e.signature.Params)
	if !isPassedAlike || t.IsVariadic() != e.Type.IsVariadic() {
		link.Refuse("%s is declared as %v, but the external is %v", ir.Describe(e.declared), t, e.Type)
	}
	if !image.Supply(e.declared, &guest.Function{Name: e.declared.Name(), Run: e.run}) {
		link.Refuse("no external can stand for %s", ir.Describe(e.declared))
	}
}

func (e *boundExternal) run(p *guest.Process, call *guest.Call) {
	m := owners.Of(p).Machine
	result, err := e.callFunc(m, e.arguments(m, call))
	exit, _ := err.(*ExitError) //nolint:errorlint // one that is wrapped is the external's own report
	if exit != nil {
		p.Exit(exit.Status)
	}
	if err != nil {
		e.fail(err)
	}
	words := memory.NewWords(e.signature.Result.Words())
	if err := m.encodeValue(words, e.signature.Result, result); err != nil {
		e.fail(fmt.Errorf("its result is %v, and %w", e.Type.Result(), err))
	}
	p.Poll() // a callback may have met a limit, and the external ignored it
	if wanted := call.Signature().Result; wanted.Class != abi.Void {
		if !canStandFor(e.signature.Result, wanted) {
			p.Fault(fault.BadCall, guest.Null, "%s returns %v, but the call expects %v",
				ir.Describe(e.declared), e.Type.Result(), wanted)
		}
		if words.Len() == 1 {
			words.Bits[0] &= wanted.Mask()
		}
		call.ReturnAll(words)
	}
}

func (e *boundExternal) fail(cause error) {
	panic(ending.FailedExternal{Declaration: e.declared, Cause: cause})
}

// arguments checks the types at the call, which need not be those of the declaration.
func (e *boundExternal) arguments(m *Machine, call *guest.Call) []any {
	p := m.run.Machine.Process
	types, passed := e.signature.Params, call.Signature().Params
	if len(passed) < len(types) {
		p.Fault(fault.BadCall, guest.Null, "%s takes %s, but the call passes %d",
			ir.Describe(e.declared), spell.Count(uint64(len(types)), "argument"), len(passed))
	}
	if e.Type.IsVariadic() {
		types = slices.Concat(types, passed[len(types):])
	}
	args := make([]any, len(types))
	for i, typ := range types {
		if !canStandFor(passed[i], typ) {
			p.Fault(fault.BadCall, guest.Null, "argument %d of %s should be %v, but the call passes %v",
				i+1, ir.Describe(e.declared), e.Type.Params()[i], passed[i])
		}
		args[i] = m.decodeValue(typ, call.Words())
	}
	return args
}

// canStandFor lets any integer or pointer of one word stand for another, as a register would.
func canStandFor(given, wanted abi.Type) bool {
	fitsRegister := func(t abi.Type) bool { return t.IsIntOrPointer() && t.Words() == 1 }
	return given == wanted || fitsRegister(given) && fitsRegister(wanted)
}

func (e *boundExternal) callFunc(m *Machine, args []any) (result any, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("it panicked: %v, in %s", thrown, ending.PanicSite())
		}
	}()
	return e.Func(m.ctx, m, args)
}
