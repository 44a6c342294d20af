package ir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// takesType reports whether an attribute's argument is a type.
func takesType(attribute string) bool {
	switch attribute {
	case "byval", "sret", "byref", "inalloca", "preallocated", "elementtype":
		return true
	}
	return false
}

// attribute reads a word or a string with its argument, in whichever form that is written.
func (p *parser) attribute(place attributePlace) Attribute {
	if p.strict == nil {
		return p.attributeAsWritten()
	}
	pos, following := p.pos(), p.Peek().Kind
	a := p.attributeAsWritten()
	p.noteAttribute(pos, a, place, following)
	return a
}

func (p *parser) attributeAsWritten() Attribute {
	if p.at(irlex.String) {
		a := Attribute{Name: p.quoted(), Quoted: true}
		if p.accept('=') {
			a.Value = p.quoted()
		}
		return a
	}
	a := Attribute{Name: p.take().Text}
	switch {
	case a.Name == "align":
		p.accept('=')
		parenthesised := p.accept('(')
		a.Value = strconv.FormatUint(p.alignment(), 10)
		if parenthesised {
			p.expect(')')
		}
	case takesType(a.Name) && p.accept('('):
		p.enter()
		a.Type = p.typ()
		p.leave()
		p.expect(')')
	case p.at('('):
		a.Value = p.parenthesised()
	case p.accept('='):
		a.Value = p.takeKind(irlex.Number, "a number").Text
	}
	return a
}

// attributesUntil reads attributes up to a word that ends them. It also returns the last one's first token.
func (p *parser) attributesUntil(
	place attributePlace, ends func(*irlex.Token) bool,
) (list Attributes, last irlex.Token) {
	start, offset := len(p.attributes), p.Token.Offset
	for p.at(irlex.String) || p.at(irlex.Word) && !ends(&p.Token) {
		last = p.Token
		a := p.attribute(place)
		p.attributes = append(p.attributes, a)
	}
	return p.takeAttributes(start, offset), last
}

// takeAttributes ends the list that began at an index of p.attributes, and at an offset in the text.
func (p *parser) takeAttributes(start, offset int) Attributes {
	list := p.attributes[start:]
	p.attributes = p.attributes[:start]
	if len(list) == 0 {
		return nil
	}
	return *p.attributeLists.share(p.source.Text[offset:p.Token.Offset], list)
}

// resultAttributes reads the attributes before a return type.
func (p *parser) resultAttributes() Attributes {
	list, last := p.attributesUntil(onResult, func(t *irlex.Token) bool {
		return startsType(t) || t.Text == "addrspace" || typesOfC[t.Text] != "" || t.StartsLine && p.atLineEnd()
	})
	if list != nil && (p.at(irlex.Global) || p.at('*')) && last.Kind == irlex.Word {
		p.unexpected(&last, aType)
	}
	return list
}

func (p *parser) endsParameterAttributes(t *irlex.Token) bool {
	return isValueWord(t.Text) || startsType(t) || t.StartsLine && p.atLineEnd()
}

// parameterAttributes reads the attributes after a parameter's type.
func (p *parser) parameterAttributes(t writtenType) Attributes {
	list, _ := p.attributesUntil(onParameter, p.endsParameterAttributes)
	return upgradeAttributes(list, t)
}

// argumentAttributes reads the attributes between an argument's type and its value.
func (p *parser) argumentAttributes(t writtenType) Attributes {
	list, last := p.attributesUntil(onParameter, p.endsParameterAttributes)
	if list != nil && (p.at(',') || p.at(')')) {
		p.unexpected(&last, aValue)
	}
	return upgradeAttributes(list, t)
}

// callAttributes reads the attributes after a call's arguments.
func (p *parser) callAttributes() Attributes {
	start, offset := len(p.attributes), p.Token.Offset
	for p.functionAttribute(&p.attributes, false) {
	}
	return p.takeAttributes(start, offset)
}

// functionAttribute reads one attribute of a function or call into the list, if one comes next.
// A group is entered under its own name, such as #0, for expandGroups to replace.
func (p *parser) functionAttribute(list *Attributes, mayStartLine bool) bool {
	switch {
	case p.at(irlex.Hash) && irlex.IsDigits(p.Token.Text[1:]):
		*list = append(*list, Attribute{Name: p.take().Text})
	case p.at(irlex.String), p.at(irlex.Word) && p.isAttributeWord(mayStartLine):
		*list = append(*list, p.attribute(onFunction))
	default:
		return false
	}
	return true
}

// isAttributeWord reports whether the current word continues the attributes of a function or call.
// Unless mayStartLine is set, an unknown word at the start of a line is taken to begin the next statement.
func (p *parser) isAttributeWord(mayStartLine bool) bool {
	word := p.Token.Text
	if word == "to" || startsInstruction(word) || isTopLevelWord(word) {
		return false
	}
	return mayStartLine || !p.Token.StartsLine || attributeRulesByName()[word] != nil
}

func (p *parser) attributeGroup() {
	p.Next()
	pos := p.pos()
	name := p.takeKind(irlex.Hash, "a group's number, such as #0").Text
	if !irlex.IsDigits(name[1:]) {
		p.reject(pos, mistake("an attribute group has a number, such as #0, not the name %v", shorten(name)))
	}
	p.expect('=')
	p.expect('{')
	list, _ := p.attributesUntil(onFunction|inGroup, func(t *irlex.Token) bool { return t.StartsLine && p.atLineEnd() })
	p.expect('}')
	if len(list) == 0 && len(p.groups[name]) == 0 {
		p.reject(pos, mistake("the attribute group %v is empty", name))
	}
	p.groups[name] = append(p.groups[name], list...)
}

func isGroup(a Attribute) bool { return !a.Quoted && a.Name[0] == '#' }

func (p *parser) expandGroups(list Attributes, pos Pos) Attributes {
	if len(list) == 1 && isGroup(list[0]) && len(p.groups[list[0].Name]) <= maxAttributes {
		return slices.Clip(p.groups[list[0].Name])
	}
	var expanded Attributes
	for _, a := range list {
		if isGroup(a) {
			expanded = append(expanded, p.groups[a.Name]...)
		} else {
			expanded = append(expanded, a)
		}
		if len(expanded) > maxAttributes {
			p.report(pos, "this has more than %d attributes", maxAttributes)
			break
		}
	}
	return expanded
}

// convention reads an optional calling convention. C's is "".
func (p *parser) convention() string {
	word := p.Token.Text
	switch {
	case !p.at(irlex.Word) || !isConvention(word):
		return ""
	case p.acceptWord("cc"):
		word = "cc" + p.takeKind(irlex.Number, "a calling convention's number").Text
	default:
		p.Next()
		if p.at('(') {
			word += "(" + p.parenthesised() + ")"
		}
	}
	if name, known := conventionAliases[word]; known {
		return name
	}
	return word
}

var conventionAliases = map[string]string{
	"ccc": "", "cc0": "", "cc8": "fastcc", "cc9": "coldcc", "cc10": "ghccc", "cc18": "tailcc",
}

func isConvention(word string) bool {
	isNumbered := strings.HasPrefix(word, "cc") && irlex.IsDigits(word[2:])
	if isNumbered || strings.HasSuffix(word, "cc") {
		return true
	}
	target, _, _ := strings.Cut(word, "_")
	return target == "aarch64" || target == "amdgpu" || target == "ptx" || target == "spir"
}
