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
		retired := debugRecordKind(global.Name()) != "" && global.IsDeclaration() && !global.IsUsed()
		if retired {
			delete(m.byName, global.Name())
			p.retired[global.Name()] = global
		}
		return retired
	})
	for _, global := range m.globals {
		if f, ok := global.(*Function); ok && isLLVM2MemoryIntrinsic(f) {
			p.rejectSince(3, f.pos, mistake("%v must end in an i1 that says whether it is volatile", f))
			upgradeMemoryIntrinsic(f)
		}
		if list, ok := global.(*Variable); ok && isConstructorList(list) {
			if t := list.valueType; t.kind == ArrayKind && len(t.elem.members) == 2 {
				p.rejectSince(9, list.pos, mistake("each entry of %v needs a third field, such as ptr null", list))
			}
			upgradeConstructorList(list)
		}
	}
}

// isLLVM2MemoryIntrinsic recognises llvm.memcpy.i32 and its like, which end in an alignment.
func isLLVM2MemoryIntrinsic(f *Function) bool {
	params := f.valueType.members
	operation, isMemory := strings.CutPrefix(f.name, "llvm.mem")
	if !isMemory || !f.IsDeclaration() || len(params) != 4 || params[3] != I32 {
		return false
	}
	operation = strings.TrimSuffix(operation, "."+params[2].String())
	return operation == "cpy" || operation == "move" || operation == "set"
}

// upgradeMemoryIntrinsic puts the volatile flag in the place of the alignment.
func upgradeMemoryIntrinsic(f *Function) {
	old := f.valueType
	f.setSignature(FunctionType(old.elem, append(slices.Clone(old.members[:3]), I1), false))
	for _, use := range f.Uses() {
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
	isArray := ok && entries.op == Aggregate && entries.typ.kind == ArrayKind
	if !isArray || !slices.Equal(entries.typ.elem.members, []*Type{I32, Ptr}) {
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
	f.valueType = t
	f.params = nil
	for i, typ := range t.members {
		numbered := definition{name: strconv.Itoa(i), pos: f.pos}
		f.params = append(f.params, &Param{definition: numbered, typ: typ, function: f})
	}
}

// overloadName returns a free name for an undeclared intrinsic that is called at a second type under one name.
// The suffix need not be exact, since LLVM corrects it when it reads the declaration.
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
