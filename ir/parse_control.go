package ir

import (
	"slices"

	"github.com/irrun/irrun/internal/support/irlex"
)

func (p *parser) terminator(in *Instruction) {
	switch in.op {
	case Ret:
		if t := p.typ(); t != Void {
			p.addOperand(p.value(t))
		}
	case Br:
		p.branch()
	case Switch:
		p.switchCases()
	case IndirectBr:
		p.typedOperands(1)
		p.expect(',')
		p.labelList()
	case Resume:
		p.typedOperands(1)
	case CatchSwitch:
		p.parentPad(in)
		p.labelList()
		p.unwindTarget(in)
	case CatchRet:
		p.expectWord("from")
		p.addOperand(p.value(tokenType))
		p.expectWord("to")
		p.addOperand(p.label())
	case CleanupRet:
		p.expectWord("from")
		p.addOperand(p.value(tokenType))
		p.unwindTarget(in)
	}
}

func (p *parser) branch() {
	if p.Token.Text == "label" {
		p.addOperand(p.label())
		return
	}
	if p.at(irlex.Local) && p.types.named[p.Token.Name()] == nil {
		p.expected("'label' or 'i1'")
	}
	p.typedOperands(1)
	for range 2 {
		p.expect(',')
		p.addOperand(p.label())
	}
}

func (p *parser) switchCases() {
	p.typedOperands(1)
	p.expect(',')
	p.addOperand(p.label())
	p.expect('[')
	for !p.accept(']') {
		if !startsType(&p.Token) || p.atLineEnd() {
			p.expected("a case or ']'")
		}
		p.addOperand(foldIntegers(p.typedConstant()))
		p.expect(',')
		p.addOperand(p.label())
	}
}

func (p *parser) labelList() {
	p.expect('[')
	p.list(']', func() { p.addOperand(p.label()) })
}

func (p *parser) parentPad(in *Instruction) {
	in.typ = tokenType
	p.expectWord("within")
	p.addOperand(p.value(tokenType))
}

func (p *parser) unwindTarget(in *Instruction) {
	p.expectWord("unwind")
	if p.acceptWord("to") {
		p.expectWord("caller")
		return
	}
	in.flags |= hasUnwindTarget
	p.addOperand(p.label())
}

func (p *parser) landingPad(in *Instruction) {
	in.typ = p.typ()
	if p.acceptWord("personality") { // it moved to the function in LLVM 3.7
		p.noteRetired(3.6, in.pos, "a personality on a landingpad")
		p.body.function.operands[personalityOperand] = p.typedConstant()
	}
	for {
		switch word := p.Token; {
		case p.acceptWord("cleanup"):
			if in.Has(Cleanup) || len(p.operands) > 0 {
				p.reject(p.posOf(&word), mistake("cleanup comes once, before the clauses of a landingpad"))
			}
			in.flags |= Cleanup
		case p.acceptWord("catch") || p.acceptWord("filter"):
			clause := p.typedConstant()
			p.noteClauseType(&word, clause)
			p.addOperand(clause)
		default:
			return
		}
	}
}

// call reads a call, an invoke or a callbr.
func (p *parser) call(in *Instruction) {
	in.details = p.bodySlabs.details.new()
	in.details.convention = p.convention()
	in.details.attributes.Result = p.resultAttributes()
	pointer := p.addressSpace()
	written := p.writtenType()
	p.addOperand(p.callee(pointer))
	hasEllipsis := p.arguments(in.details)
	p.noteEllipsis(in, hasEllipsis)
	in.elemType = p.callType(in, written)
	in.typ = in.elemType.elem
	if use, ok := p.operands[0].(*forward); ok {
		use.calledAs = in.elemType
	}
	in.details.attributes.Function = p.callAttributes()
	if p.accept('[') {
		if p.at(']') {
			p.reject(p.pos(), mistake("a list of operand bundles cannot be empty"))
		}
		p.list(']', func() { p.bundle(in.details) })
	}
	if in.op != Call {
		p.callTargets(in)
	}
}

// callTargets reads the blocks at which an invoke or a callbr continues.
func (p *parser) callTargets(in *Instruction) {
	p.expectWord("to")
	p.addOperand(p.label())
	if in.op == CallBr {
		p.labelList()
		return
	}
	p.expectWord("unwind")
	p.addOperand(p.label())
}

func (p *parser) callee(pointer *Type) Value {
	if !p.acceptWord("asm") {
		return p.value(pointer)
	}
	asm := &InlineAsm{}
	order := clauseOrder{clauses: asmClauses, place: "after asm"}
	for p.at(irlex.Word) && !p.Token.StartsLine {
		p.noteClause(&order, &p.Token)
		asm.Keywords = append(asm.Keywords, p.take().Text)
	}
	asm.Template = p.quoted()
	p.expect(',')
	asm.Constraints = p.quoted()
	return asm
}

func (p *parser) arguments(call *details) (hasEllipsis bool) {
	var buffer [8]Attributes
	attributes, needed := buffer[:0], 0
	p.expect('(')
	p.list(')', func() {
		if p.acceptEllipsis() { // a musttail call passes on its caller's
			hasEllipsis = true
			return
		}
		t := p.writtenType()
		var list Attributes
		if t.Type != metadataType {
			list = p.argumentAttributes(t)
		}
		attributes = append(attributes, list)
		if list != nil {
			needed = len(attributes)
		}
		p.addOperand(p.value(t.Type))
	})
	call.arguments = len(attributes)
	call.attributes.Params = p.bodySlabs.attributes.clone(attributes[:needed])
	return hasEllipsis
}

// callType returns the function type that a call assumes, given the type written before the callee.
func (p *parser) callType(in *Instruction, written writtenType) *Type {
	if written.kind == FunctionKind {
		return written.Type
	}
	var buffer [8]*Type
	params := buffer[:0]
	for _, argument := range p.operands[1:] {
		params = append(params, argument.Type())
	}
	if !p.body.isReadAgain && p.era.namesCallee(written, p.operands[0], params) {
		p.noteRetired(3.6, in.pos, "a call that gives the type of a pointer to the function")
		return written.pointee
	}
	if written.Type == labelType || written.Type == metadataType {
		p.fail(in.pos, "a function cannot return %v", written.Type)
	}
	// Most calls have the callee's own type. Using it spares FunctionType's look-up under a lock.
	if f, ok := p.operands[0].(*Function); ok {
		if own := f.valueType; own.elem == written.Type && !own.variadic && slices.Equal(own.members, params) {
			return own
		}
	}
	return FunctionType(written.Type, params, false)
}

func (p *parser) bundle(call *details) {
	tag := p.quoted()
	before := len(p.operands)
	p.expect('(')
	p.list(')', func() { p.typedOperands(1) })
	call.bundles = append(call.bundles, bundle{tag: tag, count: len(p.operands) - before})
}
