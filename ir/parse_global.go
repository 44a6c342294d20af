package ir

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

var retiredLinkages = map[string]Linkage{
	"linker_private":               Private,
	"linker_private_weak":          Private,
	"linker_private_weak_def_auto": Private,
	"linkonce_odr_auto_hide":       LinkOnceODR,
}

var qualifierByWord = map[string]int{
	"dso_local": preemptionQualifier, "dso_preemptable": preemptionQualifier,
	"default": visibilityQualifier, "hidden": visibilityQualifier, "protected": visibilityQualifier,
	"dllimport": dllQualifier, "dllexport": dllQualifier,
	"thread_local": threadLocalQualifier,
	"unnamed_addr": unnamedAddrQualifier, "local_unnamed_addr": unnamedAddrQualifier,
	"externally_initialized": initializationQualifier,
}

// symbolPrefix reads a linkage and the qualifiers around it, in any order.
// It reports whether they say that the definition is elsewhere.
func (p *parser) symbolPrefix(s *symbol, order clauseOrder) (external bool) {
	for p.at(irlex.Word) {
		first := p.Token
		word := first.Text
		if linkage := slices.Index(linkageNames[:], word); linkage >= 0 {
			s.linkage = Linkage(linkage)
			p.Next()
		} else if linkage, retired := retiredLinkages[word]; retired {
			s.linkage = linkage
			p.noteRetired(3.5, p.pos(), word)
			p.Next()
		} else if found := p.qualifier(s); !found {
			break
		}
		p.noteClause(&order, &first)
		external = external || word == "external" || word == "extern_weak"
	}
	return external
}

// qualifier reads one qualifier or an address space, and reports whether one came next.
func (p *parser) qualifier(s *symbol) bool {
	word := p.Token.Text
	if word == "addrspace" {
		s.typ = p.addressSpace()
		return true
	}
	slot, ok := qualifierByWord[word]
	if !ok {
		return false
	}
	p.Next()
	if slot == threadLocalQualifier && p.at('(') {
		pos := p.pos()
		model := p.parenthesised()
		p.reject(pos, needOneOf("a model of thread_local", strings.TrimSpace(model),
			"localdynamic", "initialexec", "localexec"))
		word += "(" + model + ")"
	}
	s.qualifiers[slot] = word
	return true
}

// symbolProperty reads one of the clauses that may follow both a variable and a function's parameters.
func (p *parser) symbolProperty(s *symbol) bool {
	switch word := p.Token.Text; word {
	case "align":
		p.Next()
		s.align = p.alignment()
	case "section":
		p.Next()
		s.section = p.quoted()
	case "comdat":
		pos := p.pos()
		p.Next()
		s.comdat = p.comdatNamed(p.comdatName(s.name))
		p.noteComdatUse(s.comdat.name, pos)
	case "partition", "code_model":
		p.Next()
		s.extras = append(s.extras, word+" "+quote(p.quoted()))
	default:
		return false
	}
	return true
}

// comdatName reads what follows the word comdat: ($name), $name as in LLVM 3.5, or nothing.
func (p *parser) comdatName(implied string) string {
	parenthesised := p.accept('(')
	if !parenthesised && (!p.at(irlex.Comdat) || p.atEntity()) {
		return implied
	}
	name := p.takeKind(irlex.Comdat, "a comdat's name, such as $name")
	if parenthesised {
		p.expect(')')
	} else {
		p.noteRetired(3.5, p.posOf(&name), "a comdat's name without parentheses")
	}
	return name.Name()
}

func (p *parser) comdatNamed(name string) *comdat {
	named := p.comdats[name]
	if named == nil {
		named = &comdat{name: name, selection: "any"}
		p.comdats[name] = named
	}
	return named
}

func (p *parser) comdatDefinition() {
	name := p.take()
	p.expect('=')
	p.expectWord("comdat")
	selection := p.takeKind(irlex.Word, "a way of selecting, such as 'any'").Text
	if selection == "noduplicates" {
		selection = "nodeduplicate"
		p.noteRetired(12, p.posOf(&name), "noduplicates")
	}
	p.noteComdat(&name, selection)
	p.comdatNamed(name.Name()).selection = selection
}

func (p *parser) globalDefinition() {
	name := p.take()
	p.expect('=')
	s := symbol{definition: definition{name: name.Name(), pos: p.posOf(&name)}, typ: Ptr}
	p.noteGlobalName(&name)
	external := p.symbolPrefix(&s, clauseOrder{clauses: variablePrefixClauses})
	var global Global
	switch p.Token.Text {
	case "global", "constant":
		global = p.variable(s, external)
	case "alias", "ifunc":
		global = p.alias(s)
	default:
		p.expected("'global' or 'constant'")
	}
	p.variableProperties(global.common())
	p.defineGlobal(global)
}

