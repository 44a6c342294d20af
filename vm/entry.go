package vm

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/irrun/irrun/internal/engine/arith"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// An entryPoint stands where main does, between the constructors and exit.
type entryPoint func(r *run, argc, argv, envp uint64) int32

func (p *Program) findEntry(options Options) (entryPoint, error) {
	name := strings.TrimPrefix(cmp.Or(options.Entry, "main"), "@")
	symbol, ok := p.definedFunction(name)
	if !ok {
		return nil, ir.ErrorList{{Pos: ir.Pos{Source: p.compiled.Module.Source()}, Message: p.explainNoEntry(name)}}
	}
	if name == "main" {
		return func(r *run, argc, argv, envp uint64) int32 { return int32(r.Call(symbol.Pointer, argc, argv, envp)) }, nil
	}
	function := symbol.Global.(*ir.Function)
	args, err := parseArguments(function, options.Args[1:])
	if err != nil {
		return nil, ir.ErrorList{{Pos: function.Pos(), Message: err.Error()}}
	}
	return func(r *run, _, _, _ uint64) int32 {
		var words []uint64
		for _, arg := range args {
			words = append(words, arg(r.Process)...)
		}
		result := r.Invoke(symbol.Pointer, r.Program.Body(function).Signature, words)
		r.result.Value = formatter{r.Program.Layout, spellAddress}.format(function.ValueType().Result(), result)
		return 0
	}, nil
}

func (p *Program) definedFunction(name string) (*link.Symbol, bool) {
	number, ok := p.compiled.Lookup(name)
	if !ok {
		return nil, false
	}
	symbol := &p.compiled.Symbols[number]
	_, isFunction := symbol.Global.(*ir.Function)
	return symbol, isFunction && symbol.Binding == link.Defined
}

func (p *Program) explainNoEntry(name string) string {
	message := fmt.Sprintf("there is no function @%s to run", name)
	if len(p.compiled.Module.Globals()) == 0 {
		return message + ": the module is empty"
	}
	if global, ok := p.compiled.Module.Global(name).(*ir.Function); ok && global.IsDeclaration() {
		return fmt.Sprintf("@%s is declared, but has no body to run; give irrun the file that defines it as well", name)
	}
	if suggestion := p.suggestFunction(name); suggestion != "" {
		return message + suggestion
	}
	for first := range p.definedNames {
		return fmt.Sprintf("%s; name another as the entry, as in --entry=%s", message, first)
	}
	return message
}

func checkCount(function *ir.Function, given int) error {
	if wanted := len(function.ValueType().Params()); given != wanted {
		return fmt.Errorf("%s takes %s, but is given %d", ir.Describe(function), spell.Count(uint64(wanted), "argument"), given)
	}
	return nil
}

// An argument yields its words once there is a process to hold any string.
type argument func(*guest.Process) []uint64

func parseArguments(function *ir.Function, texts []string) ([]argument, error) {
	if err := checkCount(function, len(texts)); err != nil {
		return nil, err
	}
	params := function.Params()
	args := make([]argument, len(params))
	for i, param := range params {
		var ok bool
		if args[i], ok = parseArgument(param.Type(), texts[i]); !ok {
			return nil, fmt.Errorf("argument %d of %s is %v, and %q cannot be read as that", i+1, ir.Describe(function), param.Type(), texts[i])
		}
	}
	return args, nil
}

func parseArgument(t *ir.Type, text string) (argument, bool) {
	var words []uint64
	switch {
	case t.Kind() == ir.PointerKind && text == "null":
		words = []uint64{0}
	case t.Kind() == ir.PointerKind:
		return func(p *guest.Process) []uint64 { return []uint64{uint64(p.NewCString("an argument", text))} }, true
	case t.Kind() == ir.IntKind:
		value, ok := new(big.Int).SetString(strings.NewReplacer("true", "1", "false", "0").Replace(text), 0)
		if !ok || value.BitLen() > t.Bits() {
			return nil, false
		}
		words = make([]uint64, arith.Words(t.Bits()))
		arith.FromBig(words, value, t.Bits())
	case t.Kind() == ir.FloatKind && t != ir.PPCFP128:
		value, err := softfloat.Parse(link.FormatOf(t), text)
		if errors.Is(err, softfloat.ErrSyntax) {
			return nil, false
		}
		words = []uint64{value.Low, value.High}[:arith.Words(t.Bits())]
	default:
		return nil, false
	}
	return func(*guest.Process) []uint64 { return words }, true
}
