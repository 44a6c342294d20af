package libctest

import (
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A Caller calls library functions by name, as a program does.
type Caller struct {
	T         testing.TB
	Process   *guest.Process
	Libraries []guest.Library
}

// Call takes ints, pointers and softfloat.Floats. It reports whether the function returned,
// and fails the test unless what stopped it was the program's own fault, or the time.
func (c Caller) Call(name string, arguments ...any) (result int64, returned bool) {
	c.T.Helper()
	signature, words := &abi.Signature{Result: abi.Word}, []guest.Word(nil)
	for _, argument := range arguments {
		typ, value := encodeArgument(argument)
		signature.Params = append(signature.Params, typ)
		words = append(words, value[:typ.Words()]...)
	}
	function := c.find(name)
	window := memory.WordsOf(append(words, guest.Word{})...) // with room for a result
	end := Ending(func() { guest.NewCall(c.Process).Run(function, signature, &window) })
	switch end.(type) {
	case nil:
		return int64(window.Bits[0]), true
	case ending.BadAccess, ending.Fault:
	default:
		if end != any(ErrTimeUp) {
			c.T.Fatalf("%s panics: %v", name, end)
		}
	}
	return 0, false
}

func (c Caller) find(name string) *guest.Function {
	for _, library := range c.Libraries {
		if i := slices.IndexFunc(library.Functions, func(f guest.Function) bool { return f.Name == name }); i >= 0 {
			return &library.Functions[i]
		}
	}
	c.T.Fatalf("there is no function %s", name)
	return nil
}

func encodeArgument(argument any) (abi.Type, [2]guest.Word) {
	switch value := argument.(type) {
	case softfloat.Float:
		float := abi.Type{Class: abi.Float, Format: value.Format, Size: uint32(value.Format.Bits() / 8)}
		return float, [2]guest.Word{guest.Number(value.Low), guest.Number(value.High)}
	case guest.Pointer:
		return abi.Word, [2]guest.Word{value.Word()}
	}
	return abi.Word, [2]guest.Word{guest.Number(uint64(argument.(int)))}
}
