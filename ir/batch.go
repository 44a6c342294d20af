package ir

import (
	"cmp"
	"slices"
)

// A Batch makes many edits at the cost of one pass over the functions that they touch,
// where each edit made alone may cost such a pass. The zero value is an empty batch.
//
// Operands change at once. The lists of instructions, blocks and uses, and the
// debug records, are right again only after [Batch.Apply].
type Batch struct {
	before    map[*Instruction][]*Instruction // what has been built before each
	anchors   []*Instruction                  // the keys of before, in order
	doomed    []*Instruction
	replaced  map[Value]Value
	followers map[*Block]*Block // the block that a split has put next to each
	staleUses []*definition
	functions []*Function // whose blocks or records must be gone through
	err       error
}

// Before returns a builder that inserts before the instruction, at its source location.
func (b *Batch) Before(next *Instruction) *Builder { return &Builder{next: next, batch: b} }

func (b *Batch) insert(in, next *Instruction) error {
	if err := next.checkInserted("insert"); err != nil {
		return err
	}
	if b.before == nil {
		b.before = map[*Instruction][]*Instruction{}
	}
	in.block = next.block
	b.before[next] = append(b.before[next], in)
	b.anchors = append(b.anchors, next)
	return nil
}

// SetOperand replaces one operand of an instruction.
func (b *Batch) SetOperand(in *Instruction, index int, value Value) {
	b.markStale(in.operands[index])
	in.operands[index] = value
	eachDefinition(value, func(d *definition) { d.addUse(Use{in, index}) })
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
	for _, use := range old.uses {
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

// latest returns what a value has been replaced with in the end.
func (b *Batch) latest(value Value) Value {
	for b.replaced[value] != nil {
		value = b.replaced[value]
	}
	return value
}

// Erase destroys instructions once the batch is applied. By then only other erased ones may use them.
func (b *Batch) Erase(doomed ...*Instruction) {
	for _, in := range doomed {
		if err := in.checkInserted("erase"); err != nil {
			b.err = cmp.Or(b.err, err)
		} else {
			b.doomed = append(b.doomed, in)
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
	tail := head.function.NewBlock(name)
	head.instructions, tail.instructions = head.instructions[:at:at], head.instructions[at:]
	for _, moved := range tail.instructions {
		moved.block = tail
	}
	for _, use := range head.uses {
		phi, ok := use.User.(*Instruction)
		if ok && phi.op == Phi && phi.operands[use.Index] == Value(head) {
			b.SetOperand(phi, use.Index, tail)
		}
	}
	if b.followers == nil {
		b.followers = map[*Block]*Block{}
	}
	b.followers[head], b.followers[tail] = tail, b.followers[head]
	b.functions = append(b.functions, head.function)
	return tail, nil
}

// Apply finishes the edits, and empties the batch. It returns the first misuse
// of the batch or of its builders. If there has been one, nothing is erased.
func (b *Batch) Apply() error {
	if b.err = cmp.Or(b.err, b.checkDoomedUnused()); b.err != nil {
		b.doomed = nil
	}
	var blocks []*Block
	for _, in := range slices.Concat(b.anchors, b.doomed) {
		blocks = append(blocks, in.block)
	}
	for _, in := range b.doomed {
		b.markErased(in)
	}
	eachOnce(blocks, b.rebuild)
	eachOnce(b.staleUses, (*definition).dropStaleUses)
	eachOnce(b.functions, func(f *Function) {
		b.orderBlocks(f)
		f.mapRecordedValues(b.survivorOf)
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

func (b *Batch) checkDoomedUnused() (err error) {
	isDoomed := make(map[User]bool, len(b.doomed))
	for _, in := range b.doomed {
		isDoomed[in] = true
	}
	eachOnce(b.doomed, func(in *Instruction) {
		for _, use := range in.uses {
			if err == nil && !isDoomed[use.User] && holds(use, &in.definition) {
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
	var waiting []*DebugRecord
	var place func(in *Instruction)
	place = func(in *Instruction) {
		waiting, in.records = append(waiting, in.records...), nil
		built := b.before[in]
		delete(b.before, in)
		for _, each := range built {
			place(each)
		}
		if in.Has(erased) {
			in.block = nil
			return
		}
		if in.op != Phi && !in.op.isPad() { // before which no debug record may stand
			in.records, waiting = waiting, nil
		}
		in.block, rebuilt = block, append(rebuilt, in)
	}
	for _, in := range block.instructions {
		place(in)
	}
	block.instructions = rebuilt
}

// dropStaleUses keeps, once each, the operands that still hold the value.
func (d *definition) dropStaleUses() {
	kept := make([]Use, 0, len(d.uses))
	eachOnce(d.uses, func(use Use) {
		// An initialiser cannot be stale, and may be too large to search.
		if in, ok := use.User.(*Instruction); !ok || !in.Has(erased) && holds(use, d) {
			kept = append(kept, use)
		}
	})
	d.uses = kept
}

// orderBlocks moves each block that a split has made from the end of the function to its place.
func (b *Batch) orderBlocks(f *Function) {
	ordered := make([]*Block, 0, len(f.blocks))
	isPlaced := map[*Block]bool{}
	for _, block := range f.blocks {
		for ; block != nil && !isPlaced[block]; block = b.followers[block] {
			isPlaced[block] = true
			ordered = append(ordered, block)
		}
	}
	f.blocks = ordered
}

// survivorOf returns what a debug record is to name in place of a value.
func (b *Batch) survivorOf(value Value) Value {
	value = b.latest(value)
	if isErased(value) {
		return Undefined{typed{value.Type()}, true}
	}
	return value
}
