// Package irlex cuts the text of LLVM IR into tokens, for the parser and for the REPL.
//
// It accepts any text. What is no token of IR becomes a token of the kind [Stray] or [Unclosed], so an incomplete or
// wrong line can be read like any other. White space and comments yield no tokens.
//
// The parser and the REPL both use a [Lexer], which can look ahead and go back.
package irlex

import (
	"encoding/hex"
	"math"
	"strings"
)

// A Kind is one of the constants below, or one of these punctuation characters, which stand for themselves:
//
//	, = ( ) [ ] { } < > * | ^ : !
type Kind uint8

// The kinds of token.
const (
	End        Kind = iota // the end of the text
	Stray                  // a character that begins no token, such as a % without a name
	Unclosed               // a string, quoted name or /* comment that runs to the end of the text
	Word                   // add, i32, DW_TAG_member, ...
	Number                 // 42, -1.5e+3, 0x7FF0000000000000, +inf
	String                 // "text"
	Bytes                  // c"text"
	Label                  // entry:
	Local                  // %x, %"x y"
	Global                 // @x, @"x y"
	Comdat                 // $x
	MetaName               // !dbg
	MetaNumber             // !7
	Hash                   // #0, #dbg_value
)

// A Token is a piece of the text.
type Token struct {
	Text         string // as written, with its sigil, quotes and colon
	Offset       int    // of its first byte in the text
	Line, Column int32  // counted from 1; columns count bytes
	Kind         Kind
	StartsLine   bool // whether the token before it ended on an earlier line
}

// EndOffset returns the offset of the byte after the token.
func (t *Token) EndOffset() int { return t.Offset + len(t.Text) }

// Name returns what a name, label or string spells: its text without the sigil, colon and quotes, and with escapes
// decoded between quotes. For a token of any other kind it returns the text.
func (t *Token) Name() string {
	name := t.Text
	switch t.Kind {
	case Local, Global, Comdat, MetaName, MetaNumber, Hash, Bytes:
		name = name[1:]
	case Label:
		name = name[:len(name)-1]
	case String:
	default:
		return name
	}
	if name[0] == '"' {
		return Unescape(name[1 : len(name)-1])
	}
	return name
}

// Unescape decodes \\ and \XX. Any other backslash stands for itself, as in LLVM.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := [1]byte{text[i]}
		if rest := text[i+1:]; c[0] == '\\' {
			if strings.HasPrefix(rest, `\`) {
				i++
			} else if n, _ := hex.Decode(c[:], []byte(rest[:min(2, len(rest))])); n == 1 {
				i += 2
			}
		}
		decoded = append(decoded, c[0])
	}
	return string(decoded)
}

var nameBytes = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._" {
		table[c] = true
	}
	return table
}()

// IsNameByte reports whether c may appear in a name without quotes.
func IsNameByte(c byte) bool { return nameBytes[c] }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsDigits reports whether text is one or more decimal digits.
func IsDigits(text string) bool { return text != "" && DigitsEnd(text, 0) == len(text) }

// Decimal returns the value of text, and whether that is one or more decimal digits whose value fits.
func Decimal(text string) (uint32, bool) {
	var value uint64
	for i := range len(text) {
		value = value*10 + uint64(text[i]-'0')
		if !IsDigit(text[i]) || value > math.MaxUint32 {
			return 0, false
		}
	}
	return uint32(value), text != ""
}

// IsPlainName reports whether a name can follow its sigil without quotes.
func IsPlainName(name string) bool {
	if name == "" || IsDigit(name[0]) {
		return IsDigits(name)
	}
	return NameEnd(name, 0) == len(name)
}

// NameEnd returns the offset of the first byte from i on that is no part of a name.
func NameEnd(text string, i int) int {
	for i < len(text) && IsNameByte(text[i]) {
		i++
	}
	return i
}

// DigitsEnd returns the offset of the first byte from i on that is no digit.
func DigitsEnd(text string, i int) int {
	for i < len(text) && IsDigit(text[i]) {
		i++
	}
	return i
}
