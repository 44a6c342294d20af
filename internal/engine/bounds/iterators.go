package bounds

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/ir"
)

// An iterator of a vector is a bare pointer, so the library keeps notes beside it: which vector owns a block,
// which part of a vector was last invalidated, and which iterator variables have been set since then.
// Each note and each check is a call of the library, so a loop that cannot go wrong in these ways gets none.

// An IteratorUse is a call that needs an iterator to be at an element.
type IteratorUse struct {
	Iterator ir.Value
	IsOfTree bool // of a map or a set, and not of a vector
	// MayBeEnd is set if the iterator is dereferenced, and the function does not test it against the end.
	MayBeEnd bool
	// MayBeStale is set if the function invalidates iterators, and each change of this one is seen.
	MayBeStale bool

	function Function
	action   string
}

// IteratorUse returns false for a call that is none, or that needs no check.
func (f Function) IteratorUse(call *ir.Instruction) (IteratorUse, bool) {
	called := calleeOf(call)
	isOfTree, isOfVector := called.is(called.treeIterators...), called.is(called.vectorIterator)
	if !isOfTree && !isOfVector || f.isOfLibrary() || !f.isCallOnObject(call) {
		return IteratorUse{}, false
	}
	use := IteratorUse{Iterator: call.Args()[0], IsOfTree: isOfTree, function: f}
	switch {
	case called.isDereference():
		use.action = "dereference"
		use.MayBeEnd = f.isDereferenced(call, maxDepth) && (!isTested(use.Iterator) || f.isFollowed(use.Iterator))
	case called.isIncrement():
		use.action = "increment"
	default:
		return use, false
	}
	use.MayBeStale = isOfVector && f.isFollowed(use.Iterator)
	return use, use.MayBeEnd || use.MayBeStale
}

func (c callee) isDereference() bool { return c.endsIn("EdeEv", "EptEv") }

func (c callee) isIncrement() bool { return c.endsIn("EppEv", "EppEi") }

func (c callee) mayChangeIterator() bool { return c.is(c.vectorIterator) && !c.isConst }

// isTested reports whether a variable is given to ==, != or <.
func isTested(iterator ir.Value) bool {
	uses, _ := usersOf(iterator)
	return slices.ContainsFunc(uses, func(use ir.Use) bool {
		called := calleeOf(use.User.(*ir.Instruction))
		return called.is(called.comparisons...)
	})
}

// isFollowed reports whether a variable is an iterator that is checked for invalidation.
func (f Function) isFollowed(variable ir.Value) bool {
	return isPrivateIterator(variable) && f.hasInstruction(func(in *ir.Instruction) bool {
		return f.changeBy(in) != fault.ValidIterator
	})
}

func (f Function) hasInstruction(suits func(*ir.Instruction) bool) bool {
	if f.Instructions > maxSearched || f.isOfLibrary() {
		return false
	}
	for in := range f.IR.Instructions() {
		if suits(in) {
			return true
		}
	}
	return false
}

// isPrivateIterator reports whether a variable is a vector's iterator that is dereferenced or incremented,
// and that nothing can change but the instructions which [Function.IteratorSetBy] knows.
func isPrivateIterator(variable ir.Value) bool {
	uses, ok := usersOf(variable)
	if !ok {
		return false
	}
	if !hasTypeName(variable.(*ir.Instruction).ElemType(), libstdcxx.vectorIteratorType, libcxx.vectorIteratorType) {
		return false
	}
	isUsed := false
	for _, use := range uses {
		user := use.User.(*ir.Instruction)
		switch called := calleeOf(user); {
		case user.Op() == ir.GetElementPtr && isOnlyLoadedAndStored(user):
		case isMarkOrCopy(user), user.Op() == ir.BitCast && isOnlyMarkedAndCopied(user):
		case called.mayChangeIterator() && isPointer(user) && isResultAlias(user):
			return false
		case called.is(called.vectorIterator):
			isUsed = isUsed || called.isDereference() || called.isIncrement()
		case called.is(called.iteratorOperators...):
		default:
			return false
		}
	}
	return isUsed
}

func isMarkOrCopy(in *ir.Instruction) bool {
	return hasAnyPrefix(calleeName(in), "llvm.lifetime.", "llvm.memcpy.")
}

func isOnlyMarkedAndCopied(pointer *ir.Instruction) bool {
	return !slices.ContainsFunc(pointer.Uses(), func(use ir.Use) bool {
		return !isMarkOrCopy(use.User.(*ir.Instruction))
	})
}

// isResultAlias reports whether a member's result is a reference to its object, as that of ++it is, and is used.
func isResultAlias(call *ir.Instruction) bool {
	return len(call.Uses()) > 0 && call.Attributes().Result.Has("dereferenceable")
}

func isOnlyLoadedAndStored(pointer *ir.Instruction) bool {
	return !slices.ContainsFunc(pointer.Uses(), func(use ir.Use) bool {
		op := use.User.(*ir.Instruction).Op()
		return op != ir.Load && (op != ir.Store || use.Index != 1)
	})
}

// IteratorSetBy returns the variable that an instruction gives a new value, if that is followed, and else nil.
func (f Function) IteratorSetBy(in *ir.Instruction) ir.Value {
	var target ir.Value
	mayChange := hasAnyPrefix(calleeName(in), "llvm.memcpy.") || calleeOf(in).mayChangeIterator()
	if in.Op() == ir.Store {
		if field, ok := in.Operand(1).(*ir.Instruction); ok && field.Op() == ir.GetElementPtr {
			target = field.Operand(0)
		}
	} else if mayChange && f.isCallOnObject(in) {
		target = in.Args()[0]
	}
	if cast, ok := target.(*ir.Instruction); ok && cast.Op() == ir.BitCast { // among typed pointers
		target = cast.Operand(0)
	}
	if target == nil || !f.isFollowed(target) {
		return nil
	}
	return target
}

