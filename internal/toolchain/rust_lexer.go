package toolchain

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/support/outcome"
)

// The sandbox relies on seeing every word that rustc will see. rustc reads on after a malformed token, in ways that
// differ between versions and editions, so this lexer refuses whatever could be read in two ways.

type rustTokenKind int

const (
	rustOther rustTokenKind = iota // a number, a character or a lifetime
	rustWord
	rustString
	rustPunctuation
)

type rustToken struct {
	kind   rustTokenKind
	text   string // a raw identifier loses its r#, and a string its quotes
	offset int

	depth         int  // of the brackets around it
	isInAttribute bool // within #[...] or #![...]
	isInMacro     bool // within a macro's arguments or definition, or in brackets that look like that

	opensMacroParameters bool // as in: macro name(...) {...}
}

// is reports whether the token is this word or punctuation.
func (t rustToken) is(text string) bool { return t.kind != rustString && t.text == text }

// definesMacro reports whether the token starts a macro's definition.
// It ignores the case of the keyword "macro", since rustc recovers from that mistake.
func (t rustToken) definesMacro() bool {
	return t.is("macro_rules") || (t.kind == rustWord && strings.EqualFold(t.text, "macro"))
}

type rustTokens []rustToken

// at returns the token at an index, or the zero token if the index is out of range.
func (tokens rustTokens) at(i int) rustToken {
	if i < 0 || i >= len(tokens) {
		return rustToken{}
	}
	return tokens[i]
}

// A rustMistake is a reason to refuse a source, at an offset in it.
type rustMistake struct {
	offset  int
	message string
	outcome outcome.Kind
}

// malformedAt is a mistake for which rustc would refuse the source too.
func malformedAt(offset int, message string) *rustMistake {
	return &rustMistake{offset: offset, message: message, outcome: outcome.CompileError}
}

// forbiddenAt is one that only the sandbox minds.
func forbiddenAt(offset int, message string) *rustMistake {
	return &rustMistake{offset: offset, message: message, outcome: outcome.Unsupported}
}

type rustLexer struct {
	source string
	offset int
	tokens rustTokens

	open           rustTokens // the brackets that are open, each with the flags of its contents
	isNamingAMacro bool       // between macro_rules or macro and its brackets
}

type rustRegexps struct{ shebang, stringStart, character, lifetime *regexp.Regexp }

var rustPatterns = sync.OnceValue(func() rustRegexps {
	return rustRegexps{
		shebang:     regexp.MustCompile(`^#!(\[|[\w/ .=+-]*\r?\n)`),
		stringStart: regexp.MustCompile(`^([bc]?|[bc]?r#*)"`),
		character:   regexp.MustCompile(`^b?'([^\\'\n]|\\(x[[:xdigit:]]{2}|u\{[[:xdigit:]_]*\}|[nrt0\\'"]))'`),
		lifetime:    regexp.MustCompile(`^'\w+`),
	}
})

// lexRust returns the tokens up to the first mistake, if there is one.
func lexRust(source string) (rustTokens, *rustMistake) {
	l := &rustLexer{source: source}
	const byteOrderMark = "\uFEFF"
	if strings.HasPrefix(source, byteOrderMark) {
		l.offset = len(byteOrderMark)
	}
	// rustc may or may not skip a first line that starts with #!. So that line must not be able to
	// open a string or a comment, which would change how the rest is read.
	if strings.HasPrefix(l.rest(), "#!") && !rustPatterns().shebang.MatchString(l.rest()) {
		return nil, forbiddenAt(0, "a #! line may have only plain words and paths")
	}
	for l.rest() != "" {
		start := l.offset
		if problem := l.next(); problem != "" {
			return l.tokens, malformedAt(start, problem)
		}
	}
	if len(l.open) > 0 {
		last := l.open[len(l.open)-1]
		return l.tokens, malformedAt(last.offset, "this "+last.text+" is never closed")
	}
	return l.tokens, nil
}

func (l *rustLexer) rest() string { return l.source[l.offset:] }

// next takes one token, comment or space, or says what is wrong there.
func (l *rustLexer) next() (problem string) {
	rest := l.rest()
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.ContainsRune(" \t\r\n\v\f", first):
		l.offset++
	case strings.HasPrefix(rest, "//"):
		comment, _, _ := strings.Cut(rest, "\n")
		l.offset += len(comment)
	case strings.HasPrefix(rest, "/*"):
		return l.blockComment()
	case strings.ContainsRune(`"bcr`, first) && rustPatterns().stringStart.MatchString(rest):
		return l.stringLiteral()
	case first == '\'' || strings.HasPrefix(rest, "b'"):
		return l.characterOrLifetime()
	case isWordByte(rest[0]):
		return l.word()
	case isWordRune(first):
		// Unicode versions disagree on what an identifier may have, so only its ASCII parts are taken for words.
		l.offset += size
		return l.wantNoQuote()
	default:
		return l.punctuation()
	}
	return ""
}

func isWordByte(b byte) bool { return b < utf8.RuneSelf && isWordRune(rune(b)) }

func isWordRune(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.Nd) }

// emit adds a token, and moves past the bytes that it takes in the source.
func (l *rustLexer) emit(kind rustTokenKind, text string, length int) {
	around := l.open.at(len(l.open) - 1)
	l.tokens = append(l.tokens, rustToken{
		kind: kind, text: text, offset: l.offset,
		depth: len(l.open), isInAttribute: around.isInAttribute, isInMacro: around.isInMacro,
	})
	l.offset += length
}

