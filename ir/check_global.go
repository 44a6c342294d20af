package ir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

func (c *checker) checkGlobal(global Global) *Error {
	e := cmp.Or(c.checkSymbol(global), c.checkGlobalAttachments(global), c.checkConstantsOf(global))
	switch global := global.(type) {
	case *Variable:
		return cmp.Or(e, c.checkVariable(global))
	case *Alias:
		return cmp.Or(e, c.checkAlias(global))
	case *Function:
		return cmp.Or(e, c.checkFunctionHeader(global))
	}
	return e
}

// isDefinedElsewhere reports whether the linker must find the global in another module.
func isDefinedElsewhere(global Global) bool {
	return global.IsDeclaration() || global.Linkage() == AvailableExternally
}

// checkSymbol checks that a global's linkage, visibility, DLL storage and comdat agree.
func (c *checker) checkSymbol(global Global) *Error {
	s := global.common()
	linkage, storage := linkageNames[s.linkage], s.qualifiers[dllQualifier]
	visibility := cmp.Or(s.qualifiers[visibilityQualifier], "default")
	switch {
	case global.IsDeclaration() && s.linkage != External && s.linkage != ExternWeak:
		return mistake("%v is only declared, so its linkage must be external or extern_weak, not %v", global, linkage)
	case s.linkage.isLocal() && visibility != "default":
		return c.since(3.5, mistake("%v has %v linkage, so its visibility cannot be %v", global, linkage, visibility))
	case s.linkage.isLocal() && storage != "":
		return c.since(16, mistake("%v has %v linkage, so it cannot be %v", global, linkage, storage))
	case storage == "dllexport" && visibility == "hidden", storage == "dllimport" && visibility != "default":
		return c.since(16, mistake("%v is %v, so its visibility cannot be %v", global, storage, visibility))
	case storage == "dllimport" && s.qualifiers[preemptionQualifier] == "dso_local":
		return mistake("%v is dllimport, so it cannot be dso_local", global)
	case storage == "dllimport" && !isDefinedElsewhere(global):
		return mistake("%v is dllimport, so it must be a declaration or available_externally", global)
	case s.comdat != nil && isDefinedElsewhere(global):
		return c.since(3.8, mistake("%v is a declaration or available_externally, so it cannot be in a comdat", global))
	case s.linkage == Private && c.comdats[s.name].Source != nil && strings.Contains(c.module.triple, "windows"):
		return mistake("%v gives its name to a comdat, so on Windows it cannot be private", global)
	}
	return nil
}

func (c *checker) checkVariable(v *Variable) *Error {
	isCommon := v.linkage == Common
	switch {
	case isCommon && !isZero(v.Initializer()):
		return mistake("%v has common linkage, so its initial value must be zero, not %v", v, v.Initializer())
	case isCommon && v.readOnly:
		return mistake("%v has common linkage, so it cannot be constant", v)
	case isCommon && v.comdat != nil:
		return mistake("%v has common linkage, so it cannot be in a comdat", v)
	case c.isScalable(v.valueType):
		return mistake("%v is a global, so it cannot hold a scalable vector", v)
	case v.valueType.kind == TargetKind && !mayBeGlobal(v.valueType):
		return mistake("%v is a global, so it cannot have the type %v", v, v.valueType)
	}
	for _, extra := range v.extras {
		if model, ok := strings.CutPrefix(extra, "code_model "); ok {
			e := needOneOf("a code_model", strings.Trim(model, `"`), "tiny", "small", "kernel", "medium", "large")
			if e != nil {
				return e
			}
		}
	}
	isUsedList := v.name == "llvm.used" || v.name == "llvm.compiler.used"
	if (isUsedList || isConstructorList(v)) && len(v.Uses()) > 0 {
		return c.since(16, mistake("%v is for LLVM alone, so nothing may refer to it", v).
			withNote(v.Uses()[0].User.Pos(), "it is used here"))
	}
	if isUsedList && !v.IsDeclaration() {
		return checkUsedList(v)
	}
	return nil
}

func mayBeGlobal(t *Type) bool {
	return t.name == "x86_mmx" || slices.ContainsFunc([]string{"spirv.", "dx.", "amdgcn."}, func(family string) bool {
		return strings.HasPrefix(t.name, `target("`+family)
	})
}

// isScalable reports whether a type is or holds a scalable vector.
func (c *checker) isScalable(t *Type) bool {
	if !t.IsAggregate() {
		return t.scalable
	}
	scalable, known := c.scalable[t]
	if !known {
		scalable = slices.ContainsFunc(t.containedTypes(), c.isScalable)
		c.scalable[t] = scalable
	}
	return scalable
}

func isZero(constant Constant) bool {
	switch constant := constant.(type) {
	case ConstString:
		return strings.Trim(constant.text, "\x00") == ""
	case *Composite:
		isNotZero := func(member Constant) bool { return !isZero(member) }
		op := constant.op
		keepsZero := op == Aggregate || op == Splat || op.IsCast() && op != AddrSpaceCast
		return keepsZero && !slices.ContainsFunc(constant.operands, isNotZero)
	}
	return constant == NewZero(constant.Type())
}

// stripCasts returns the pointer inside any constant bitcasts, addrspacecasts and getelementptrs that add nothing.
func stripCasts(value Value) Value {
	for {
		cast, ok := value.(*Composite)
		if !ok {
			return value
		}
		isMove := func(index Constant) bool { return !isZero(index) }
		staysInPlace := cast.op == GetElementPtr && !slices.ContainsFunc(cast.operands[1:], isMove)
		if cast.op != BitCast && cast.op != AddrSpaceCast && !staysInPlace {
			return value
		}
		value = cast.operands[0]
	}
}

