package ir

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
	"github.com/irrun/irrun/internal/support/spell"
)

// The parser leaves a statement, or the whole text, by panicking with one of these.
type (
	abandonStatement struct{}
	stopParsing      struct{}
)

// catch, when deferred, recovers from a panic of type T and sets *ok to false, unless ok is nil.
func catch[T any](ok *bool) {
	if thrown := recover(); thrown != nil {
		if _, ours := thrown.(T); !ours {
			panic(thrown)
		}
		if ok != nil {
			*ok = false
		}
	}
}

// attempt reads one statement and reports whether its syntax was right.
func (p *parser) attempt(statement func()) (ok bool) {
	defer catch[abandonStatement](&ok)
	p.statementStart = p.Token.Offset
	p.depth = 0
	statement()
	return true
}

// report records a mistake after which reading can go on.
func (p *parser) report(pos Pos, format string, args ...any) {
	p.record(pos, fmt.Sprintf(format, args...))
}

// record keeps only the first message for each place.
func (p *parser) record(pos Pos, message string, notes ...Note) {
	if slices.ContainsFunc(p.errors, func(e *Error) bool { return e.Pos == pos }) {
		return
	}
	if len(p.errors) == maxErrors {
		panic(stopParsing{})
	}
	p.errors = append(p.errors, &Error{Pos: pos, Message: message, Notes: notes})
}

// fail records a mistake and abandons the statement.
func (p *parser) fail(pos Pos, format string, args ...any) {
	p.stopIfUnclosed()
	p.report(pos, format, args...)
	panic(abandonStatement{})
}

// stopIfUnclosed ends the parse if a missing quote explains a syntax error. After one, strings are read as code and
// code as strings, so further messages would mislead.
func (p *parser) stopIfUnclosed() {
	endsOnThisLine := p.MultilineStringEnd == p.PreviousLine
	isInThisStatement := p.MultilineStringEnd != 0 && p.MultilineString.Offset >= p.statementStart
	var culprit *irlex.Token
	switch {
	case endsOnThisLine || isInThisStatement:
		culprit = &p.MultilineString
	case p.at(irlex.Unclosed):
		culprit = &p.Token
	default:
		return
	}
	message := "this string lacks its closing quote"
	if strings.HasPrefix(p.source.Text[culprit.Offset:], "/*") {
		message = "this comment lacks its closing */"
	}
	p.errors = slices.DeleteFunc(p.errors, func(e *Error) bool { return e.Pos.Line >= culprit.Line })
	p.record(p.posOf(culprit), message)
	panic(stopParsing{})
}

// expected fails at the current token, or at the end of the line if the token begins another statement.
func (p *parser) expected(what string) {
	if !p.atLineEnd() {
		p.unexpected(&p.Token, what)
	}
	end := "line"
	if p.at(irlex.End) {
		end = "file"
	}
	p.fail(p.previousEnd(), "expected %s, but found the end of the %s", what, end)
}

func (p *parser) unexpected(found *irlex.Token, what string) {
	text := "'" + shorten(found.Text) + "'"
	if found.Kind == irlex.Stray {
		text = fmt.Sprintf("the character %+q", found.Text)
	}
	p.fail(p.posOf(found), "expected %s, but found %s%s", what, text, syntaxHint(found, what))
}

// What is expected where a value, a type or an instruction should begin.
const (
	aValue        = "a value"
	aType         = "a type"
	anInstruction = "an instruction"
)

var typesOfC = map[string]string{
	"bool": "i1", "char": "i8", "short": "i16", "int": "i32", "unsigned": "i32", "long": "i64",
	"f32": "float", "f64": "double",
}

// syntaxHint guesses what was meant by the slips that people make most.
func syntaxHint(found *irlex.Token, what string) string {
	switch {
	case found.Text == "/":
		return "; a comment begins with ';'"
	case found.Text == "\x1b":
		return "; it begins a terminal's colour code, so save the IR without colours"
	case found.Text == "\u00a0":
		return "; it is a no-break space, as text copied from a page or a PDF has"
	case found.Text == "“" || found.Text == "”":
		return `; use the straight quote "`
	case what == aType && typesOfC[found.Text] != "":
		return "; did you mean " + typesOfC[found.Text] + "?"
	case what == aType && (found.Kind == irlex.Number || found.Kind == irlex.Global):
		return "; write the value's type before it"
	case what == aValue && startsType(found):
		return "; the type is not repeated here"
	case what == aValue && found.Kind == irlex.Word:
		return "; a name begins with % or @"
	case what == aValue && found.Kind == irlex.String:
		return `; an array of bytes is written c"…"`
	case what == anInstruction && found.Kind == irlex.Word:
		return suggestName("", found.Text, slices.Values(opcodeNames[Ret:Aggregate]))
	}
	return ""
}

