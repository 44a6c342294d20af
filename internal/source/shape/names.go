package shape

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/source/debuginfo"
)

// declare puts a star or brackets on a type's name, where C would have them.
func declare(name, declarator string) string {
	const innermost = "(*"
	head, tail := name, ""
	if at := strings.LastIndex(name, innermost); at >= 0 && !strings.HasSuffix(name, ">") {
		at += len(name[at+1:]) - len(strings.TrimLeft(name[at+1:], "*")) + 1
		head, tail = name[:at], name[at:]
	} else if at := strings.IndexByte(name, '['); at > 0 && strings.HasSuffix(name, "]") && !strings.HasPrefix(name, "[") {
		head, tail = name[:at], name[at:]
	}
	switch {
	case declarator != "*":
	case strings.HasPrefix(tail, "["):
		declarator = " (*)"
	case !strings.HasSuffix(head, "*"):
		declarator = " *"
	}
	return head + declarator + tail
}

// withoutPrivateNames looks through the typedefs that a library gives its results, which say less than what they name.
func withoutPrivateNames(t *debuginfo.Type) *debuginfo.Type {
	for range deepest {
		name := t.Name()
		if t.Kind() != debuginfo.Typedef || !strings.HasPrefix(name, "_") && !slices.Contains([]string{"type", "element_type", "value_type"}, name) {
			break
		}
		t = t.Elem()
	}
	return t
}

// defaultArgument matches the start of a template argument that nobody writes.
var defaultArgument = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`, std::(allocator|char_traits|default_delete|less|hash|equal_to)<`)
})

var tidier = strings.NewReplacer("class ", "", "__cxx11::basic_string<char>", "string", "basic_string<char>", "string", "__cxx11::", "")

// readable cuts a C++ name down to what its author wrote.
func readable(name string) string {
	if !strings.Contains(name, "<") {
		return strings.ReplaceAll(name, "class ", "")
	}
	var kept strings.Builder
	for {
		found := defaultArgument().FindStringIndex(name)
		if found == nil {
			return tidier.Replace(strings.ReplaceAll(strings.ReplaceAll(kept.String()+name, "struct ", ""), " >", ">"))
		}
		kept.WriteString(name[:found[0]])
		name = afterArguments(name[found[1]:])
	}
}

// afterArguments skips to past the bracket that closes a list of template arguments.
func afterArguments(text string) string {
	depth := 1
	for i, c := range text {
		switch c {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return text[i+1:]
			}
		}
	}
	return ""
}