func (p *parser) variable(s symbol, external bool) *Variable {
	v := &Variable{symbol: s, readOnly: p.take().Text == "constant"}
	pos := p.pos()
	v.valueType = p.typ()
	if !holdsData(v.valueType) {
		p.fail(pos, "a global variable cannot have the type %v", v.valueType)
	}
	v.operands = []Value{nil}
	if !external && v.linkage == External && v.qualifiers[dllQualifier] == "dllimport" { // once a linkage of its own
		p.rejectSince(3.5, v.pos, mistake("%v is dllimport, so it must be an external declaration", v))
		external = true
	}
	if external {
		return v
	}
	if p.at(',') || p.atLineEnd() && !p.atExpression() {
		p.expected("an initial value, such as zeroinitializer")
	}
	v.operands[0] = p.constant(v.valueType)
	return v
}

func (p *parser) variableProperties(s *symbol) {
	for p.accept(',') {
		switch word := p.Token.Text; {
		case p.at(irlex.MetaName):
			s.attachments = append(s.attachments, p.attachment())
		case word == "no_sanitize_address", word == "no_sanitize_hwaddress",
			word == "sanitize_address_dyninit", word == "sanitize_memtag":
			s.extras = append(s.extras, p.take().Text)
		default:
			if found := p.symbolProperty(s); !found {
				p.expected("'align', 'section', 'comdat' or metadata")
			}
		}
	}
	var ignored Attributes // they only choose among a native object's sections
	for p.at(irlex.Hash) || p.at(irlex.String) && !p.Token.StartsLine {
		if found := p.functionAttribute(&ignored, false); !found {
			p.expected("a group's number, such as #0")
		}
	}
}

// alias reads an alias or an ifunc.
func (p *parser) alias(s symbol) *Alias {
	a := &Alias{symbol: s, isIFunc: p.take().Text == "ifunc"}
	afterKeyword := p.Token
	p.symbolPrefix(&a.symbol, clauseOrder{clauses: variablePrefixClauses})
	if p.Token != afterKeyword {
		p.noteRetired(3.5, a.pos, "a linkage after the word alias")
	}
	target := p.aliasTarget(a)
	if target.Type().kind != PointerKind {
		p.fail(a.pos, "the target of %s must be a pointer, but is %v", Describe(a), target.Type())
	}
	a.typ = target.Type()
	a.operands = []Value{target}
	return a
}

// aliasTarget reads the type and the target of an alias, and sets its value type. Before LLVM 3.8 there was only the
// target: "alias i32* @x" rather than "alias i32, i32* @x".
func (p *parser) aliasTarget(a *Alias) Constant {
	const untyped = "an alias that does not name its type"
	a.valueType = I8
	if p.atExpression() {
		p.noteRetired(3.7, a.pos, untyped)
		return p.expression()
	}
	first := p.writtenType()
	if p.accept(',') {
		a.valueType = first.Type
		if p.atExpression() {
			return p.expression()
		}
		return p.typedConstant()
	}
	target := p.constant(first.Type)
	if first.pointee != nil {
		a.valueType = first.pointee
	}
	p.noteRetired(3.7, a.pos, untyped)
	return target
}

func (p *parser) defineGlobal(global Global) {
	if first := p.module.Global(global.Name()); first != nil {
		p.reportRedefinition(Describe(global), global.Pos(), first.Pos())
		return
	}
	p.module.add(global)
}

// global reads a use of a global.
func (p *parser) global(t *Type) Constant {
	name := p.takeKind(irlex.Global, "the name of a global")
	global := p.module.Global(name.Name())
	if global == nil {
		global = p.retired[name.Name()]
	}
	if global != nil && global.Type() == t {
		return global
	}
	use := p.newForward(&name, t)
	p.forwards = append(p.forwards, use)
	return use
}

func (p *parser) blockAddress(t *Type) Constant {
	pos := p.pos()
	p.Next()
	p.expect('(')
	function := p.takeKind(irlex.Global, "the name of a function")
	p.expect(',')
	label := p.takeKind(irlex.Local, "the name of a block")
	p.expect(')')
	if t.kind != PointerKind {
		return p.reportMistyped(pos, t, "a block's address is a pointer, but %v is expected here", t)
	}
	use := p.newForward(&function, t)
	use.block = p.newForward(&label, labelType)
	p.forwards = append(p.forwards, use)
	return use
}
