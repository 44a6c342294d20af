package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// upgradeIntrinsics changes the intrinsics that current LLVM no longer upgrades by itself,
// and drops the debug intrinsics whose calls became records.
func (p *parser) upgradeIntrinsics() {
	m := p.module
	m.globals = slices.DeleteFunc(m.globals, func(global Global) bool {
		retired := debugRecordKind(global.Name()) != "" && global.IsDeclaration() && len(global.Uses()) == 0
		if retired {
			delete(m.byName, global.Name())
		}
		return retired
	})
	for _, global := range m.globals {
		if f, ok := global.(*Function); ok && isAncientMemoryIntrinsic(f) {
			p.objectSince(3, f.pos, mistake("%v must end in an i1 that says whether it is volatile", f))
			upgradeMemoryIntrinsic(f)
		}
		if list, ok := global.(*Variable); ok && isConstructorList(list) {
			if t := list.valueType; t.kind == ArrayKind && len(t.elem.members) == 2 {
				p.objectSince(9, list.pos, mistake("each entry of %v needs a third field, such as ptr null", list))
			}
			upgradeConstructorList(list)
		}
	}
}

// isAncientMemoryIntrinsic recognises llvm.memcpy.i32 and its like, which end in an alignment.
func isAncientMemoryIntrinsic(f *Function) bool {
	params := f.valueType.members
	return strings.HasPrefix(f.name, "llvm.mem") && f.IsDeclaration() && len(params) == 4 && params[3] == I32 &&
		slices.Contains([]string{"cpy", "move", "set"}, strings.TrimSuffix(f.name[len("llvm.mem"):], "."+params[2].String()))
}

// upgradeMemoryIntrinsic puts the volatile flag in the place of the alignment.
func upgradeMemoryIntrinsic(f *Function) {
	old := f.valueType
	f.setSignature(FunctionType(old.elem, append(slices.Clone(old.members[:3]), I1), false))
	for _, use := range f.uses {
		call, ok := use.User.(*Instruction)
		if !ok || !call.IsCall() || use.Index != 0 || call.elemType != old || len(call.Args()) != 4 {
			continue
		}
		if _, isConstant := call.Operand(4).(ConstInt); isConstant { // as every LLVM demanded
			call.elemType = f.valueType
			call.SetOperand(4, NewZero(I1))
		}
	}
}

// upgradeConstructorList gives each entry of llvm.global_ctors or dtors the third field, new in LLVM 3.5.
func upgradeConstructorList(list *Variable) {
	entries, ok := list.Initializer().(*Composite)
	if !ok || entries.op != Aggregate || entries.typ.kind != ArrayKind || !slices.Equal(entries.typ.elem.members, []*Type{I32, Ptr}) {
		return
	}
	entryType := StructType(false, I32, Ptr, Ptr)
	var upgraded []Constant
	for _, entry := range entries.operands {
		if fields, ok := entry.(*Composite); ok && fields.op == Aggregate {
			upgraded = append(upgraded, NewAggregate(entryType, fields.operands[0], fields.operands[1], NewZero(Ptr)))
		}
	}
	list.valueType = ArrayType(uint64(len(upgraded)), entryType)
	list.SetOperand(0, NewAggregate(list.valueType, upgraded...))
}

// setSignature gives a declaration its type, and numbered parameters to match.
func (f *Function) setSignature(t *Type) {
	f.valueType, f.params = t, nil
	for i, param := range t.members {
		f.params = append(f.params, &Param{definition{name: strconv.Itoa(i), pos: f.pos}, param, f})
	}
}

// overloadName returns a free name for a further type of an intrinsic that is called by its bare name.
// LLVM puts any suffix right when it reads the declaration.
func (p *parser) overloadName(key overload, serial int) string {
	decisive := key.typ.elem
	if decisive == Void && len(key.typ.members) > 0 {
		decisive = key.typ.members[0]
	}
	name := key.name + "." + typeSuffix(decisive)
	for base := name; p.module.Global(name) != nil; serial++ {
		name = fmt.Sprintf("%s.i%d", base, serial)
	}
	return name
}

// typeSuffix spells a type as the name of an intrinsic does.
func typeSuffix(t *Type) string {
	switch {
	case t.kind == VectorKind:
		return fmt.Sprintf("v%d%s", t.count, typeSuffix(t.elem))
	case t.kind == FloatKind:
		return fmt.Sprintf("f%d", t.count)
	case t.kind == IntKind:
		return t.String()
	case t.kind == StructKind && t.name == "" && len(t.members) > 0: // a result with an overflow bit
		return typeSuffix(t.members[0])
	}
	return "p0"
}
