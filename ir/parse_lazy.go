package ir

import (
	"cmp"
	"slices"

	"github.com/irrun/irrun/internal/support/irlex"
)

// leastLazyText is the size of text from which the memory saved is worth reading some bodies twice.
const leastLazyText = 1 << 20

// laziness is what the parser needs in order to drop bodies; see [lazyBody].
type laziness struct {
	reader   *bodyReader
	verifier verifier
}

// firstBody reads a body, and drops it if that makes no difference that anyone could see.
func (p *parser) firstBody(brace irlex.Token) {
	f, forwards, nodes := p.scope.function, len(p.forwards), len(p.parsedNodes)
	p.bodySlabs.each(recycler.keep)
	p.functionBody()
	if p.lazy == nil || !p.wouldReadAlike(f) || slices.ContainsFunc(p.forwards[forwards:], mattersToVerify) ||
		!p.isSound(f) {
		return
	}
	f.lazyBody = &lazyBody{reader: p.lazy.reader, start: brace}
	for _, block := range f.blocks {
		for _, in := range block.instructions {
			for _, operand := range in.operands {
				noteLazyUser(operand, f)
			}
		}
	}
	f.blocks, p.parsedNodes = nil, p.parsedNodes[:nodes]
	p.bodySlabs.each(recycler.recycle)
}

// wouldReadAlike reports whether the body just read will mean the same once the parser has seen the whole text.
// Upgrades of old syntax depend on what is known at the time.
func (p *parser) wouldReadAlike(f *Function) bool {
	isMisnamed := func(param *Param) bool { return p.scope.values.get(param.name) != param } // as %"1" is
	return len(p.errors) == 0 && p.era.isAtLeast37 && !p.era.hasRetiredForm && p.types.stillUndefined == 0 &&
		!slices.ContainsFunc(f.params, isMisnamed)
}

// mattersToVerify reports whether a forward to a global stands for something that the verifier might refuse:
// the address of a block or of an intrinsic.
func mattersToVerify(use *forward) bool {
	return use.block != nil || isIntrinsicName(use.name) && use.calledAs == nil
}

func (p *parser) isSound(f *Function) bool {
	v := &p.lazy.verifier
	v.module, v.mistakes, v.limit = p.module, nil, 1
	v.layout = cmp.Or(v.layout, p.module.layout) // restoreBodies notices if the text sets another
	v.checkBody(f)
	return len(v.mistakes) == 0
}

func noteLazyUser(operand Value, user *Function) {
	switch operand := operand.(type) {
	case *Function:
		operand.addLazyUser(user)
	case *Variable:
		operand.addLazyUser(user)
	case *Alias:
		operand.addLazyUser(user)
	case *forward:
		operand.lazyUser = user // resolveGlobals passes it on
	case *Composite:
		for _, part := range operand.operands {
			noteLazyUser(part, user)
		}
	}
}

// restoreBodies runs at the end of the text. It brings back for good the bodies that the later text has turned out to
// bear on, so that they are resolved and verified like any other. Compilers' output has few of those.
func (p *parser) restoreBodies() {
	if p.lazy == nil || p.lazy.verifier.layout == nil { // no body has come as far as the verifier
		return
	}
	for _, use := range p.forwards {
		if use.block != nil {
			p.restoreBody(p.module.Global(use.name))
		}
	}
	if p.era.hasUnwind || p.lazy.verifier.layout != p.module.layout || p.hasTooManyAttributes() ||
		slices.ContainsFunc(p.forwards, p.callsUndeclaredIntrinsic) {
		for _, global := range p.module.globals {
			p.restoreBody(global)
		}
	}
}

func (p *parser) restoreBody(global Global) {
	if f, ok := global.(*Function); ok && f.isLazy() {
		f.lazyBody.finish(func() { p.readBodyAgain(f) })
	}
}

// hasTooManyAttributes reports whether expandGroups might refuse some list.
func (p *parser) hasTooManyAttributes() bool {
	for _, list := range p.attributeLists {
		count := len(*list)
		for _, a := range *list {
			count += len(p.groups[a.Name])
		}
		if count > maxAttributes {
			return true
		}
	}
	return false
}

func (p *parser) callsUndeclaredIntrinsic(use *forward) bool {
	if use.calledAs == nil || !isIntrinsicName(use.name) {
		return false
	}
	_, isDeclared := p.module.Global(use.name).(*Function)
	return !isDeclared
}

// prepareBodyReader gives the reader a parser of its own, which keeps only what bodies refer to.
func (p *parser) prepareBodyReader() {
	if p.lazy == nil {
		return
	}
	late := newParser(p.source)
	late.module, late.types, late.nodes, late.groups, late.era = p.module, p.types, p.nodes, p.groups, p.era
	late.retired, late.isLate = p.retired, true
	p.lazy.reader.parser = late
}

// readBodyAgain cannot fail, since the first reading did not.
func (p *parser) readBodyAgain(f *Function) {
	p.Lexer, p.wideBytes = irlex.After(p.source.Text, f.lazyBody.start), 0
	p.scope.begin(f)
	p.scope.isReadAgain = true
	for _, param := range f.params {
		p.enterLocal(&p.scope, param.name, param)
	}
	p.functionBody()
}
