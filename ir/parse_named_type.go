package ir

import (
	"maps"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A namedType is a struct, or another name for any other type.
type namedType struct {
	writtenType
	parts          int // how many types an alias stands for
	firstUse       Pos
	definition     Pos
	containedEarly bool // it was made a field or an element before its definition
}

// A typeScope is what the parser knows of the module's types.
type typeScope struct {
	named          map[string]*namedType
	undefined      []*namedType // those that were used before their definitions
	stillUndefined int          // how many of those have no definition yet
	parts          int          // counts the types read, for maxAliasParts
	defining       bool         // a type definition is being read
	readAhead      bool         // readLaterTypes has run
}

// isUndefinedType reports whether a type is a name that has no definition so far.
func (p *parser) isUndefinedType(t *Type) bool {
	return t.opaque && p.types.named[t.name].definition.Source == nil
}

func (p *parser) typeByName() writtenType {
	if p.atLineEnd() {
		p.expected(aType)
	}
	name := p.Token.Name()
	if name == "" {
		p.expected(aType)
	}
	named := p.types.named[name]
	if named == nil {
		named = &namedType{writtenType: writtenType{Type: newNamedStruct(name)}, firstUse: p.pos()}
		p.types.named[name] = named
		p.types.undefined = append(p.types.undefined, named)
		p.types.stillUndefined++
	}
	if p.types.stillUndefined > 0 && !p.types.defining && !p.types.readAhead {
		p.readLaterTypes()
	}
	if p.body != nil && named.definition.Source == nil && p.body.values.get(name) != nil {
		p.fail(p.pos(), "expected a type, but found the value %s; write its type before it", p.Token.Text)
	}
	p.types.parts += named.parts
	p.Next()
	return named.writtenType
}

// readLaterTypes reads every type definition in the rest of the text, since a constant or an
// extractvalue cannot be understood without. Compilers put types first, and never need this.
func (p *parser) readLaterTypes() {
	here, start, depth, body := p.Lexer, p.statementStart, p.depth, p.body
	p.types.readAhead = true
	p.body = nil
	for !p.at(irlex.End) {
		if p.at(irlex.Local) && p.atTypeDefinition() {
			p.attempt(p.typeDefinition)
		} else {
			p.Next()
		}
	}
	p.Lexer, p.statementStart, p.depth, p.body = here, start, depth, body
}

func (p *parser) atTypeDefinition() bool {
	ahead := p.Lexer
	ahead.Next()
	return ahead.Token.Kind == '=' && ahead.Peek().Text == "type"
}

func (p *parser) typeDefinition() {
	p.types.defining = true
	defer func() { p.types.defining = false }()
	name := p.take()
	p.expect('=')
	if p.at(irlex.Word) && startsInstruction(p.Token.Text) {
		p.fail(p.posOf(&name), "an instruction must be inside a function")
	}
	p.expectWord("type")
	if name.Name() == "" {
		p.fail(p.posOf(&name), "a type's name cannot be empty")
	}
	if p.acceptWord("opaque") {
		p.defineStruct(&name)
		return
	}
	isStruct := p.at('{') || p.at('<') && p.Peek().Kind == '{'
	parts := p.types.parts
	body := p.writtenType()
	if !isStruct || body.kind != StructKind {
		p.defineAlias(&name, body, p.types.parts-parts)
	} else if t := p.defineStruct(&name); t != nil {
		t.setBody(body.packed, body.members)
	}
}

// claimTypeName marks a name as defined and returns its entry, or returns nil if it is defined already.
func (p *parser) claimTypeName(name *irlex.Token) *namedType {
	pos := p.posOf(name)
	named := p.types.named[name.Name()]
	switch {
	case named == nil:
		named = &namedType{writtenType: writtenType{Type: newNamedStruct(name.Name())}}
		p.types.named[name.Name()] = named
	case named.definition == pos: // readLaterTypes was here first
		return nil
	case named.definition.Source != nil:
		p.reportRedefinition("the type "+name.Text, pos, named.definition)
		return nil
	default:
		p.types.stillUndefined--
	}
	named.definition = pos
	return named
}

func (p *parser) defineStruct(name *irlex.Token) *Type {
	named := p.claimTypeName(name)
	if named == nil {
		return nil
	}
	p.module.structs = append(p.module.structs, namedStruct{typ: named.Type, pos: named.definition})
	return named.Type
}

func (p *parser) defineAlias(name *irlex.Token, t writtenType, parts int) {
	named := p.claimTypeName(name)
	if named == nil {
		return
	}
	if named.firstUse.Source != nil {
		e := mistake("%v is not a struct, so it must be defined before it is used", name.Text)
		p.rejectSince(3, named.definition, e.withNote(named.firstUse, "it is used here"))
	}
	switch {
	case named.containedEarly || p.isUndefinedType(t.Type):
		p.report(named.definition,
			"%s is not a struct, so it must come after the types that it names and before those that hold it",
			name.Text)
	case parts > maxAliasParts:
		p.report(named.definition, "%s stands for more than %d types; make it a struct", name.Text, maxAliasParts)
	case t.kind == PointerKind:
		named.writtenType = t
	default:
		named.writtenType, named.parts = t, parts
	}
}

func (p *parser) reportUndefinedTypes() {
	defined := maps.Clone(p.types.named)
	maps.DeleteFunc(defined, func(_ string, t *namedType) bool { return t.definition.Source == nil })
	for _, t := range p.types.undefined {
		if t.definition.Source == nil && !p.excused["%"+t.name] {
			p.report(t.firstUse, "the type %v is not defined%s", t.Type, suggestName("%", t.name, maps.Keys(defined)))
		}
	}
}
