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
