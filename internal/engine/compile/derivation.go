package compile

import "github.com/irrun/irrun/ir"

// maxDerivation bounds the instructions that are looked at to find where one pointer comes from.
const maxDerivation = 64

// rootOf returns the one value that a pointer is derived from, such as an alloca, a parameter or a global.
// It sees through offsets, phis, and the local variables in which front ends keep pointers. It returns nil if there
// may be several.
func rootOf(pointer ir.Value) ir.Value {
	var root ir.Value
	seen := map[ir.Value]bool{}
	pending := []ir.Value{pointer}
	for len(pending) > 0 {
		value := pending[0]
		pending = pending[1:]
		if seen[value] {
			continue
		}
		seen[value] = true
		sources := sourcesOf(value)
		if len(seen)+len(sources) > maxDerivation || len(sources) == 0 && root != nil {
			return nil
		}
		if len(sources) == 0 {
			root = value
		}
		pending = append(pending, sources...)
	}
	return root
}

// sourcesOf returns the pointers that one is made from in a single step.
func sourcesOf(pointer ir.Value) (sources []ir.Value) {
	if constant, ok := pointer.(*ir.Composite); ok && constant.Op() == ir.GetElementPtr {
		return []ir.Value{constant.Operands()[0]}
	}
	in, ok := pointer.(*ir.Instruction)
	if !ok {
		return nil
	}
	switch in.Op() {
	case ir.GetElementPtr, ir.BitCast:
		return in.Operands()[:1]
	case ir.Select:
		return in.Operands()[1:]
	case ir.Phi:
		for i := 0; i < len(in.Operands()); i += 2 {
			sources = append(sources, in.Operand(i))
		}
	case ir.Load:
		if variable, isPlain := plainVariable(in.Operand(0)); isPlain {
			for _, store := range storesTo(variable) {
				sources = append(sources, store.Operand(0))
			}
		}
	}
	return sources
}

// plainVariable returns the alloca at an address, if it is only loaded and stored, and not too often to look through.
func plainVariable(address ir.Value) (*ir.Instruction, bool) {
	alloca, ok := address.(*ir.Instruction)
	if !ok || alloca.Op() != ir.Alloca || len(alloca.Uses()) > maxDerivation {
		return nil, false
	}
	for _, use := range alloca.Uses() {
		user := use.User.(*ir.Instruction)
		isAssigned := user.Op() == ir.Store && use.Index == 1
		if !isAssigned && user.Op() != ir.Load && !isLifetimeMarker(user) {
			return nil, false
		}
	}
	return alloca, true
}

// usersOfPointer returns the instructions that use a parameter or a result, at once or by way of a variable
// that holds nothing else.
func usersOfPointer(pointer ir.Value) []*ir.Instruction {
	users := usersOf(pointer)
	for _, user := range usersOf(pointer) {
		if user.Op() != ir.Store || user.Operand(0) != pointer {
			continue
		}
		variable, isPlain := plainVariable(user.Operand(1))
		if !isPlain || len(storesTo(variable)) > 1 {
			continue
		}
		for _, load := range usersOf(variable) {
			users = append(users, usersOf(load)...)
		}
	}
	return users
}

func usersOf(value ir.Value) (users []*ir.Instruction) {
	local, ok := value.(interface{ Uses() []ir.Use })
	if !ok {
		return nil
	}
	for _, use := range local.Uses() {
		if user, isInstruction := use.User.(*ir.Instruction); isInstruction {
			users = append(users, user)
		}
	}
	return users
}
