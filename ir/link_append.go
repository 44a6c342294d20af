package ir

import "slices"

// joinAppendingArrays gives each chosen appending array the elements of all that share its name.
func (l *linker) joinAppendingArrays() {
	var names []string
	parts := map[string][]*Variable{}
	for _, m := range l.modules {
		for _, global := range m.globals {
			array, ok := global.(*Variable)
			if !ok || array.linkage != Appending || array.valueType.kind != ArrayKind || array.IsDeclaration() {
				continue
			}
			if parts[array.name] == nil {
				names = append(names, array.name)
			}
			parts[array.name] = append(parts[array.name], array)
		}
	}
	for _, name := range names {
		l.joinArrays(parts[name])
	}
}

// mostJoinedElements bounds the memory that spelling out a zeroinitializer can take.
const mostJoinedElements = 1 << 20

func (l *linker) joinArrays(parts []*Variable) {
	whole, elem := parts[0], parts[0].valueType.elem
	if isConstructorList(whole) && isConstructorEntry(elem) {
		elem = StructType(false, I32, elem.members[1], Ptr)
	} else if len(parts) == 1 {
		return
	}
	if l.constructsInReverse {
		slices.Reverse(parts)
	}
	var elements []Constant
	for _, part := range parts {
		more, ok := constantMembers(part.Initializer(), mostJoinedElements-len(elements))
		if !ok {
			e := mistake("%v cannot be appended to: it is too long, or its elements are not written out", part)
			l.report(part.pos, e)
			return
		}
		if isConstructorList(part) && isConstructorEntry(part.valueType.elem) {
			more = l.liveConstructors(more)
		}
		if i := slices.IndexFunc(more, func(element Constant) bool { return element.Type() != elem }); i >= 0 {
			e := mistake("%v holds %v here, but %v in another module", part, more[i].Type(), elem)
			l.report(part.pos, e.withDefinition(whole))
			return
		}
		elements = append(elements, more...)
	}
	whole.valueType = ArrayType(uint64(len(elements)), elem)
	whole.operands[0] = NewZero(whole.valueType)
	if len(elements) > 0 {
		whole.operands[0] = NewAggregate(whole.valueType, elements...)
	}
}

// liveConstructors gives each entry three fields, and leaves out those whose third names a discarded global.
func (l *linker) liveConstructors(entries []Constant) []Constant {
	var live []Constant
	for _, entry := range entries {
		fields, ok := constantMembers(entry, 3)
		if !ok {
			live = append(live, entry)
			continue
		}
		if len(fields) == 2 {
			fields = []Constant{fields[0], fields[1], NewZero(Ptr)}
		}
		if !slices.ContainsFunc(appendGlobalsIn(nil, fields[2]), l.isDropped) {
			live = append(live, NewAggregate(StructType(false, I32, fields[1].Type(), fields[2].Type()), fields...))
		}
	}
	return live
}

// isDropped reports whether a global is a definition that lost to another module's.
func (l *linker) isDropped(global Global) bool {
	return !global.IsDeclaration() && (l.discarded[global] || l.replacements[global] != nil)
}

// constantMembers spells out an array or struct. It fails for an expression, or for more members than the limit.
func constantMembers(aggregate Constant, limit int) ([]Constant, bool) {
	t := aggregate.Type()
	if t.Len() > uint64(limit) {
		return nil, false
	}
	if composite, ok := aggregate.(*Composite); ok {
		return composite.operands, composite.op == Aggregate
	}
	members := make([]Constant, t.Len())
	for i := range members {
		if text, ok := aggregate.(ConstString); ok {
			members[i] = NewInt(I8, int64(text.text[i]))
		} else {
			members[i] = NewZero(t.Member(uint64(i)))
		}
	}
	return members, true
}
