package ir

import (
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A strictReading is what the parser notes for [Check]: the liberties that the text takes, which
// leave no trace in the module. A plain parser has none, and the methods that fill it then do nothing.
type strictReading struct {
	attributeRules map[string]*attributeRule
	history        history
	objections     []objection

	nextGlobal       int  // the least number that an unnamed global may have
	pastTarget       bool // something other than the target and the source's name has been read
	comdatUses       map[string]Pos
	comdats          map[string]Pos // their definitions
	nodeUses         map[*Node]Pos  // the first of each
	nodes            []*Node
	listPositions    map[string]Pos // of named metadata
	records          map[*DebugRecord]Pos
	localEquivalents map[Pos]Constant // the targets of dso_local_equivalent
	undeclared       map[*Function]bool
}

// An objection is a mistake in the eyes of a range of releases.
type objection struct {
	*Error
	first, last release
}

func newStrictReading() *strictReading {
	return &strictReading{
		attributeRules: attributeRulesByName(),
		comdatUses:     map[string]Pos{}, comdats: map[string]Pos{}, nodeUses: map[*Node]Pos{},
		listPositions: map[string]Pos{}, records: map[*DebugRecord]Pos{}, undeclared: map[*Function]bool{},
		localEquivalents: map[Pos]Constant{},
	}
}

func (s *strictReading) objectionsOf(r release) ErrorList {
	var mistakes ErrorList
	for _, o := range s.objections {
		if o.first <= r && r <= o.last {
			mistakes = append(mistakes, o.Error)
		}
	}
	return mistakes
}

// object notes something that irrun can read, but that no LLVM does. The mistake may be nil.
func (p *parser) object(pos Pos, e *Error) { p.objectSince(firstRelease, pos, e) }

func (p *parser) objectSince(first release, pos Pos, e *Error) {
	const anyLater = 1000
	p.objectBetween(first, anyLater, pos, e)
}

func (p *parser) objectBetween(first, last release, pos Pos, e *Error) {
	if p.strict != nil && e != nil {
		e.Pos = pos
		p.strict.objections = append(p.strict.objections, objection{e, first, last})
	}
}

// introduced notes a form that no release before the first one reads.
func (p *parser) introduced(first release, pos Pos, what string) {
	if p.strict != nil {
		p.strict.history.noteIntroduced(datedForm{what, pos, first})
	}
}

// retired notes a form that no release after the last one reads.
func (p *parser) retired(last release, pos Pos, what string) {
	if p.strict != nil {
		p.strict.history.noteRetired(datedForm{what, pos, last})
	}
}

// noteTokens finds what single tokens show, wherever they stand.
func (p *parser) noteTokens() {
	for l := irlex.New(p.source.Text, 0); l.Token.Kind != irlex.End; l.Next() {
		t := &l.Token
		switch t.Kind {
		case '*':
			p.strict.history.typedPointers = true
		case irlex.Word:
			p.introduced(firstReleaseOfWord(t.Text), p.posOf(t), t.Text)
			if t.Text[0] == 'b' && isIntegerType(t.Text) {
				p.introduced(nextRelease, p.posOf(t), "a byte type")
			}
			if t.Text == "x86_mmx" {
				p.retired(19, p.posOf(t), "the type x86_mmx")
			}
		case irlex.Global, irlex.Local, irlex.Label:
			if strings.Contains(t.Name(), "\x00") {
				p.objectSince(3.5, p.posOf(t), mistake("a name cannot hold a NUL byte"))
			}
		}
	}
}

// noteEntity is called at the start of each definition outside a function.
func (p *parser) noteEntity() {
	if p.strict == nil {
		return
	}
	switch word := p.Token.Text; {
	case word == "deplibs":
		p.retired(12, p.pos(), "deplibs")
	case word != "target" && word != "source_filename":
		p.strict.pastTarget = true
	case p.strict.pastTarget:
		p.objectSince(11, p.pos(), mistake("%v must come at the top of the module, before any definition", word))
	}
}

// noteGlobalName checks the numbering of unnamed globals.
func (p *parser) noteGlobalName(name *irlex.Token) {
	if p.strict == nil || !irlex.IsDigits(name.Text[1:]) {
		return
	}
	number, _ := strconv.Atoi(name.Text[1:])
	if number < p.strict.nextGlobal {
		p.object(p.posOf(name), mistake("%v is out of order: numbers must rise, and the next free one is @%v",
			name.Text, p.strict.nextGlobal))
	}
	p.strict.nextGlobal = max(p.strict.nextGlobal, number+1)
}

// noteLocalNumber checks the numbering of unnamed values.
func (p *parser) noteLocalNumber(scope *bodyScope, number int, pos Pos) {
	if p.strict == nil || number >= scope.nextNumber {
		return
	}
	e := mistake("%%%v is out of order: numbers must rise, and the next free one is %%%v", number, scope.nextNumber)
	if len(scope.unnamed) > 0 {
		e = e.withHint("each parameter, block and result without a name takes a number too")
	}
	p.object(pos, e)
}

func (p *parser) noteComdatUse(name string, pos Pos) {
	if p.strict != nil {
		p.strict.comdatUses[name] = pos
	}
}

func (p *parser) noteComdat(name *irlex.Token, selection string) {
	if p.strict == nil {
		return
	}
	pos := p.posOf(name)
	if first, defined := p.strict.comdats[name.Name()]; defined {
		p.object(pos, mistake("the comdat %v is defined twice", name.Text).
			withNote(first, "the first definition is here"))
	}
	p.strict.comdats[name.Name()] = pos
	p.object(pos, needOneOf("a comdat's selection kind", selection,
		"any", "exactmatch", "largest", "nodeduplicate", "samesize"))
}

// noteReferences runs at the end of the text, and objects to what was wrongly referred to before its definition.
func (p *parser) noteReferences() {
	for name, pos := range p.strict.comdatUses {
		if _, defined := p.strict.comdats[name]; defined {
			continue
		}
		p.object(pos, mistake("the comdat $%v is not defined; add: $%[1]v = comdat any", quoteIfNeeded(name)))
	}
	for pos, target := range p.strict.localEquivalents {
		if global := resolveValue(target).(Global); global.ValueType().kind != FunctionKind {
			p.object(pos, mistake("dso_local_equivalent needs a function, but has %v", global))
		}
	}
	for node, pos := range p.strict.nodeUses {
		if !node.isDefined() {
			p.object(pos, mistake("the metadata !%v is not defined", node.number))
		}
	}
}
