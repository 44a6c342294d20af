package diagnose

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
)

// explainUse words a use of undefined bits, which is a different mistake for each root of their cause.
func (d *Describer) explainUse(use ending.UndefinedUse) *Fault {
	root := d.space.Cause(d.space.RootOf(use.Cause))
	switch root.Kind {
	case memory.Poison:
		return d.explainPoison(use, root)
	case memory.Overrun:
		return d.explainOverrun(use, root)
	}
	f := &Fault{Kind: string(fault.Uninitialized), Stack: d.stack(), Hint: d.hintForScanf()}
	what := "a value that was never written"
	switch root.Kind {
	case memory.NeverWritten:
		object := root.Object()
		f.Object = d.HistoryOf(&object)
		what = fmt.Sprintf("byte %d of %s, which was never written", use.Blamed()/8, d.nameOf(&object))
	case memory.Undef:
		what, f.Notes = "undef", []Note{{"it comes from here", d.recordedStack(root.Place)}}
	case memory.MissingResult:
		what = "the result of a function that returns none"
		f.Notes = []Note{{"it returns here", d.recordedStack(root.Place)}}
	}
	f.Message = describePurpose(use) + " depends on " + what
	return f
}

func describePurpose(use ending.UndefinedUse) string {
	if use.Purpose == ending.GivenToLibrary {
		return fmt.Sprintf("argument %d", use.Argument)
	}
	return [...]string{
		ending.Branch: "a branch", ending.Address: "an address", ending.Callee: "the function to call",
		ending.Divisor: "a divisor", ending.Size: "a size", ending.Result: "the result",
		ending.ReadByLibrary: "what the library reads",
	}[use.Purpose]
}

// explainOverrun reports the load that ran past the end of an object, now that the excess is known to matter.
func (d *Describer) explainOverrun(use ending.UndefinedUse, root memory.Cause) *Fault {
	object := root.Object()
	v := &memory.Violation{
		Kind: fault.OutOfBounds, Pointer: object.First.After(use.Operands[0]), Size: use.Operands[1], Object: &object,
	}
	f := &Fault{Kind: string(v.Kind), Stack: d.recordedStack(root.Place), Object: d.HistoryOf(&object)}
	f.Message, f.Hint = d.describeAccess(v), d.hintForViolation(v, f)
	return f
}

func (d *Describer) explainPoison(use ending.UndefinedUse, root memory.Cause) *Fault {
	return &Fault{
		Kind: string(fault.UndefinedArithmetic), Stack: d.recordedStack(root.Place),
		Message: fmt.Sprintf("poison from %#x and %#x", use.Operands[0], use.Operands[1]),
		Notes:   []Note{{"the result is used here", d.stack()}},
	}
}
