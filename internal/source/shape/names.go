package shape

import (
	"regexp"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/source/debuginfo"
)

// declare puts a star or brackets on a type's name, where C would have them.
func declare(name, declarator string) string {
	at := declaratorOffset(name)
	head, tail := name[:at], name[at:]
	switch {
	case declarator == "*" && strings.HasPrefix(tail, "["):
		declarator = " (*)"
	case declarator == "*" && !strings.HasSuffix(head, "*"):
		declarator = " *"
	}
	return head + declarator + tail
}

// declaratorOffset returns where a variable's name would stand in a type's: at the x in int (*x)(void) or int x[3].
func declaratorOffset(name string) int {
	isTemplate := strings.HasSuffix(name, ">")
	if parenthesis := strings.LastIndex(name, "(*"); parenthesis >= 0 && !isTemplate {
		afterStars := strings.TrimLeft(name[parenthesis+1:], "*")
		return len(name) - len(afterStars)
	}
	// The name of an IR array, such as [3 x i32], starts with its bracket.
	if bracket := strings.IndexByte(name, '['); bracket > 0 && strings.HasSuffix(name, "]") {
		return bracket
	}
	return len(name)
}

// withoutPrivateNames looks through a library's own typedefs, such as value_type, which say less than what they name.
func withoutPrivateNames(t *debuginfo.Type) *debuginfo.Type {
	for range deepest {
		if t.Kind() != debuginfo.Typedef || !isPrivateName(t.Name()) {
			break
		}
		t = t.Elem()
	}
	return t
}

func isPrivateName(name string) bool {
	switch template, _, _ := strings.Cut(name, "<"); template {
	case "type", "element_type", "value_type",
		"remove_extent_t", "remove_cv_t", "add_pointer_t", "rebind", "template rebind":
		return true
	}
	return strings.HasPrefix(name, "_")
}

// defaultArgument matches the start of a template argument that nobody writes.
var defaultArgument = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`, std::(allocator|char_traits|default_delete|less|hash|equal_to)<`)
})

var tidier = strings.NewReplacer(
	"class ", "",
	"basic_string<char>", "string",
)

var inlineNamespaces = strings.NewReplacer("__cxx11::", "", libcxxNamespace, "std::")

// readable cuts a C++ name down to what its author wrote.
func readable(name string) string {
	if !strings.Contains(name, "<") {
		return strings.ReplaceAll(name, "class ", "")
	}
	name = withoutDefaultArguments(inlineNamespaces.Replace(name))
	name = strings.ReplaceAll(name, "struct ", "")
	name = strings.ReplaceAll(name, " >", ">")
	return tidier.Replace(name)
}

func withoutDefaultArguments(name string) string {
	var kept strings.Builder
	for {
		found := defaultArgument().FindStringIndex(name)
		if found == nil {
			return kept.String() + name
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
			depth--
			if depth == 0 {
				return text[i+1:]
			}
		}
	}
	return ""
}
