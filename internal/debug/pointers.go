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
	memory.ThreadEnded: "thread ended",
}

// A Target is the object that a pointer belongs to, and where it points from the start of that.
type Target struct {
	memory.Object
	Offset int64 // may lie outside the object
	// IsBoxed means that the bits above the address hold something else, as in a NaN box.
	IsBoxed bool
}

// TargetOf finds the object that a pointer was made from, alive or dead. For one with no tag it goes by the address.
func TargetOf(space *memory.Memory, p memory.Pointer) (Target, bool) {
	if p.IsNull() || space.IsCutTo32Bits(p.Address) {
		return Target{}, false
	}
	unboxed := p
	unboxed.Address &= 1<<memory.AddressBits - 1
	isBoxed := !unboxed.Equal(p) && space.HasAddress(unboxed.Address)
	if isBoxed {
		p = unboxed
	}
	object, ok := space.Find(p)
	return Target{Object: object, Offset: int64(p.Sub(object.First)), IsBoxed: isBoxed}, ok
}

// StartsArrayOf reports whether the pointer, as one to elements of a size, indexes its object from the first byte.
// It does if it points there, or whole elements before, as that to a one-based vector does.
func (t Target) StartsArrayOf(size uint64) bool {
	return t.Offset == 0 || t.Offset < 0 && size > 0 && uint64(-t.Offset)%size == 0
}

// DescribePointer says what a pointer points at, as in "→ heap #1+0 (4 bytes)".
func DescribePointer(view *inspector.View, p memory.Pointer) string {
	target, ok := TargetOf(view.Space(), p)
	switch {
	case p.IsNull():
		return "null"
	case !ok:
		return fmt.Sprintf("%#x → no object", p.Address)
	case target.Region == memory.Function && p.Equal(target.First):
		return "→ " + NameOf(view, target.Object)
	}
	details := spell.Count(target.Size, "byte")
	if fate := FateOf(target.Object); fate != "" {
		details += ", " + fate
	}
	text := fmt.Sprintf("→ %s%+d (%s)", NameOf(view, target.Object), target.Offset, details)
	if target.IsBoxed {
		return fmt.Sprintf("%#x, whose low bits %s", p.Address, text)
	}
	return text
}
