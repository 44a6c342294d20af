package ir

import (
	"math"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A writtenType is a type with the details of its spelling that the model drops, but that upgrades need.
type writtenType struct {
	*Type
	pointee *Type // of a typed pointer, or of a vector of them
	isBytes bool  // bN, or a vector of them
}

func simpleType(word string) *Type {
	switch word {
	case "void":
		return Void
	case "ptr":
		return Ptr
	case "float":
		return Float
	case "double":
		return Double
	case "half":
		return Half
	case "bfloat":
		return BFloat
	case "x86_fp80":
		return X86FP80
	case "fp128":
		return FP128
	case "ppc_fp128":
		return PPCFP128
	case "label":
		return labelType
	case "metadata":
		return metadataType
	case "token":
		return tokenType
	case "x86_mmx", "x86_amx":
		return internType(typeHead{kind: TargetKind, name: strings.Clone(word)})
	}
	return nil
}

func isIntegerType(word string) bool {
	return (word[0] == 'i' || word[0] == 'b') && irlex.IsDigits(word[1:])
}

func startsType(t *irlex.Token) bool {
	switch t.Kind {
	case irlex.Word:
		return isIntegerType(t.Text) || simpleType(t.Text) != nil || t.Text == "target"
	case irlex.Local, '[', '{', '<':
		return true
	}
	return false
}

func (p *parser) typ() *Type { return p.writtenType().Type }

func (p *parser) writtenType() writtenType {
	p.types.parts++
	t := p.baseType()
	for {
		switch {
		case p.at('*') || p.Token.Text == "addrspace":
			isOpaquePointer := t.kind == PointerKind && t.pointee == nil
			if isOpaquePointer || t.Type == labelType || t.Type == metadataType {
				p.reject(p.pos(), mistake("there is no type %v*; write ptr", t.Type))
			}
			t = p.typedPointer(t.Type)
		case p.at('('):
			t = writtenType{Type: p.functionType(t.Type)}
		default:
			return t
		}
	}
}

func (p *parser) baseType() writtenType {
	switch p.Token.Kind {
	case irlex.Word:
		return p.wordType()
	case irlex.Local:
		return p.typeByName()
	case '[':
		return writtenType{Type: p.arrayType()}
	case '<':
		if p.Peek().Kind != '{' {
			return p.vectorType()
		}
	case '{':
	default:
		p.expected(aType)
	}
	packed, fields := p.structBody()
	return writtenType{Type: StructType(packed, fields...)}
}

func (p *parser) wordType() writtenType {
	word := p.Token.Text
	if isIntegerType(word) {
		return writtenType{Type: p.integerType(), isBytes: word[0] == 'b'}
	}
	t := simpleType(word)
	if t == nil {
		if word != "target" || p.Peek().Kind != '(' {
			p.expected(aType)
		}
		return writtenType{Type: p.targetType()}
	}
	p.Next()
	if t == Ptr {
		p.era.isAtLeast37 = true
		t = p.addressSpace()
	}
	return writtenType{Type: t}
}

func (p *parser) integerType() *Type {
	digits := p.Token.Text[1:]
	bits, ok := irlex.Decimal(digits)
	if !ok || bits < 1 || bits > maxIntBits {
		p.fail(p.pos(), "an integer type must have from 1 to %d bits, but this has %s", maxIntBits, shorten(digits))
	}
	p.Next()
	switch bits { // these spare IntType's look-up under a lock
	case 1:
		return I1
	case 8:
		return I8
	case 16:
		return I16
	case 32:
		return I32
	case 64:
		return I64
	}
	return IntType(int(bits))
}

// addressSpace reads an optional addrspace(N) and returns the pointer type of that space.
func (p *parser) addressSpace() *Type {
	if !p.acceptWord("addrspace") {
		return Ptr
	}
	p.expect('(')
	var space uint64
	if p.at(irlex.String) { // a space named by its role is the default one on every CPU
		pos := p.pos()
		p.reject(pos, needOneOf("the name of an address space", p.quoted(), "A", "G", "P"))
	} else {
		space = p.unsigned("an address space", 0, maxAddressSpace)
	}
	p.expect(')')
	return PointerType(uint32(space))
}

func (p *parser) typedPointer(pointee *Type) writtenType {
	if pointee == Void {
		p.report(p.pos(), "there is no type void*; write ptr or i8*")
	}
	pointer := p.addressSpace()
	p.expect('*')
	return writtenType{Type: pointer, pointee: pointee}
}

func (p *parser) targetType() *Type {
	p.enter()
	defer p.leave()
	p.Next()
	p.expect('(')
	var parts []string
	p.list(')', func() {
		if p.at(irlex.String) || p.at(irlex.Number) {
			parts = append(parts, p.take().Text)
		} else {
			parts = append(parts, p.typ().String())
		}
	})
	return internType(typeHead{kind: TargetKind, name: "target(" + strings.Join(parts, ", ") + ")"})
}

// holdsData reports whether a type can be that of a variable or of a member.
func holdsData(t *Type) bool {
	switch t.kind {
	case VoidKind, FunctionKind, LabelKind, MetadataKind, TokenKind:
		return false
	}
	return true
}

// memberType reads the type of an element or a field.
func (p *parser) memberType(container string) writtenType {
	p.enter()
	defer p.leave()
	pos := p.pos()
	t := p.writtenType()
	if !holdsData(t.Type) {
		p.fail(pos, "%s cannot hold %v", container, t.Type)
	}
	if t.opaque {
		p.types.named[t.name].containedEarly = true
	}
	return t
}

func (p *parser) arrayType() *Type {
	p.Next()
	length := p.unsigned("an array's length", 0, math.MaxUint64)
	p.expectWord("x")
	elem := p.memberType("an array")
	p.expect(']')
	return ArrayType(length, elem.Type)
}

func (p *parser) vectorType() writtenType {
	p.Next()
	scalable := p.acceptWord("vscale")
	if scalable {
		p.expectWord("x")
	}
	length := p.unsigned("a vector's length", 1, maxVectorLength)
	p.expectWord("x")
	pos := p.pos()
	t := p.memberType("a vector")
	if t.kind != IntKind && t.kind != FloatKind && t.kind != PointerKind {
		p.fail(pos, "a vector holds integers, floating-point numbers or pointers, not %v", t.Type)
	}
	p.expect('>')
	t.Type = internType(typeHead{kind: VectorKind, scalable: scalable, count: length, elem: t.Type})
	return t
}

func (p *parser) structBody() (packed bool, fields []*Type) {
	packed = p.accept('<')
	p.expect('{')
	p.list('}', func() { fields = append(fields, p.memberType("a struct").Type) })
	if packed {
		p.expect('>')
	}
	return packed, fields
}

func (p *parser) functionType(result *Type) *Type {
	p.enter()
	defer p.leave()
	return p.signature(result, func(t writtenType) {
		pos := p.pos()
		if p.parameterAttributes(t) != nil {
			p.rejectSince(3, pos, mistake("a function type cannot have attributes; write them on the call's arguments"))
		}
	})
}

// signature reads a list of parameters. The callback reads what follows each one's type.
func (p *parser) signature(result *Type, rest func(writtenType)) *Type {
	if result.kind == FunctionKind || result == labelType || result == metadataType {
		p.fail(p.pos(), "a function cannot return %v", result)
	}
	var params []*Type
	variadic := false
	p.expect('(')
	p.list(')', func() {
		variadic = p.acceptEllipsis()
		if variadic {
			return
		}
		pos := p.pos()
		t := p.writtenType()
		if t.kind == VoidKind || t.kind == FunctionKind {
			p.fail(pos, "a parameter cannot have the type %v", t.Type)
		}
		params = append(params, t.Type)
		rest(t)
	})
	return FunctionType(result, params, variadic)
}

// acceptEllipsis reads the "..." that may end a list in parentheses.
func (p *parser) acceptEllipsis() bool {
	found := p.acceptWord("...")
	if found && !p.at(')') {
		p.expected("')' after '...'")
	}
	return found
}
