package ir

import "slices"

// isRetired reports whether current LLVM refuses the operation in a constant.
func isRetired(op Opcode) bool {
	switch op {
	case Aggregate, Splat, Add, Sub, Xor, Trunc, PtrToInt, PtrToAddr, IntToPtr, BitCast, AddrSpaceCast,
		GetElementPtr, ExtractElement, InsertElement, ShuffleVector:
		return false
	}
	return true
}

func holdsRetired(value Constant) bool {
	c, ok := value.(*Composite)
	return ok && (isRetired(c.op) || slices.ContainsFunc(c.operands, holdsRetired))
}

// inCurrentSyntax returns what to write for a constant: itself, its folded form, or an instruction that computes it.
func (w *wholeModule) inCurrentSyntax(c *Composite) Value {
	if w == nil {
		return c
	}
	folded := w.foldRetired(c)
	if e := w.expansions[w.function]; e != nil && e.results[folded] != nil {
		return e.results[folded]
	}
	return folded
}

// inMetadata returns what to write for a value in metadata. No instruction can compute a retired expression there,
// so one that does not fold becomes poison.
func (w *wholeModule) inMetadata(value Value) Value {
	if c, ok := value.(*Composite); ok && w != nil && holdsRetired(w.foldRetired(c)) {
		return poisonOf(c.typ)
	}
	return value
}

// foldRetired replaces each retired operation in a constant by its value, where that is known before linking.
func (w *wholeModule) foldRetired(value Constant) Constant {
	c, ok := value.(*Composite)
	if !ok {
		return value
	}
	if w.folded[c] == nil {
		result := c.mapOperands(w.foldRetired)
		w.folded[c] = result
		if isRetired(c.op) {
			w.folded[c] = fold(result, w.layout)
		}
	}
	return w.folded[c]
}

// An expansion computes, on entry to a function, the retired constants that it uses.
type expansion struct {
	instructions []*Instruction
	results      map[Constant]Value
}

func (w *wholeModule) expandConstants(f *Function) {
	e := &expansion{results: map[Constant]Value{}}
	for _, block := range f.Blocks() {
		for _, in := range block.instructions {
			for i, operand := range in.operands {
				mustBeConstant := in.op == LandingPad || in.op == Switch && i > 0
				if c, ok := operand.(*Composite); ok && !mustBeConstant {
					e.expand(w.foldRetired(c))
				}
			}
		}
	}
	if len(e.instructions) > 0 {
		w.expansions[f] = e
	}
}

// instructionsOf returns what to write in a block.
func (w *wholeModule) instructionsOf(block *Block) []*Instruction {
	if w == nil || w.expansions[block.function] == nil || block != block.function.blocks[0] {
		return block.instructions
	}
	return slices.Concat(w.expansions[block.function].instructions, block.instructions)
}

// expand returns the value that stands for a constant, which is the constant itself if nothing in it is retired.
func (e *expansion) expand(value Constant) Value {
	c, ok := value.(*Composite)
	if !ok || !holdsRetired(c) {
		return value
	}
	if e.results[c] == nil {
		var operands []Value
		for _, operand := range c.operands {
			operands = append(operands, e.expand(operand))
		}
		e.results[c] = e.compute(c, operands)
	}
	return e.results[c]
}

func (e *expansion) compute(c *Composite, operands []Value) Value {
	var result Value = poisonOf(c.typ)
	switch c.op {
	case Aggregate:
		for i, member := range operands {
			result = e.insert(result, member, i)
		}
		return result
	case Splat:
		return e.add(ShuffleVector, c.typ, e.insert(result, operands[0], 0), result, NewZero(withLanesOf(c.typ, I32)))
	}
	in := e.add(c.op, c.typ, operands...)
	in.predicate, in.flags, in.elemType = c.predicate, c.flags, c.elemType
	if c.op == ExtractValue || c.op == InsertValue {
		in.operands = operands[:operandCount(c.op)]
		in.details = &details{}
		for _, index := range c.operands[len(in.operands):] {
			in.details.indices = append(in.details.indices, index.(ConstInt).low)
		}
	}
	return in
}

func (e *expansion) insert(whole, member Value, index int) Value {
	if whole.Type().kind == VectorKind {
		return e.add(InsertElement, whole.Type(), whole, member, NewInt(I32, int64(index)))
	}
	in := e.add(InsertValue, whole.Type(), whole, member)
	in.details = &details{indices: []uint64{uint64(index)}}
	return in
}

// add appends an instruction that is only ever printed, and so is in no use list.
func (e *expansion) add(op Opcode, t *Type, operands ...Value) *Instruction {
	in := &Instruction{op: op, typ: t, operandList: operandList{operands}}
	e.instructions = append(e.instructions, in)
	return in
}
