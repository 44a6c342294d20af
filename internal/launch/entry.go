package launch

import (
	"cmp"
	"strings"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
	"github.com/irrun/irrun/ir"
)

// An Entry is the function that runs between the constructors and exit: main, or one that the user has named.
type Entry struct {
	// Value is what a function other than main has returned, as text.
	Value string

	function *ir.Function
	address  guest.Pointer
	isMain   bool
	args     []argument
}

// FindEntry returns the entry that the settings ask for. Any but main takes their Args as its parameters.
func FindEntry(image *link.Image, settings Settings) (*Entry, error) {
	name := strings.TrimPrefix(cmp.Or(settings.Entry, "main"), "@")
	symbol, ok := DefinedFunction(image, name)
	if !ok {
		wholeModule := ir.Pos{Source: image.Module.Source()}
		return nil, ir.ErrorList{{Pos: wholeModule, Message: diagnose.ExplainNoEntry(image, name)}}
	}
	isMain := name == "main" || settings.EntryIsMain
	entry := &Entry{function: symbol.Global.(*ir.Function), address: symbol.Pointer, isMain: isMain}
	if entry.isMain {
		return entry, nil
	}
	args, err := parseArguments(entry.function, settings.Args[1:])
	if err != nil {
		return nil, ir.ErrorList{{Pos: entry.function.Pos(), Message: err.Error()}}
	}
	entry.args = args
	return entry, nil
}

// call returns the program's exit status.
func (e *Entry) call(m *machine.Machine, argc, argv, envp guest.Word) int32 {
	if e.isMain {
		return int32(m.Ask(e.address, argc, argv, envp).Bits)
	}
	signature := m.Program.Body(e.function).Signature
	var words memory.Words
	for _, arg := range e.args {
		value := arg(m.Process)
		words.Bits, words.Tags = append(words.Bits, value.Bits...), append(words.Tags, value.Tags...)
	}
	result := m.Invoke(e.address, signature, words)
	e.Value = shape.FormatValue(m.Program.Layout, e.function.ValueType().Result(), result, shape.SpellAddress)
	return 0
}

// DefinedFunction finds a function that has a body in the module.
func DefinedFunction(image *link.Image, name string) (*link.Symbol, bool) {
	number, ok := image.Lookup(name)
	if !ok {
		return nil, false
	}
	symbol := &image.Symbols[number]
	_, isFunction := symbol.Global.(*ir.Function)
	return symbol, isFunction && symbol.Binding == link.Defined
}
