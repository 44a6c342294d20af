package ir

import "strconv"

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
	if align == 0 {
		p.object(pos, mistake("an alignment must be a power of two, but is 0; leave align out for the default"))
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
