package expression

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/support/irlex"
)

// wordLength returns the length of the word that a text starts with, or 0 if it starts with none. A word is one of:
//
//	%p.addr  @"a b"      a name in the IR
//	#3  -1  0x10         a heap block or a number, whose form the parser checks
//	n  ::a::b<int>::c    a name in the source
func wordLength(text string) int {
	if text == "" {
		return 0
	}
	var afterSign int
	switch text[0] {
	case '%', '@':
		afterSign = irNameLength(text[1:])
	case '#', '-':
		afterSign = identifierLength(text[1:])
	default:
		return qualifiedNameLength(text)
	}
	if afterSign == 0 {
		return 0
	}
	return 1 + afterSign
}

// irNameLength measures what follows a sigil. A name in the IR may end in a hyphen, but not in that of an arrow.
func irNameLength(text string) int {
	if quoted, isQuoted := strings.CutPrefix(text, `"`); isQuoted {
		name, _, isClosed := strings.Cut(quoted, `"`)
		if !isClosed {
			return 0
		}
		return len(name) + len(`""`)
	}
	length := 0
	for length < len(text) && irlex.IsNameByte(text[length]) && !strings.HasPrefix(text[length:], "->") {
		length++
	}
	return length
}

func identifierLength(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, isInIdentifier))
}

func isInIdentifier(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsNumber(c) || c == '_' || c == '$'
}

func startsWithIdentifier(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isInIdentifier(first)
}

// qualifiedNameLength measures identifiers that are joined by ::, and may start with it.
func qualifiedNameLength(text string) int {
	length := 0
	for rest := strings.TrimPrefix(text, "::"); startsWithIdentifier(rest); {
		rest = rest[identifierLength(rest):]
		length = len(text) - len(rest)
		rest = afterQualifier(rest)
	}
	return length
}

// afterQualifier skips the "::" or "<arguments>::" that a text starts with, and returns "" if it has neither.
// Template arguments are not parsed: they run to the first ">::" that an identifier follows.
func afterQualifier(text string) string {
	if rest, ok := strings.CutPrefix(text, "::"); ok {
		return rest
	}
	if !strings.HasPrefix(text, "<") {
		return ""
	}
	for text != "" && !startsWithIdentifier(text) {
		_, text, _ = strings.Cut(text, ">::")
	}
	return text
}
