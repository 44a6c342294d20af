package trace

import (
	"regexp"
	"strings"

	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

func isRust(function *ir.Function) bool {
	location, _ := debuginfo.OfFunction(function)
	return strings.HasSuffix(location.File, ".rs")
}

// isRustShim knows the functions that rustc adds: those that pass on allocations, and the main that starts its runtime.
func isRustShim(function *ir.Function) bool {
	if hasDebugInfo(function) {
		return false
	}
	for in := range function.Instructions() {
		if in.IsCall() && function.Name() == "main" && strings.Contains(ir.Describe(in.Callee()), "lang_start") {
			return true
		}
	}
	return strings.Contains(function.Name(), "__rust_")
}

// isFormatArguments knows the two locals that println! and its like declare.
func isFormatArguments(name string, t *debuginfo.Type) bool {
	return name == "args" && (strings.HasPrefix(t.Name(), "(&") || t.Elem().Name() == "Argument")
}

var rustSymbol = regexp.MustCompile(`^_R[A-Z]|^_rust_extern_|^_ZN.*17h[0-9a-f]{16}E`)

// isOfRustRuntime is true of a vtable, and of a static of the standard library, which comes without debug info.
func isOfRustRuntime(global *ir.Variable) bool {
	_, isDescribed := debuginfo.Global(global)
	return debuginfo.IsRustVtable(global) || !isDescribed && rustSymbol.MatchString(global.Name())
}
