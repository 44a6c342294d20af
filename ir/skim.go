package ir

import (
	"math"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// skimDefinition moves past what follows "!N =" without building it, if that is a plain node: one that is spelt as
// LLVM prints it, needs no named type or global, and cannot fail to parse. Otherwise it reads nothing and returns
// false, so that every mistake is left to the parser proper.
func (p *parser) skimDefinition(node *Node, name *irlex.Token) bool {
	s := skimmer{text: p.source.Text, offset: p.Token.Offset}
	if p.strict != nil || name.Offset >= math.MaxUint32 || !s.node() {
		return false
	}
	node.skimmedAt = uint32(name.Offset + len("!"))
	p.SkipTo(s.offset)
	return true
}

func (n *Node) skimmedOffset() int { return int(n.skimmedAt) - len("!") }

// contents parses the node if it has only been skimmed so far. A node that is not defined has empty contents.
func (n *Node) contents() *nodeContents {
	if contents := n.parsed.Load(); contents != nil {
		return contents
	}
	if n.skimmedAt == 0 {
		return &nodeContents{}
	}
	source := n.table.source
	p := parser{Lexer: irlex.New(source.Text, n.skimmedOffset()), source: source, nodes: n.table, isLate: true}
	p.Next()
	p.expect('=')
	contents := &nodeContents{}
	p.nodeHead(contents)
	contents.fields = p.fields(contents.kind)
	contents.resolve()
	n.parsed.CompareAndSwap(nil, contents) // another reader may have been quicker
	return n.parsed.Load()
}

// A skimmer recognises plain metadata, several times as fast as the lexer could cut it into tokens. Each method reports
// whether what it names comes next. If so it has moved past that; if not, only accept leaves the offset where it was.
type skimmer struct {
	text   string
	offset int
}

func (s *skimmer) node() bool {
	s.accept("distinct ")
	if s.accept("!{") {
		return s.list('}', s.member)
	}
	return s.accept("!DI") && s.name() && s.accept("(") && s.list(')', s.field)
}

// expression takes only numbers and operations, and so refers to nothing.
func (s *skimmer) expression() bool { return s.accept("!DIExpression(") && s.list(')', s.word) }

func (s *skimmer) list(closing byte, item func() bool) bool {
	for more := s.peek() != closing; more; more = s.accept(", ") {
		if !item() {
			return false
		}
	}
	isClosed := s.peek() == closing
	s.offset++
	return isClosed
}

func (s *skimmer) member() bool {
	if s.accept(`!"`) {
		return s.restOfString()
	}
	return s.operand()
}

func (s *skimmer) field() bool {
	if c := s.peek(); c < 'a' || c > 'z' || !s.name() || !s.accept(": ") {
		return false
	}
	switch s.peek() {
	case '"':
		s.offset++
		return s.restOfString()
	case '!', 'n', 'i':
		return s.operand()
	}
	for s.word() {
		if !s.accept(" | ") {
			return true
		}
	}
	return false
}

// operand is what may be both a member of a tuple and the value of a field.
func (s *skimmer) operand() bool {
	// Longer numbers than these might be refused.
	const nodeDigits, widthDigits, integerDigits = 9, 3, 40
	switch {
	case strings.HasPrefix(s.text[s.offset:], "!D"):
		return s.expression()
	case s.accept("!"):
		return s.digits(nodeDigits)
	case s.accept("i"):
		return s.peek() != '0' && s.digits(widthDigits) && s.accept(" ") && s.integer(integerDigits)
	}
	return s.accept("null")
}

// word is a [MetadataWord] of one token. No type or keyword begins with a capital.
func (s *skimmer) word() bool {
	switch c := s.peek(); {
	case 'A' <= c && c <= 'Z':
		return s.name()
	case c == 't':
		return s.accept("true")
	case c == 'f':
		return s.accept("false")
	}
	return s.integer(math.MaxInt)
}

func (s *skimmer) integer(mostDigits int) bool {
	s.accept("-")
	return s.digits(mostDigits)
}

func (s *skimmer) digits(most int) bool {
	start := s.offset
	s.offset = irlex.DigitsEnd(s.text, start)
	return start < s.offset && s.offset-start <= most
}

func (s *skimmer) name() bool {
	start := s.offset
	s.offset = irlex.NameEnd(s.text, start)
	return start < s.offset
}

// restOfString refuses a string that spans lines, which the lexer must count.
func (s *skimmer) restOfString() bool {
	rest := s.text[s.offset:]
	length := strings.IndexByte(rest, '"')
	s.offset += length + 1
	return length >= 0 && strings.IndexByte(rest[:length], '\n') < 0
}

func (s *skimmer) accept(text string) bool {
	if !strings.HasPrefix(s.text[s.offset:], text) {
		return false
	}
	s.offset += len(text)
	return true
}

// peek returns 0 at the end of the text.
func (s *skimmer) peek() byte {
	if s.offset == len(s.text) {
		return 0
	}
	return s.text[s.offset]
}