func suggestName(sigil, name string, candidates iter.Seq[string]) string {
	if near, ok := spell.Nearest(name, candidates); ok {
		return "; did you mean " + sigil + quoteIfNeeded(near) + "?"
	}
	return ""
}

// shorten cuts a token to a length that suits a message.
func shorten(text string) string {
	const enough = 40
	line, _, _ := strings.Cut(text[:min(len(text), enough)], "\n")
	if line == text {
		return text
	}
	return strings.ToValidUTF8(line, "") + "…"
}

func (p *parser) reportRedefinition(name string, pos, first Pos) {
	p.record(pos, name+" is defined twice", Note{Pos: first, Message: "the first definition is here"})
}

// atLineEnd reports whether the statement being read has run into the next one.
func (p *parser) atLineEnd() bool {
	if p.at(irlex.End) {
		return true
	}
	if !p.Token.StartsLine || p.Token.Offset <= p.statementStart {
		return false
	}
	return p.atEntity() || p.body != nil && p.atStatement()
}

// atEntity reports whether a definition outside any function seems to begin here.
func (p *parser) atEntity() bool {
	switch p.Token.Kind {
	case irlex.Word:
		return isTopLevelWord(p.Token.Text) && p.Peek().Kind != '('
	case irlex.Global, irlex.Comdat, irlex.MetaName, irlex.MetaNumber:
		return p.Peek().Kind == '='
	case irlex.Local:
		return p.atTypeDefinition()
	}
	return p.at(irlex.End)
}

// atStatement reports whether a line of a function's body seems to begin here.
func (p *parser) atStatement() bool {
	switch p.Token.Kind {
	case irlex.Local:
		return p.Peek().Kind == '='
	case irlex.Word:
		return startsInstruction(p.Token.Text) || p.Peek().Kind == '='
	case irlex.Label, irlex.Hash, '}':
		return true
	}
	return false
}

// skipEntity moves from the start of a faulty definition to the next one.
func (p *parser) skipEntity(start irlex.Lexer) {
	failure := p.Token.Offset
	p.Lexer = start
	p.body = nil
	if p.at(irlex.Word) { // probably a function, named by the first global on the line
		for !p.at(irlex.Global) && p.Token.Line == start.Token.Line && !p.at(irlex.End) {
			p.Next()
		}
		p.excuse()
	}
	p.skipUntil(max(failure, start.Token.Offset+1), p.atEntity)
}

// skipStatement moves from the start of a faulty instruction to the next one.
func (p *parser) skipStatement(start irlex.Lexer) {
	failure := p.Token.Offset
	p.Lexer = start
	p.body.damaged = true
	p.skipUntil(max(failure, start.Token.Offset+1), func() bool { return p.atStatement() || p.atEntity() })
}

// skipUntil moves to the first line, from an offset on, where reading can resume.
// It excuses whatever seems to be defined on the way.
func (p *parser) skipUntil(offset int, canResume func() bool) {
	for ; !p.at(irlex.End); p.Next() {
		if p.Token.Offset >= offset && p.Token.StartsLine && canResume() {
			return
		}
		if p.Token.StartsLine || p.Token.Offset == p.statementStart || p.at(irlex.Label) || p.Peek().Kind == '=' {
			p.excuse()
		}
	}
}

// excuse keeps the current name from being reported as undefined.
func (p *parser) excuse() {
	switch p.Token.Kind {
	case irlex.Global:
		p.excused["@"+p.Token.Name()] = true
	case irlex.Local, irlex.Label:
		p.excused["%"+p.Token.Name()] = true
	case irlex.Word: // a label that lacks its colon, or a name that lacks its sigil
		p.excused["%"+p.Token.Text] = true
	}
}
