package ir

import "iter"

// A Function is a definition, which owns its blocks, or a declaration, which has none.
// Its operands are its personality, prefix and prologue, each nil if absent.
type Function struct {
	symbol
	convention string
	collector  string // the name after gc
	attributes CallAttributes
	params     []*Param
	blocks     []*Block
	built      int // how many locals were built rather than read

	deletions int // see [Function.BodyVersion]

	lazyBody     *lazyBody // while it is pending, blocks is empty
	deferredUses *deferred // see [Function.listUses]

	allowsUnprototypedCalls bool // see [Instruction.Mismatch]
}

// The operands of a function.
const (
	personalityOperand = iota
	prefixOperand
	prologueOperand
	functionOperands
)

// SetOperand replaces one operand and keeps the use lists right.
func (f *Function) SetOperand(index int, value Value) {
	f.materialize() // which was verified with the old operand
	f.set(f, index, value)
}

// IsDeclaration reports whether the function has no body.
func (f *Function) IsDeclaration() bool { return !f.isLazy() && len(f.blocks) == 0 }

// BodyVersion returns a number that changes whenever [Function.DeleteBody] erases a body.
func (f *Function) BodyVersion() int { return f.deletions }

// Convention returns the calling convention, such as "tailcc", or "" for C's.
func (f *Function) Convention() string { return f.convention }

// GC returns the name of the garbage collection strategy, such as "shadow-stack", or "" for none.
func (f *Function) GC() string { return f.collector }

// Attributes returns the attributes of the function, its result and its parameters.
func (f *Function) Attributes() *CallAttributes { return &f.attributes }

// Params returns the parameters. The caller must not change them.
func (f *Function) Params() []*Param { return f.params }

// Blocks returns the body, entry first. The caller must not change it.
func (f *Function) Blocks() []*Block {
	f.materialize()
	return f.blocks
}

// Instructions yields the instructions of each block in turn.
func (f *Function) Instructions() iter.Seq[*Instruction] {
	return func(yield func(*Instruction) bool) {
		for local := range f.locals() {
			if in, ok := local.(*Instruction); ok && !yield(in) {
				return
			}
		}
	}
}

// locals yields the parameters, and each block followed by its instructions.
func (f *Function) locals() iter.Seq[definedValue] {
	return func(yield func(definedValue) bool) {
		for _, param := range f.params {
			if !yield(param) {
				return
			}
		}
		for _, block := range f.Blocks() {
			if !yield(block) {
				return
			}
			for _, in := range block.instructions {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// A Param is a function's parameter.
type Param struct {
	definition
	typ      *Type
	function *Function
}

// Type returns the parameter's type.
func (p *Param) Type() *Type { return p.typ }

// A Block is a run of instructions that ends in its only terminator.
type Block struct {
	definition
	function     *Function
	instructions []*Instruction
	end          Pos // the label or brace that follows the block
	erased       bool
}

// Type returns label.
func (*Block) Type() *Type { return labelType }

// Function returns the function that the block is in.
func (b *Block) Function() *Function { return b.function }

// Instructions returns the block's contents. The caller must not change them.
func (b *Block) Instructions() []*Instruction { return b.instructions }

// Terminator returns the last instruction, or nil if the block lacks a terminator.
func (b *Block) Terminator() *Instruction {
	if n := len(b.instructions); n > 0 && b.instructions[n-1].op.IsTerminator() {
		return b.instructions[n-1]
	}
	return nil
}

// Successors returns the blocks that the terminator may go to, in the order of its operands, once for each edge.
func (b *Block) Successors() []*Block {
	terminator := b.Terminator()
	if terminator == nil {
		return nil
	}
	var successors []*Block
	for _, operand := range terminator.operands {
		if successor, ok := operand.(*Block); ok {
			successors = append(successors, successor)
		}
	}
	return successors
}

// Predecessors returns the blocks that branch here, once for each edge.
// A terminator that has been removed from its block makes no edge.
func (b *Block) Predecessors() []*Block {
	var predecessors []*Block
	for _, use := range b.Uses() {
		if user, ok := use.User.(*Instruction); ok && user.op.IsTerminator() && user.block != nil {
			predecessors = append(predecessors, user.block)
		}
	}
	return predecessors
}
