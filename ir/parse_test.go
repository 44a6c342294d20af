package ir_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/irrun/irrun/ir"
)

func TestParseErrors(t *testing.T) {
	for _, file := range readSections(t, "testdata/parse_errors.txt") {
		t.Run(file.name, func(t *testing.T) {
			_, err := ir.Parse(file.name, []byte(file.text))
			matchMarkers(t, err, file)
		})
	}
}

func parseErrors(t *testing.T, text string) ir.ErrorList {
	t.Helper()
	_, err := ir.Parse("input", []byte(text))
	list, ok := errors.AsType[ir.ErrorList](err)
	if !ok {
		t.Fatalf("got %v, want an ErrorList", err)
	}
	return list
}

func TestParseErrorsComeInSourceOrder(t *testing.T) {
	got := parseErrors(t, "@a = global ptr @missing\n@b =\tglobal i8 null\n@c = global\n").Error()
	want := "input:1:17: @missing is not defined\n" +
		"input:2:16: null is a pointer, but i8 is expected here\n" +
		"input:3:12: expected a type, but found the end of the file"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestParseStopsAtTwentyErrors(t *testing.T) {
	if got := len(parseErrors(t, strings.Repeat("@a = nonsense\n", 100))); got != 20 {
		t.Errorf("got %d errors, want 20", got)
	}
}

// numberedLines repeats a line, in which %[1]d is its number and %[2]d the next.
func numberedLines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func TestParseRefusesWithOneMessage(t *testing.T) {
	deep := func(opening string) string { return strings.Repeat(opening, 100_000) }
	tests := []struct{ name, text, want string }{
		{"C", "#include <stdio.h>\nint main(void) { return 0; }\n", "C or C++ source"},
		{"assembly", "\t.text\nmain:\n\tret\n", "assembly language"},
		{"bitcode", "BC\xC0\xDE\x35\x14", "bitcode"},
		{"ELF", "\x7FELF\x02\x01", "ELF"},
		{"Mach-O", "\xCF\xFA\xED\xFE\x0C", "Mach-O"},
		{"PE", "MZ\x90\x00", "Windows"},
		{"binary", "\x01\x00\x02", "binary file"},
		{"colours", "\x1b[32m; comment", "colour code"},
		{"copied from a page", "declare\u00a0void @f()", "no-break space"},
		{"prose", "Dear reader,\nthis is no program.\n", "expected a function"},
		{"deep arrays", "@a = global " + deep("[1 x "), "nested more than 1000 deep"},
		{"deep parameters", "declare void @f(" + deep("i8 ("), "nested more than"},
		{"deep attributes", "declare void @f(" + deep("ptr byval(i8 ("), "nested more than"},
		{"deep target types", "@a = global " + deep("target("), "nested more than"},
		{"deep casts", "@a = global " + deep("i8 bitcast ("), "nested more than"},
		{"deep sums", "@a = global " + deep("i8 add ("), "nested more than"},
		{"deep aggregates", "%t = type { %t }\n@a = global " + deep("%t { "), "nested more than"},
		{"deep metadata", "!0 = " + deep("!{"), "nested more than"},
		{"doubling aliases", "%t0 = type i8\n" + numberedLines(9, "%%t%[2]d = type [1 x { %%t%[1]d, %%t%[1]d }]"),
			"more than 1000 types"},
		{"long number", "@a = global i8 " + deep("9"), "a number may have 20000 characters"},
		{"wide constants", numberedLines(100, "@a%d = global i8388608 %d"), "wide integer and vector constants"},
		{"wide splats", numberedLines(200, "@a%d = global <65536 x i64> splat (i64 %d)"),
			"wide integer and vector constants"},
		{"wide expressions", numberedLines(100, "@a%d = global i8 trunc (i8388608 sext (i16 %d to i8388608) to i8)"),
			"wide integer and vector constants"},
		{"many attributes", "declare void @f() #0 #0\nattributes #0 = {" + strings.Repeat(" cold", 200) + "}",
			"more than 256 attributes"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := parseErrors(t, test.text); len(got) != 1 || !strings.Contains(got[0].Message, test.want) {
				t.Errorf("got %v, want one error with %q", got, test.want)
			}
		})
	}
}

