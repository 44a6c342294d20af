package ir

import (
	"cmp"
	"fmt"
	"slices"
)

// A Builder makes instructions and inserts them at one place, in the order of the calls.
//
// Its methods return no error, so that calls can nest. One that fails inserts nothing and returns an erased
// instruction, which fails whatever is built on it; [Builder.Err] returns the first failure. A builder does not
// check the types of operands: [Verify] does.
type Builder struct {
	block *Block
	next  *Instruction // nil at the block's end
	batch *Batch       // nil if instructions are inserted at once
	err   error
}

// AtEnd returns a builder that appends to the block.
func AtEnd(block *Block) *Builder { return &Builder{block: block} }

// Before returns a builder that inserts before the instruction. What it builds gets that instruction's !dbg location.
func Before(next *Instruction) *Builder { return &Builder{next: next} }

// Err returns the builder's first failure, or nil.
func (b *Builder) Err() error { return b.err }

// build returns an erased instruction if it fails, so that whatever is built on it fails too.
func (b *Builder) build(in *Instruction, operands ...Value) *Instruction {
	if at := slices.IndexFunc(operands, isErased); at >= 0 {
		return b.fail(in, misuse("build "+in.op.String(), operands[at], ErrErased))
	}
	if err := b.insert(in); err != nil {
		return b.fail(in, err)
	}
	if in.typ != Void {
		in.definition = in.block.function.numberedLocal()
	}
	for _, operand := range operands {
		in.add(in, operand)
	}
	return in
}

func (b *Builder) insert(in *Instruction) error {
	if b.next == nil {
		return b.block.Append(in)
	}
	in.location = b.next.location
	if b.batch != nil {
		return b.batch.insert(in, b.next)
	}
	return in.InsertBefore(b.next)
}

func (b *Builder) fail(in *Instruction, err error) *Instruction {
	b.note(err)
	in.flags |= erased
	return in
}

func (b *Builder) note(err error) {
	b.err = cmp.Or(b.err, err)
	if b.batch != nil {
		b.batch.err = cmp.Or(b.batch.err, err)
	}
}

// buildIf builds an instruction if it is valid, and otherwise fails with "cannot build OPCODE as WHAT".
func (b *Builder) buildIf(isValid bool, what string, in *Instruction, operands ...Value) *Instruction {
	if !isValid {
		return b.fail(in, fmt.Errorf("cannot build %v as %s", in.op, what))
	}
	return b.build(in, operands...)
}

// Binary builds an operation from [Add] to [FRem]. Any other opcode fails.
func (b *Builder) Binary(op Opcode, left, right Value) *Instruction {
	return b.buildIf(op.IsBinary(), "a binary operation", &Instruction{op: op, typ: left.Type()}, left, right)
}

// Cast builds a conversion from [Trunc] to [AddrSpaceCast]. Any other opcode fails.
func (b *Builder) Cast(op Opcode, value Value, to *Type) *Instruction {
	return b.buildIf(op.IsCast(), "a cast", &Instruction{op: op, typ: to}, value)
}

// Compare builds an icmp or an fcmp, as the predicate asks.
func (b *Builder) Compare(predicate Predicate, left, right Value) *Instruction {
	op := FCmp
	if predicate >= IntEQ {
		op = ICmp
	}
	return b.build(&Instruction{op: op, predicate: predicate, typ: withLanesOf(left.Type(), I1)}, left, right)
}

// Select builds a select, which gives then if the condition is true, and otherwise if not.
func (b *Builder) Select(condition, then, otherwise Value) *Instruction {
	return b.build(&Instruction{op: Select, typ: then.Type()}, condition, then, otherwise)
}

// Phi builds a phi, to which [Builder.Incoming] adds the edges.
func (b *Builder) Phi(typ *Type) *Instruction { return b.build(&Instruction{op: Phi, typ: typ}) }

// Incoming gives a phi the value that it takes when control comes from a block.
// It fails if the instruction is not a phi.
func (b *Builder) Incoming(phi *Instruction, value Value, from *Block) {
	const edit = "add an edge"
	involved := []Value{phi, value, from}
	if at := slices.IndexFunc(involved, isErased); at >= 0 {
		b.note(misuse(edit, involved[at], ErrErased))
	} else if phi.op != Phi {
		b.note(fmt.Errorf("cannot %s: %s is not a phi", edit, briefly(phi)))
	} else {
		phi.add(phi, value)
		phi.add(phi, from)
	}
}

