package ir

import (
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A strictReading records for [Check] what the parser accepts but some or all releases of LLVM do not. Such things
// leave no trace in the module. Under [Parse] there is none, and the note and reject methods do nothing.
type strictReading struct {
	attributeRules map[string]*attributeRule
	history        history
	rejections     []rejection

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

// A rejection is a mistake that the releases from first to last refuse.
type rejection struct {
	*Error
	first, last release
}

func newStrictReading() *strictReading {
	return &strictReading{
		attributeRules:   attributeRulesByName(),
		comdatUses:       map[string]Pos{},
		comdats:          map[string]Pos{},
		nodeUses:         map[*Node]Pos{},
		listPositions:    map[string]Pos{},
		records:          map[*DebugRecord]Pos{},
		localEquivalents: map[Pos]Constant{},
		undeclared:       map[*Function]bool{},
	}
}

func (s *strictReading) rejectionsBy(r release) ErrorList {
	var mistakes ErrorList
	for _, o := range s.rejections {
		if o.first <= r && r <= o.last {
			mistakes = append(mistakes, o.Error)
		}
	}
	return mistakes
}

// reject notes something that irrun can read, but that no LLVM does. The mistake may be nil.
func (p *parser) reject(pos Pos, e *Error) { p.rejectSince(firstRelease, pos, e) }

func (p *parser) rejectSince(first release, pos Pos, e *Error) {
	const anyLater = 1000
	p.rejectBetween(first, anyLater, pos, e)
}

func (p *parser) rejectBetween(first, last release, pos Pos, e *Error) {
	if p.strict != nil && e != nil {
		e.Pos = pos
		p.strict.rejections = append(p.strict.rejections, rejection{Error: e, first: first, last: last})
	}
}

// noteIntroduced notes a form that no release before the first one reads.
func (p *parser) noteIntroduced(first release, pos Pos, what string) {
	if p.strict != nil {
		p.strict.history.noteIntroduced(datedForm{what: what, pos: pos, release: first})
	}
}

// noteRetired notes a form that no release after the last one reads.
func (p *parser) noteRetired(last release, pos Pos, what string) {
	p.era.hasRetiredForm = true
	if p.strict != nil {
		p.strict.history.noteRetired(datedForm{what: what, pos: pos, release: last})
	}
}

// noteTokens goes through the text again for the tokens that date it or are wrong wherever they stand.
func (p *parser) noteTokens() {
	for l := irlex.New(p.source.Text, 0); l.Token.Kind != irlex.End; l.Next() {
		t := &l.Token
		switch t.Kind {
		case '*':
			p.strict.history.typedPointers = true
		case irlex.Word:
			p.noteIntroduced(firstReleaseOfWord(t.Text), p.posOf(t), t.Text)
			if t.Text[0] == 'b' && isIntegerType(t.Text) {
				p.noteIntroduced(nextRelease, p.posOf(t), "a byte type")
			}
			if t.Text == "x86_mmx" {
				p.noteRetired(19, p.posOf(t), "the type x86_mmx")
			}
		case irlex.Global, irlex.Local, irlex.Label:
			if strings.Contains(t.Name(), "\x00") {
				p.rejectSince(3.5, p.posOf(t), mistake("a name cannot hold a NUL byte"))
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
		p.noteRetired(12, p.pos(), "deplibs")
	case word != "target" && word != "source_filename":
		p.strict.pastTarget = true
	case p.strict.pastTarget:
		p.rejectSince(11, p.pos(), mistake("%v must come at the top of the module, before any definition", word))
	}
}

// noteGlobalName checks the numbering of unnamed globals.
func (p *parser) noteGlobalName(name *irlex.Token) {
	if p.strict == nil || !irlex.IsDigits(name.Text[1:]) {
		return
	}
	number, _ := strconv.Atoi(name.Text[1:])
	if number < p.strict.nextGlobal {
		p.reject(p.posOf(name), mistake("%v is out of order: numbers must rise, and the next free one is @%v",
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
	p.reject(pos, e)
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
		p.reject(pos, mistake("the comdat %v is defined twice", name.Text).
			withNote(first, "the first definition is here"))
	}
	p.strict.comdats[name.Name()] = pos
	p.reject(pos, needOneOf("a comdat's selection kind", selection,
		"any", "exactmatch", "largest", "nodeduplicate", "samesize"))
}

// noteReferences runs at the end of the text, and checks the references that may come before their definitions.
func (p *parser) noteReferences() {
	for name, pos := range p.strict.comdatUses {
		if _, defined := p.strict.comdats[name]; defined {
			continue
		}
		p.reject(pos, mistake("the comdat $%v is not defined; add: $%[1]v = comdat any", quoteIfNeeded(name)))
	}
	for pos, target := range p.strict.localEquivalents {
		if global := resolveValue(target).(Global); global.ValueType().kind != FunctionKind {
			p.reject(pos, mistake("dso_local_equivalent needs a function, but has %v", global))
		}
	}
	for node, pos := range p.strict.nodeUses {
		if !node.isDefined() {
			p.reject(pos, mistake("the metadata !%v is not defined", node.number))
		}
	}
}
