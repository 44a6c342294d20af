package ir

// An Instruction is one operation of a function, and the value that it computes.
// [Opcode] lists the operands of each.
type Instruction struct {
	definition
	operandList
	op        Opcode
	predicate Predicate
	flags     Flags
	typ       *Type
	elemType  *Type
	align     uint64
	block     *Block
	details   *details // nil for most instructions
	location  *Node    // the !dbg attachment

	// Most instructions have neither of these, and a nil pointer takes a third of the room of a nil slice.
	attachments *Attachments // shared with other instructions
	records     *[]*DebugRecord
}

// details holds what only calls, atomics and aggregate accesses have.
type details struct {
	indices []uint64

	operation string // of an atomicrmw
	syncScope string
	orderings []string // one, or a cmpxchg's two

	arguments  int
	convention string
	attributes CallAttributes
	bundles    []bundle
}

// A bundle tags a run of a call's operands.
type bundle struct {
	tag   string
	count int
}

// Type returns the type of the result, which is void if there is none.
func (in *Instruction) Type() *Type { return in.typ }

// Op returns what the instruction does.
func (in *Instruction) Op() Opcode { return in.op }

// Block returns the block that the instruction is in, or nil after [Instruction.Remove] or [Instruction.Erase].
func (in *Instruction) Block() *Block { return in.block }

// Operand returns the operand at an index, counted from 0.
func (in *Instruction) Operand(index int) Value { return in.operands[index] }

// SetOperand replaces one operand and keeps the use lists right.
func (in *Instruction) SetOperand(index int, value Value) { in.set(in, index, value) }

// Has reports whether any of the flags is set.
func (in *Instruction) Has(flags Flags) bool { return in.flags&flags != 0 }

// Clear unsets the flags.
func (in *Instruction) Clear(flags Flags) { in.flags &^= flags }

// Predicate returns the relation that an icmp or fcmp tests.
func (in *Instruction) Predicate() Predicate { return in.predicate }

// ElemType returns the type that an alloca holds or a getelementptr indexes into,
// or the function type that a call assumes.
func (in *Instruction) ElemType() *Type { return in.elemType }

// Align returns the stated alignment in bytes, or 0.
func (in *Instruction) Align() uint64 { return in.align }

// Indices returns the constant indices of an extractvalue or insertvalue. It may panic for other instructions.
func (in *Instruction) Indices() []uint64 { return in.details.indices }

// Orderings returns those of an atomic access or a fence, such as "acquire". A cmpxchg has a second, for when it fails.
// Any other instruction has none.
func (in *Instruction) Orderings() []string {
	if in.details == nil {
		return nil
	}
	return in.details.orderings
}

// SyncScope returns what an atomic access or a fence synchronises with, such as "singlethread", or "" for every thread.
func (in *Instruction) SyncScope() string {
	if in.details == nil {
		return ""
	}
	return in.details.syncScope
}

// Operation returns what an atomicrmw does, such as "add" or "xchg". It may panic for other instructions.
func (in *Instruction) Operation() string { return in.details.operation }

// IsCall reports whether the instruction is a call, invoke or callbr.
// Only then may Callee, Args, Convention and Attributes be called.
func (in *Instruction) IsCall() bool { return in.op == Call || in.op == Invoke || in.op == CallBr }

// Callee returns what a call calls: a [*Function] if it is direct, an [*InlineAsm], or any other pointer.
func (in *Instruction) Callee() Value { return in.operands[0] }

// Args returns the arguments of a call. The caller must not change them.
func (in *Instruction) Args() []Value { return in.operands[1 : 1+in.details.arguments] }

// Convention returns a call's calling convention, such as "tailcc", or "" for C's.
func (in *Instruction) Convention() string { return in.details.convention }

// Attributes returns the attributes written on a call.
func (in *Instruction) Attributes() *CallAttributes { return &in.details.attributes }

// Location returns the !dbg attachment, or nil.
func (in *Instruction) Location() *Node { return in.location }

// Attachments returns the metadata attached to the instruction, apart from its [Instruction.Location].
// The caller must not change it.
func (in *Instruction) Attachments() Attachments { return orZero(in.attachments) }

// Records returns the debug records that stand before the instruction.
func (in *Instruction) Records() []*DebugRecord { return orZero(in.records) }

func (in *Instruction) setRecords(records []*DebugRecord) {
	in.records = nil
	if len(records) > 0 {
		in.records = new(records)
	}
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
