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

	seenNodes    map[*Node]bool
	pendingNodes []*Node
}

// relink returns the globals that survive. A member of a discarded comdat is
// among them only if one of the others needs it and nothing replaces it.
func (l *linker) relink() map[Global]bool {
	r := relinker{linker: l, survivors: map[Global]bool{}, seenNodes: map[*Node]bool{}}
	for _, m := range l.modules {
		for _, global := range m.globals {
			global.defined().uses = nil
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

func instructionsOfGlobal(global Global) iter.Seq[*Instruction] {
	return func(yield func(*Instruction) bool) {
		f, ok := global.(*Function)
		if !ok {
			return
		}
		for _, block := range f.blocks {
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

// relinkMetadata makes the replacements in all the metadata that the linked module can reach.
func (r *relinker) relinkMetadata() {
	for _, named := range r.linked.metadata {
		for _, node := range named.nodes {
			r.reach(node)
		}
	}
	for _, global := range r.queue {
		r.reachAll(global.common().attachments)
		for in := range instructionsOfGlobal(global) {
			r.relinkMetadataOf(in)
		}
	}
	for i := 0; i < len(r.pendingNodes); i++ {
		fields := r.pendingNodes[i].Fields()
		for j := range fields {
			fields[j].Value = r.resolveMetadata(fields[j].Value)
		}
	}
}

func (r *relinker) relinkMetadataOf(in *Instruction) {
	r.reach(in.location)
	r.reachAll(in.Attachments())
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

func (r *relinker) reachAll(attachments Attachments) {
	for _, attachment := range attachments {
		r.reach(attachment.Node)
	}
}

func (r *relinker) reach(node *Node) {
	if node != nil && !r.seenNodes[node] {
		r.seenNodes[node] = true
		r.pendingNodes = append(r.pendingNodes, node)
	}
}

// resolveMetadata keeps no global alive: one that was dropped becomes undef.
func (r *relinker) resolveMetadata(metadata Metadata) Metadata {
	switch metadata := metadata.(type) {
	case *Node:
		r.reach(metadata)
	case MetadataValue:
		if constant, ok := metadata.Value.(Constant); ok {
			constant = r.resolve(constant)
			isGone := func(global Global) bool { return !r.survivors[global] }
			if slices.ContainsFunc(appendGlobalsIn(nil, constant), isGone) {
				constant = undefOf(constant.Type())
			}
			return MetadataValue{constant}
		}
	}
	return metadata
}
