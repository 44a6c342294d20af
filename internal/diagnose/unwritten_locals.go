package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// This file has the hints for a local of the source that was never written.

// accesses returns the loads or the stores of the part.
func (s suspect) accesses(op ir.Opcode) (found []*ir.Instruction) {
	for _, t := range s.touches {
		if t.in.Op() == op {
			found = append(found, t.in)
		}
	}
	return found
}

// hintForLoop looks for a store that only the next round of a loop could read, to a variable which that makes anew.
func (s suspect) hintForLoop() string {
	if !isPrivateLocal(s.variable.Storage) {
		return ""
	}
	markers := usersOf(s.variable.Storage, ir.Call)
	start := slices.IndexFunc(markers, func(marker *ir.Instruction) bool {
		return strings.HasPrefix(calledName(marker), "llvm.lifetime.start") && isInCycle(marker.Block())
	})
	if start < 0 {
		return ""
	}
	isRead := func(store *ir.Instruction) bool { return isReadInSameRound(store, markers[start].Block()) }
	if allOf(s.accesses(ir.Store), isRead) {
		return ""
	}
	return fmt.Sprintf("`%s` is declared inside a loop, so each round has a new one, with no value; "+
		"to keep a value from round to round, declare it before the loop", s.name)
}

// isReadInSameRound reports whether a load of a variable can follow a store before control is back at a block.
func isReadInSameRound(store *ir.Instruction, start *ir.Block) bool {
	home := store.Block()
	later := cfg.ReversePostorder(home, 0, func(list []*ir.Block, from *ir.Block) []*ir.Block {
		for _, to := range from.Successors() {
			if to != start {
				list = append(list, to)
			}
		}
		return list
	})
	return slices.ContainsFunc(usersOf(store.Operand(1), ir.Load), func(load *ir.Instruction) bool {
		if load.Block() != home {
			return slices.Contains(later, load.Block())
		}
		return slices.Index(home.Instructions(), load) > slices.Index(home.Instructions(), store)
	})
}

// hintForUpdate looks for a sum or a product that has no start.
func (s suspect) hintForUpdate() string {
	line, update := s.onlyUpdate()
	if update == nil {
		return ""
	}
	start := 0
	if update.Op() == ir.Mul || update.Op() == ir.FMul {
		start = 1
	}
	if s.part.Path != "" {
		return fmt.Sprintf("line %d %s what is in `%s`, but nothing gives that a first value; start it at %d",
			line, verbFor(update), s.variable.Name, start)
	}
	return fmt.Sprintf("line %d %s `%s`, but nothing gives it a first value; declare it with `= %d`",
		line, verbFor(update), s.name, start)
}

// onlyUpdate returns the arithmetic of a store to the part if every such store works on what was there, or else nil.
func (s suspect) onlyUpdate() (line int, update *ir.Instruction) {
	for _, t := range s.touches {
		if !t.isWrite() {
			continue
		}
		line, update = s.describer.FramesOf(t.in).innermost().Line, s.updateIn(t.in.Operand(0))
		if update == nil {
			break
		}
	}
	return line, update
}

func verbFor(update *ir.Instruction) string {
	step, isConstant := update.Operand(1).(ir.ConstInt)
	switch op := update.Op(); {
	case op == ir.Mul, op == ir.FMul:
		return "multiplies"
	case op == ir.Sub, op == ir.FSub, op == ir.Add && isConstant && step.Int64() < 0:
		return "subtracts from"
	}
	return "adds to"
}

// updateIn returns the arithmetic by which a value comes from the part's own, or nil.
func (s suspect) updateIn(value ir.Value) *ir.Instruction {
	in, _ := withoutConversion(value).(*ir.Instruction)
	if in == nil {
		return nil
	}
	isArithmetic := instructionOf(in, ir.Add, ir.FAdd, ir.Sub, ir.FSub, ir.Mul, ir.FMul) != nil ||
		strings.HasPrefix(calledName(in), "llvm.fmuladd.")
	if isArithmetic && slices.ContainsFunc(in.Operands(), s.isOwnValue) {
		return in
	}
	return nil
}

func (s suspect) isOwnValue(value ir.Value) bool {
	load := instructionOf(withoutConversion(value), ir.Load)
	return load != nil && slices.ContainsFunc(s.touches, func(t touch) bool { return t.in == load })
}

func withoutConversion(value ir.Value) ir.Value {
	if cast, ok := value.(*ir.Instruction); ok && cast.Op().IsCast() {
		return cast.Operand(0)
	}
	return value
}

