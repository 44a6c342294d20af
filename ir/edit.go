package ir

import (
	"errors"
	"fmt"
	"slices"
)

// The ways to misuse an edit. An edit that returns one has changed nothing.
var (
	ErrInUse       = errors.New("is still in use")
	ErrInserted    = errors.New("is already in a block; remove it first")
	ErrNotInserted = errors.New("is in no block")
	ErrErased      = errors.New("has been erased")
)

func misuse(edit string, value Value, reason error) error {
	return fmt.Errorf("cannot %s: %s %w", edit, briefly(value), reason)
}

func stillUsed(edit string, value Value, user User) error {
	return fmt.Errorf("%w, by %s", misuse(edit, value, ErrInUse), briefly(user))
}

// Append puts an instruction at the end of the block. It must be in no block: see [Instruction.Remove].
func (b *Block) Append(in *Instruction) error {
	if b.erased {
		return misuse("insert", b, ErrErased)
	}
	if err := in.checkFree(); err != nil {
		return err
	}
	b.function.listUses()
	in.block = b
	b.instructions = append(b.instructions, in)
	return nil
}

// InsertBefore puts the instruction, which must be in no block, just before another.
func (in *Instruction) InsertBefore(next *Instruction) error {
	if err := errors.Join(in.checkFree(), next.checkInserted("insert")); err != nil {
		return err
	}
	next.listUses()
	b := next.block
	// A copy, so that a loop over the block's instructions can edit it.
	b.instructions = slices.Insert(slices.Clip(b.instructions), slices.Index(b.instructions, next), in)
	in.block = b
	if in.mayFollowRecords() {
		in.setRecords(slices.Concat(next.Records(), in.Records()))
		next.records = nil
	}
	return nil
}

// mayFollowRecords reports whether debug records may stand before the instruction.
func (in *Instruction) mayFollowRecords() bool { return in.op != Phi && !in.op.isPad() }

// Remove takes the instruction out of its block. It keeps its operands and its
// users, and belongs to the caller, who must insert it somewhere or erase it.
func (in *Instruction) Remove() error {
	if err := in.checkInserted("remove"); err != nil {
		return err
	}
	in.leaveBlock()
	return nil
}

// Erase destroys an instruction that nothing else uses, whether or not it is in a block.
// A debug record that names it gets poison instead, so its source variable shows as optimised out.
func (in *Instruction) Erase() error {
	if in.Has(erased) {
		return misuse("erase", in, ErrErased)
	}
	if user := firstUser(in.Uses(), func(user User) bool { return user != in }); user != nil {
		return stillUsed("erase", in, user)
	}
	if in.block != nil {
		in.block.function.redirectRecords(in, poisonOf(in.typ))
		in.leaveBlock()
	}
	in.release(in)
	in.flags |= erased
	return nil
}

// SplitBlock moves the instruction, and all that follow it, to a new block just after the old one.
// Phis that named the old block name the new one. The old block has no terminator until the caller builds one.
func (in *Instruction) SplitBlock(name string) (*Block, error) {
	var batch Batch
	tail, err := batch.SplitBlock(in, name)
	return tail, errors.Join(err, batch.Apply())
}

func (in *Instruction) checkFree() error {
	switch {
	case in.Has(erased):
		return misuse("insert", in, ErrErased)
	case in.block != nil:
		return misuse("insert", in, ErrInserted)
	}
	return nil
}

func (in *Instruction) checkInserted(edit string) error {
	switch {
	case in.Has(erased):
		return misuse(edit, in, ErrErased)
	case in.block == nil:
		return misuse(edit, in, ErrNotInserted)
	}
	return nil
}

// leaveBlock leaves the instruction's debug records behind, since they describe the place.
func (in *Instruction) leaveBlock() {
	in.listUses()
	b := in.block
	at := slices.Index(b.instructions, in)
	before, after := b.instructions[:at], b.instructions[at+1:]
	if len(after) > 0 {
		after[0].setRecords(slices.Concat(in.Records(), after[0].Records()))
		in.records = nil
	}
	in.block = nil
	b.instructions = slices.Concat(before, after)
}

// release takes a user off the use lists of its operands.
func (l *operandList) release(user User) {
	for index, operand := range l.operands {
		eachDefinition(operand, func(d *definition) { d.dropUse(Use{User: user, Index: index}) })
	}
}

func firstUser(uses []Use, matches func(User) bool) User {
	if at := slices.IndexFunc(uses, func(use Use) bool { return matches(use.User) }); at >= 0 {
		return uses[at].User
	}
	return nil
}

// DeleteBody erases the function's blocks and drops its personality, which leaves
// an external declaration that can be given a new body. It fails if anything
// outside the body uses a part of it, or the address of one of its blocks.
//
// The old instructions can still be read, so code compiled from them can say where it stands.
func (f *Function) DeleteBody() error {
	if err := f.checkBodyUnused(); err != nil {
		return err
	}
	// Backwards, since use lists are searched from their ends.
	for _, block := range slices.Backward(f.blocks) {
		for _, in := range slices.Backward(block.instructions) {
			in.release(in)
			in.flags |= erased
		}
		block.erased = true
	}
	for index := range functionOperands {
		f.SetOperand(index, nil)
	}
	if !f.IsDeclaration() {
		f.blocks = nil
		f.deletions++
		f.linkage = External
		f.comdat = nil
		f.attachments = nil
	}
	return nil
}

func (f *Function) checkBodyUnused() error {
	const edit = "delete the body"
	isOutside := func(user User) bool {
		in, ok := user.(*Instruction)
		return !ok || in.block == nil || in.block.function != f
	}
	for local := range f.locals() {
		if user := firstUser(local.Uses(), isOutside); user != nil {
			return stillUsed(edit, local, user)
		}
	}
	for user := range f.module.users() {
		if block := addressedBlock(user.Operands(), f); block != nil && isOutside(user) {
			return stillUsed(edit, block, user)
		}
	}
	return nil
}

// addressedBlock returns a block of the function whose address is in one of the values, or nil.
func addressedBlock[V Value](values []V, f *Function) *Block {
	for _, value := range values {
		switch value := Value(value).(type) {
		case BlockAddress:
			if value.block.function == f {
				return value.block
			}
		case *Composite:
			if block := addressedBlock(value.operands, f); block != nil {
				return block
			}
		}
	}
	return nil
}
