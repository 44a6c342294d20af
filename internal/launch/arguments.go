package launch

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// CheckArgumentCount refuses a call that gives a function too many arguments, or too few.
func CheckArgumentCount(function *ir.Function, given int) error {
	wanted := len(function.ValueType().Params())
	if given == wanted {
		return nil
	}
	count := spell.Count(uint64(wanted), "argument")
	return fmt.Errorf("%s takes %s, but is given %d", ir.Describe(function), count, given)
}

// An argument yields its words once there is a process to hold any string.
type argument func(*guest.Process) memory.Words

func parseArguments(function *ir.Function, texts []string) ([]argument, error) {
	if err := CheckArgumentCount(function, len(texts)); err != nil {
		return nil, err
	}
	params := function.Params()
	args := make([]argument, len(params))
	for i, param := range params {
		arg, ok := parseArgument(param.Type(), texts[i])
		if !ok {
			return nil, fmt.Errorf("argument %d of %s is %v, and %q cannot be read as that",
				i+1, ir.Describe(function), param.Type(), texts[i])
		}
		args[i] = arg
	}
	return args, nil
}

func parseArgument(t *ir.Type, text string) (argument, bool) {
	var words []uint64
	switch {
	case t.Kind() == ir.PointerKind && text == "null":
		words = []uint64{0}
	case t.Kind() == ir.PointerKind:
		return func(p *guest.Process) memory.Words {
			return memory.WordsOf(p.NewCString("an argument", text).Word())
		}, true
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
	return func(*guest.Process) memory.Words { return memory.Numbers(words...) }, true
}
