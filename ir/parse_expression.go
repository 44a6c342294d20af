package ir

import "github.com/irrun/irrun/internal/support/irlex"

// isExpression reports whether any LLVM has allowed the operation in a constant.
func isExpression(op Opcode) bool {
	switch op {
	case GetElementPtr, FNeg, ICmp, FCmp, Select,
		ExtractElement, InsertElement, ShuffleVector, ExtractValue, InsertValue:
		return true
	}
	return op.IsBinary() || op.IsCast()
}

// atExpression tells a constant expression from an instruction of the same name.
func (p *parser) atExpression() bool {
	if !isExpression(opcodeNamed(p.Token.Text)) {
		return false
	}
	ahead := p.Lexer
	for ahead.Token.Kind == irlex.Word && !startsType(&ahead.Token) {
		ahead.Next()
		if ahead.Token.StartsLine {
			break
		}
	}
	return ahead.Token.Kind == '('
}

// typedOperandCount returns how many operands an operation has, if all are typed and their number is fixed.
func typedOperandCount(op Opcode) int {
	switch op {
	case FNeg, Freeze, Resume:
		return 1
	case Select, InsertElement, ShuffleVector:
		return 3
	}
	return 2
}

func (p *parser) expression() Constant {
	if !isExpression(opcodeNamed(p.Token.Text)) {
		p.expected(aValue)
	}
	pos := p.pos()
	head := compositeHead{op: opcodeNamed(p.take().Text)}
	head.flags = p.flags(head.op)
	var operands []Constant
	switch {
	case head.op.IsCast():
		operands = p.castExpression(&head)
	case head.op == GetElementPtr:
		operands = p.getElementPtrExpression(&head)
	case head.op == ExtractValue || head.op == InsertValue:
		operands = p.memberExpression(&head)
	default:
		if head.op == ICmp || head.op == FCmp {
			head.predicate = p.predicate(head.op)
		}
		operands = p.constantOperands(typedOperandCount(head.op), typedOperandCount(head.op))
		head.typ = resultType(p, pos, head.op, operands)
		head.op = p.era.floatOperation(head.op, head.typ)
	}
	p.noteExpression(pos, &head)
	p.countWideConstant(pos, head.typ)
	p.countWideConstant(pos, operands[0].Type())
	return internComposite(head, operands)
}

func (p *parser) castExpression(head *compositeHead) []Constant {
	p.enter()
	defer p.leave()
	p.expect('(')
	from := p.writtenType()
	operand := p.constant(from.Type)
	p.expectWord("to")
	to := p.writtenType()
	p.expect(')')
	head.op = castOperation(head.op, from, to)
	head.typ = to.Type
	return []Constant{operand}
}

func (p *parser) getElementPtrExpression(head *compositeHead) []Constant {
	p.enter()
	defer p.leave()
	if p.acceptWord("inrange") {
		head.inRange = p.parenthesised()
	}
	p.expect('(')
	var pointer *Type
	head.elemType, pointer = p.accessTypes(GetElementPtr)
	operands := []Constant{p.constant(pointer)}
	for p.accept(',') {
		if p.acceptWord("inrange") { // dropped, since only an optimiser reads it
			p.noteRetired(18, p.pos(), "inrange on an index")
		}
		operands = append(operands, p.typedConstant())
	}
	p.expect(')')
	head.typ = addressType(operands)
	return operands
}

func (p *parser) memberExpression(head *compositeHead) []Constant {
	p.enter()
	defer p.leave()
	p.expect('(')
	operands := []Constant{p.typedConstant()}
	head.typ = operands[0].Type()
	if head.op == InsertValue {
		p.expect(',')
		operands = append(operands, p.typedConstant())
	}
	member, indices := p.memberPath(head.typ, func() bool { return p.accept(',') })
	p.expect(')')
	for _, index := range indices {
		operands = append(operands, NewInt(I32, int64(index)))
	}
	if head.op == ExtractValue {
		head.typ = member
	}
	return operands
}
