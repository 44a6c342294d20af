package ir

import (
	"cmp"
	"strings"
)

func (v *verifier) checkGlobal(global Global) {
	e := checkLinkage(global)
	for _, operand := range global.Operands() {
		if constant, ok := operand.(Constant); ok && e == nil {
			e = v.checkConstant(constant)
		}
	}
	switch global := global.(type) {
	case *Variable:
		v.report(global.pos, cmp.Or(e, v.checkVariable(global)))
	case *Alias:
		v.report(global.pos, cmp.Or(e, checkAlias(global)))
	case *Function:
		v.report(global.pos, cmp.Or(e, v.checkSignature(global)))
		if !global.isLazy() { // or else the parser has checked it
			v.checkBody(global)
			v.checkLocalUses(global)
		}
	}
	global.common().withUsesSoFar(func(uses []Use) { v.checkUses(global, uses) })
}

func checkLinkage(global Global) *Error {
	_, isVariable := global.(*Variable)
	switch linkage := global.Linkage(); {
	case linkage == Appending && (!isVariable || global.ValueType().kind != ArrayKind):
		return mistake("appending linkage needs an array variable, but %v is %v", global, global.ValueType())
	case linkage == Common && !isVariable:
		return mistake("common linkage needs a variable, but %v is not one", global)
	case linkage.isLocal() && global.IsDeclaration():
		return mistake("%v is local to this module, so it must be defined here", global)
	case linkage == ExternWeak && !global.IsDeclaration():
		return mistake("extern_weak linkage is for declarations, but %v is defined", global).
			withHint("a definition is marked weak")
	}
	return nil
}

func (v *verifier) checkVariable(variable *Variable) *Error {
	initializer := variable.Initializer()
	switch {
	case initializer == nil && variable.valueType.IsAggregate():
		return nil // its size is for another module to know
	case initializer != nil && initializer.Type() != variable.valueType:
		return mistake("%v is %v, but its initialiser is %v", variable, variable.valueType, initializer.Type())
	case isConstructorList(variable):
		return checkConstructorList(variable)
	}
	return v.needSize(variable, variable.valueType)
}

// isConstructorList reports whether the global lists the functions to run at startup or at exit.
func isConstructorList(global Global) bool {
	return global.Name() == "llvm.global_ctors" || global.Name() == "llvm.global_dtors"
}

func checkConstructorList(list *Variable) *Error {
	if t := list.valueType; t.kind != ArrayKind || !isConstructorEntry(t.elem) {
		return mistake("%v must be an array of { i32, ptr, ptr }, but it is %v", list, t)
	}
	if list.linkage != Appending {
		return mistake("%v must have appending linkage", list)
	}
	return nil
}

// isConstructorEntry also accepts { i32, ptr }, the form before LLVM 3.5.
func isConstructorEntry(t *Type) bool {
	fields := t.members
	return t.kind == StructKind && 2 <= len(fields) && len(fields) <= 3 &&
		fields[0] == I32 && fields[1].kind == PointerKind && fields[len(fields)-1].kind == PointerKind
}

func checkAlias(alias *Alias) *Error {
	target := alias.Target()
	if target.Type().kind != PointerKind {
		return mistake("%v must stand for a pointer, but %v is %v", alias, target, target.Type())
	}
	globals := appendGlobalsIn(nil, target)
	for _, global := range globals {
		if global.IsDeclaration() {
			return mistake("%v must stand for a definition, but %v is only declared", alias, global).
				withDefinition(global)
		}
	}
	if _, isExpression := target.(*Composite); !isExpression && len(globals) == 0 {
		return mistake("%v must stand for a global, not for %v", alias, target)
	}
	return nil
}

func (v *verifier) checkSignature(f *Function) *Error {
	if isIntrinsic(f) && !f.IsDeclaration() {
		return mistake("%v cannot be defined: names that begin with llvm. are kept for intrinsics", f)
	}
	for i, param := range f.valueType.members {
		if e := v.checkByValue(f.attributes.Param(i), param); e != nil {
			return e
		}
	}
	if f.IsDeclaration() {
		return nil
	}
	for _, param := range f.params {
		if e := v.needSize(param, param.typ); e != nil {
			return e
		}
	}
	if result := f.valueType.elem; result != Void {
		return v.needSize("a function's result", result)
	}
	return nil
}

func isIntrinsic(f *Function) bool { return isIntrinsicName(f.name) }

func isIntrinsicName(name string) bool { return strings.HasPrefix(name, "llvm.") }

// checkByValue checks the byval attribute of a parameter or argument, if it has one.
func (v *verifier) checkByValue(attributes Attributes, t *Type) *Error {
	byValue, found := attributes.Find("byval")
	switch {
	case !found:
		return nil
	case t.kind != PointerKind:
		return mistake("byval needs a pointer, but it is written on %v", t)
	case byValue.Type == nil:
		return mistake("byval needs the type to copy, as in byval(i32)")
	}
	return v.needSize("byval", byValue.Type)
}

// checkConstant checks a constant and all that is nested in it.
func (v *verifier) checkConstant(constant Constant) *Error {
	switch constant := constant.(type) {
	case *Function:
		if isIntrinsic(constant) {
			return mistake("%v is an intrinsic, so it can be called but has no address", constant)
		}
	case BlockAddress:
		return checkBlockAddress(constant.block)
	case Zero, Undefined:
		if constant.Type() != tokenType {
			return v.needSize(constant, constant.Type())
		}
	case *Composite:
		for _, operand := range constant.operands {
			if e := v.checkConstant(operand); e != nil {
				return e
			}
		}
		return v.checkComposite(constant)
	}
	return nil
}

func checkBlockAddress(block *Block) *Error {
	switch {
	case block.function == nil || block.function.IsDeclaration():
		return mistake("blockaddress needs a block of a function that is defined in this module")
	case block == block.function.blocks[0]:
		return mistake("blockaddress cannot name %v, the entry block of %v", block, block.function).
			withDefinition(block)
	}
	return nil
}

func (v *verifier) checkComposite(c *Composite) *Error {
	if c.op == Aggregate || c.op == Splat {
		return v.needSize("a constant", c.typ)
	}
	o := operation{op: c.op, predicate: c.predicate, typ: c.typ, elemType: c.elemType}
	for i, operand := range c.operands {
		if c.isMemberIndex(i) {
			o.indices = append(o.indices, operand.(ConstInt).low)
		} else {
			o.operands = append(o.operands, operand)
		}
	}
	if e := v.checkOperation(&o); e != nil {
		return e
	}
	return v.needSize(c.op, c.typ)
}