// wantNoQuote refuses a quote or a # straight after a word. rustc could take the word for a prefix, as in r"...".
func (l *rustLexer) wantNoQuote() (problem string) {
	if rest := l.rest(); rest != "" && strings.ContainsRune(`"'#`, rune(rest[0])) {
		return "this is no token of Rust; a space or a quote may be missing"
	}
	return ""
}

func (l *rustLexer) blockComment() (problem string) {
	for depth := 0; l.rest() != ""; {
		switch {
		case strings.HasPrefix(l.rest(), "/*"):
			depth++
			l.offset += 2
		case strings.HasPrefix(l.rest(), "*/"):
			depth--
			l.offset += 2
		default:
			l.offset++
		}
		if depth == 0 {
			return ""
		}
	}
	return "this comment is never closed"
}

func (l *rustLexer) stringLiteral() (problem string) {
	opening := rustPatterns().stringStart.FindString(l.rest())
	closing := `"` + strings.Repeat("#", strings.Count(opening, "#"))
	body := l.rest()[len(opening):]
	isRaw := strings.Contains(opening, "r")
	end := 0
	for end < len(body) && !strings.HasPrefix(body[end:], closing) {
		if body[end] == '\\' && !isRaw {
			end++
		}
		end++
	}
	switch {
	case end >= len(body):
		return "this string is never closed"
	case strings.HasPrefix(opening, "cr#") || (opening == `cr"` && strings.Contains(body[:end], `\`)):
		return "editions differ on how to read this raw C string; write it with escapes"
	case isRaw && l.followsWordOrExponent():
		return "a space must come before this raw string"
	}
	l.emit(rustString, body[:end], len(opening)+end+len(closing))
	return ""
}

// followsWordOrExponent reports whether rustc may take the next letters as the end of the token before,
// as it does in "a"r"b" and in 1e+r"b".
func (l *rustLexer) followsWordOrExponent() bool {
	before := l.source[:l.offset]
	last, _ := utf8.DecodeLastRuneInString(before)
	if last == '+' || last == '-' {
		return strings.HasSuffix(before, "e"+string(last)) || strings.HasSuffix(before, "E"+string(last))
	}
	return isWordRune(last) || strings.ContainsRune(`"'#`, last)
}

func (l *rustLexer) characterOrLifetime() (problem string) {
	if character := rustPatterns().character.FindString(l.rest()); character != "" {
		l.emit(rustOther, character, len(character))
		return ""
	}
	lifetime := rustPatterns().lifetime.FindString(l.rest())
	l.emit(rustOther, lifetime, len(lifetime))
	if lifetime == "" || l.wantNoQuote() != "" {
		return "this is neither one character nor a lifetime"
	}
	return ""
}

func (l *rustLexer) word() (problem string) {
	rest := strings.TrimPrefix(l.rest(), "r#")
	prefixLength := len(l.rest()) - len(rest)
	end := 0
	for end < len(rest) && isWordByte(rest[end]) {
		end++
	}
	word := rest[:end]
	l.emit(rustWord, word, prefixLength+end)
	if l.tokens[len(l.tokens)-1].definesMacro() {
		l.isNamingAMacro = true
	}
	return l.wantNoQuote()
}

func (l *rustLexer) punctuation() (problem string) {
	rest := l.rest()
	mark := rest[:1]
	switch {
	case strings.HasPrefix(rest, "!="):
		l.emit(rustPunctuation, "!=", 2)
	case strings.HasPrefix(rest, "---"): // the fence of a front matter, which rustc skips
		return "--- needs spaces within it"
	case strings.ContainsAny(mark, "([{"):
		l.openBracket(mark)
	case strings.ContainsAny(mark, ")]}"):
		return l.closeBracket(mark)
	case strings.ContainsAny(mark, "!#$%&*+,-./:;<=>?@^|~"):
		l.emit(rustPunctuation, mark, 1)
	default: // rustc would skip this character, or replace it with punctuation that looks like it
		return "this character can stand only in a string or a comment"
	}
	return ""
}

func (l *rustLexer) openBracket(mark string) {
	last, beforeLast := l.tokens.at(len(l.tokens)-1), l.tokens.at(len(l.tokens)-2)
	opensAttribute := last.is("#") || (last.is("!") && beforeLast.is("#"))
	opensMacroCall := last.is("!") && !opensAttribute
	l.emit(rustPunctuation, mark, 1)

	contents := l.tokens[len(l.tokens)-1]
	contents.isInAttribute = contents.isInAttribute || opensAttribute
	contents.isInMacro = contents.isInMacro || l.isNamingAMacro || opensMacroCall
	contents.opensMacroParameters = l.isNamingAMacro && mark == "("
	l.isNamingAMacro = false
	l.open = append(l.open, contents)
}

func (l *rustLexer) closeBracket(mark string) (problem string) {
	opening := l.open.at(len(l.open) - 1)
	if pair := opening.text + mark; pair != "()" && pair != "[]" && pair != "{}" {
		return "this " + mark + " does not match an open bracket"
	}
	l.open = l.open[:len(l.open)-1]
	l.emit(rustPunctuation, mark, 1)
	if opening.opensMacroParameters { // the macro's body is still to come
		l.isNamingAMacro = true
	}
	return ""
}