func TestParseIgnoresEncoding(t *testing.T) {
	const text = "@\"é\" = constant [3 x i8] c\"a\nb\"\ndefine void @f() {\n  ret void ; done\n}\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	want := soundModule(t, "plain", text).String()
	for name, variant := range map[string]string{
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"CR in one place": strings.Replace(text, "done\n", "done\r", 1),
		"byte-order mark": "\uFEFF" + text,
		"UTF-16":          wide,
		"tabs":            strings.ReplaceAll(text, " ", "\t"),
		"no last newline": strings.TrimSuffix(text, "\n"),
	} {
		if diff := cmp.Diff(want, soundModule(t, name, variant).String()); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestParseKeepsBytesOfStrings(t *testing.T) {
	for _, mark := range []string{"", "\uFEFF"} {
		m := soundModule(t, "input", mark+"@s = constant [6 x i8] c\"\xFF\\0a\\\\\\n\\\"")
		if got, want := m.Global("s").Operands()[0], ir.NewString("\xFF\n\\\\n\\"); got != want {
			t.Errorf("got %s, want %s", ir.Describe(got), ir.Describe(want))
		}
	}
}

func functionNamed(t *testing.T, m *ir.Module, name string) *ir.Function {
	t.Helper()
	f, ok := m.Global(name).(*ir.Function)
	if !ok {
		t.Fatalf("there is no function @%s", name)
	}
	return f
}

func TestParseKeepsWrittenNumbers(t *testing.T) {
	m := soundModule(t, "input", `define i32 @f(i32) {
  add i32 %0, 1
  %2 = add i32 %0, 2, !note !8
  add i32 %2, 3
  ret i32 %3
}
!8 = !{}`)
	want := `define i32 @f(i32 %0) {
1:
  %4 = add i32 %0, 1
  %2 = add i32 %0, 2, !note !8
  %3 = add i32 %2, 3
  ret i32 %3
}
`
	f := functionNamed(t, m, "f")
	if diff := cmp.Diff(want, f.String()); diff != "" {
		t.Error(diff)
	}
	if got := f.Blocks()[0].Terminator().String(); got != "ret i32 %3" {
		t.Errorf("the terminator prints as %q", got)
	}
}

func TestParseBuildsUseLists(t *testing.T) {
	m := soundModule(t, "input", `@table = global [2 x ptr] [ptr @f, ptr @f]
define void @f() {
  br label %loop
loop:
  call void @f()
  br label %loop
}`)
	f := functionNamed(t, m, "f")
	loop := f.Blocks()[1]
	if want := []ir.Use{{User: m.Global("table")}, {User: loop.Instructions()[0]}}; !slices.Equal(f.Uses(), want) {
		t.Errorf("@f has the uses %v, want %v", f.Uses(), want)
	}
	if !slices.Equal(loop.Predecessors(), f.Blocks()) {
		t.Errorf("%%loop has the predecessors %v, want both blocks", loop.Predecessors())
	}
}

func TestParseLeavesModernAddOfFloats(t *testing.T) {
	m, err := ir.Parse("input", []byte("define void @f() {\n add float 1.0, 2.0\n store i8 0, ptr null\n ret void\n}"))
	if err != nil {
		t.Fatal(err)
	}
	if got := functionNamed(t, m, "f").Blocks()[0].Instructions()[0].Op(); got != ir.Add {
		t.Errorf("got %v, want add, for the verifier to refuse", got)
	}
}

func TestNodeFieldsFromManyGoroutines(t *testing.T) {
	m := soundModule(t, "input", `@g = global i8 0, !dbg !0
!0 = !DIGlobalVariable(name: "a\22b", line: -3, flags: A|B, scope: null, file: !1, type: !2, unit: !3)
!1 = !{!3}`)
	node := m.Global("g").(*ir.Variable).Attachments().Find("dbg")
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			file, _ := node.Field("file").(*ir.Node)
			want := []ir.Field{
				{Name: "name", Value: ir.MetadataString(`a"b`)},
				{Name: "line", Value: ir.MetadataWord("-3")},
				{Name: "flags", Value: ir.MetadataWord("A | B")},
				{Name: "scope"}, {Name: "file", Value: file}, {Name: "type"}, {Name: "unit"},
			}
			if !slices.Equal(node.Fields(), want) || !slices.Equal(file.Fields(), []ir.Field{{}}) {
				t.Errorf("got %v and %v, want %v and one null", node.Fields(), file.Fields(), want)
			}
		})
	}
	readers.Wait()
}

