package diagnose

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// explainUse words a use of undefined bits, which is a different mistake for each root of their cause.
func (d *Describer) explainUse(use ending.UndefinedUse) *Fault {
	switch root := d.space.Cause(d.space.RootOf(use.Cause)); root.Kind {
	case memory.Poison:
		return d.explainPoison(use, root)
	case memory.Overrun:
		return d.explainOverrun(use, root)
	default:
		return d.explainUnwritten(use, root)
	}
}

// noteAtUse points at the current instruction, unless a report shows its line already.
func (d *Describer) noteAtUse(message string, shown Stack) []Note {
	stack := d.stack()
	use, exists := stack.Lead()
	if lead, _ := shown.Lead(); !exists || lead.isOnLineOf(use) {
		return nil
	}
	return []Note{{Message: message, Stack: stack}}
}

// An absence is the reason why some bits have no value.
type absence struct {
	phrase string  // such as "`x`, a local of `main`, which was never written"
	object *Object // that they were never written in
	note   Note    // at their source, if that is no object
	hint   string
}

func (d *Describer) explainUnwritten(use ending.UndefinedUse, root memory.Cause) *Fault {
	var blamed *culprit
	var local ir.Value
	if root.Kind == memory.NeverWritten {
		blamed = d.culpritIn(root.Object(), use.Blamed())
		local = blamed.variable.Storage
	}
	stack, way := d.stack(), d.trailOf(use.Cause, local)
	why := absence{phrase: "a value that was never written"}
	switch {
	case root.Kind == memory.Undef:
		why = d.absenceOfUndef(root.Place)
	case root.Kind == memory.MissingResult:
		why = absenceOfResult(d.recordedStack(root.Place))
	case blamed == nil:
	case d.isResultSlot(local) && d.isScalarLocal(blamed): // a struct may be returned half written
		why = d.absenceOfReturn(local.(*ir.Instruction))
	case isMendingSlot(local):
		why = d.absenceOfComputation(local.(*ir.Instruction))
	default:
		why = absence{phrase: d.describeCulprit(blamed, way.firstLoad), object: d.HistoryOf(&blamed.object)}
		why.phrase += ", which was never written"
		if d.space.HasForgottenCopies() {
			why.phrase += ", or holds a copy of something that was not"
		} else {
			why.hint = d.hintForUnwritten(use, stack, blamed, why.object)
		}
	}
	decided := d.purposeOf(use, stack, way)
	f := &Fault{
		Kind: string(fault.Uninitialized), Message: decided.phrase + " " + why.phrase,
		Hint: cmp.Or(d.hintForScanf(), why.hint), Stack: stack, Object: why.object,
	}
	shown := []Stack{stack, why.note.Stack}
	if why.object != nil {
		shown = append(shown, why.object.Allocated)
	}
	f.Notes = chooseNotes(appendNote(nil, why.note.Message, why.note.Stack), shown[:1])
	f.Notes = append(f.Notes, way.notes(decided.operands, shown...)...)
	return f
}

func (d *Describer) absenceOfUndef(place uint32) absence {
	why := absence{
		phrase: "`undef`, which has no value",
		note:   Note{Message: "the `undef` is here", Stack: d.recordedStack(place)},
	}
	switch in := d.instructionAt(place); {
	case in == nil:
	case isOptimized(in):
		why.phrase = "something that was never written"
		why.note = Note{}
		why.hint = "the optimiser has put `undef` in its place; compile with -O0 to have it named"
	case in.Op() == ir.Phi:
		why.hint = "the phi gives `undef` when control comes from one of its blocks; " +
			"give it a value there, or do not use its result on that path"
	}
	return why
}

// absenceOfResult takes the stack at the return.
func absenceOfResult(stack Stack) absence {
	function := stack.innermost().Function
	return absence{
		phrase: fmt.Sprintf("the result of `%s`, which returns none", function),
		note:   Note{Message: fmt.Sprintf("`%s` returns here", function), Stack: stack},
		hint: fmt.Sprintf("`%s` is defined as void, but is called as if it returned a value; "+
			"make its declaration and its definition agree", function),
	}
}

func (d *Describer) absenceOfReturn(slot *ir.Instruction) absence {
	function := slot.Block().Function()
	name := d.nameOfFunction(function)
	why := absence{
		phrase: fmt.Sprintf("the result of `%s`, which ended without returning a value", name),
		hint:   fmt.Sprintf("every path through `%s` must end in a return statement with a value", name),
	}
	if returns := returnsOf(function); len(returns) == 1 {
		why.note = Note{Message: fmt.Sprintf("`%s` ends here", name), Stack: d.FramesOf(returns[0])}
	}
	return why
}

// slotSuffix ends the name of a local in which [ir.MendDominance] keeps a value.
const slotSuffix = ".slot"

// isMendingSlot tells such a local from one of the program's own by its place, which is that of the value.
func isMendingSlot(storage ir.Value) bool {
	slot := instructionOf(storage, ir.Alloca)
	return slot != nil && strings.HasSuffix(slot.Name(), slotSuffix) && valueKeptIn(slot) != nil
}

func valueKeptIn(slot *ir.Instruction) *ir.Instruction {
	for _, store := range usersOf(slot, ir.Store) {
		if value, ok := store.Operand(0).(*ir.Instruction); ok && value.Pos() == slot.Pos() {
			return value
		}
	}
	return nil
}

func (d *Describer) absenceOfComputation(slot *ir.Instruction) absence {
	value := valueKeptIn(slot)
	name := ir.Describe(value)
	return absence{
		phrase: fmt.Sprintf("`%s`, which was not computed on the path that led here", name),
		note:   Note{Message: fmt.Sprintf("`%s` is defined here", name), Stack: d.FramesOf(value)},
		hint: "the definition does not dominate this use, so LLVM refuses the module; " +
			"compute the value on every path, and merge them with a phi",
	}
}
