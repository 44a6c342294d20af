package ir

import (
	"iter"
	"slices"
)

// A relinker points the surviving globals at one another. It builds their use
// lists afresh, since dropping stale uses one by one would take quadratic time.
type relinker struct {
	*linker
	survivors map[Global]bool
	queue     []Global // the survivors, in the order found
}

// relink returns the globals that survive. A member of a discarded comdat is
// among them only if one of the others needs it and nothing replaces it.
func (l *linker) relink() map[Global]bool {
	l.materializeBodies()
	r := relinker{linker: l, survivors: map[Global]bool{}}
	for _, m := range l.modules {
		for _, global := range m.globals {
			global.common().uses, global.common().lazyUsers = nil, nil
			if l.replacements[global] == nil && !l.discarded[global] {
				r.keep(global)
			}
		}
	}
	for i := 0; i < len(r.queue); i++ {
		r.relinkOperands(r.queue[i])
		for in := range instructionsOfGlobal(r.queue[i]) {
			r.relinkOperands(in)
		}
	}
	r.relinkMetadata()
	return r.survivors
}

// materializeBodies reads the lazy bodies that may survive, while the names in them still mean what they did.
func (l *linker) materializeBodies() {
	for _, m := range l.modules {
		for _, global := range m.globals {
			if f, ok := global.(*Function); ok && l.replacements[f] == nil {
				f.materialize()
			}
		}
	}
}

func instructionsOfGlobal(global Global) iter.Seq[*Instruction] {
	return func(yield func(*Instruction) bool) {
		f, ok := global.(*Function)
		if !ok {
			return
		}
		for _, block := range f.Blocks() {
			for _, in := range block.instructions {
				if !yield(in) {
					return
				}
			}
		}
	}
}

func (r *relinker) keep(global Global) {
	if !r.survivors[global] {
		r.survivors[global] = true
		r.queue = append(r.queue, global)
	}
}

func (r *relinker) relinkOperands(user User) {
	operands := user.Operands()
	for i, operand := range operands {
		constant, ok := operand.(Constant)
		if !ok {
			continue
		}
		constant = r.resolve(constant)
		operands[i] = constant
		for _, global := range appendGlobalsIn(nil, constant) {
			r.keep(global)
			global.defined().addUse(Use{User: user, Index: i})
		}
	}
}

// resolve returns the constant with every replacement made.
func (r *relinker) resolve(constant Constant) Constant {
	switch constant := constant.(type) {
	case Global:
		if replacement := r.replacements[constant]; replacement != nil {
			return replacement
		}
	case BlockAddress:
		if f := constant.block.function; r.replacements[f] != nil || r.discarded[f] && !r.survivors[f] {
			// Only the dropped body could have branched there, so any address will do. LLVM uses 1 too.
			return internComposite(compositeHead{typed: constant.typed, op: IntToPtr}, []Constant{NewInt(I32, 1)})
		}
	case *Composite:
		return constant.mapOperands(r.resolve)
	}
	return constant
}

// relinkMetadata makes the replacements in all the metadata. A node that was skimmed names no global.
func (r *relinker) relinkMetadata() {
	for _, m := range r.modules {
		r.linked.valueNodes = append(r.linked.valueNodes, m.valueNodes...)
	}
	for _, node := range r.linked.valueNodes {
		for i, field := range node.fields {
			node.fields[i].Value = r.resolveMetadata(field.Value)
		}
	}
	for _, global := range r.queue {
		for in := range instructionsOfGlobal(global) {
			r.relinkMetadataOf(in)
		}
	}
}

func (r *relinker) relinkMetadataOf(in *Instruction) {
	for _, record := range in.Records() {
		for i, arg := range record.Args {
			record.Args[i] = r.resolveMetadata(arg)
		}
	}
	for i, operand := range in.operands {
		if operand, ok := operand.(MetadataOperand); ok {
			in.operands[i] = MetadataOperand{r.resolveMetadata(operand.Metadata)}
		}
	}
}

// resolveMetadata keeps no global alive: one that was dropped becomes undef.
func (r *relinker) resolveMetadata(metadata Metadata) Metadata {
	wrapper, _ := metadata.(MetadataValue)
	constant, ok := wrapper.Value.(Constant)
	if !ok {
		return metadata
	}
	constant = r.resolve(constant)
	isGone := func(global Global) bool { return !r.survivors[global] }
	if slices.ContainsFunc(appendGlobalsIn(nil, constant), isGone) {
		constant = undefOf(constant.Type())
	}
	return MetadataValue{constant}
}