func checkUsedList(list *Variable) *Error {
	members, isListed := list.Initializer().(*Composite)
	switch t := list.valueType; {
	case list.linkage != Appending:
		return mistake("%v must have appending linkage", list)
	case t.elem.kind != PointerKind:
		return mistake("%v must be an array of pointers, but it is %v", list, t)
	case !isListed || len(members.operands) == 0:
		return mistake("%v must list at least one global", list)
	}
	for _, member := range members.operands {
		global, ok := stripCasts(member).(Global)
		alias, isAlias := global.(*Alias)
		if !ok || irlex.IsDigits(global.Name()) || isAlias && alias.isIFunc {
			return mistake("%v must list variables, functions or aliases that have names, but has %v", list, member)
		}
	}
	return nil
}

// isInterposable reports whether the linker may replace the definition with a different one.
func (l Linkage) isInterposable() bool {
	return l == Weak || l == LinkOnce || l == Common || l == ExternWeak
}

func (c *checker) checkAlias(alias *Alias) *Error {
	isForVariables := func(extra string) bool { return !strings.HasPrefix(extra, "partition") }
	switch {
	case alias.align != 0, alias.section != "", alias.comdat != nil, slices.ContainsFunc(alias.extras, isForVariables),
		!alias.isIFunc && len(alias.attachments) > 0:
		return mistake("%v is an alias or an ifunc, so it has no align, section, comdat or metadata of its own", alias)
	case alias.valueType == Void:
		return mistake("%v cannot have the type void", alias)
	case alias.isIFunc:
		return c.since(14, checkResolver(alias))
	}
	for _, target := range appendGlobalsIn(nil, alias.Target()) {
		_, isAlias := target.(*Alias)
		switch {
		case isAlias && target == stripCasts(alias.Target()) && target.Linkage().isInterposable():
			return c.since(3.5, mistake("%v cannot stand for the alias %v, whose %v linkage lets another replace it",
				alias, target, linkageNames[target.Linkage()]).withDefinition(target))
		case (alias.linkage == AvailableExternally) != (target.Linkage() == AvailableExternally):
			return c.since(3.8, mistake("the alias %v and its target %v must both be available_externally, or neither",
				alias, target).withDefinition(target))
		}
	}
	return nil
}

func checkResolver(ifunc *Alias) *Error {
	target := stripCasts(ifunc.Target())
	for {
		alias, ok := target.(*Alias)
		if !ok || alias.isIFunc {
			break
		}
		target = stripCasts(alias.Target())
	}
	resolver, isFunction := target.(*Function)
	switch {
	case ifunc.linkage == AvailableExternally:
		return mistake("the ifunc %v cannot have available_externally linkage", ifunc)
	case !isFunction || isDefinedElsewhere(resolver):
		return mistake("the resolver of the ifunc %v must be a function defined here, but is %v", ifunc, target)
	case resolver.valueType.elem.kind != PointerKind:
		return mistake("the resolver of the ifunc %v must return a pointer, but %v returns %v",
			ifunc, resolver, resolver.valueType.elem).withDefinition(resolver)
	}
	return nil
}

func (c *checker) checkFunctionHeader(f *Function) *Error {
	all, t := &f.attributes, f.valueType
	switch {
	case f.IsDeclaration() && f.operands[personalityOperand] != nil:
		return mistake("%v is only declared, so it cannot have a personality", f)
	case c.isSoundIntrinsic(f): // LLVM gives it the attributes that it should have
		return checkConventionOf(f)
	case all.Function.Has("builtin"):
		return mistake("the attribute builtin is for calls, not for the function %v", f)
	case all.Function.Has("jumptable") && f.qualifiers[unnamedAddrQualifier] != "unnamed_addr":
		return mistake("%v is a jumptable, so it must be unnamed_addr", f)
	case all.parameterWith("elementtype") >= 0:
		return mistake("elementtype is for calls of intrinsics and of inline assembly, not for the function %v", f)
	case all.parameterWith("immarg") >= 0 && !isIntrinsic(f):
		return mistake("immarg is for intrinsics, but %v is not one", f)
	case all.Param(0).Has("sret") && t.elem != Void, all.Param(1).Has("sret") && t.elem != Void:
		return mistake("%v has an sret parameter, so it must return void, not %v", f, t.elem)
	}
	return cmp.Or(c.checkAttributes(all, t, t.members), checkConventionOf(f), c.checkParameters(f))
}

func isForIntrinsicsOnly(t *Type) bool {
	return t == tokenType || t == metadataType || t.kind == TargetKind && t.name == "x86_amx"
}

func (c *checker) checkParameters(f *Function) *Error {
	if result := f.valueType.elem; isForIntrinsicsOnly(result) && !isIntrinsic(f) {
		return mistake("%v returns %v, which only intrinsics may", f, result)
	}
	for i, param := range f.params {
		switch {
		case param.typ == labelType || param.typ.opaque:
			return c.since(21, mistake("a parameter of %v cannot have the type %v", f, param.typ))
		case isForIntrinsicsOnly(param.typ) && !isIntrinsic(f):
			return mistake("%v takes %v, which only intrinsics may", f, param.typ)
		case len(param.Uses()) > 0 && f.attributes.Function.Has("naked"):
			return c.since(20, mistake("%v is naked, so it cannot use its parameter %v", f, param))
		case f.attributes.Param(i).Has("swifterror"):
			if e := checkSwiftErrorUses(param); e != nil {
				return e
			}
		}
	}
	return nil
}