// largeModule is mostly debug info, as compilers' largest are.
func largeModule(functions int) string {
	return numberedLines(functions, `define internal i64 @f%[1]d(ptr noundef align 8 %%p, i64 %%n) #0 !dbg !%[1]d0 {
start:
    #dbg_value(ptr %%p, !%[1]d1, !DIExpression(), !%[1]d2)
  %%field = getelementptr inbounds nuw i8, ptr %%p, i64 16, !dbg !%[1]d2
  %%value = load i64, ptr %%field, align 8, !dbg !%[1]d2
  %%zero = icmp eq i64 %%value, 0, !dbg !%[1]d2
  br i1 %%zero, label %%done, label %%more, !dbg !%[1]d2
more:
  %%next = tail call i64 @f0(ptr noundef nonnull %%p, i64 %%value), !dbg !%[1]d2
  br label %%done
done:
  %%result = phi i64 [ %%n, %%start ], [ %%next, %%more ]
  ret i64 %%result, !dbg !%[1]d2
}
!%[1]d0 = distinct !DISubprogram(name: "step<u64>", linkageName: "_ZN4core4iter4step17h0123456789abcdefE", `+
		`scope: !%[2]d0, line: 88, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition)
!%[1]d1 = !DILocalVariable(name: "self", arg: 1, scope: !%[1]d0, line: 88)
!%[1]d2 = !DILocation(line: 89, column: 17, scope: !%[1]d0, inlinedAt: !%[2]d2)`)
}

// BenchmarkLoad parses and verifies 20 MB.
func BenchmarkLoad(b *testing.B) {
	text := largeModule(23_000)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		m, err := ir.ParseString("input", text)
		if err == nil {
			err = ir.Verify(m)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func TestSkimmingIsInvisible(t *testing.T) {
	for _, node := range []string{
		`!{}`, `distinct !{!0, !1, !9, null, !"a\22", i64 -1, i128 340282366920938463463374607431768211455, i1 1}`,
		`!DIX(a: -1, b: "x", c: A | B | 3, d: true, e: false, f: null, g: !1, h: i32 7, i: !DIExpression(DW_OP_x, 1))`,
		`!DIX(a: nullable)`, `!DIX(a: inline)`, `!DIX(a: token)`, `!DIX(a: float)`, `!DIX(a: 1.5)`, `!DIX(a: A | )`,
		`!DIX(a: "x` + "\n" + `y") ?`, `!DIX(a: "x)`, `!DIX(a: 1, )`, `!DIX(a: 1`,
		`!{null, i0 1}`, `!{null, i8 1x}`, `!{null, !4294967296}`, `!{null, null} !0 = !{}`,
	} {
		// The skimmer takes no tab, and a tab moves no column.
		text := "!llvm.dbg.cu = !{!1}\n!1 = !DICompileUnit(x: !0)\n!0 = " + node
		skimmed := observe(ir.ParseString("input", text))
		text = strings.NewReplacer(": ", ":\t", ", ", ",\t").Replace(text)
		if parsed := observe(ir.ParseString("input", text)); skimmed != parsed {
			t.Errorf("%s (-parsed +skimmed):\n%s", node, cmp.Diff(parsed, skimmed))
		}
	}
}

func TestRedefinitionOfASkimmedNode(t *testing.T) {
	mistake := parseErrors(t, "\n\n  !0 = !{}\n!0 = !{}")[0]
	if got := mistake.Notes[0].Pos.String(); got != "input:3:3" {
		t.Errorf("the first definition is said to be at %s, want input:3:3", got)
	}
}
