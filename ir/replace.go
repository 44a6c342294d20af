package ir

import (
	"fmt"
	"slices"
)

// ReplaceAllUses makes every user of a global, parameter, block or instruction use
// another value of the same type. Only a constant can replace a global, since
// constants may hold it. Debug records follow a parameter or an instruction.
// The old value stays where it is, unused.
func ReplaceAllUses(old, replacement Value) error {
	if err := checkReplacement(old, replacement); err != nil || old == replacement {
		return err
	}
	for _, use := range slices.Backward(slices.Clone(old.(definedValue).Uses())) {
		use.User.SetOperand(use.Index, substitute(use.User.Operands()[use.Index], old, replacement))
	}
	switch old := old.(type) {
	case *Param:
		old.function.redirectRecords(old, replacement)
	case *Instruction:
		if old.block != nil {
			old.block.function.redirectRecords(old, replacement)
		}
	}
	return nil
}

func checkReplacement(old, replacement Value) error {
	_, hasUses := old.(definedValue)
	_, isGlobal := old.(Global)
	_, isConstant := replacement.(Constant)
	switch {
	case !hasUses:
		return fmt.Errorf("cannot replace %s: a constant keeps no list of its uses", briefly(old))
	case isErased(replacement):
		return misuse("replace "+briefly(old), replacement, ErrErased)
	case old.Type() != replacement.Type():
		return fmt.Errorf("cannot replace %s, which is %v, with %s, which is %v",
			briefly(old), old.Type(), briefly(replacement), replacement.Type())
	case isGlobal && !isConstant:
		return fmt.Errorf("cannot replace the global %s with %s, which is not a constant",
			briefly(old), briefly(replacement))
	}
	return nil
}

func isErased(value Value) bool {
	switch value := value.(type) {
	case *Instruction:
		return value.Has(erased)
	case *Block:
		return value.erased
	}
	return false
}

// substitute returns the operand with one value in place of another, however deep in a constant.
func substitute(operand, old, replacement Value) Value {
	if operand == old {
		return replacement
	}
	if composite, ok := operand.(*Composite); ok {
		return composite.mapOperands(func(c Constant) Constant { return substitute(c, old, replacement).(Constant) })
	}
	return operand
}

// redirectRecords makes the debug records that name one value name another.
func (f *Function) redirectRecords(old, replacement Value) {
	if in, ok := old.(*Instruction); ok && !in.Has(recorded) {
		return
	}
	markRecorded(replacement)
	f.mapRecordedValues(func(value Value) Value {
		if value == old {
			return replacement
		}
		return value
	})
}

// mapRecordedValues searches the whole function, since metadata is on no use list.
func (f *Function) mapRecordedValues(change func(Value) Value) {
	redirect := func(place *Metadata, value Value) {
		if changed := change(value); changed != value {
			*place = MetadataValue{changed}
		}
	}
	for in := range f.Instructions() {
		for _, record := range in.Records() {
			for i := range record.Args {
				eachValueIn(&record.Args[i], redirect)
			}
		}
	}
}

func markRecorded(value Value) {
	if in, ok := value.(*Instruction); ok {
		in.flags |= recorded
	}
}

// eachValueIn visits the value that an argument of a debug record wraps, or each of those in its !DIArgList.
func eachValueIn(place *Metadata, visit func(*Metadata, Value)) {
	switch metadata := (*place).(type) {
	case MetadataValue:
		visit(place, metadata.Value)
	case *Node:
		if metadata != nil && metadata.skimmedAt == 0 && metadata.Kind() == "DIArgList" { // a skimmed one has no locals
			fields := metadata.Fields()
			for i := range fields {
				eachValueIn(&fields[i].Value, visit)
			}
		}
	}
}
