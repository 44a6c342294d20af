// Package escape works out what may become of each pointer in a module: whether it
// is captured, returned or freed, and by which instruction.
//
// It follows a pointer across functions, through recursion, and through the local slots in
// which unoptimised code keeps its variables. A declaration is judged by its name if the
// C or C++ library has it, and otherwise by its attributes.
//
// The answers are conservative, and later releases may sharpen them. A pointer stored
// anywhere but in a slot counts as captured, as does one turned into an integer or into
// text, and an unknown call may do anything.
package escape

import (
	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

// An Analysis answers for a verified module as it stood when it was analysed.
// It is not safe for concurrent use.
type Analysis struct{ inner *escape.Analysis }

// A Trail says where something happens. It starts with an instruction of the pointer's own function. If that is a
// call, the next is the instruction in the callee that causes it, and so on. It is nil if the thing cannot happen.
type Trail []*ir.Instruction

// A Flow is what may become of one pointer, and of the pointers derived from it, in its function.
type Flow struct {
	Captured Trail // where it may be kept in a place that the analysis cannot follow
	Returned Trail // where the function may return it
	// Freed lists where it may be freed. Once it has merged with dozens of other pointers, in a phi or a slot,
	// only one of the frees after that point is listed.
	Freed []Trail
}

// Analyze summarises what each function of a module does with pointers. The module must have passed [ir.Verify].
func Analyze(m *ir.Module) *Analysis { return &Analysis{escape.Analyze(m)} }

// Of follows a parameter, or the result of an instruction. Any other value has an empty flow.
func (a *Analysis) Of(pointer ir.Value) *Flow {
	inner := a.inner.Of(pointer)
	flow := &Flow{Captured: inner.Captured.Instructions(), Returned: inner.Returned.Instructions()}
	for _, trail := range inner.Freed {
		flow.Freed = append(flow.Freed, trail.Instructions())
	}
	return flow
}

// MayAllocate reports whether running the instruction may allocate on the heap.
func (a *Analysis) MayAllocate(in *ir.Instruction) bool { return a.inner.MayAllocate(in) }

// MayFree reports whether running the instruction may free a heap block.
func (a *Analysis) MayFree(in *ir.Instruction) bool { return a.inner.MayFree(in) }
