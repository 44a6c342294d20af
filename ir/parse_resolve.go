package ir

import (
	"fmt"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A forward is a forward reference: a placeholder for a name whose definition has not been read yet, or does not have
// the type expected.
type forward struct {
	typed
	name     string
	pos      Pos
	calledAs *Type    // the function type, if this is a callee
	block    *forward // the label, if this is the function of a blockaddress
	target   Value

	lazyUser     *Function // whose body had this in an operand, and has been dropped
	isInMetadata bool      // so it must last until the module is finished
}

func (p *parser) newForward(name *irlex.Token, t *Type) *forward {
	var use *forward
	if last := len(p.spareForwards) - 1; last >= 0 {
		use, p.spareForwards = p.spareForwards[last], p.spareForwards[:last]
	} else {
		use = p.slabs.forwards.new()
	}
	*use = forward{typed: typed{t}, name: name.Name(), pos: p.posOf(name)}
	return use
}

func (p *parser) reportWrongType(use *forward, value definedValue) {
	what := value.Type().String()
	if _, ok := value.(Global); ok {
		what = "an address, of type " + what
	}
	message := fmt.Sprintf("%s is %s, but %v is expected here", Describe(value), what, use.typ)
	p.record(use.pos, message, Note{Pos: value.defined().pos, Message: Describe(value) + " is defined here"})
}

// resolveModule runs when all the text has been read. It finds what each forward
// stands for and, if the module has no mistakes, finishes every part of it.
func (p *parser) resolveModule() {
	p.restoreBodies()
	p.reportUndefinedTypes()
	p.upgradeUnwinding()
	p.resolveGlobals()
	if len(p.errors) > 0 {
		return
	}
	p.finishNodes()
	for i, list := range p.module.metadata {
		p.module.metadata[i].nodes = slices.DeleteFunc(list.nodes, func(n *Node) bool { return !n.isDefined() })
	}
	allowsUnprototypedCalls := p.module.isFromClangOrRustc()
	for _, global := range p.module.globals {
		p.finishGlobal(global)
		if f, ok := global.(*Function); ok {
			f.allowsUnprototypedCalls = allowsUnprototypedCalls
		}
	}
	p.prepareBodyReader()
	p.upgradeIntrinsics()
}

func (p *parser) finishNodes() {
	for _, contents := range p.parsedNodes {
		contents.resolve()
		if slices.ContainsFunc(contents.fields, wrapsValue) {
			p.module.valueNodes = append(p.module.valueNodes, contents)
		}
	}
}

func wrapsValue(field Field) bool {
	_, isValue := field.Value.(MetadataValue)
	return isValue
}

func (p *parser) resolveGlobals() {
	intrinsics := p.declareImplicitly()
	labels := map[*Function]map[string]*Block{}
	reported := map[string]bool{}
	for _, use := range p.forwards {
		global := p.module.Global(use.name)
		if intrinsic := intrinsics[overload{name: use.name, typ: use.calledAs}]; intrinsic != nil {
			global = intrinsic
		}
		switch {
		case len(p.excused) > 0 && p.excused["@"+use.name]:
		case global == nil && reported[use.name]:
		case global == nil && isIntrinsicName(use.name) && len(p.errors) > 0:
			// The call that would have declared this intrinsic may be the one with the syntax error.
		case global == nil:
			reported[use.name] = true
			p.reportUndefinedGlobal(use)
		case use.block != nil:
			p.resolveBlockAddress(use, global, labels)
		case global.Type() != use.typ:
			p.reportWrongType(use, global)
		default:
			use.target = global
			if use.lazyUser != nil {
				global.common().addLazyUser(use.lazyUser)
			}
		}
	}
}

func (p *parser) reportUndefinedGlobal(use *forward) {
	hint := suggestName("@", use.name, maps.Keys(p.module.byName))
	if hint == "" && use.calledAs != nil {
		var declaration printer
		declaration.write("; if it comes from a library, add: declare ")
		declaration.typ(use.calledAs.elem)
		declaration.write(" @", quoteIfNeeded(use.name))
		declaration.parameterList(use.calledAs, func(i int) { declaration.typ(use.calledAs.members[i]) })
		hint = declaration.out.String()
	}
	p.report(use.pos, "@%s is not defined%s", quoteIfNeeded(use.name), hint)
}

func (p *parser) resolveBlockAddress(use *forward, global Global, labels map[*Function]map[string]*Block) {
	f, ok := global.(*Function)
	if !ok {
		p.report(use.pos, "%s is not a function, so it has no blocks", Describe(global))
		return
	}
	if labels[f] == nil {
		labels[f] = map[string]*Block{}
		for _, block := range f.blocks {
			labels[f][block.name] = block
		}
	}
	name := use.block.name
	if block := labels[f][name]; block != nil {
		use.target = BlockAddress{typed: use.typed, block: block}
	} else if !p.excused["%"+name] {
		p.report(use.block.pos, "the label %%%s is not defined in %s%s",
			quoteIfNeeded(name), Describe(f), suggestName("%", name, maps.Keys(labels[f])))
	}
}

// An overload is a name with the type at which it is called.
type overload struct {
	name string
	typ  *Type
}

// declareImplicitly declares the intrinsics that are called without a declaration, one for each type.
func (p *parser) declareImplicitly() map[overload]*Function {
	declared := map[overload]*Function{}
	implicit := map[string]bool{}
	for _, use := range p.forwards {
		key := overload{name: use.name, typ: use.calledAs}
		if use.calledAs == nil || !isIntrinsicName(use.name) || declared[key] != nil {
			continue
		}
		switch {
		case p.module.Global(use.name) == nil:
			implicit[use.name] = true
			declared[key] = p.declare(use.name, use.calledAs, use.pos)
		case implicit[use.name]:
			declared[key] = p.declare(p.overloadName(key, len(declared)), use.calledAs, use.pos)
		}
	}
	for _, use := range p.era.libraryCalls {
		if p.module.Global(use.name) == nil {
			p.declare(use.name, use.calledAs, use.pos)
		}
	}
	return declared
}

func (p *parser) declare(name string, t *Type, pos Pos) *Function {
	f := &Function{symbol: newSymbol(name, t, functionOperands)}
	f.pos = pos
	f.setSignature(t)
	p.module.add(f)
	if p.strict != nil {
		p.strict.undeclared[f] = true
	}
	return f
}

func (p *parser) finishGlobal(global Global) {
	s := global.common()
	s.attachments = definedAttachments(s.attachments)
	finishOperands(global)
	f, ok := global.(*Function)
	if !ok {
		return
	}
	f.attributes.Function = p.expandGroups(f.attributes.Function, f.pos)
	p.finishBody(f)
}

// finishBody has nothing to do for a body that is lazy.
func (p *parser) finishBody(f *Function) {
	for _, block := range f.blocks {
		for _, in := range block.instructions {
			p.finishInstruction(in)
		}
	}
}

func (p *parser) finishInstruction(in *Instruction) {
	finishOperands(in)
	if upgraded := p.era.floatOperation(in.op, in.typ); upgraded != in.op {
		p.rejectSince(3, in.pos, mistake("%v needs integers, but has %v; use %v", in.op, in.typ, upgraded))
		in.op = upgraded
	}
	if in.IsCall() {
		in.details.attributes.Function = p.expandGroups(in.details.attributes.Function, in.pos)
	}
	if !in.location.isDefined() {
		in.location = nil
	}
	if defined := definedAttachments(in.Attachments()); len(defined) < len(in.Attachments()) {
		in.attachments = new(defined)
	}
	for _, record := range in.Records() {
		for i, arg := range record.Args {
			record.Args[i] = resolveMetadata(arg)
			eachValueIn(&record.Args[i], func(_ *Metadata, value Value) { markRecorded(value) })
		}
	}
}

// finishOperands replaces a user's forwards and enters it in the use lists of globals.
func finishOperands(user User) {
	operands := user.Operands()
	for i, operand := range operands {
		if localDefinition(operand) == nil {
			operands[i] = resolveValue(operand)
			eachDefinedValue(operands[i], func(v definedValue) { v.defined().addUse(Use{User: user, Index: i}) })
		}
	}
}

func resolveValue(value Value) Value {
	switch value := value.(type) {
	case *forward:
		return value.target
	case MetadataOperand:
		return MetadataOperand{resolveMetadata(value.Metadata)}
	case *Composite:
		return value.mapOperands(func(operand Constant) Constant { return resolveValue(operand).(Constant) })
	}
	return value
}

func (c *nodeContents) resolve() {
	for i, field := range c.fields {
		c.fields[i].Value = resolveMetadata(field.Value)
	}
}

func resolveMetadata(metadata Metadata) Metadata {
	switch metadata := metadata.(type) {
	case *Node:
		if !metadata.isDefined() {
			return nil
		}
	case MetadataValue:
		if resolved := resolveValue(metadata.Value); resolved != metadata.Value {
			return MetadataValue{resolved}
		}
	}
	return metadata
}
