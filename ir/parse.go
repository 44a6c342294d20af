package ir

import (
	"slices"

	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/internal/support/textfile"
)

// Parse reads a module in the text syntax of any LLVM from 2.7 to 23. The name
// appears in positions. The error is an [ErrorList].
//
// Parse checks syntax, names, and that each operand has the type written before
// it. The other rules of IR are left to [Verify]. It reports the first 20 mistakes.
func Parse(name string, text []byte) (*Module, error) { return ParseString(name, string(text)) }

// ParseString is like [Parse], but spares the copy of the text that a module keeps as its [Source].
func ParseString(name, text string) (*Module, error) {
	m, mistakes := parse(name, text, parseMode{isLazy: len(text) >= leastLazyText})
	return m, mistakes.orNil()
}

type parseMode struct {
	strict *strictReading
	isLazy bool
}

func parse(name, text string, mode parseMode) (*Module, ErrorList) {
	normalized, err := textfile.NormalizeString(text)
	source := &Source{Name: name, Text: normalized}
	if err != nil {
		return nil, ErrorList{{Pos: Pos{Source: source}, Message: err.Error()}}
	}

	p := newParser(source)
	p.strict = mode.strict
	if mode.isLazy {
		p.lazy = &laziness{reader: &bodyReader{}}
	}
	p.parseModule()
	if len(p.errors) == 0 {
		return p.module, nil
	}
	if len(p.module.globals) == 0 {
		if cause := foreignFormat(source.Text); cause != "" {
			return nil, ErrorList{{Pos: Pos{Source: source}, Message: cause}}
		}
	}
	slices.SortStableFunc(p.errors, func(a, b *Error) int { return comparePos(a.Pos, b.Pos) })
	return nil, p.errors
}

// A parser reads one text by recursive descent. Each of its methods starts at the
// first token of what it reads and stops after the last. The accept methods read
// a token only if it is the one asked for, and report whether it was.
//
// A name that is used before its definition becomes a [forward]. Those of locals are replaced when their function
// ends. Once the text has been read, one pass replaces the rest and builds the use lists of globals.
type parser struct {
	irlex.Lexer
	source *Source
	module *Module
	strict *strictReading // nil unless the caller is Check
	lazy   *laziness      // nil unless bodies may be dropped
	isLate bool           // the module is finished, and this parser reads a lazy body or a node that was skimmed

	errors         ErrorList
	statementStart int             // the offset of the instruction or definition being read
	depth          int             // of nesting
	excused        map[string]bool // names, with sigils, whose definitions were lost to a syntax error

	types    typeScope
	body     *bodyScope // nil outside a function
	nodes    *nodeTable
	comdats  map[string]*comdat
	groups   map[string]Attributes
	forwards []*forward        // to globals and block addresses
	retired  map[string]Global // dropped from the module, but a lazy body may name them
	era      era

	parsedNodes []*nodeContents // those that were not skimmed
	wideBytes   int             // see maxWideBytes

	// These are emptied and used again, to spare the allocator.
	scope         bodyScope   // of the function being read
	operands      []Value     // of the instruction being read
	attachments   Attachments // likewise
	attributes    Attributes  // of the list being read
	spareForwards []*forward

	// What the text repeats is built once.
	expressions     map[string]*Node                            // by their text
	attributeLists  listPool[string, Attributes, Attribute]     // likewise
	attachmentLists listPool[[2]*Node, Attachments, Attachment] // by their first and last nodes
	integers        *integerCache                               // nil when a skimmed node is read

	bodySlabs *bodySlabs
	slabs     struct {
		params   slab[Param]
		forwards slab[forward]
		nodes    slab[Node]
		contents slab[nodeContents]
	}
}

func newParser(source *Source) *parser {
	return &parser{
		Lexer:   irlex.New(source.Text, 0),
		source:  source,
		module:  &Module{source: source},
		excused: map[string]bool{},
		types:   typeScope{named: map[string]*namedType{}},
		nodes:   &nodeTable{source: source, sparse: map[uint32]*Node{}},
		comdats: map[string]*comdat{},
		groups:  map[string]Attributes{},
		retired: map[string]Global{},

		expressions:     map[string]*Node{},
		attributeLists:  listPool[string, Attributes, Attribute]{},
		attachmentLists: listPool[[2]*Node, Attachments, Attachment]{},
		integers:        &integerCache{},
		bodySlabs:       &bodySlabs{},
	}
}

func (p *parser) parseModule() {
	defer catch[stopParsing](nil)
	p.setLayout("", Pos{Source: p.source})
	for !p.at(irlex.End) {
		start := p.Lexer
		if ok := p.attempt(p.topLevelEntity); !ok {
			p.skipEntity(start)
		}
	}
	p.resolveModule()
	if p.strict != nil && len(p.errors) == 0 {
		p.noteTokens()
		p.noteReferences()
	}
}

func (p *parser) topLevelEntity() {
	p.noteEntity()
	switch p.Token.Kind {
	case irlex.Global:
		p.globalDefinition()
	case irlex.Local:
		p.typeDefinition()
	case irlex.Comdat:
		p.comdatDefinition()
	case irlex.MetaNumber:
		p.nodeDefinition()
	case irlex.MetaName:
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
	switch p.Token.Text {
	case "define", "declare":
		p.function()
	case "attributes":
		p.attributeGroup()
	case "target":
		p.target()
	case "source_filename":
		p.Next()
		p.expect('=')
		p.module.sourceName = p.quoted()
		p.era.isAtLeast37 = true
	case "module":
		p.Next()
		p.expectWord("asm")
		p.module.assembly = append(p.module.assembly, p.quoted())
	case "deplibs", "uselistorder", "uselistorder_bb":
		p.skipLine()
	default:
		p.expected("a function, a global variable, a type or metadata")
	}
}

func (p *parser) target() {
	p.Next()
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
	if p.strict != nil {
		p.rejectSince(opaquePointers, pos, checkLayout(spec))
	}
}
