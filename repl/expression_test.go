package repl

import (
	"fmt"
	"strings"
	"testing"
)

func bracketed(e *expression) string {
	switch e.operator {
	case aName:
		return e.word
	case aNumber:
		return fmt.Sprint(e.number)
	case aField:
		return fmt.Sprintf("(field %s %s)", bracketed(e.of), e.word)
	case anElement:
		return fmt.Sprintf("(element %s %s)", bracketed(e.of), bracketed(e.index))
	case aPointee:
		return fmt.Sprintf("(pointee %s)", bracketed(e.of))
	}
	return fmt.Sprintf("(address %s)", bracketed(e.of))
}

func TestParseExpression(t *testing.T) {
	isKnown := func(name string) bool { return name == "%p" || name == "%p.addr" }
	for _, test := range []struct{ text, want string }{
		{"größe", "größe"},
		{"a::b<std::c<int> >::d[::e].f", "(field (element a::b<std::c<int> >::d ::e) f)"},
		{"#3.next", "(field #3 next)"},
		{"*a -> b[0x10]", "(pointee (element (field a b) 16))"},
		{"(*a).b", "(field (pointee a) b)"},
		{"&a[-1][i.j]", "(address (element (element a -1) (field i j)))"},
		{"%p.addr", "%p.addr"},
		{"%p.addr.1.2", "(field (field %p.addr 1) 2)"},
		{"%p->1", "(field %p 1)"},
		{"%unknown.1", "%unknown.1"},
		{`@"a b"[%p]`, `(element @"a b" %p)`},
		{"", "say what"},
		{"a.", "a field's name is missing at the end"},
		{"a[1", "a ] is missing at the end"},
		{"(a b)", `a ) is missing before "b)"`},
		{"*%", `a name is missing before "%"`},
		{"a[1x]", "1x is not a number"},
		{"a + 1", `cannot make sense of "+ 1"`},
		{strings.Repeat("(", 5000), "that expression is too long"},
	} {
		e, err := parseExpression(test.text, isKnown)
		if err != nil && !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%.20s: got the error %q, want %s", test.text, err, test.want)
		} else if err == nil && bracketed(e) != test.want {
			t.Errorf("%.20s: got %s, want %s", test.text, bracketed(e), test.want)
		}
	}
}
