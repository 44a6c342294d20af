package ir

import (
	"encoding/hex"
	"strings"
	"unicode/utf8"
)

// A tokenKind is one of the constants below, or a punctuation character standing for itself.
type tokenKind uint8

const (
	tokenEnd        tokenKind = iota
	tokenStray                // a character that begins no token
	tokenUnclosed             // a string or comment that runs to the end of the input
	tokenWord                 // add, i32, DW_TAG_member, ...
	tokenNumber               // 42, -1.5e+3, 0x7FF0000000000000, +inf
	tokenString               // "text"
	tokenBytes                // c"text"
	tokenLabel                // entry:
	tokenLocal                // %x
	tokenGlobal               // @x
	tokenComdat               // $x
	tokenMetaName             // !dbg
	tokenMetaNumber           // !7
	tokenHash                 // #0, #dbg_value
)

// A token is a piece of the source, with its sigil, quotes and colon.
type token struct {
	text         string
	offset       int
	line, column int32
	kind         tokenKind
	startsLine   bool
}

// A lexer cuts text into tokens on demand, without allocating. A copy of it looks ahead.
type lexer struct {
	text      string
	offset    int
	line      int32
	lineStart int
	token     token // the current one

	// Where the token before the current one ended.
	previousLine, previousColumn int32
	// The latest string that spans lines, which may lack its closing quote, and its last line.
	longString    token
	longStringEnd int32
}

func newLexer(text string, offset int) lexer {
	l := lexer{text: text, offset: offset, line: 1}
	l.next()
	return l
}

var isNameByte = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._" {
		table[c] = true
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func nameEnd(text string, i int) int {
	for i < len(text) && isNameByte[text[i]] {
		i++
	}
	return i
}

func digitsEnd(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

func isNumber(text string) bool { return text != "" && digitsEnd(text, 0) == len(text) }

// byteAt returns 0 past the end of the input.
func (l *lexer) byteAt(i int) byte {
	if i < len(l.text) {
		return l.text[i]
	}
	return 0
}

// peek returns the token after the current one.
func (l *lexer) peek() token {
	ahead := *l
	ahead.next()
	return ahead.token
}

func (l *lexer) next() {
	l.previousLine, l.previousColumn = l.line, int32(l.offset-l.lineStart+1)
	l.skipSpace()
	t, start := &l.token, l.offset
	t.offset, t.line, t.column = start, l.line, int32(start-l.lineStart+1)
	t.startsLine = l.line != l.previousLine
	t.kind = l.scan()
	t.text = l.text[start:l.offset]
}

func (l *lexer) skipSpace() {
	for l.offset < len(l.text) {
		switch l.text[l.offset] {
		case ' ', '\t', '\r', '\f', '\v':
			l.offset++
		case '\n':
			l.offset++
			l.line++
			l.lineStart = l.offset
		case ';':
			length := strings.IndexAny(l.text[l.offset:], "\r\n")
			if l.offset += length; length < 0 {
				l.offset = len(l.text)
			}
		case '/':
			if l.byteAt(l.offset+1) != '*' || !l.skipPast(l.offset+2, "*/") {
				return
			}
		default:
			return
		}
	}
}

// skipPast moves beyond the first closing delimiter at or after start, if there is one.
func (l *lexer) skipPast(start int, closing string) bool {
	length := strings.Index(l.text[start:], closing)
	if length < 0 {
		return false
	}
	inside := l.text[start : start+length]
	if lines := strings.Count(inside, "\n"); lines > 0 {
		l.line += int32(lines)
		l.lineStart = start + strings.LastIndexByte(inside, '\n') + 1
	}
	l.offset = start + length + len(closing)
	return true
}

func (l *lexer) scan() tokenKind {
	if l.offset == len(l.text) {
		return tokenEnd
	}
	switch c := l.text[l.offset]; c {
	case ',', '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', '^', ':':
		l.offset++
		return tokenKind(c)
	case '%':
		return l.scanName(tokenLocal)
	case '@':
		return l.scanName(tokenGlobal)
	case '#':
		return l.scanName(tokenHash)
	case '$':
		return l.orLabel(l.scanName(tokenComdat))
	case '!':
		return l.scanMetadata()
	case '"':
		return l.orLabel(l.scanString(tokenString))
	case '+', '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return l.scanNumber()
	default:
		if c == 'c' && l.byteAt(l.offset+1) == '"' {
			l.offset++
			return l.scanString(tokenBytes)
		}
		if isNameByte[c] {
			l.offset = nameEnd(l.text, l.offset)
			return l.orLabel(tokenWord)
		}
		return l.scanStray()
	}
}

func (l *lexer) orLabel(kind tokenKind) tokenKind {
	if l.byteAt(l.offset) == ':' {
		l.offset++
		return tokenLabel
	}
	return kind
}

func (l *lexer) scanStray() tokenKind {
	if strings.HasPrefix(l.text[l.offset:], "/*") {
		l.offset = len(l.text)
		return tokenUnclosed
	}
	_, size := utf8.DecodeRuneInString(l.text[l.offset:])
	l.offset += size
	return tokenStray
}

func (l *lexer) scanString(kind tokenKind) tokenKind {
	if !l.skipPast(l.offset+1, `"`) {
		l.offset = len(l.text)
		return tokenUnclosed
	}
	if l.line != l.token.line {
		l.longString, l.longStringEnd = l.token, l.line
	}
	return kind
}

func (l *lexer) scanName(kind tokenKind) tokenKind {
	l.offset++
	if l.byteAt(l.offset) == '"' {
		return l.scanString(kind)
	}
	if !isNameByte[l.byteAt(l.offset)] {
		return tokenStray
	}
	l.offset = nameEnd(l.text, l.offset)
	return kind
}

func (l *lexer) scanMetadata() tokenKind {
	l.offset++
	if isDigit(l.byteAt(l.offset)) {
		l.offset = digitsEnd(l.text, l.offset)
		return tokenMetaNumber
	}
	kind := tokenKind('!')
	for c := l.byteAt(l.offset); isNameByte[c] || c == '\\'; c = l.byteAt(l.offset) {
		l.offset++
		kind = tokenMetaName
	}
	return kind
}

// scanNumber takes whatever looks like a number. Its reader checks the form against the type.
func (l *lexer) scanNumber() tokenKind {
	start := l.offset
	l.offset = nameEnd(l.text, start+1)
	switch last := l.text[l.offset-1]; {
	case l.byteAt(l.offset) == '+' && strings.IndexByte("eEpP", last) >= 0:
		l.offset = nameEnd(l.text, l.offset+1)
	case last == 'x' && l.byteAt(l.offset) != ':' && isNumber(l.text[start:l.offset-1]): // as in [4x i8]
		l.offset--
	}
	return l.orLabel(tokenNumber)
}

// name returns what a name, label or string spells, without its sigil, colon, quotes and escapes.
func (t *token) name() string {
	text := t.text
	switch t.kind {
	case tokenLabel:
		text = text[:len(text)-1]
	case tokenString:
	default:
		text = text[1:]
	}
	if text[0] == '"' {
		return unescape(text[1 : len(text)-1])
	}
	return text
}

// unescape decodes \\ and \XX. Any other backslash stands for itself, as in LLVM.
func unescape(text string) string {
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
