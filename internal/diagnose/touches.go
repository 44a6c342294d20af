package diagnose

import (
	"slices"

	"github.com/irrun/irrun/ir"
)

// A touch is an instruction that is given a pointer into some object.
type touch struct {
	in      *ir.Instruction
	operand int // for a call, the index of the argument
	pointerInto
}

// A pointerInto says where in its object a pointer leads, and how it has come to its function.
type pointerInto struct {
	offset  int64
	isExact bool              // the offset is known
	calls   []*ir.Instruction // from the function that has made the object, outermost first
}

// touches lists what is done with an object.
type touches struct {
	all []touch
	// isComplete means that nothing else can reach the object, and that every offset and size is known.
	isComplete bool
}

// touchesOf follows the address of an object forwards: through fields, into calls, and through
// variables that hold nothing else.
func (d *Describer) touchesOf(object ir.Value) touches {
	w := touchWalk{describer: d, touches: touches{isComplete: true}}
	w.follow(object, pointerInto{isExact: true})
	return w.touches
}

type touchWalk struct {
	touches
	describer *Describer
	visits    int
}

func (w *touchWalk) follow(pointer ir.Value, into pointerInto) {
	for _, use := range usesOf(pointer) {
		w.visits++
		in, isInstruction := use.User.(*ir.Instruction)
		if w.visits > maxVisits || !isInstruction {
			w.isComplete = false
			return
		}
		w.visit(touch{in, use.Index, into})
	}
}

func (w *touchWalk) visit(t touch) {
	switch in := t.in; {
	case in.Op() == ir.ICmp, isLifetimeMarker(in):
	case in.Op() == ir.BitCast:
		w.follow(in, t.pointerInto)
	case in.Op() == ir.GetElementPtr:
		offset, isConstant := w.describer.constantOffsetOf(in)
		w.isComplete = w.isComplete && isConstant
		w.follow(in, pointerInto{t.offset + offset, t.isExact && isConstant, t.calls})
	case in.Op() == ir.Load, in.Op() == ir.Store && t.operand == 1:
		w.all = append(w.all, t)
	case in.Op() == ir.Store && onlyStoreTo(in.Operand(1)) == in:
		for _, load := range usersOf(in.Operand(1), ir.Load) {
			w.follow(load, t.pointerInto)
		}
	case in.Op() == ir.Ret && len(t.calls) > 0:
		last := len(t.calls) - 1
		w.follow(t.calls[last], pointerInto{t.offset, t.isExact, t.calls[:last]})
	case in.IsCall() && 0 < t.operand && t.operand <= len(in.Args()):
		t.operand-- // the callee comes first
		w.visitCall(t)
	default:
		w.isComplete = false
	}
}

func (w *touchWalk) visitCall(t touch) {
	callee := calleeOf(t.in)
	switch {
	case isByValue(t.in, t.operand):
	case w.describer.hasBody(callee) && t.operand < len(callee.Params()) && len(t.calls) < maxDescent:
		t.calls = append(slices.Clone(t.calls), t.in)
		w.follow(callee.Params()[t.operand], t.pointerInto)
	default:
		_, hasSize := w.describer.sizeWrittenBy(t.in)
		w.isComplete = w.isComplete && hasSize
		w.all = append(w.all, t)
	}
}

// isWrite holds for a store to the object, and for a copy or a fill of it.
func (t touch) isWrite() bool {
	return t.in.Op() == ir.Store || t.operand == 0 && (isCopy(t.in) || isFill(t.in))
}

func isCopy(in *ir.Instruction) bool {
	return hasAnyPrefix(calledName(in), "llvm.memcpy.", "llvm.memmove.") && len(in.Args()) > 2
}

func isFill(in *ir.Instruction) bool {
	return hasAnyPrefix(calledName(in), "llvm.memset.") && len(in.Args()) > 2
}

func isByValue(call *ir.Instruction, index int) bool {
	return call.Attributes().Param(index).Has("byval")
}

// addressOf returns the address of a load or a store, or the destination of a copy or a fill.
func addressOf(in *ir.Instruction) ir.Value {
	if in.Op() == ir.Load {
		return in.Operand(0)
	}
	return in.Operand(1)
}

// sizeWrittenBy returns false for all but a store, and a copy or a fill of a constant size.
func (d *Describer) sizeWrittenBy(in *ir.Instruction) (size int64, isKnown bool) {
	switch {
	case in.Op() == ir.Store:
		return int64(d.program.Layout.StoreSize(in.Operand(0).Type())), true
	case isCopy(in), isFill(in):
		length, isConstant := in.Args()[2].(ir.ConstInt)
		return int64(length.Uint64()), isConstant
	}
	return 0, false
}

// constantOffsetOf returns what a getelementptr adds, or false if that varies.
func (d *Describer) constantOffsetOf(gep *ir.Instruction) (offset int64, isConstant bool) {
	layout, t := d.program.Layout, gep.ElemType()
	for i, value := range gep.Operands()[1:] {
		index, isNumber := value.(ir.ConstInt)
		switch {
		case !isNumber:
			return 0, false
		case i == 0:
			offset += index.Int64() * int64(layout.SizeOf(t))
		case t.Kind() == ir.StructKind:
			offset += int64(layout.OffsetOf(t, index.Uint64()))
			t = t.Member(index.Uint64())
		default:
			t = t.Elem()
			offset += index.Int64() * int64(layout.SizeOf(t))
		}
	}
	return offset, true
}

// onlyStoreTo returns the store to a private local that has just one, or nil.
func onlyStoreTo(address ir.Value) *ir.Instruction {
	if !isPrivateLocal(address) {
		return nil
	}
	if stores := usersOf(address, ir.Store); len(stores) == 1 {
		return stores[0]
	}
	return nil
}

func usesOf(value ir.Value) []ir.Use {
	if used, ok := value.(interface{ Uses() []ir.Use }); ok {
		return used.Uses()
	}
	return nil
}

// usersOf returns the instructions with some opcodes that have a value as an operand.
func usersOf(value ir.Value, ops ...ir.Opcode) (users []*ir.Instruction) {
	for _, use := range usesOf(value) {
		if in := instructionOf(use.User, ops...); in != nil {
			users = append(users, in)
		}
	}
	return users
}

// returnsOf returns the instructions by which a function gives a result.
func returnsOf(function *ir.Function) (returns []*ir.Instruction) {
	for _, block := range function.Blocks() {
		if last := block.Terminator(); last.Op() == ir.Ret && len(last.Operands()) == 1 {
			returns = append(returns, last)
		}
	}
	return returns
}
