package compile

import (
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A program may reach one object from another by adding the distance between them, as offset pointers do. So memory
// is told when such a distance is taken, and is then lenient with those objects (see [memory.Memory.Relate]).
// A distance that is only compared or printed is no such sign, and must not weaken the checks.

// distance translates one lane of a sub as a Distance, or returns false if it is no such thing.
func (c *codegen) distance(sub *ir.Instruction, width int, a, b reg) (reg, bool) {
	if _, isOffset := sub.Operand(1).(ir.ConstInt); isOffset {
		return 0, false
	}
	if !c.mayHoldPointer(width) {
		to, from := c.truncatedAddress(sub.Operand(0)), c.truncatedAddress(sub.Operand(1))
		if to == nil || from == nil || width > 64 {
			return 0, false
		}
		a, b = c.value(to), c.value(from) // which give the same low bits
	}
	if search := (offsetSearch{Compiler: c.Compiler}); !search.mayBecomeOffset(sub) {
		return 0, false
	}
	return c.emitDistance(a, b, width), true
}

// noteDistance is for an instruction that subtracts in some other way.
func (c *codegen) noteDistance(in *ir.Instruction, to, from reg) {
	if search := (offsetSearch{Compiler: c.Compiler}); search.mayBecomeOffset(in) {
		c.emitDistance(to, from, 64)
	}
}

// noteCheckedSubtraction looks for the intrinsics with which Rust subtracts.
func (c *codegen) noteCheckedSubtraction(call *ir.Instruction) {
	if !callsIntrinsic(call, "llvm.ssub.") && !callsIntrinsic(call, "llvm.usub.") {
		return
	}
	args := call.Args()
	isWord := func(arg ir.Value) bool { return arg.Type().Kind() == ir.IntKind && c.mayHoldPointer(arg.Type().Bits()) }
	if len(args) == 2 && isWord(args[0]) && isWord(args[1]) {
		c.noteDistance(call, c.value(args[0]), c.value(args[1]))
	}
}

// noteDistanceByComplement looks for a + ~b, which is how an optimiser writes a - b - 1.
func (c *codegen) noteDistanceByComplement(add *ir.Instruction, a, b reg) {
	for i, other := range [...]reg{b, a} {
		not, ok := add.Operand(i).(*ir.Instruction)
		if !ok || not.Op() != ir.Xor || not.Type().Kind() != ir.IntKind {
			continue
		}
		if ones, isConstant := not.Operand(1).(ir.ConstInt); isConstant && ones.Int64() == -1 {
			c.noteDistance(add, other, c.value(not.Operand(0)))
		}
	}
}

func (c *codegen) emitDistance(to, from reg, width int) reg {
	in := c.tagged(instr{Op: bytecode.Sub, B: to, C: from, Y: bytecode.Mask(width)})
	in.Op = bytecode.Distance
	return c.compute(in)
}

// truncatedAddress returns the pointer, or the integer as wide as one, that a value was cut down from. Else it is nil.
func (c *codegen) truncatedAddress(value ir.Value) ir.Value {
	cast, ok := value.(*ir.Instruction)
	if !ok || cast.Op() != ir.Trunc && cast.Op() != ir.PtrToInt || cast.Type().Kind() == ir.VectorKind {
		return nil
	}
	if whole := cast.Operand(0); c.mayHoldPointer(c.Bits(whole.Type())) {
		return whole
	}
	return nil
}

// noteDistancesIn does the same for the subtractions in a constant that the current instruction uses.
func (c *codegen) noteDistancesIn(constant ir.Constant) {
	c.EachDistance(constant, func(to, from memory.Pointer) {
		if search := (offsetSearch{Compiler: c.Compiler}); search.mayUseAsOffset(c.current, constant) {
			a, b := c.taggedConstant(memory.WordsOf(to.Word())), c.taggedConstant(memory.WordsOf(from.Word()))
			c.emitDistance(a, b, 64)
		}
	})
}

// An offsetSearch follows an integer through its function. When in doubt, it answers yes.
type offsetSearch struct {
	*Compiler
	seen    map[*ir.Instruction]bool
	visited int // uses
}

// maxUsesFollowed keeps the search for each subtraction short.
const maxUsesFollowed = 128

// mayBecomeOffset reports whether a value, or one that is computed from it, may be added to a pointer.
func (s *offsetSearch) mayBecomeOffset(value *ir.Instruction) bool {
	if s.seen[value] {
		return false
	}
	if s.seen == nil {
		s.seen = map[*ir.Instruction]bool{}
	}
	s.seen[value] = true
	for _, use := range value.Uses() {
		user, isInstruction := use.User.(*ir.Instruction)
		s.visited++
		if s.visited > maxUsesFollowed || isInstruction && s.mayUseAsOffset(user, value) {
			return true
		}
	}
	return false
}

func (s *offsetSearch) mayUseAsOffset(user *ir.Instruction, value ir.Value) bool {
	switch user.Op() {
	case ir.ICmp, ir.FCmp, ir.Switch, ir.Alloca:
		return false
	case ir.GetElementPtr, ir.IntToPtr, ir.Ret, ir.CmpXchg, ir.AtomicRMW:
		return true
	case ir.And, ir.URem, ir.SRem: // what is left of it is padding, as in -p & 15
		bound, isConstant := user.Operand(1).(ir.ConstInt)
		return (!isConstant || bound.Uint64() > memory.PageSize) && s.mayBecomeOffset(user)
	case ir.Store:
		return s.mayBeLoadedAsOffset(user.Operand(1))
	case ir.Call, ir.Invoke, ir.CallBr:
		isPassedThrough := user.Type() == value.Type() // as by labs
		return !s.callsLibrary(user) || keepsAsText(user) || isPassedThrough && s.mayBecomeOffset(user)
	}
	return s.mayBecomeOffset(user)
}

// mayBeLoadedAsOffset sees through a local variable whose address goes nowhere.
func (s *offsetSearch) mayBeLoadedAsOffset(pointer ir.Value) bool {
	local, ok := pointer.(*ir.Instruction)
	if !ok || local.Op() != ir.Alloca {
		return true
	}
	for _, use := range local.Uses() {
		user := use.User.(*ir.Instruction)
		isAssigned := user.Op() == ir.Store && use.Index == 1
		isMarked := isLifetimeMarker(user) || user.Op() == ir.BitCast && isOnlyMarked(user)
		s.visited++
		switch {
		case s.visited > maxUsesFollowed:
			return true
		case isAssigned, isMarked:
		case user.Op() != ir.Load || s.mayBecomeOffset(user):
			return true
		}
	}
	return false
}

// keepsAsText reports whether a call writes its arguments to a string, from which the program may read them back.
func keepsAsText(call *ir.Instruction) bool {
	callee, ok := withoutCasts(call.Callee()).(*ir.Function)
	return ok && (strings.Contains(callee.Name(), "sprintf") || strings.Contains(callee.Name(), "snprintf"))
}

func (c *Compiler) callsLibrary(call *ir.Instruction) bool {
	callee, ok := withoutCasts(call.Callee()).(*ir.Function)
	if !ok {
		return false
	}
	number, hasSymbol := c.NumberOf(callee)
	return strings.HasPrefix(callee.Name(), "llvm.") || hasSymbol && c.Symbols[number].Binding == link.FromLibrary
}
