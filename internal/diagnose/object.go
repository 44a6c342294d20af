package diagnose

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
)

// An Object is the heap block, local, global or function that a fault concerns.
type Object struct {
	// ID numbers a heap block by order of allocation, from 1. It is 0 for anything else.
	ID uint64
	// Region is "heap", "stack", "global", "function" or "library".
	Region string
	Size   uint64
	// Allocated is where the object was allocated or declared. Recursion is folded out of it.
	Allocated Stack
	// Freed is where its life ended, if it has.
	Freed Stack
	// End says how that happened: "freed", "reallocated", "collected", "released", "returned", "out of scope"
	// or "thread ended".
	End string
}

var (
	regionNames = map[memory.Region]string{
		memory.Heap: "heap", memory.Stack: "stack", memory.Global: "global",
		memory.Function: "function", memory.Runtime: "library",
	}
	endNames = map[memory.State]string{
		memory.Freed: "freed", memory.Reallocated: "reallocated", memory.Returned: "returned",
		memory.OutOfScope: "out of scope", memory.Collected: "collected", memory.Released: "released",
		memory.ThreadEnded: "thread ended",
	}
)

// HistoryOf says where an object was made, and where it died. It returns nil for nil.
func (d *Describer) HistoryOf(object *memory.Object) *Object {
	if object == nil {
		return nil
	}
	history := &Object{
		ID: object.Number, Region: regionNames[object.Region], Size: object.Size, End: endNames[object.State],
	}
	switch object.Region {
	case memory.Heap:
		history.Allocated = d.recordedStack(object.Origin)
		history.Freed = d.recordedStack(object.End)
	case memory.Runtime:
		history.Freed = d.recordedStack(object.End)
	case memory.Stack:
		history.Allocated = d.localAt(object.Origin).Declared
		if object.End != 0 {
			history.Freed = d.FramesAt(machine.Site(object.End))
		}
	default:
		history.Allocated = d.globalAt(object.Origin).Declared
	}
	return history
}

// nameOf returns a phrase for an object, such as "heap block #3 (8 bytes)" or "`x`, a 4-byte local of `main`".
func (d *Describer) nameOf(object *memory.Object) string {
	size := spell.Count(object.Size, "byte")
	if object.Region == memory.Heap {
		return fmt.Sprintf("%s (%s)", nameOfBlock(object.Number), size)
	}
	described := d.VariableOf(*object)
	switch object.Region {
	case memory.Runtime:
		return fmt.Sprintf("%s (%s)", described.Kind, size)
	case memory.Function:
		return fmt.Sprintf("the function `%s`", described.Name)
	}
	phrase := fmt.Sprintf("%s %d-byte %s", article(object.Size), object.Size, described.Kind)
	if described.Name == "" {
		return phrase
	}
	return fmt.Sprintf("`%s`, %s", described.Name, phrase)
}

// nameOfBlock allows for a number that has been forgotten.
func nameOfBlock(number uint64) string {
	if number == 0 {
		return "a heap block"
	}
	return fmt.Sprintf("heap block #%d", number)
}

// article returns "an" before a number that is spoken starting with eight, eleven or eighteen.
func article(number uint64) string {
	for number >= 1000 {
		number /= 1000
	}
	if number == 8 || number == 11 || number == 18 || number/10 == 8 || number/100 == 8 {
		return "an"
	}
	return "a"
}
