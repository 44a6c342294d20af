package repl

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestWhereAnEntryEnds(t *testing.T) {
	for _, entry := range []string{
		"add i32 1, 2",
		"add i32 1, 2 ; (",
		"add i32 1, /* ( */ 2",
		`@text = constant [1 x i8] c"("`,
		`call void @"f("()`,
		`call i32 @puts(ptr c"never closed)`,
		`call void @f(/* /* @"never closed)`,
		"%pair = type {\ni32,\ni32 }",
		"%given.up = type {\n",
		"define void @f()\n{\n\nret void\n}",
		"define { i8, i8 } @f() #0\n{ unreachable }",
		"define void @given.up() {\ncall void @f(\n}",
	} {
		var d draft
		for line := range strings.SplitSeq(entry+"\nthe next entry", "\n") {
			d.add(line)
			if !d.isUnfinished() {
				break
			}
		}
		if d.text() != entry {
			t.Errorf("%q is read as %q", entry, d.text())
		}
	}
}

func TestAsideNames(t *testing.T) {
	for entry, want := range map[string]string{
		"attributes #0 = { nounwind }": "attributes #0",
		` target triple="x"`:           "target triple",
		`source_filename = "a.c"`:      "source_filename",
		"!7 = !{}":                     "!7",
		"!llvm.ident = !{}":            "!llvm.ident",
		`$"a b" = comdat any`:          `$"a b"`,
		"attributes = {}":              "",
		"!7":                           "",
		"%x = add i32 1, 2":            "",
	} {
		if got, ok := asideName(entry); ok != (want != "") || ok && got != want {
			t.Errorf("%s gives %q and %v, want %q", entry, got, ok, want)
		}
	}
}

func TestTypesIn(t *testing.T) {
	const module = `%first = type { i8 }
; %commented = type { i8 }
  %"a b" = type {
  %first }
define void @f() {
  %value = add i32 1, 2
  ret void
}`
	want := map[string]string{"%first": "%first = type { i8 }", `%"a b"`: "  %\"a b\" = type {\n  %first }"}
	if got := typesIn(module); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSplitPaths(t *testing.T) {
	got := splitPaths(` a\b.c  "my file.c" 'x y' ann's.c "open`)
	if want := []string{`a\b.c`, "my file.c", "x y", "ann's.c", `"open`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
