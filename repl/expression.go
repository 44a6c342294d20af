package repl

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// An expression names a value or a part of memory, as C would.
type expression struct {
	operator  operator
	text      string // as it was typed
	word      string // a name, or a field's
	number    int64
	of, index *expression
}

type operator uint8

const (
	aName operator = iota
	aNumber
	aField // with . or ->, which need not be told apart
	anElement
	aPointee
	anAddress
)

type expressionParser struct {
	rest    string
	isKnown func(name string) bool
}

var expressionWord = sync.OnceValue(func() *regexp.Regexp {
	const word = `[\pL\pN_$]+`
	return regexp.MustCompile(`^([%@]"[^"]*"|[%@][-\w$.]+|[-#]` + word + `|(::)?(` + word + `(<.*?>)?::)*` + word + `)`)
})

// parseExpression must ask which names there are, since an IR name may have dots in it.
func parseExpression(text string, isKnown func(name string) bool) (*expression, error) {
	const longest = 1000
	if text == "" {
		return nil, errors.New("say what, as in list->next, %p, @count or #3")
	} else if len(text) > longest {
		return nil, errors.New("that expression is too long")
	}
	p := &expressionParser{text, isKnown}
	e, err := p.prefixed()
	if p.skipSpace(); err == nil && p.rest != "" {
		return nil, fmt.Errorf("cannot make sense of %q; an expression has names, .field, ->field, [index], * and &", p.rest)
	}
	return e, err
}

func (p *expressionParser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t") }

func (p *expressionParser) take(sign string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, sign)
	return found
}

func (p *expressionParser) since(start string) string {
	return strings.TrimSpace(start[:len(start)-len(p.rest)])
}

func (p *expressionParser) lacking(what string) error {
	if p.rest == "" {
		return fmt.Errorf("%s is missing at the end", what)
	}
	return fmt.Errorf("%s is missing before %q", what, p.rest)
}

func (p *expressionParser) prefixed() (e *expression, err error) {
	start := p.rest
	switch {
	case p.take("*"):
		e = &expression{operator: aPointee}
	case p.take("&"):
		e = &expression{operator: anAddress}
	default:
		return p.suffixed()
	}
	e.of, err = p.prefixed()
	e.text = p.since(start)
	return e, err
}

func (p *expressionParser) suffixed() (*expression, error) {
	start := p.rest
	e, err := p.primary()
	for err == nil {
		switch {
		case p.take("."), p.take("->"):
			e = &expression{operator: aField, of: e}
			e.word, err = p.word("a field's name")
		case p.take("["):
			e = &expression{operator: anElement, of: e}
			e.index, err = p.enclosed("]")
		default:
			return e, nil
		}
		e.text = p.since(start)
	}
	return nil, err
}

func (p *expressionParser) enclosed(closer string) (*expression, error) {
	e, err := p.prefixed()
	if err == nil && !p.take(closer) {
		return nil, p.lacking("a " + closer)
	}
	return e, err
}

func (p *expressionParser) primary() (*expression, error) {
	if p.take("(") {
		return p.enclosed(")")
	}
	word, err := p.word("a name")
	if err != nil || !strings.ContainsAny(word[:1], "-0123456789") {
		return &expression{operator: aName, text: word, word: word}, err
	}
	number, err := strconv.ParseInt(word, 0, 64)
	if err != nil {
		return nil, fmt.Errorf("%s is not a number", word)
	}
	return &expression{operator: aNumber, text: word, number: number}, nil
}

func (p *expressionParser) word(what string) (string, error) {
	p.skipSpace()
	word := expressionWord().FindString(p.rest)
	if strings.HasSuffix(word, "-") && strings.HasPrefix(p.rest[len(word):], ">") {
		word = word[:len(word)-1]
	}
	if word == "" {
		return "", p.lacking(what)
	}
	word = p.longestKnown(word)
	p.rest = p.rest[len(word):]
	return word, nil
}

// longestKnown reads %pair.1 as a field of %pair, unless something has that whole name.
func (p *expressionParser) longestKnown(word string) string {
	for name := word; strings.Contains(name, ".") && !p.isKnown(name); {
		if name = name[:strings.LastIndexByte(name, '.')]; p.isKnown(name) {
			return name
		}
	}
	return word
}
