package ir

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/saved"
)

// Parse reads a module in the text syntax of any LLVM from 2.7 to 23. The name
// appears in positions. The error is an [ErrorList].
//
// Parse checks syntax, names, and that each operand has the type written before
// it. The other rules of IR are left to the verifier.
func Parse(name string, text []byte) (*Module, error) {
	source := &Source{Name: name}
	var err error
	if source.Text, err = saved.Text(text); err != nil {
		return nil, ErrorList{{Pos: Pos{Source: source}, Message: err.Error()}}
	}

	p := newParser(source)
	p.parseModule()
	if len(p.errors) == 0 {
		return p.module, nil
	}
	if cause := foreignFormat(source.Text); cause != "" && len(p.module.globals) == 0 {
		return nil, ErrorList{{Pos: Pos{Source: source}, Message: cause}}
	}
	slices.SortStableFunc(p.errors, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	return nil, p.errors
}

// A parser reads one text by recursive descent. Each of its methods starts at the
// first token of what it reads and stops after the last.
//
// A name that is used before its definition becomes a [forward]. Once the text
// has been read, one pass replaces them all and builds the use lists.
type parser struct {
	lexer
	source *Source
	module *Module

	errors         ErrorList
	statementStart int             // the offset of the instruction or definition being read
	depth          int             // of nesting
	excused        map[string]bool // names, with sigils, whose definitions were lost to a syntax error

	types    typeScope
	body     *bodyScope // nil outside a function
	nodes    *nodeTable
	comdats  map[string]*comdat
	groups   map[string]Attributes
	forwards []*forward // to globals and block addresses
	era      era

	eagerNodes []*Node // those that were not skimmed
	wideBytes  int     // see maxWideBytes

	operands   []Value     // of the instruction being read
	attributes []Attribute // of the list being read
	slabs      struct {
		instructions slab[Instruction]
		details      slab[details]
		values       slab[Value]
		uses         slab[Use]
		forwards     slab[forward]
		attributes   slab[Attribute]
		nodes        slab[Node]
		records      slab[DebugRecord]
		metadata     slab[Metadata]
	}
}

func newParser(source *Source) *parser {
	return &parser{
		lexer:   newLexer(source.Text, 0),
		source:  source,
		module:  &Module{source: source},
		excused: map[string]bool{},
		types:   typeScope{named: map[string]*namedType{}, integers: map[string]*Type{}},
		nodes:   &nodeTable{source: source, sparse: map[uint32]*Node{}},
		comdats: map[string]*comdat{},
		groups:  map[string]Attributes{},
	}
}

func (p *parser) parseModule() {
	defer catch[stopParsing](nil)
	p.setLayout("", Pos{Source: p.source})
	for !p.at(tokenEnd) {
		if start := p.lexer; !p.attempt(p.topLevelEntity) {
			p.skipEntity(start)
		}
	}
	p.resolveModule()
}

func (p *parser) topLevelEntity() {
	switch p.token.kind {
	case tokenGlobal:
		p.globalDefinition()
	case tokenLocal:
		p.typeDefinition()
	case tokenComdat:
		p.comdatDefinition()
	case tokenMetaNumber:
		p.nodeDefinition()
	case tokenMetaName:
		p.namedMetadata()
	case '^': // a summary for link-time optimisation
		p.skipLine()
	default:
		p.keywordEntity()
	}
}

// isTopLevelWord reports whether keywordEntity knows the word.
func isTopLevelWord(word string) bool {
	switch word {
	case "define", "declare", "attributes", "target", "source_filename", "module", "deplibs", "uselistorder_bb":
		return true
	}
	return false
}

func (p *parser) keywordEntity() {
	switch p.token.text {
	case "define", "declare":
		p.function()
	case "attributes":
		p.attributeGroup()
	case "target":
		p.target()
	case "source_filename":
		p.next()
		p.expect('=')
		p.module.sourceName = p.quoted()
		p.era.modern = true
	case "module":
		p.next()
		p.expectWord("asm")
		p.module.assembly = append(p.module.assembly, p.quoted())
	case "deplibs", "uselistorder", "uselistorder_bb":
		p.skipLine()
	default:
		p.expected("a function, a global variable, a type or metadata")
	}
}

func (p *parser) target() {
	p.next()
	switch {
	case p.acceptWord("triple"):
		p.expect('=')
		p.module.triple = p.quoted()
	case p.acceptWord("datalayout"):
		p.expect('=')
		pos := p.pos()
		p.setLayout(p.quoted(), pos)
	default:
		p.expected("'triple' or 'datalayout'")
	}
}

func (p *parser) setLayout(spec string, pos Pos) {
	layout, err := ParseLayout(spec)
	if err != nil {
		p.report(pos, "%v", err)
		return
	}
	p.module.layout = layout
}

func (p *parser) pos() Pos { return p.posOf(&p.token) }

func (p *parser) posOf(t *token) Pos { return Pos{p.source, t.line, t.column} }

func (p *parser) at(kind tokenKind) bool { return p.token.kind == kind }

func (p *parser) accept(kind tokenKind) bool {
	if p.token.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) acceptWord(word string) bool {
	if p.token.text != word {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(punctuation tokenKind) {
	if !p.accept(punctuation) {
		p.expected("'" + string(rune(punctuation)) + "'")
	}
}

func (p *parser) expectWord(word string) {
	if !p.acceptWord(word) {
		p.expected("'" + word + "'")
	}
}

// take returns the current token and moves on.
func (p *parser) take() token {
	t := p.token
	p.next()
	return t
}

// takeKind is take for a token that must be of one kind.
func (p *parser) takeKind(kind tokenKind, what string) token {
	if !p.at(kind) {
		p.expected(what)
	}
	return p.take()
}

func (p *parser) quoted() string {
	t := p.takeKind(tokenString, "text in double quotes")
	return t.name()
}

// unsigned reads a count, an index or a size.
func (p *parser) unsigned(what string, least, most uint64) uint64 {
	if !isNumber(p.token.text) {
		p.expected(what)
	}
	n, err := strconv.ParseUint(p.token.text, 10, 64)
	if err != nil || n < least || n > most {
		p.fail(p.pos(), "%s must be from %d to %d, but is %s", what, least, most, shorten(p.token.text))
	}
	p.next()
	return n
}

func (p *parser) alignment() uint64 {
	pos := p.pos()
	align := p.unsigned("an alignment", 0, maxAlignment)
	if align&(align-1) != 0 {
		p.report(pos, "an alignment must be a power of two, but is %d", align)
	}
	return align
}

// list reads items with commas between them, and then the closing bracket.
func (p *parser) list(closing tokenKind, item func()) {
	if p.accept(closing) {
		return
	}
	for item(); !p.accept(closing); item() {
		if !p.accept(',') {
			p.expected("',' or '" + string(rune(closing)) + "'")
		}
	}
}

// parenthesised reads balanced parentheses and returns the text inside them.
func (p *parser) parenthesised() string {
	start := p.token.offset + 1
	p.expect('(')
	for open := 1; ; p.next() {
		switch {
		case p.at('('):
			open++
		case p.at(')'):
			if open--; open == 0 {
				return p.text[start:p.take().offset]
			}
		case p.atLineEnd():
			p.expected("')'")
		}
	}
}

func (p *parser) skipLine() {
	for p.next(); !p.token.startsLine && !p.at(tokenEnd); {
		p.next()
	}
}

// enter begins something that may hold others of its kind; leave ends it.
func (p *parser) enter() {
	if p.depth++; p.depth > maxNesting {
		p.fail(p.pos(), "this is nested more than %d deep", maxNesting)
	}
}

func (p *parser) leave() { p.depth-- }
