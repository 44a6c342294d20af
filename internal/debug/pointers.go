package debug

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// NameOf returns a short name for an object, such as "heap #3" or "stack %p".
func NameOf(view *inspector.View, object memory.Object) string {
	if object.Region == memory.Heap {
		return fmt.Sprintf("heap #%d", object.Number)
	}
	variable := view.VariableOf(object)
	if _, isGlobal := variable.Storage.(ir.Global); isGlobal && variable.Name == "" {
		return variable.Kind // such as a string literal
	}
	region := regionPrefixes[object.Region]
	if variable.Name == "" {
		return region + strings.ReplaceAll(variable.Kind, "`", "")
	}
	return region + variable.Name
}

var regionPrefixes = map[memory.Region]string{
	memory.Stack: "stack ", memory.Global: "global ", memory.Function: "function ",
}

// FateOf says in a word or two how an object has died, and is empty for one that is alive.
func FateOf(object memory.Object) string { return fates[object.State] }

var fates = map[memory.State]string{
	memory.OutOfScope: "out of scope", memory.Returned: "returned", memory.Freed: "freed",
	memory.Reallocated: "reallocated", memory.Collected: "collected", memory.Released: "released",
}

// DescribePointer says what a pointer points at, as in "→ heap #1+0 (4 bytes)".
func DescribePointer(view *inspector.View, p memory.Pointer) string {
	object, ok := view.Space().Find(p)
	switch {
	case p == 0:
		return "null"
	case !ok:
		return fmt.Sprintf("%#x → no object", uint64(p))
	case object.Region == memory.Function && p == object.First:
		return "→ " + NameOf(view, object)
	}
	details := spell.Count(object.Size, "byte")
	if fate := FateOf(object); fate != "" {
		details += ", " + fate
	}
	return fmt.Sprintf("→ %s%+d (%s)", NameOf(view, object), int64(p-object.First), details)
}
