package expression

import (
	"fmt"
	"strings"
	"testing"
)

func bracketed(e *node) string {
	switch e.kind {
	case nameNode:
		return e.name
	case numberNode:
		return fmt.Sprint(e.number)
	case fieldNode:
		return fmt.Sprintf("(field %s %s)", bracketed(e.operand), e.name)
	case elementNode:
		return fmt.Sprintf("(element %s %s)", bracketed(e.operand), bracketed(e.index))
	case castNode:
		return fmt.Sprintf("(cast %s %d %s)", e.to.base, e.to.stars, bracketed(e.operand))
	case pointeeNode:
		return fmt.Sprintf("(pointee %s)", bracketed(e.operand))
	}
	return fmt.Sprintf("(address %s)", bracketed(e.operand))
}

func TestParse(t *testing.T) {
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
		{"%a-b->c", "(field %a-b c)"},
		{"*( struct node * *) a->b", "(pointee (cast struct node 2 (field a b)))"},
		{"((int *)0x10)[1]", "(element (cast int 1 16) 1)"},
		{"(int *)", "a name is missing at the end"},
		{"a::", `cannot make sense of "::"`},
		{"a<b>", `cannot make sense of "<b>"`},
		{`@"open`, "a name is missing before"},
		{"%->a", "a name is missing before"},
		{"", "say what"},
		{"a.", "a field's name is missing at the end"},
		{"a[1", "a ] is missing at the end"},
		{"(a b)", `a ) is missing before "b)"`},
		{"*%", `a name is missing before "%"`},
		{"a[1x]", "1x is not a number"},
		{"a + 1", `cannot make sense of "+ 1"`},
		{strings.Repeat("(", 5000), "that expression is too long"},
	} {
		e, err := parse(test.text, isKnown)
		if err != nil && !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%.20s: got the error %q, want %s", test.text, err, test.want)
		} else if err == nil && bracketed(e) != test.want {
			t.Errorf("%.20s: got %s, want %s", test.text, bracketed(e), test.want)
		}
	}
}
