package expression

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A node is an expression's syntax tree.
type node struct {
	kind    nodeKind
	text    string      // as it was typed, for messages
	name    string      // of a nameNode or a fieldNode
	number  int64       // of a numberNode
	operand *node       // what an operator applies to
	index   *node       // of an elementNode
	to      pointerType // of a castNode
}

// A pointerType is as it was typed: "struct node **" has two stars.
type pointerType struct {
	base  string
	stars int
}

type nodeKind uint8

const (
	nameNode nodeKind = iota
	numberNode
	quotedNode  // "text" or 'c', as the key of a map
	fieldNode   // a.b or a->b, which mean the same
	elementNode // a[b]
	pointeeNode // *a
	addressNode // &a
	castNode    // (type *)a
)

// A parser has a method for each rule of this grammar:
//
//	prefixed = ("*" | "&" | cast) prefixed | suffixed
//	cast     = "(" word { word } "*" { "*" } ")"
//	suffixed = primary { ("." | "->") word | "[" prefixed "]" }
//	primary  = "(" prefixed ")" | quoted | word
type parser struct {
	rest      string // what has not been read yet
	hasIRName func(name string) bool
}

// parse must ask which names there are, since a dot may be a part of a name in the IR.
func parse(text string, hasIRName func(name string) bool) (*node, error) {
	const longest = 1000
	if text == "" {
		return nil, errors.New("say what, as in list->next, %p, @count or #3")
	}
	if len(text) > longest {
		return nil, errors.New("that expression is too long")
	}
	p := &parser{rest: text, hasIRName: hasIRName}
	tree, err := p.prefixed()
	if err != nil {
		return nil, err
	}
	p.skipSpace()
	if p.rest != "" {
		const syntax = "an expression has names, .field, ->field, [index], *, & and (type *)"
		return nil, fmt.Errorf("cannot make sense of %q; %s", p.rest, syntax)
	}
	return tree, nil
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t") }

// accept moves past a sign if that comes next, and reports whether it did.
func (p *parser) accept(sign string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, sign)
	return found
}

// textSince returns what has been read since p.rest was start.
func (p *parser) textSince(start string) string {
	return strings.TrimSpace(start[:len(start)-len(p.rest)])
}

func (p *parser) missing(what string) error {
	if p.rest == "" {
		return fmt.Errorf("%s is missing at the end", what)
	}
	return fmt.Errorf("%s is missing before %q", what, p.rest)
}

func (p *parser) prefixed() (*node, error) {
	start := p.rest
	tree := &node{}
	switch {
	case p.accept("*"):
		tree.kind = pointeeNode
	case p.accept("&"):
		tree.kind = addressNode
	case castSyntax.MatchString(p.rest):
		tree.kind = castNode
		tree.to = p.cast()
	default:
		return p.suffixed()
	}
	operand, err := p.prefixed()
	if err != nil {
		return nil, err
	}
	tree.text, tree.operand = p.textSince(start), operand
	return tree, nil
}

// castSyntax needs no knowledge of types, since no expression ends in a star.
var castSyntax = regexp.MustCompile(`^\(\s*([\pL_][\pL\pN_\s]*)(\*[\s*]*)\)`)

func (p *parser) cast() pointerType {
	parts := castSyntax.FindStringSubmatch(p.rest)
	p.rest = p.rest[len(parts[0]):]
	return pointerType{base: strings.TrimSpace(parts[1]), stars: strings.Count(parts[2], "*")}
}

func (p *parser) suffixed() (*node, error) {
	start := p.rest
	tree, err := p.primary()
	for err == nil {
		switch {
		case p.accept("."), p.accept("->"):
			tree = &node{kind: fieldNode, operand: tree}
			tree.name, err = p.word("a field's name")
		case p.accept("["):
			tree = &node{kind: elementNode, operand: tree}
			tree.index, err = p.enclosed("]")
		default:
			return tree, nil
		}
		tree.text = p.textSince(start)
	}
	return nil, err
}

// enclosed reads an expression, and the bracket that closes it.
func (p *parser) enclosed(closer string) (*node, error) {
	tree, err := p.prefixed()
	if err != nil {
		return nil, err
	}
	if !p.accept(closer) {
		return nil, p.missing("a " + closer)
	}
	return tree, nil
}

var quotedSyntax = regexp.MustCompile(`^("(\\.|[^"\\])*"|'(\\.|[^'\\])+')`)

func (p *parser) primary() (*node, error) {
	if p.accept("(") {
		return p.enclosed(")")
	}
	if quoted := quotedSyntax.FindString(p.rest); quoted != "" {
		p.rest = p.rest[len(quoted):]
		return &node{kind: quotedNode, text: quoted}, nil
	}
	word, err := p.word("a name")
	if err != nil {
		return nil, err
	}
	if word[0] != '-' && !irlex.IsDigit(word[0]) {
		return &node{kind: nameNode, text: word, name: word}, nil
	}
	number, err := strconv.ParseInt(word, 0, 64)
	if err != nil {
		return nil, fmt.Errorf("%s is not a number", word)
	}
	return &node{kind: numberNode, text: word, number: number}, nil
}

// word reads a name or a number. If there is none, its error says what was wanted.
func (p *parser) word(wanted string) (string, error) {
	p.skipSpace()
	word := p.longestKnown(p.rest[:wordLength(p.rest)])
	if word == "" {
		return "", p.missing(wanted)
	}
	p.rest = p.rest[len(word):]
	return word, nil
}

// longestKnown cuts %pair.1 down to %pair, whose field it then is, unless a value has that whole name.
// A word of which no such part is known stays whole.
func (p *parser) longestKnown(word string) string {
	if !strings.Contains(word, ".") {
		return word
	}
	for end := len(word); end > 0; end = strings.LastIndexByte(word[:end], '.') {
		if p.hasIRName(word[:end]) {
			return word[:end]
		}
	}
	return word
}
