package diagnose

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/ir"
)

// A LinkMistake is a name that two sources define, or none.
type LinkMistake struct {
	Message, Hint string
	// At is the second definition, or a use. First is the other definition, unless both are one line of a header.
	At, First Frame
}

// LinkMistakes are why some sources cannot be linked.
type LinkMistakes []LinkMistake

func (m LinkMistakes) Error() string {
	lines := make([]string, len(m))
	for i, mistake := range m {
		lines[i] = Stack{mistake.At}.prefix() + mistake.Message
	}
	return strings.Join(lines, "\n")
}

// A definition is a global as its source has it.
type definition struct {
	global ir.Global
	input  string
	at     Frame
}

// ExplainLinkError retells an error of [ir.Link] in terms of the source, if that can be done for every mistake in it.
// Each module has been made from the input of the same index.
func ExplainLinkError(err error, modules []*ir.Module, inputs []string) error {
	mistakes, isList := errors.AsType[ir.ErrorList](err)
	if !isList {
		return err
	}
	definitions := definitionsIn(modules, inputs)
	var clashes LinkMistakes
	isTold := map[string]bool{}
	for _, mistake := range mistakes {
		if len(mistake.Notes) != 1 {
			return err
		}
		second, hasSecond := definitions[mistake.Pos]
		first, hasFirst := definitions[mistake.Notes[0].Pos]
		if !hasFirst || !hasSecond {
			return err
		}
		if key := placeKey(second.at) + second.global.Name(); !isTold[key] { // a third source may include the header
			isTold[key] = true
			clashes = append(clashes, clashOf(first, second))
		}
	}
	return clashes
}

func placeKey(at Frame) string { return fmt.Sprintf("%s:%d:", filepath.Clean(at.File), at.Line) }

func definitionsIn(modules []*ir.Module, inputs []string) map[ir.Pos]definition {
	definitions := map[ir.Pos]definition{}
	for i, module := range modules {
		for _, global := range module.Globals() {
			if location, isKnown := sourceOfGlobal(global); isKnown {
				at := frameInSource(location, global.Pos())
				definitions[global.Pos()] = definition{global: global, input: inputs[i], at: at}
			}
		}
	}
	return definitions
}

func sourceOfGlobal(global ir.Global) (debuginfo.Location, bool) {
	var defined ir.Value = global
	if alias, isAlias := global.(*ir.Alias); isAlias { // as one of a constructor's two symbols is
		defined = alias.Target()
	}
	switch defined := defined.(type) {
	case *ir.Function:
		return debuginfo.OfFunction(defined)
	case *ir.Variable:
		source, isKnown := debuginfo.Global(defined)
		return source.Declared, isKnown
	}
	return debuginfo.Location{}, false
}

func clashOf(first, second definition) LinkMistake {
	name := symbol.Readable(second.global.Name(), true)
	_, isVariable := second.global.(*ir.Variable)
	clash := LinkMistake{
		Message: fmt.Sprintf("`%s` is defined in both %s and %s", name, first.input, second.input),
		At:      second.at,
		First:   first.at,
	}
	isOneLine := placeKey(first.at) == placeKey(second.at)
	if isOneLine {
		clash.First = Frame{}
	}
	switch included := filepath.Clean(second.at.File); {
	case filepath.Clean(first.input) == filepath.Clean(second.input):
		clash.Message = fmt.Sprintf("`%s` is defined twice, since %s is given twice", name, first.input)
	case isOneLine && files.KindByName(included).IsInput():
		clash.Hint = fmt.Sprintf("%s is compiled twice, since it is named in an #include; "+
			"include a header that only declares what it defines", included)
	case isOneLine && isVariable:
		clash.Hint = "each source that includes this header gets a definition, whatever its include guard; " +
			"in the header, declare the variable with extern and no value, and define it in one source"
	case isOneLine:
		clash.Hint = "each source that includes this header gets a definition, whatever its include guard; " +
			"leave only the declaration in the header, and move the body to one source"
	case name == "main":
		clash.Hint = "a program has one main, so these are two programs; run them one at a time"
	case isVariable:
		clash.Hint = "to share one variable, define it in one source and declare it extern in the others; " +
			"to have one in each, make them static"
	default:
		clash.Hint = "keep one of the two; or if each source is to have its own, make them static"
	}
	return clash
}