// Alloca builds an alloca of one value of the type. The alignment is a power of two in bytes, or 0 for the type's
// own; any other fails.
func (b *Builder) Alloca(typ *Type, align uint64) *Instruction {
	in := &Instruction{op: Alloca, typ: Ptr, elemType: typ, align: align}
	return b.buildIf(align&(align-1) == 0, fmt.Sprintf("aligned to %d, which is no power of two", align), in)
}

// Load builds a load of a value of the type from the pointer.
func (b *Builder) Load(typ *Type, pointer Value) *Instruction {
	return b.build(&Instruction{op: Load, typ: typ}, pointer)
}

// Store builds a store of the value to the pointer.
func (b *Builder) Store(value, pointer Value) *Instruction {
	return b.build(&Instruction{op: Store, typ: Void}, value, pointer)
}

// GetElementPtr builds the address that the indices lead to. The first index counts values of type elem from the
// pointer, and each further one chooses a field or an element.
func (b *Builder) GetElementPtr(elem *Type, pointer Value, indices ...Value) *Instruction {
	operands := append([]Value{pointer}, indices...)
	return b.build(&Instruction{op: GetElementPtr, typ: addressType(operands), elemType: elem}, operands...)
}

// Call builds a direct call, with the callee's signature and calling convention.
func (b *Builder) Call(callee *Function, args ...Value) *Instruction {
	return b.build(newCall(Call, callee.valueType, callee.convention, args), append([]Value{callee}, args...)...)
}

// CallPointer builds a call, in C's convention, through a pointer to a function of that signature.
// It fails if the signature is not a function type.
func (b *Builder) CallPointer(signature *Type, callee Value, args ...Value) *Instruction {
	if signature.kind != FunctionKind {
		err := fmt.Errorf("cannot build call: %v is not a function type", signature)
		return b.fail(&Instruction{op: Call, typ: Void}, err)
	}
	return b.build(newCall(Call, signature, "", args), append([]Value{callee}, args...)...)
}

// Invoke builds a direct call that continues at normal if it returns, and at unwind if it throws.
// The unwind block must begin with a landingpad, and the function needs a personality.
func (b *Builder) Invoke(callee *Function, normal, unwind *Block, args ...Value) *Instruction {
	operands := slices.Concat([]Value{callee}, args, []Value{normal, unwind})
	return b.build(newCall(Invoke, callee.valueType, callee.convention, args), operands...)
}

func newCall(op Opcode, signature *Type, convention string, args []Value) *Instruction {
	call := &details{arguments: len(args), convention: convention}
	return &Instruction{op: op, typ: signature.elem, elemType: signature, details: call}
}

// LandingPad builds a landingpad that gives a value of the type. Each clause is a constant: a pointer to catch, or
// an array of them as a filter. With no clauses it is a cleanup.
func (b *Builder) LandingPad(typ *Type, catches ...Value) *Instruction {
	in := &Instruction{op: LandingPad, typ: typ}
	if len(catches) == 0 {
		in.flags = Cleanup
	}
	return b.build(in, catches...)
}

// Resume builds a resume, which goes on unwinding with the value that a landingpad gave.
func (b *Builder) Resume(exception Value) *Instruction { return b.terminate(Resume, exception) }

// Ret builds a return of a value.
func (b *Builder) Ret(value Value) *Instruction { return b.terminate(Ret, value) }

// RetVoid builds a return of nothing.
func (b *Builder) RetVoid() *Instruction { return b.terminate(Ret) }

// Br builds a jump.
func (b *Builder) Br(target *Block) *Instruction { return b.terminate(Br, target) }

// CondBr builds a branch that goes to then if the i1 condition is true, and to otherwise if not.
func (b *Builder) CondBr(condition Value, then, otherwise *Block) *Instruction {
	return b.terminate(Br, condition, then, otherwise)
}

// A Case is one arm of a switch.
type Case struct {
	Value  ConstInt
	Target *Block
}

// Switch builds a switch on an integer, which goes to otherwise if no case has its value.
func (b *Builder) Switch(value Value, otherwise *Block, cases ...Case) *Instruction {
	operands := []Value{value, otherwise}
	for _, c := range cases {
		operands = append(operands, c.Value, c.Target)
	}
	return b.terminate(Switch, operands...)
}

// Unreachable builds an unreachable, which ends a block that control must never leave.
func (b *Builder) Unreachable() *Instruction { return b.terminate(Unreachable) }

func (b *Builder) terminate(op Opcode, operands ...Value) *Instruction {
	return b.build(&Instruction{op: op, typ: Void}, operands...)
}