// isOfPlainVector reports whether a call is of a member of a vector that has the usual three pointers.
func (f Function) isOfPlainVector(call *ir.Instruction) bool {
	called := calleeOf(call)
	of := called.class()
	return of != nil && of.storage == Vector && f.isCallOnObject(call) &&
		called.hasPlainAllocator(called.lastTemplateArgument())
}

// changeBy says how a call invalidates iterators without moving the elements to another block.
// It leaves out the insertion of a range, which may be empty.
func (f Function) changeBy(call *ir.Instruction) fault.IteratorState {
	called := calleeOf(call)
	if !called.is(called.vector) || called.isConst {
		return fault.ValidIterator
	}
	change := fault.ValidIterator
	isNoWord := func(value ir.Value) bool { return !isIteratorWord(value) }
	switch {
	case called.endsIn("E5clearEv"):
		change = fault.StaleByClear
	case called.endsIn("E8pop_backEv"):
		change = fault.StaleByPop
	case isNoWord(call) || slices.ContainsFunc(call.Args(), isNoWord):
	case called.takesIteratorFirst("5erase"):
		change = fault.StaleByErase
	case called.takesIteratorFirst("6insert") && len(call.Args()) == 3:
		change = fault.StaleByInsert
	}
	if change == fault.ValidIterator || !f.isOfPlainVector(call) {
		return fault.ValidIterator
	}
	return change
}

// Invalidation says how a call invalidates iterators that are followed. It returns ValidIterator if it does not.
func (f Function) Invalidation(call *ir.Instruction) fault.IteratorState {
	change := f.changeBy(call)
	isIterator := func(in *ir.Instruction) bool { return isPrivateIterator(in) }
	if change == fault.ValidIterator || !f.hasInstruction(isIterator) {
		return fault.ValidIterator
	}
	return change
}

// RevealsVector reports whether a call takes an iterator from a vector, which the library should then know of.
// A loop calls end() at each round, and has called begin() before.
func (f Function) RevealsVector(call *ir.Instruction, isInLoop bool) bool {
	called := calleeOf(call)
	if !called.is(called.vector) || f.isOfLibrary() {
		return false
	}
	isBegin, isEnd := called.endsIn("E5beginEv", "E6cbeginEv"), called.endsIn("E3endEv", "E4cendEv")
	return (isBegin || isEnd && !isInLoop) && f.isOfPlainVector(call)
}

// StringPosition returns the iterator at which a call edits a string, or nil. A character or a NUL must be there.
// The library only subtracts the start of the string from it, which would hide that its block has been freed.
func (f Function) StringPosition(call *ir.Instruction) ir.Value {
	called := calleeOf(call)
	of := called.class()
	if of == nil || of.name != "string" || f.isOfLibrary() || !f.isCallOnObject(call) || len(call.Args()) < 2 {
		return nil
	}
	position, edits := call.Args()[1], []string{"5erase", "6insert", "7replace"}
	if !isIteratorWord(position) || !slices.ContainsFunc(edits, called.takesIteratorFirst) {
		return nil
	}
	return position
}

// isIteratorWord reports whether a value may be an iterator in a register. AArch64 passes one as an integer.
func isIteratorWord(value ir.Value) bool { return isPointer(value) || value.Type() == ir.I64 }

// staleIterators has the member that has invalidated an iterator, and a hint.
var staleIterators = map[fault.IteratorState]struct{ member, hint string }{
	fault.StaleByErase: {"erase", "erase invalidates the iterators from its position on; " +
		"go on with the one that it returns, as in it = v.erase(it)"},
	fault.StaleByInsert: {"insert", "insert invalidates the iterators from its position on; " +
		"go on with the one that it returns"},
	fault.StaleByClear: {"clear", "clear invalidates every iterator of the vector"},
	fault.StaleByPop:   {"pop_back", "pop_back invalidates the iterators to the last element and to the end"},
}

// Explain words a use of an iterator that is in some state.
func (u IteratorUse) Explain(state fault.IteratorState) ending.Fault {
	place := u.function.placeOf(u.Iterator, 0)
	iterator := named(place, "iterator", "an iterator")
	isOfLoop := strings.HasPrefix(place.Name, "__begin")
	if isOfLoop {
		iterator = "the iterator of a range-based for"
	}
	if stale, isStale := staleIterators[state]; isStale {
		if isOfLoop {
			stale.hint = "a range-based for must not add or remove elements of its vector, unless it then ends"
		}
		return ending.Fault{
			Message: fmt.Sprintf("%s of %s, which std::vector::%s has invalidated", u.action, iterator, stale.member),
			Hint:    stale.hint,
		}
	}
	container := "std::vector"
	if u.IsOfTree {
		container = "map or set"
	}
	if state == fault.PastEnd {
		return ending.Fault{
			Message: fmt.Sprintf("%s of %s past the end of its %s", u.action, iterator, container),
			Hint:    "it has been advanced too far, or the vector has shrunk since it was taken",
		}
	}
	return ending.Fault{
		Message: fmt.Sprintf("%s of %s at the end of its %s", u.action, iterator, container),
		Hint:    "end() is no element, and is what find returns if it finds nothing; compare with it first",
	}
}
