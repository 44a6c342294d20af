package diagnose

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/source/debuginfo"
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
	if near, ok := nearestFunction(image, name); ok {
		return fmt.Sprintf("; did you mean @%s?", near)
	}
	return ""
}

func nearestFunction(image *link.Image, name string) (near string, exists bool) {
	var names []string
	for _, f := range definedFunctions(image) {
		names = append(names, f.Name())
	}
	return spell.Nearest(name, slices.Values(names))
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
	if name == "main" && slices.ContainsFunc(definedFunctions(image), hasSource) {
		return explainNoMain(image)
	}
	if suggestion := SuggestFunction(image, name); suggestion != "" {
		return message + suggestion
	}
	if defined := definedFunctions(image); len(defined) > 0 {
		return fmt.Sprintf("%s; name another as the entry, as in --entry=%s", message, defined[0].Name())
	}
	return message
}

func hasSource(function *ir.Function) bool {
	_, isKnown := debuginfo.OfFunction(function)
	return isKnown
}

// explainNoMain speaks to someone who has written source, and not IR.
func explainNoMain(image *link.Image) string {
	const message = "there is no function `main` to run"
	if near, ok := nearestFunction(image, "main"); ok {
		return fmt.Sprintf("%s; did you mean `%s` to be that?", message, near)
	}
	return message + "; give irrun the source that has it as well, or name another function with --entry"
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
