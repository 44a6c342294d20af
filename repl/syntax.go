package repl

import (
	"iter"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// The REPL reads only so much of IR as it needs to wrap a piece of it into a module. The rest is up to the parser.

// tokens yields the tokens of a text. It reads on past a quote or a comment that is never closed, so that the
// brackets after it still count: the entry then ends where its author meant it to, and the parser reports the mistake.
// Only a token's Kind, Text and Offset are of use.
func tokens(text string) iter.Seq[irlex.Token] {
	return func(yield func(irlex.Token) bool) {
		lexer := irlex.New(text, 0)
		for lexer.Token.Kind != irlex.End {
			if unclosed := lexer.Token; unclosed.Kind == irlex.Unclosed {
				padding := strings.Repeat(" ", unclosed.Offset) // keeps the offsets
				lexer = irlex.New(padding+withoutOpening(unclosed.Text), unclosed.Offset)
				continue
			}
			if !yield(lexer.Token) {
				return
			}
			lexer.Next()
		}
	}
}

// withoutOpening puts spaces in place of the quote or the /* that an unclosed token starts with.
// Any later /* is unclosed too, and goes at once, so that the rest of the text is not searched again for each.
func withoutOpening(unclosed string) string {
	if strings.HasPrefix(unclosed, "/*") {
		return strings.ReplaceAll(unclosed, "/*", "  ")
	}
	return strings.Replace(unclosed, `"`, " ", 1)
}

func firstToken(text string) irlex.Token { return irlex.New(text, 0).Token }

func isName(token irlex.Token) bool { return token.Kind == irlex.Local || token.Kind == irlex.Global }

// namesIn yields each %name and @name of a text, with the text that follows it.
func namesIn(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for token := range tokens(text) {
			if isName(token) && !yield(token.Text, text[token.EndOffset():]) {
				return
			}
		}
	}
}

// renamed replaces the names that a map has.
func renamed(text string, newNames map[string]string) string {
	var result strings.Builder
	done := 0
	for token := range tokens(text) {
		if newName, ok := newNames[token.Text]; ok {
			result.WriteString(text[done:token.Offset] + newName)
			done = token.EndOffset()
		}
	}
	return result.String() + text[done:]
}

// bare returns a name without its sigil and its quotes.
func bare(name string) string { return strings.Trim(name[1:], `"`) }

// A draft is an entry of IR that is being read, a line at a time.
type draft struct {
	lines       []string
	depth       int  // of brackets
	endsInBrace bool // no name or other bracket has come since the last }
}

func (d *draft) add(line string) {
	d.lines = append(d.lines, line)
	for token := range tokens(line) {
		switch token.Kind {
		case '(', '{', '[':
			d.depth++
		case ')', '}', ']':
			d.depth--
		case irlex.Local, irlex.Global:
		default:
			continue
		}
		d.endsInBrace = token.Kind == '}'
	}
}

func (d *draft) text() string { return strings.Join(d.lines, "\n") }

// isUnfinished reports whether a bracket is still open, or a function has yet to get its body.
// To give up, one types an empty line, or within a body a lone brace.
func (d *draft) isUnfinished() bool {
	last := d.lines[len(d.lines)-1]
	isFunction := firstToken(d.lines[0]).Text == "define"
	switch {
	case isFunction && d.depth > 0:
		return last != "}"
	case isFunction && d.depth == 0:
		return !d.endsInBrace && last != ""
	}
	return d.depth > 0 && last != ""
}

// isBlank reports whether an entry has nothing but comments.
func isBlank(entry string) bool { return firstToken(entry).Kind == irlex.End }

// isDefinition reports whether an entry defines or declares a function or a global.
func isDefinition(entry string) bool {
	first := firstToken(entry).Text
	return first == "define" || first == "declare" || strings.HasPrefix(first, "@")
}

// definedName returns the name of the function or global that such an entry is about.
func definedName(entry string) string {
	for name := range namesIn(entry) {
		if name[0] == '@' {
			return name
		}
	}
	return ""
}

// typeDefinitions yields the name of each type that a text defines, as in "%pair = type" at the start of a line.
func typeDefinitions(text string) iter.Seq[irlex.Token] {
	return func(yield func(irlex.Token) bool) {
		lexer := irlex.New(text, 0)
		lexer.Token.StartsLine = true // the lexer does not say so of the first token
		for ; lexer.Token.Kind != irlex.End; lexer.Next() {
			if lexer.Token.StartsLine && isAtTypeDefinition(lexer) && !yield(lexer.Token) {
				return
			}
		}
	}
}

func isAtTypeDefinition(ahead irlex.Lexer) bool {
	if ahead.Token.Kind != irlex.Local {
		return false
	}
	ahead.Next()
	return ahead.Token.Kind == '=' && ahead.Peek().Text == "type"
}

// definedType returns the name of the first type that an entry defines.
func definedType(entry string) (string, bool) {
	for name := range typeDefinitions(entry) {
		return name.Text, true
	}
	return "", false
}

// asideName returns what stands before the = of an entry that only :save has a use for. That is one of:
//
//	attributes #0    target triple    source_filename    !7    !llvm.ident    $comdat
func asideName(entry string) (string, bool) {
	lexer := irlex.New(entry, 0)
	first, second := lexer.Token, lexer.Peek()
	switch {
	case first.Text == "attributes" && second.Kind == irlex.Hash && irlex.IsDigits(second.Text[1:]),
		first.Text == "target" && second.Kind == irlex.Word:
		lexer.Next()
	case first.Text == "source_filename":
	case first.Kind == irlex.MetaNumber, first.Kind == irlex.MetaName, first.Kind == irlex.Comdat:
	default:
		return "", false
	}
	return entry[first.Offset:lexer.Token.EndOffset()], lexer.Peek().Kind == '='
}

// splitResult returns the name that an instruction binds, if any, and the instruction without it.
// Spaces take the place of "%name =", so that errors in the rest keep their columns.
func splitResult(entry string) (name, instruction string) {
	lexer := irlex.New(entry, 0)
	result, equals := lexer.Token, lexer.Peek()
	if result.Kind != irlex.Local || equals.Kind != '=' {
		return "", entry
	}
	end := equals.EndOffset()
	return result.Text, strings.Repeat(" ", end) + entry[end:]
}