// hintForExtreme looks for a loop that compares with a variable, to decide whether to replace it.
func (s suspect) hintForExtreme() string {
	callers := s.describer.callers()
	if callers == nil || s.part.Path != "" || !callers[0].Op().IsTerminator() || len(callers[0].Operands()) == 0 {
		return ""
	}
	branch := callers[0]
	test := instructionOf(branch.Operand(0), ir.ICmp, ir.FCmp)
	if test == nil || !slices.ContainsFunc(test.Operands(), s.isOwnValue) || !isInCycle(branch.Block()) {
		return ""
	}
	isOrdering := strings.ContainsAny(test.Predicate().String(), "gl") // as in sgt and ole
	replaces := slices.ContainsFunc(s.accesses(ir.Store), func(store *ir.Instruction) bool {
		return slices.Contains(branch.Block().Successors(), store.Block()) && s.updateIn(store.Operand(0)) == nil
	})
	if !isOrdering || !replaces {
		return ""
	}
	return fmt.Sprintf("a search for the largest or the smallest needs something to compare with; "+
		"start `%s` at the first element", s.name)
}

// hintForCallee looks for a function that was meant to set the part.
func (s suspect) hintForCallee() string {
	d := s.describer
	for _, t := range s.touches {
		if !t.isWrite() || !t.isExact || len(t.calls) == 0 || d.FramesOf(t.in).innermost().Library {
			continue
		}
		isReadThere := slices.ContainsFunc(s.accesses(ir.Load), func(load *ir.Instruction) bool {
			return load.Block().Function() == t.in.Block().Function()
		})
		if !isReadThere {
			return fmt.Sprintf("`%s` can set `%s`, but had not done so; make it do that on every path, "+
				"or give `%s` a value where it is declared",
				d.nameOfFunction(t.in.Block().Function()), s.name, s.variable.Name)
		}
	}
	if s.accesses(ir.Store) != nil {
		return ""
	}
	for _, load := range s.accesses(ir.Load) {
		for _, call := range usersOf(load, ir.Call, ir.Invoke) {
			if d.overwritesArgument(call, slices.Index(call.Args(), ir.Value(load))) {
				return fmt.Sprintf("`%s` gets a copy of `%s`, so what it assigns to that is lost; "+
					"have it return the value, or pass the address", d.nameOfFunction(calleeOf(call)), s.name)
			}
		}
	}
	return ""
}

// overwritesArgument reports whether a function assigns to a parameter before it ever reads that.
func (d *Describer) overwritesArgument(call *ir.Instruction, index int) bool {
	callee := calleeOf(call)
	if !d.hasBody(callee) || index < 0 || index >= len(callee.Params()) {
		return false
	}
	spills := usersOf(callee.Params()[index], ir.Store)
	if len(spills) != 1 || !isPrivateLocal(spills[0].Operand(1)) {
		return false
	}
	slot := spills[0].Operand(1)
	return len(usersOf(slot, ir.Store)) > 1 && allOf(usersOf(slot, ir.Load), func(load *ir.Instruction) bool {
		stores, _ := storesReaching(load)
		return !slices.Contains(stores, spills[0])
	})
}

func (s suspect) hintForLocal() string {
	const noValue = "a local starts with no value, not with zero; "
	switch name := s.variable.Name; {
	case s.variable.IsOfLibrary():
		return ""
	case isAggregate(s.variable.SourceType) && s.variable.SourceType.Size() == 0: // its length is variable
		return noValue + fmt.Sprintf("set each element of `%s` before it is read", name)
	case s.part.Path != "" && s.variable.SourceType.Underlying().HasConstructor():
		return fmt.Sprintf("nothing has set `%s`, not even the constructor; set it before it is read", s.name)
	case s.part.Path != "" && s.part.Member == "":
		return noValue + fmt.Sprintf("set each element before it is read, or declare `%s` with `= {0}`", name)
	case s.part.Path != "":
		return noValue + fmt.Sprintf("set `%s` before it is read, or declare `%s` with `= {0}`", s.name, name)
	case s.isInside():
		return ""
	case s.accesses(ir.Store) != nil:
		return fmt.Sprintf("no assignment to `%s` had run when it was read; give it a value where it is declared", name)
	case s.part.Type.Underlying().Kind() == debuginfo.Pointer:
		return fmt.Sprintf("a local pointer starts with no value, not with NULL; "+
			"give `%s` an address, or NULL, where it is declared", name)
	default:
		return noValue + fmt.Sprintf("give `%s` one where it is declared", name)
	}
}
