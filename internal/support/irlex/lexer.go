package irlex

import (
	"strings"
	"unicode/utf8"
)

// A Lexer cuts text into tokens on demand, without allocating. It is a plain value: copy it to look ahead, and assign
// the copy to go back.
type Lexer struct {
	text      string
	offset    int // where the current token ends
	line      int32
	lineStart int // the offset at which that line starts

	Token Token // the current one

	// Where the token before the current one ended.
	PreviousLine, PreviousColumn int32

	// The latest string that spans lines, and the line on which it ends, or 0 if there was none. Such a string
	// often lacks its closing quote, and has run on to the opening quote of the next one.
	MultilineString    Token
	MultilineStringEnd int32
}

// New returns a lexer whose current token is the first at or after offset, which must lie within the text or at its
// end. Lines are counted from there.
func New(text string, offset int) Lexer {
	l := Lexer{text: text, offset: offset, line: 1}
	l.Next()
	return l
}

// After returns a lexer whose current token is the one that follows a token of the text, which must not span lines.
func After(text string, t Token) Lexer {
	l := Lexer{text: text, offset: t.EndOffset(), line: t.Line, lineStart: t.Offset - int(t.Column) + 1}
	l.Next()
	return l
}

// Next moves to the next token. At the end of the text it stays at an [End].
func (l *Lexer) Next() {
	l.PreviousLine, l.PreviousColumn = l.line, int32(l.offset-l.lineStart+1)
	if l.byteAt(l.offset) == ' ' { // as most tokens are followed by at most one space, this spares a call
		l.offset++
	}
	if c := l.byteAt(l.offset); c <= ' ' || c == ';' || c == '/' {
		l.skipSpace()
	}
	t, start := &l.Token, l.offset
	t.Offset = start
	t.Line, t.Column = l.line, int32(start-l.lineStart+1)
	t.StartsLine = l.line != l.PreviousLine
	t.Kind = l.scan()
	t.Text = l.text[start:l.offset]
}

// SkipTo moves to the first token at or after an offset. The text from the end of the current token up to there must
// have no line feed, and must end where a token does.
func (l *Lexer) SkipTo(offset int) {
	l.offset = offset
	l.Next()
}

// Peek returns the token after the current one.
func (l *Lexer) Peek() Token {
	ahead := *l
	ahead.Next()
	return ahead.Token
}

// byteAt returns 0 past the end of the input.
func (l *Lexer) byteAt(i int) byte {
	if i < len(l.text) {
		return l.text[i]
	}
	return 0
}

// skipSpace moves past white space and comments. It stops at a comment that is never closed.
func (l *Lexer) skipSpace() {
	for l.offset < len(l.text) {
		switch l.text[l.offset] {
		case ' ', '\t', '\r', '\f', '\v':
			l.offset = spacesEnd(l.text, l.offset+1)
		case '\n':
			l.offset++
			l.line++
			l.lineStart = l.offset
		case ';':
			l.offset += lineLength(l.text[l.offset:])
		case '/':
			if l.byteAt(l.offset+1) != '*' {
				return
			}
			if closed := l.skipPast(l.offset+2, "*/"); !closed {
				return
			}
		default:
			return
		}
	}
}

func spacesEnd(text string, i int) int {
	for i < len(text) && text[i] == ' ' {
		i++
	}
	return i
}

// lineLength returns the offset of the first line feed or carriage return, or else the length of the text.
func lineLength(text string) int {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return i
		}
	}
	return len(text)
}

// skipPast moves beyond the first closing delimiter at or after start, and reports whether there is one.
func (l *Lexer) skipPast(start int, closing string) bool {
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

// scan moves past one token and returns its kind.
func (l *Lexer) scan() Kind {
	if l.offset == len(l.text) {
		return End
	}
	switch c := l.text[l.offset]; c {
	case ',', '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', '^', ':':
		l.offset++
		return Kind(c)
	case '%':
		return l.scanName(Local)
	case '@':
		return l.scanName(Global)
	case '#':
		return l.scanName(Hash)
	case '$':
		return l.orLabel(l.scanName(Comdat))
	case '!':
		return l.scanMetadata()
	case '"':
		return l.orLabel(l.scanString(String))
	case '+', '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return l.scanNumber()
	default:
		if c == 'c' && l.byteAt(l.offset+1) == '"' {
			l.offset++
			return l.scanString(Bytes)
		}
		if IsNameByte(c) {
			l.offset = NameEnd(l.text, l.offset)
			return l.orLabel(Word)
		}
		return l.scanStray()
	}
}

// orLabel makes the token just scanned a label if a colon follows it.
func (l *Lexer) orLabel(kind Kind) Kind {
	if l.byteAt(l.offset) == ':' {
		l.offset++
		return Label
	}
	return kind
}

func (l *Lexer) scanStray() Kind {
	if strings.HasPrefix(l.text[l.offset:], "/*") {
		l.offset = len(l.text)
		return Unclosed
	}
	_, size := utf8.DecodeRuneInString(l.text[l.offset:])
	l.offset += size
	return Stray
}

func (l *Lexer) scanString(kind Kind) Kind {
	if closed := l.skipPast(l.offset+1, `"`); !closed {
		l.offset = len(l.text)
		return Unclosed
	}
	if l.line != l.Token.Line {
		l.MultilineString, l.MultilineStringEnd = l.Token, l.line
	}
	return kind
}

func (l *Lexer) scanName(kind Kind) Kind {
	l.offset++
	if l.byteAt(l.offset) == '"' {
		return l.scanString(kind)
	}
	if !IsNameByte(l.byteAt(l.offset)) {
		return Stray
	}
	l.offset = NameEnd(l.text, l.offset)
	return kind
}

func (l *Lexer) scanMetadata() Kind {
	l.offset++
	if IsDigit(l.byteAt(l.offset)) {
		l.offset = DigitsEnd(l.text, l.offset)
		return MetaNumber
	}
	start := l.offset
	l.offset = NameEnd(l.text, start)
	for l.byteAt(l.offset) == '\\' {
		l.offset = NameEnd(l.text, l.offset+1)
	}
	if l.offset == start {
		return '!'
	}
	return MetaName
}

// scanNumber takes whatever looks like a number. Its reader checks the form against the type.
func (l *Lexer) scanNumber() Kind {
	start := l.offset
	l.offset = NameEnd(l.text, start+1)
	switch last := l.text[l.offset-1]; {
	case l.byteAt(l.offset) == '+' && strings.IndexByte("eEpP", last) >= 0:
		l.offset = NameEnd(l.text, l.offset+1)
	case last == 'x' && l.byteAt(l.offset) != ':' && IsDigits(l.text[start:l.offset-1]): // as in [4x i8]
		l.offset--
	}
	return l.orLabel(Number)
}
