package ir

import (
	"math"

	"github.com/irrun/irrun/internal/support/irlex"
)

// typedValue reads a type and then a value of that type.
func (p *parser) typedValue() Value { return p.value(p.typ()) }

func (p *parser) value(t *Type) Value {
	switch {
	case t == metadataType:
		return MetadataOperand{p.metadata()}
	case p.at(irlex.Local) && p.body != nil && !p.atLineEnd():
		return p.local(t)
	}
	return p.constant(t)
}

func (p *parser) typedConstant() Constant { return p.constant(p.typ()) }

// constant reads a constant of the given type. One that has another type is
// reported and replaced, so that the result always has the type asked for.
func (p *parser) constant(t *Type) Constant {
	if p.Token.StartsLine && p.atLineEnd() && !p.atExpression() {
		p.expected(aValue)
	}
	switch p.Token.Kind {
	case irlex.Number:
		return p.number(t)
	case irlex.Global:
		return p.global(t)
	case irlex.Word:
		return p.wordConstant(t)
	case irlex.Bytes:
		return p.stringConstant(t)
	case '[', '{', '<':
		return p.aggregate(t)
	case irlex.Local:
		name := p.take()
		return p.reportMistyped(p.posOf(&name), t, "expected a constant, but found the local value %s", name.Text)
	}
	p.expected(aValue)
	return nil
}

// reportMistyped reports a constant that cannot have its written type, and returns a stand-in.
// It is silent if the type is undefined, since that is the mistake to report.
func (p *parser) reportMistyped(pos Pos, t *Type, format string, args ...any) Constant {
	if !p.isUndefinedType(t) {
		p.report(pos, format, args...)
	}
	return undefOf(t)
}

// needType returns the constant if it has the type, and otherwise reports it.
func (p *parser) needType(pos Pos, c Constant, t *Type, what string) Constant {
	if c.Type() != t {
		return p.reportMistyped(pos, t, "%s is %v, but %v is expected here", what, c.Type(), t)
	}
	return c
}

// isValueWord reports whether a word begins a value, rather than being an attribute.
func isValueWord(word string) bool {
	switch word {
	case "true", "false", "null", "none", "undef", "poison", "zeroinitializer",
		"asm", "splat", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	}
	return isPrefixedHex(word) || isExpression(opcodeNamed(word))
}

func (p *parser) wordConstant(t *Type) Constant {
	pos, word := p.pos(), p.Token.Text
	switch word {
	case "true", "false", "null", "none", "undef", "poison", "zeroinitializer":
		p.Next()
		return p.namedConstant(pos, word, t)
	case "blockaddress":
		return p.blockAddress(t)
	case "dso_local_equivalent", "no_cfi":
		p.Next()
		target := p.global(t)
		if p.strict != nil && word == "dso_local_equivalent" {
			p.strict.localEquivalents[pos] = target
		}
		return target
	case "splat":
		return p.splat(t)
	case "ptrauth":
		return p.needType(pos, p.signedPointer(), t, "this pointer")
	}
	if isPrefixedHex(word) {
		return p.number(t)
	}
	return p.needType(pos, p.expression(), t, "this "+word)
}

func (p *parser) namedConstant(pos Pos, word string, t *Type) Constant {
	hasValues := holdsData(t) || t == tokenType
	switch {
	case word == "true" && t == I1:
		return NewInt(t, 1)
	case word == "false" && t == I1,
		word == "null" && t.kind == PointerKind,
		word == "none" && t == tokenType,
		word == "zeroinitializer" && hasValues:
		return NewZero(t)
	case word == "undef" && hasValues:
		return undefOf(t)
	case word == "poison" && hasValues:
		return poisonOf(t)
	case word == "true" || word == "false":
		return p.reportMistyped(pos, t, "%s is i1, but %v is expected here", word, t)
	case word == "null":
		return p.reportMistyped(pos, t, "null is a pointer, but %v is expected here", t)
	}
	return p.reportMistyped(pos, t, "%s cannot have the type %v", word, t)
}

func (p *parser) stringConstant(t *Type) Constant {
	literal := p.take()
	text := literal.Name()
	switch pos := p.posOf(&literal); {
	case t.kind != ArrayKind || t.elem != I8:
		return p.reportMistyped(pos, t, "this string is [%d x i8], but %v is expected here", len(text), t)
	case t.count != uint64(len(text)):
		return p.reportMistyped(pos, t, "this string has %d bytes, but its type is %v; write [%[1]d x i8]",
			len(text), t)
	}
	return ConstString{typed{t}, text}
}

// An aggregateForm is one of the ways of bracketing members.
type aggregateForm struct {
	name    string
	kind    TypeKind
	packed  bool
	closing irlex.Kind
}

func (p *parser) openAggregate() aggregateForm {
	opening := p.take()
	switch {
	case opening.Kind == '[':
		return aggregateForm{name: "an array", kind: ArrayKind, closing: ']'}
	case opening.Kind == '{':
		return aggregateForm{name: "a struct", kind: StructKind, closing: '}'}
	case p.accept('{'): // after a '<'
		return aggregateForm{name: "a packed struct", kind: StructKind, packed: true, closing: '}'}
	}
	return aggregateForm{name: "a vector", kind: VectorKind, closing: '>'}
}

func (p *parser) aggregate(t *Type) Constant {
	p.enter()
	defer p.leave()
	pos := p.pos()
	form := p.openAggregate()
	fits := t.kind == form.kind && t.packed == form.packed && !t.opaque && !t.scalable
	var members []Constant
	p.list(form.closing, func() {
		memberPos, index := p.pos(), uint64(len(members))
		member := p.typedConstant()
		if fits && index < t.Len() && member.Type() != t.Member(index) {
			p.report(memberPos, "member %d of %v is %v, but this is %v", index, t, t.Member(index), member.Type())
		}
		members = append(members, member)
	})
	if form.packed {
		p.expect('>')
	}
	switch {
	case !fits:
		return p.reportMistyped(pos, t, "this constant is %s, but %v is expected here", form.name, t)
	case uint64(len(members)) != t.Len():
		return p.reportMistyped(pos, t, "%v has %d members, but this constant has %d", t, t.Len(), len(members))
	}
	return NewAggregate(t, members...)
}

// constantOperands reads the constants in parentheses after a keyword.
func (p *parser) constantOperands(least, most int) []Constant {
	p.enter()
	defer p.leave()
	p.expect('(')
	operands := []Constant{p.typedConstant()}
	for len(operands) < least || len(operands) < most && p.at(',') {
		p.expect(',')
		operands = append(operands, p.typedConstant())
	}
	p.expect(')')
	return operands
}

func (p *parser) splat(t *Type) Constant {
	pos := p.pos()
	p.Next()
	operands := p.constantOperands(1, 1)
	if t.kind != VectorKind || t.elem != operands[0].Type() {
		return p.reportMistyped(pos, t, "this splat is a vector of %v, but %v is expected here", operands[0].Type(), t)
	}
	p.countWideConstant(pos, t)
	return internComposite(compositeHead{typed: typed{t}, op: Splat}, operands)
}

// signedPointer reads ptrauth (…) and returns the pointer without its signature.
func (p *parser) signedPointer() Constant {
	pos := p.pos()
	p.Next()
	operands := p.constantOperands(2, math.MaxInt)
	p.reject(pos, checkSignedPointer(operands))
	return operands[0]
}
