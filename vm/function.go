package vm

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/launch"
	"github.com/irrun/irrun/ir"
)

// ErrReleased is the error of a [Function] that has been released.
var ErrReleased = errors.New("the function has been released")

// A Function is a handle to one of the program's functions, on one machine.
type Function struct {
	machine   *Machine // nil once it is released
	pointer   guest.Pointer
	ir        *ir.Function
	signature abi.Signature
}

// Function returns a handle to a function that the program defines, and compiles it.
func (m *Machine) Function(name string) (*Function, error) {
	if m.run == nil {
		return nil, ErrClosed
	}
	name = strings.TrimPrefix(name, "@")
	image := m.run.Machine.Program.Image
	symbol, ok := launch.DefinedFunction(image, name)
	if !ok {
		return nil, fmt.Errorf("the program defines no function @%s%s", name, diagnose.SuggestFunction(image, name))
	}
	return m.handleTo(symbol)
}

// FunctionAt is like [Machine.Function], for a function that the program has given a pointer to.
func (m *Machine) FunctionAt(at Pointer) (*Function, error) {
	if m.run == nil {
		return nil, ErrClosed
	}
	symbols := m.run.Machine.Program.Symbols
	number, ok := m.run.Machine.Memory.FunctionAt(guest.Untagged(uint64(at)))
	if !ok || uint64(number) >= uint64(len(symbols)) || symbols[number].Binding != link.Defined {
		return nil, fmt.Errorf("the pointer %#x leads to no function that the program defines", uint64(at))
	}
	return m.handleTo(&symbols[number])
}

func (m *Machine) handleTo(symbol *link.Symbol) (*Function, error) {
	f := &Function{machine: m, pointer: symbol.Pointer, ir: symbol.Global.(*ir.Function)}
	err := m.access(func(*guest.Process) {
		program := m.run.Machine.Program
		t := f.ir.ValueType()
		f.signature = program.SignatureOf(t.Result(), t.Params(), f.ir.Attributes())
		program.Body(f.ir)
		m.run.Describer.RememberLocals(f.ir)
	})
	if err != nil {
		return nil, err
	}
	m.handles[f.ir]++
	return f, nil
}

// Release ends the handle's life. Other handles to the function, and a call in progress, are not affected.
// The last handle to go frees the function's machine code. So this is a use of the machine, as a call is.
func (f *Function) Release() {
	m := f.machine
	if f.machine = nil; m == nil || m.run == nil {
		return
	}
	if m.handles[f.ir]--; m.handles[f.ir] == 0 {
		delete(m.handles, f.ir)
		symbol, _ := m.run.Machine.Program.NumberOf(f.ir)
		m.run.Machine.FreeCode(symbol)
	}
}

// Call runs the function until it returns or the context is done, and flushes the program's output.
// A variadic function takes only its fixed arguments. Values cross as follows:
//
//	IR                      from Go                    to Go
//	i1                      bool                       bool
//	i8, i16, i32, i64       any integer, or *big.Int   int8, int16, int32, int64
//	other integers          any integer, or *big.Int   int64, or *big.Int over 64 bits
//	float                   float32 or float64         float32
//	other floating point    float32 or float64         float64, rounded
//	ptr                     Pointer, or nil            Pointer
//	struct, array, vector   []byte, as in memory       []byte
//	void                    nil                        nil
//
// An integer must fit its width, as signed or as unsigned. A number or a pointer that comes to Go is used, so it
// is an "uninitialized" fault if it was never written. A struct, an array or a vector is not, as it may have padding.
//
// The errors are those of [Program.Run], and [*ExitError]. After one, the calls that were
// in progress are abandoned, and what they had written or allocated stays as it was.
func (f *Function) Call(ctx context.Context, args ...any) (result any, err error) {
	m := f.machine
	switch {
	case m == nil:
		return nil, ErrReleased
	case m.run == nil:
		return nil, ErrClosed
	}
	words, err := f.encode(args)
	if err != nil {
		return nil, err
	}
	err = m.call(ctx, func() {
		returned := m.run.Machine.Invoke(f.pointer, &f.signature, words)
		result = m.decodeValue(f.signature.Result, returned)
	})
	return result, err
}

func (f *Function) encode(args []any) (memory.Words, error) {
	if err := launch.CheckArgumentCount(f.ir, len(args)); err != nil {
		return memory.Words{}, err
	}
	words := memory.NewWords(f.signature.Words())
	rest := words
	for i, typ := range f.signature.Params {
		if err := f.machine.encodeValue(rest.First(typ.Words()), typ, args[i]); err != nil {
			wanted := f.ir.ValueType().Params()[i]
			return memory.Words{}, fmt.Errorf("argument %d of %s is %v, and %w", i+1, ir.Describe(f.ir), wanted, err)
		}
		rest = rest.From(typ.Words())
	}
	return words, nil
}
