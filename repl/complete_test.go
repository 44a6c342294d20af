package repl

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irrun/irrun/internal/terminal"
)

const filesToComplete = `
-- list.ll --
%struct.node = type { i32, ptr }
@length = global i32 0, !dbg !0
define i32 @main() {
  %head.addr = alloca ptr
    #dbg_declare(ptr %head.addr, !2, !DIExpression(), !4)
  ret i32 0
}
define void @make_list() {
  ret void
}
!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "length")
!2 = !DILocalVariable(name: "head", scope: !3)
!3 = distinct !DISubprogram(name: "main")
!4 = !DILocation(line: 1, scope: !3)
-- lib/tree.c --
-- lib/.hidden --
-- my files/notes.ll --
`

func TestCompletion(t *testing.T) {
	scratch := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(filesToComplete)), scratch); err != nil {
		t.Fatal(err)
	}
	t.Chdir(scratch)
	s := newSession(Options{Out: io.Discard, Err: t.Output(), Load: loadForTest(t), Files: []string{"list.ll"}})
	s.console = terminal.NewScript(strings.NewReader(""))
	if err := s.begin(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.debugger.Close() })
	for _, entry := range []string{"%pair = type { i8, i8 }", "@limit = global i8 1", ":start", "%p = alloca i32"} {
		if err := s.handle(entry); err != nil {
			t.Fatal(err)
		}
	}

	for _, test := range []struct{ kept, word, want string }{
		{"", ":loa", ":load "},
		{"", ":back", ":back |:backi |:backtrace "},
		{"  ", ":cont", ":continue"},
		{"", ":zz", ""},
		{":help ", "fin", "finish"},
		{":help ", ":fin", ":finish"},
		{":load ", "li", "lib/|list.ll"},
		{":load list.ll lib/", "", "tree.c"},
		{":save lib/", ".", ".hidden"},
		{`:load "my files/`, "n", "notes.ll"},
		{":load missing/", "", ""},
		{":break ", "ma", "main|make_list"},
		{":b ", "mak", "make_list"},
		{":list ", "@l", "@length|@limit"},
		{":bytecode ", "", "main|make_list"},
		{":reset ", "", "arena|freelist|gc"},
		{":print *", "he", "head"},
		{":watch ", "le", "length"},
		{":print ", "%", "%p"},
		{":unknown ", "ma", ""},
		{"", "de", "declare |define "},
		{"\t", "sto", "store "},
		{"%q = ", "getel", "getelementptr "},
		{"%q=", "t", "trunc |type "},
		{"%q = alloca ", "i1", "i1|i128|i16"},
		{"%q = alloca [4 x ", "dou", "double"},
		{"%q = alloca ", "%struct.", "%struct.node"},
		{"store i32 1, ptr ", "%p", "%p|%pair"},
		{"call void ", "@make_l", "@make_list"},
		{"call ptr ", "@strdu", "@strdup"},
		{"call void @free(", "pt", "ptr"},
		{"call void ", `@"(`, ""},
	} {
		start, words := s.complete(test.kept + test.word)
		if diff := cmp.Diff(test.want, strings.Join(words, "|")); diff != "" || start != len(test.kept) {
			t.Errorf("%q: starts at %d, want %d (-want +got):\n%s", test.kept+test.word, start, len(test.kept), diff)
		}
	}
}
