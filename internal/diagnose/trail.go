package diagnose

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A trail is the way that undefined bits have taken to the current instruction.
// It is cut into legs at each write to memory that a [flowSearch] cannot follow.
type trail struct {
	*flowSearch
	legs  []leg      // earliest first
	calls *callChain // of the current instruction
	// firstLoad has taken the bits from the object to blame. It is nil if that is a local that the search follows.
	firstLoad *step
}

// A leg ends in a write, or in the use if it is the last.
type leg struct {
	goal  flowGoal
	write *step
}

// A step is one that the machine has recorded.
type step struct {
	in    *ir.Instruction
	calls *callChain
	stack Stack
}

// trailOf takes the alloca that is to blame, if there is one.
func (d *Describer) trailOf(cause memory.CauseID, local ir.Value) *trail {
	var recorded []memory.Cause
	for ; d.space.Cause(cause).Previous != 0; cause = d.space.Cause(cause).Previous {
		recorded = append(recorded, d.space.Cause(cause))
	}
	t := &trail{flowSearch: d.newFlowSearch()}
	if callers := d.callers(); callers != nil {
		t.calls = t.chainOf(callers[1:])
	}
	root := d.space.Cause(cause).Kind
	goal := flowGoal{local: local, constant: root == memory.Undef, isInCalls: root == memory.MissingResult}
	for _, each := range slices.Backward(recorded) {
		at := t.stepAt(each.Place)
		if at == nil {
			continue
		}
		goal.reads = append(goal.reads, at.in)
		if !t.isBeyondSearch(at) {
			continue
		}
		if at.in.Op() != ir.Load {
			t.legs, goal = append(t.legs, leg{goal, at}), flowGoal{}
		} else if t.legs == nil && t.firstLoad == nil {
			t.firstLoad = at
		}
	}
	t.legs = append(t.legs, leg{goal: goal})
	return t
}

// stepAt returns nil if the code at a recorded place is gone.
func (t *trail) stepAt(place uint32) *step {
	d := t.describer
	callers := d.callersIn(d.machine.Recorded(place))
	if callers == nil {
		return nil
	}
	// Recursion is folded out of the record, so what it gives as the caller of a recursive function may not be.
	last := slices.IndexFunc(callers, func(in *ir.Instruction) bool { return in == nil || callsItself(in) })
	if last < 0 {
		last = len(callers) - 1
	}
	return &step{callers[0], t.chainOf(callers[1 : last+1]), d.recordedStack(place)}
}

// callsItself reports whether the function of an instruction is on a cycle of direct calls.
func callsItself(in *ir.Instruction) bool {
	function, isRecursive := in.Block().Function(), false
	cfg.ReversePostorder(function, 0, func(callers []*ir.Function, callee *ir.Function) []*ir.Function {
		for _, call := range usersOf(callee, ir.Call, ir.Invoke) {
			callers = append(callers, call.Block().Function())
			isRecursive = isRecursive || call.Block().Function() == function
		}
		return callers
	})
	return isRecursive
}

// isBeyondSearch reports whether a step reads or writes memory of which only the machine's record can tell.
func (t *trail) isBeyondSearch(at *step) bool {
	if at.in.Op() == ir.Load || at.in.Op() == ir.Store || isCopy(at.in) || isFill(at.in) {
		_, isFollowed := t.localAt(addressOf(at.in), at.calls)
		return !isFollowed
	}
	return calledName(at.in) != "" && at.stack.innermost().File == ""
}

// graphToUse searches the last leg, from some operands of the current instruction.
func (t *trail) graphToUse(operands ...ir.Value) flowGraph {
	t.goal = t.legs[len(t.legs)-1].goal
	return t.graphTo(t.nodesFor(t.calls, operands...))
}

// mayReach reports whether the bits may be in an operand of the current instruction.
func (t *trail) mayReach(operands ...ir.Value) bool {
	_, exists := t.graphToUse(operands...).shortestWay(flowNode{})
	return exists
}

// notes tells the way to some operands of the current instruction. It quotes no line twice, nor any that is shown.
func (t *trail) notes(operands []ir.Value, shown ...Stack) []Note {
	var notes []Note
	if t.firstLoad != nil && (len(t.legs) == 1 || !isUpdateOf(t.legs[0].write.in, t.legs[0].goal.reads)) {
		notes = appendNote(notes, "the value is read here", t.firstLoad.stack)
	}
	for _, each := range t.legs {
		if each.write == nil {
			notes = t.appendNotes(notes, t.graphToUse(operands...))
			break
		}
		write := each.write
		if isUpdateOf(write.in, each.goal.reads) {
			continue
		}
		if write.in.Op() == ir.Store || isCopy(write.in) || isFill(write.in) {
			t.goal = each.goal
			whole := flowNode{kind: flowWrite, in: write.in, calls: write.calls, bytes: span{0, memory.MaxPosition}}
			notes = t.appendNotes(notes, t.graphTo(t.sourcesOf(whole)))
		}
		notes = appendNote(notes, t.describeStep(write), write.stack)
	}
	return chooseNotes(notes, shown)
}

func (t *trail) appendNotes(notes []Note, graph flowGraph) []Note {
	for _, node := range graph.certainWay() {
		stack := t.describer.FramesOf(node.in)
		target := t.describer.targetOf(node)
		if target != "" && !stack.innermost().Library {
			notes = appendNote(notes, "the value goes into "+target+" here", stack)
		}
	}
	return notes
}

// isUpdateOf holds for a store that puts the bits back where one of some loads has found them, as += does.
func isUpdateOf(store *ir.Instruction, reads []*ir.Instruction) bool {
	return store.Op() == ir.Store && slices.ContainsFunc(reads, func(read *ir.Instruction) bool {
		return read.Op() == ir.Load && read.Operand(0) == store.Operand(1)
	})
}

// appendNote points a note at the program's own line, and drops one that has none.
func appendNote(notes []Note, message string, stack Stack) []Note {
	if lead, _ := stack.Lead(); !lead.Library && lead.Line > 0 {
		return append(notes, Note{Message: message, Stack: Stack{lead}})
	}
	return notes
}

// chooseNotes keeps the last note for each line, which says where that has left the value. Of many it keeps the ends.
func chooseNotes(notes []Note, shown []Stack) (chosen []Note) {
	const atEachEnd = 2
	for _, note := range slices.Backward(notes) {
		isShown := slices.ContainsFunc(shown, func(stack Stack) bool {
			lead, _ := stack.Lead()
			return lead.isOnLineOf(note.Stack[0])
		})
		if !isShown {
			chosen, shown = append(chosen, note), append(shown, note.Stack)
		}
	}
	slices.Reverse(chosen)
	if len(chosen) > 2*atEachEnd {
		return slices.Delete(chosen, atEachEnd, len(chosen)-atEachEnd)
	}
	return chosen
}

func (t *trail) describeStep(write *step) string {
	if function := libraryEntryOf(write.stack); function != "" {
		return fmt.Sprintf("the value is copied here, by %s", function)
	}
	if target := t.describer.nameWrittenBy(write.in); target != "" {
		return "the value goes into " + target + " here"
	}
	return "the value is stored here"
}

// libraryEntryOf returns the function of a library that the program has called, or "" if a stack ends in the program.
func libraryEntryOf(stack Stack) string {
	if own := slices.IndexFunc(stack, func(frame Frame) bool { return !frame.Library }); own > 0 {
		return withoutEdition(stack[own-1].Function)
	}
	return ""
}
