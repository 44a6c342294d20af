package regex

import (
	"io"
	"regexp"
)

// A matcher searches bytes, each of which Go's regexp sees as the rune of the same number.
//
// It puts one more rune at each end of the text, and its expression consumes one on each side of the match.
// Those two are newlines if ^ and $ may match there, so one expression serves every flag of regexec.
type matcher struct {
	expression *regexp.Regexp
	traits     traits
	flags      int32 // of regcomp
}

// plainNewline stands for a newline of the text beside which ^ and $ do not match.
const plainNewline = 0x100

func runeFor(c byte, flags int32) rune {
	if c == '\n' && flags&byLines == 0 {
		return plainNewline
	}
	return rune(c)
}

// compile returns nil if there is a problem.
func compile(r request) (*matcher, problem) {
	t := translator{rest: r.pattern, flags: r.flags}
	whole := t.alternatives()
	if t.hasFailed() {
		return nil, t.problem
	}
	expression, err := regexp.Compile("(?ms).(" + whole.syntax + ").")
	if err != nil {
		return nil, problem{lack: "over 1,000 repeats or levels"}
	}
	expression.Longest()
	return &matcher{expression, whole.traits, r.flags}, problem{}
}

func (m *matcher) groups() int { return m.expression.NumSubexp() - 1 }

// find returns the two offsets of the match and of each group, or nil. It calls poll for each byte.
func (m *matcher) find(text []byte, start int, flags int32, poll func()) []int {
	input := &paddedText{text: text[start:], flags: m.flags, before: '\n', after: '\n', poll: poll}
	if start > 0 {
		input.before = runeFor(text[start-1], m.flags)
	} else if flags&notAtStart != 0 {
		input.before = plainNewline
	}
	if flags&notAtEnd != 0 {
		input.after = plainNewline
	}
	found := m.expression.FindReaderSubmatchIndex(input)
	if found == nil {
		return nil
	}
	for i, offset := range found {
		if offset >= 0 {
			found[i] += start - 1
		}
	}
	return found[2:]
}

type paddedText struct {
	text          []byte
	flags         int32
	before, after rune
	poll          func()
	read          int
}

func (t *paddedText) ReadRune() (r rune, size int, err error) {
	t.poll()
	t.read++
	switch index := t.read - 2; {
	case index < 0:
		return t.before, 1, nil
	case index < len(t.text):
		return runeFor(t.text[index], t.flags), 1, nil
	case index == len(t.text):
		return t.after, 1, nil
	}
	return 0, 0, io.EOF
}
