package ir

import (
	"cmp"
	"slices"
)

// A Batch makes many edits in one pass over the functions that they touch. Made alone, each edit may cost such a
// pass. The zero value is an empty batch.
//
// Operands change at once, but the lists of instructions, blocks and uses, and the debug records, are out of date
// until [Batch.Apply]. A misuse is kept for Apply to return.
type Batch struct {
	before    map[*Instruction][]*Instruction // the new instructions to insert before each
	anchors   []*Instruction                  // the keys of before, in order
	toErase   []*Instruction
	replaced  map[Value]Value   // for debug records: the replacement of each value
	splitOff  map[*Block]*Block // for each block, the new one that is to follow it
	staleUses []*definition     // values whose use lists may name operands that have changed
	functions []*Function       // whose order of blocks or debug records need updating
	err       error             // the first misuse
}

// Before is like the function [Before], but what its builder makes joins the block when the batch is applied.
func (b *Batch) Before(next *Instruction) *Builder { return &Builder{next: next, batch: b} }

func (b *Batch) insert(in, next *Instruction) error {
	if err := next.checkInserted("insert"); err != nil {
		return err
	}
	if b.before == nil {
		b.before = map[*Instruction][]*Instruction{}
	}
	next.listUses()
	in.block = next.block
	b.before[next] = append(b.before[next], in)
	b.anchors = append(b.anchors, next)
	return nil
}

// SetOperand replaces one operand of an instruction.
func (b *Batch) SetOperand(in *Instruction, index int, value Value) {
	in.listUses()
	b.markStale(in.operands[index])
	in.operands[index] = value
	eachDefinition(value, func(d *definition) { d.addUse(Use{User: in, Index: index}) })
}

func (b *Batch) markStale(operand Value) {
	eachDefinition(operand, func(d *definition) { b.staleUses = append(b.staleUses, d) })
}

// ReplaceAllUses makes every user of an instruction, and every debug record, use another value of its type.
func (b *Batch) ReplaceAllUses(old *Instruction, replacement Value) {
	replacement = b.latest(replacement)
	if err := cmp.Or(old.checkInserted("replace"), checkReplacement(old, replacement)); err != nil {
		b.err = cmp.Or(b.err, err)
		return
	}
	if replacement == Value(old) {
		return
	}
	for _, use := range old.Uses() {
		if user := use.User.(*Instruction); user.operands[use.Index] == Value(old) {
			b.SetOperand(user, use.Index, replacement)
		}
	}
	if old.Has(recorded) {
		if b.replaced == nil {
			b.replaced = map[Value]Value{}
		}
		b.replaced[old] = replacement
		markRecorded(replacement)
		b.functions = append(b.functions, old.block.function)
	}
}

// latest follows a chain of replacements to its end.
func (b *Batch) latest(value Value) Value {
	for b.replaced[value] != nil {
		value = b.replaced[value]
	}
	return value
}

// Erase destroys instructions when the batch is applied. By then only other erased ones may use them.
func (b *Batch) Erase(instructions ...*Instruction) {
	for _, in := range instructions {
		if err := in.checkInserted("erase"); err != nil {
			b.err = cmp.Or(b.err, err)
		} else {
			b.toErase = append(b.toErase, in)
		}
	}
}

// SplitBlock is like [Instruction.SplitBlock]. What has been built before an instruction moves with it.
func (b *Batch) SplitBlock(in *Instruction, name string) (*Block, error) {
	if err := in.checkInserted("split the block"); err != nil {
		return nil, err
	}
	head := in.block
	at := slices.Index(head.instructions, in)
	if at < 0 {
		return nil, misuse("split the block", in, ErrNotInserted)
	}
	head.function.listUses()
	tail := head.function.NewBlock(name)
	head.instructions, tail.instructions = head.instructions[:at:at], head.instructions[at:]
	for _, moved := range tail.instructions {
		moved.block = tail
	}
	for _, use := range head.Uses() {
		phi, ok := use.User.(*Instruction)
		if ok && phi.op == Phi && phi.operands[use.Index] == Value(head) {
			b.SetOperand(phi, use.Index, tail)
		}
	}
	if b.splitOff == nil {
		b.splitOff = map[*Block]*Block{}
	}
	b.splitOff[tail] = b.splitOff[head]
	b.splitOff[head] = tail
	b.functions = append(b.functions, head.function)
	return tail, nil
}

