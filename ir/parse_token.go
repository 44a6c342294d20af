package ir

import (
	"strconv"

	"github.com/irrun/irrun/internal/support/irlex"
)

func (p *parser) pos() Pos { return p.posOf(&p.Token) }

func (p *parser) posOf(t *irlex.Token) Pos {
	return Pos{Source: p.source, Line: t.Line, Column: t.Column}
}

// previousEnd returns the position just after the previous token.
func (p *parser) previousEnd() Pos {
	return Pos{Source: p.source, Line: p.PreviousLine, Column: p.PreviousColumn}
}

func (p *parser) at(kind irlex.Kind) bool { return p.Token.Kind == kind }

func (p *parser) accept(kind irlex.Kind) bool {
	if p.Token.Kind != kind {
		return false
	}
	p.Next()
	return true
}

func (p *parser) acceptWord(word string) bool {
	if p.Token.Text != word {
		return false
	}
	p.Next()
	return true
}

func (p *parser) expect(punctuation irlex.Kind) {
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
func (p *parser) take() irlex.Token {
	t := p.Token
	p.Next()
	return t
}

// takeKind is take for a token that must be of one kind.
func (p *parser) takeKind(kind irlex.Kind, what string) irlex.Token {
	if !p.at(kind) {
		p.expected(what)
	}
	return p.take()
}

func (p *parser) quoted() string {
	t := p.takeKind(irlex.String, "text in double quotes")
	return t.Name()
}

// unsigned reads a count, an index or a size.
func (p *parser) unsigned(what string, least, most uint64) uint64 {
	if !irlex.IsDigits(p.Token.Text) {
		p.expected(what)
	}
	n, err := strconv.ParseUint(p.Token.Text, 10, 64)
	if err != nil || n < least || n > most {
		p.fail(p.pos(), "%s must be from %d to %d, but is %s", what, least, most, shorten(p.Token.Text))
	}
	p.Next()
	return n
}

func (p *parser) alignment() uint64 {
	pos := p.pos()
	align := p.unsigned("an alignment", 0, maxAlignment)
	if align&(align-1) != 0 {
		p.report(pos, "an alignment must be a power of two, but is %d", align)
	}
	if align == 0 {
		p.reject(pos, mistake("an alignment must be a power of two, but is 0; leave align out for the default"))
	}
	return align
}

// list reads items with commas between them, and then the closing bracket.
func (p *parser) list(closing irlex.Kind, item func()) {
	if p.accept(closing) {
		return
	}
	for {
		item()
		if p.accept(closing) {
			return
		}
		if !p.accept(',') {
			p.expected("',' or '" + string(rune(closing)) + "'")
		}
	}
}

// parenthesised reads balanced parentheses and returns the text inside them.
func (p *parser) parenthesised() string {
	start := p.Token.Offset + 1
	p.expect('(')
	for open := 1; ; p.Next() {
		switch {
		case p.at('('):
			open++
		case p.at(')'):
			open--
			if open == 0 {
				return p.source.Text[start:p.take().Offset]
			}
		case p.atLineEnd():
			p.expected("')'")
		}
	}
}

func (p *parser) skipLine() {
	p.Next()
	for !p.Token.StartsLine && !p.at(irlex.End) {
		p.Next()
	}
}

// enter begins something that may hold others of its kind; leave ends it.
func (p *parser) enter() {
	p.depth++
	if p.depth > maxNesting {
		p.fail(p.pos(), "this is nested more than %d deep", maxNesting)
	}
}

func (p *parser) leave() { p.depth-- }
