package diagnose

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// SuggestFunction returns the end of a sentence about a name that may be mistaken,
// such as "; did you mean @main?", or nothing.
func SuggestFunction(image *link.Image, name string) string {
	bare, whole := symbol.Readable(name, false), symbol.Readable(name, true)
	defined := definedFunctions(image)
	for _, f := range defined { // other parameters, or a forgotten extern "C"
		if symbol.Readable(f.Name(), false) == bare && symbol.Readable(f.Name(), true) != whole {
			return fmt.Sprintf("; did you mean %s?", describeGlobal(f))
		}
	}
	if whole != name { // it is mangled, so nobody has mistyped it
		return ""
	}
	names := make([]string, len(defined))
	for i, f := range defined {
		names[i] = f.Name()
	}
	if near, ok := spell.Nearest(name, slices.Values(names)); ok {
		return fmt.Sprintf("; did you mean @%s?", near)
	}
	return ""
}

// ExplainNoEntry says why a function cannot be run, and what to do about it.
func ExplainNoEntry(image *link.Image, name string) string {
	message := fmt.Sprintf("there is no function @%s to run", name)
	if len(image.Module.Globals()) == 0 {
		return message + ": the module is empty"
	}
	if global, ok := image.Module.Global(name).(*ir.Function); ok && global.IsDeclaration() {
		return fmt.Sprintf("@%s is declared, but has no body to run; give irrun the file that defines it as well", name)
	}
	if suggestion := SuggestFunction(image, name); suggestion != "" {
		return message + suggestion
	}
	if defined := definedFunctions(image); len(defined) > 0 {
		return fmt.Sprintf("%s; name another as the entry, as in --entry=%s", message, defined[0].Name())
	}
	return message
}

func describeGlobal(global ir.Global) string {
	if readable := symbol.Readable(global.Name(), true); readable != global.Name() {
		return fmt.Sprintf("%s (%s)", readable, ir.Describe(global))
	}
	return ir.Describe(global)
}

func definedFunctions(image *link.Image) (defined []*ir.Function) {
	for _, each := range image.Symbols {
		if f, ok := each.Global.(*ir.Function); ok && each.Binding == link.Defined {
			defined = append(defined, f)
		}
	}
	return defined
}