// Apply finishes the edits, and empties the batch. It returns the first misuse
// of the batch or of its builders. If there has been one, nothing is erased.
func (b *Batch) Apply() error {
	b.err = cmp.Or(b.err, b.checkErasedUnused())
	if b.err != nil {
		b.toErase = nil
	}
	var blocks []*Block
	for _, in := range slices.Concat(b.anchors, b.toErase) {
		blocks = append(blocks, in.block)
	}
	for _, in := range b.toErase {
		b.markErased(in)
	}
	eachOnce(blocks, b.rebuild)
	eachOnce(b.staleUses, (*definition).dropStaleUses)
	eachOnce(b.functions, func(f *Function) {
		b.orderBlocks(f)
		f.mapRecordedValues(b.recordedValueFor)
	})
	err := b.err
	*b = Batch{}
	return err
}

func eachOnce[T comparable](items []T, visit func(T)) {
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			visit(item)
		}
	}
}

func (b *Batch) checkErasedUnused() (err error) {
	isGoing := make(map[User]bool, len(b.toErase))
	for _, in := range b.toErase {
		isGoing[in] = true
	}
	eachOnce(b.toErase, func(in *Instruction) {
		for _, use := range in.Uses() {
			if err == nil && !isGoing[use.User] && holdsValue(use, &in.definition) {
				err = stillUsed("erase", in, use.User)
			}
		}
	})
	return err
}

func (b *Batch) markErased(in *Instruction) {
	in.flags |= erased
	for _, operand := range in.operands {
		b.markStale(operand)
	}
	if in.Has(recorded) {
		b.functions = append(b.functions, in.block.function)
	}
}

// rebuild gives a block its new list of instructions. Debug records keep their place, as in the single edits.
func (b *Batch) rebuild(block *Block) {
	if block == nil {
		return
	}
	rebuilt := make([]*Instruction, 0, len(block.instructions))
	var waiting []*DebugRecord // for the next instruction that may hold them
	var place func(in *Instruction)
	place = func(in *Instruction) {
		waiting = append(waiting, in.Records()...)
		in.records = nil
		built := b.before[in]
		delete(b.before, in)
		for _, each := range built {
			place(each)
		}
		if in.Has(erased) {
			in.block = nil
			return
		}
		if in.mayFollowRecords() {
			in.setRecords(waiting)
			waiting = nil
		}
		in.block = block
		rebuilt = append(rebuilt, in)
	}
	for _, in := range block.instructions {
		place(in)
	}
	block.instructions = rebuilt
}

// dropStaleUses keeps, once each, the operands that still hold the value.
func (d *definition) dropStaleUses() {
	kept := make([]Use, 0, len(d.listedUses()))
	eachOnce(d.listedUses(), func(use Use) {
		// A batch edits only instructions, so a global's use is never stale. It may also be too large to search.
		in, isInstruction := use.User.(*Instruction)
		if !isInstruction || !in.Has(erased) && holdsValue(use, d) {
			kept = append(kept, use)
		}
	})
	d.uses = &kept
}

// orderBlocks moves each block that a split has made from the end of the function to its place.
func (b *Batch) orderBlocks(f *Function) {
	ordered := make([]*Block, 0, len(f.blocks))
	isPlaced := map[*Block]bool{}
	for _, block := range f.blocks {
		for ; block != nil && !isPlaced[block]; block = b.splitOff[block] {
			isPlaced[block] = true
			ordered = append(ordered, block)
		}
	}
	f.blocks = ordered
}

// recordedValueFor returns what a debug record is to name in place of a value.
func (b *Batch) recordedValueFor(value Value) Value {
	value = b.latest(value)
	if isErased(value) {
		return poisonOf(value.Type())
	}
	return value
}
