package opt

import (
	"errors"
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
)

// planRemoval is dead-alloc: a block that is only written, tested for null and freed need not exist.
func planRemoval(s site) (edit, obstacle) {
	doomed, why := s.confine()
	if why != "" {
		return nil, why
	}
	answers := map[*ir.Instruction]bool{}
	for _, use := range s.Uses {
		in := use.User.(*ir.Instruction)
		switch isTrueIfNull, isNullTest := s.nullTest(in); {
		case slices.Contains(doomed, in):
		case isNullTest:
			answers[in], doomed = !isTrueIfNull, append(doomed, in)
		case isPlainWrite(in, use.Index) && s.isSurelyOrNull(in.Operand(use.Index)):
			doomed = append(doomed, in)
		default:
			return nil, describeUse(in)
		}
	}
	if isFailureHandled := s.call.Op() == ir.Invoke || !s.Throws && len(answers) > 0; isFailureHandled && !s.isSmall() {
		return nil, "it may fail, and the program looks for that"
	}
	return func() error { return s.remove(doomed, answers) }, ""
}

func (s site) isSmall() bool {
	size, isConstant := SizeOf(s.analysis, s.Allocation)
	return isConstant && size <= max(s.stackLimit, DefaultStackLimit)
}

func describeUse(in *ir.Instruction) obstacle {
	switch {
	case in.Op() == ir.Load:
		return because("it is read at %s", PlaceOf(in))
	case in.IsCall():
		return because("it is passed to %s at %s", NameOf(in.Callee()), PlaceOf(in))
	}
	return because("it is needed by the %v at %s", in.Op(), PlaceOf(in))
}

// isPlainWrite reports whether all that an instruction does is write through one of its operands.
func isPlainWrite(in *ir.Instruction, operand int) bool {
	if in.Op() == ir.Store {
		return !in.Has(ir.Volatile)
	}
	const volatileArgument = 3
	return isMemoryIntrinsic(in) && operand == 1 && len(in.Args()) > volatileArgument && in.Args()[len(in.Args())-1] == ir.NewZero(ir.I1)
}

func isMemoryIntrinsic(in *ir.Instruction) bool {
	if in.Op() != ir.Call {
		return false
	}
	f, ok := in.Callee().(*ir.Function)
	return ok && strings.HasPrefix(f.Name(), "llvm.mem")
}

func (s site) remove(doomed []*ir.Instruction, answers map[*ir.Instruction]bool) (err error) {
	for test, isTrue := range answers {
		answer := ir.NewInt(ir.I1, 0)
		if isTrue {
			answer = ir.NewInt(ir.I1, 1)
		}
		err = errors.Join(err, ir.ReplaceAllUses(test, answer))
	}
	err = errors.Join(err, erase(doomed...))
	for _, in := range slices.Backward(s.Copies) {
		if in.Block() != nil && len(in.Uses()) == 0 {
			err = errors.Join(err, in.Erase())
		}
	}
	// What still uses it only passes it on, as a store to a variable does.
	return errors.Join(err, ir.ReplaceAllUses(s.call, ir.NewZero(ir.Ptr)), erase(s.call))
}
