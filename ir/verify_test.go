package ir_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
)

func parseAndVerify(name, text string) (*ir.Module, error) {
	m, err := ir.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	return m, ir.Verify(m)
}

func soundModule(t testing.TB, name, text string) *ir.Module {
	t.Helper()
	m, err := parseAndVerify(name, text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var messageMarker = regexp.MustCompile(`; ((?:error|note): [^;]*[^; ])`)

// matchMarkers checks that the messages are those that comments such as
// "; error: TEXT" and "; note: TEXT" announce on their lines. Other notes may appear too.
func matchMarkers(t *testing.T, err error, files ...section) {
	t.Helper()
	var list ir.ErrorList
	if err != nil && !errors.As(err, &list) {
		t.Fatalf("got %T, want an ErrorList: %v", err, err)
	}
	var messages []string
	for _, e := range list {
		messages = append(messages, fmt.Sprintf("%s:%d: error: %s", e.Pos.Source.Name, e.Pos.Line, e.Message))
		for _, note := range e.Notes {
			at := note.Pos
			messages = append(messages, fmt.Sprintf("%s:%d: note: %s", at.Source.Name, at.Line, note.Message))
		}
	}
	for _, file := range files {
		for i, line := range strings.Split(file.text, "\n") {
			for _, marker := range messageMarker.FindAllStringSubmatch(line, -1) {
				severity, text, _ := strings.Cut(marker[1], ": ")
				prefix := fmt.Sprintf("%s:%d: %s: ", file.name, i+1, severity)
				found := slices.IndexFunc(messages, func(m string) bool {
					return strings.HasPrefix(m, prefix) && strings.Contains(m, text)
				})
				if found < 0 {
					t.Errorf("missing %s%s\n%s", prefix, text, line)
				} else {
					messages = slices.Delete(messages, found, found+1)
				}
			}
		}
	}
	for _, message := range messages {
		if strings.Contains(message, ": error: ") {
			t.Errorf("unexpected %s", message)
		}
	}
}

// A section is the text that follows a line "-- NAME --" in a file of cases.
type section struct{ name, text string }

func readSections(t testing.TB, path string) []section {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var sections []section
	for _, part := range strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n-- ")[1:] {
		name, text, _ := strings.Cut(part+"\n", " --\n")
		sections = append(sections, section{name, strings.TrimRight(text, "\n") + "\n"})
	}
	return sections
}

func TestVerifyModules(t *testing.T) {
	for _, file := range readSections(t, "testdata/verify_modules.txt") {
		t.Run(file.name, func(t *testing.T) {
			_, err := parseAndVerify(file.name, file.text)
			matchMarkers(t, err, file)
		})
	}
}

// instructionCases yields each line of the table of instructions, set in the function that heads it.
func instructionCases(t *testing.T) []section {
	t.Helper()
	sections := readSections(t, "testdata/verify_instructions.txt")
	var cases []section
	for _, group := range sections[1:] {
		for line := range strings.Lines(group.text) {
			text := strings.Replace(sections[0].text, "INSTRUCTION\n", line, 1)
			cases = append(cases, section{group.name, text})
		}
	}
	return cases
}

func TestVerifyInstructions(t *testing.T) {
	for _, file := range instructionCases(t) {
		t.Run(file.name, func(t *testing.T) {
			_, err := parseAndVerify(file.name, file.text)
			matchMarkers(t, err, file)
		})
	}
}

func TestVerifyInstructionsAgreeWithLLVM(t *testing.T) {
	assembler := testtool.Need(t, "llvm-as-22")
	for _, file := range instructionCases(t) {
		if file.name == "unlike LLVM" {
			continue
		}
		command := exec.Command(assembler, "--disable-output")
		command.Stdin = strings.NewReader(file.text)
		output, err := command.CombinedOutput()
		if wantError := messageMarker.MatchString(file.text); (err != nil) != wantError {
			t.Errorf("LLVM disagrees about\n%s%s", file.text, output)
		}
	}
}

func TestVerifyStopsAtTwentyMistakes(t *testing.T) {
	text := "define i32 @f() {\n" + strings.Repeat("ret void\n", 100) + "}\n@a = alias i8, ptr @a\n"
	_, err := parseAndVerify("many.ll", text)
	var list ir.ErrorList
	if !errors.As(err, &list) || len(list) != 20 {
		t.Fatalf("want 20 mistakes, got:\n%v", err)
	}
	for i, e := range list {
		if int(e.Pos.Line) != i+2 {
			t.Errorf("mistake %d is at line %d, want %d", i, e.Pos.Line, i+2)
		}
	}
}

func TestVerifyLimitsChainsOfNames(t *testing.T) {
	for _, chain := range []struct {
		first, link string
		longest     int
		want        string
	}{
		{"%t0 = type { i8 }", "%%t%[2]d = type { %%t%[1]d }", 9999, "nested more than 10000 deep"},
		{"@a0 = global i8 0", "@a%[2]d = alias i8, ptr @a%[1]d", 256, "a chain of more than 256 aliases"},
	} {
		soundModule(t, "longest", chain.first+"\n"+numberedLines(chain.longest, chain.link))
		_, err := parseAndVerify("too long", chain.first+"\n"+numberedLines(chain.longest+5, chain.link))
		list, _ := errors.AsType[ir.ErrorList](err)
		if len(list) != 1 || !strings.Contains(list[0].Message, chain.want) {
			t.Errorf("got %v, want one error with %q", err, chain.want)
		}
	}
}

func TestVerifyDistantUseInOneBlock(t *testing.T) {
	filler := strings.Repeat("fence seq_cst\n", 200)
	text := "define i32 @f() {\n%early = add i32 1, 2\n" + filler +
		"%sum = add i32 %early, %late ; error: %late is used before it is defined\n" + filler +
		"%late = add i32 %early, 1\nret i32 %sum\n}"
	_, err := parseAndVerify("long.ll", text)
	matchMarkers(t, err, section{"long.ll", text})
}

// The parser refuses these mistakes in text, but a change to a module can still make them.
func TestVerifyChangedOperands(t *testing.T) {
	const frame = "define void @f(i32 %i, { { i8 } } %s, <2 x i32> %v) {\n" +
		"br label %b\nb:\nINSTRUCTION\nbr label %b\n}\n" +
		"define void @other(i32 %theirs) {\n%sum = add i32 1, 2\nret void\n}"
	zero := func(t *ir.Type) func(*ir.Function) ir.Value {
		return func(*ir.Function) ir.Value { return ir.NewZero(t) }
	}
	tests := []struct {
		instruction string
		operand     int
		replacement func(other *ir.Function) ir.Value
		want        string
	}{
		{"extractvalue { { i8 } } %s, 0, 0", 0, zero(ir.Ptr), "needs a struct or an array"},
		{"extractvalue { { i8 } } %s, 0, 0", 0, zero(ir.ArrayType(1, ir.I8)), "too many indices"},
		{"extractvalue { { i8 } } %s, 0, 0", 0, zero(ir.ArrayType(0, ir.I8)), "has no element 0"},
		{"extractelement <2 x i32> %v, i32 0", 0, zero(ir.VectorType(2, ir.I8)), "gives i8, not i32"},
		{"shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> undef", 0, zero(ir.I32), "needs a vector"},
		{"phi i32 [ 0, %0 ], [ 1, %b ]", 0, zero(ir.I64), "phi needs i32, but 0 is i64"},
		{"phi i32 [ 0, %0 ], [ 1, %b ]", 1, zero(ir.I32), "phi needs a block"},
		{"call void @other(i32 1)", 0, zero(ir.I64), "needs a function or a pointer to one"},
		{"add i32 %i, 1", 0, func(*ir.Function) ir.Value { return &ir.InlineAsm{} }, "can only be called"},
		{"add i32 %i, 1", 0, func(f *ir.Function) ir.Value { return f.Params()[0] },
			"%theirs is not a parameter of @f"},
		{"add i32 %i, 1", 0, func(f *ir.Function) ir.Value { return f.Blocks()[0].Instructions()[0] },
			"%sum is not an instruction of @f"},
		{"add i32 %i, 1", 0, func(f *ir.Function) ir.Value { return f.Blocks()[0].Terminator() }, "the ret gives none"},
		{"br label %b", 0, func(f *ir.Function) ir.Value { return f.Blocks()[0] }, "is not a block of @f"},
	}
	for _, test := range tests {
		m := soundModule(t, "changed.ll", strings.Replace(frame, "INSTRUCTION", test.instruction, 1))
		in := m.Global("f").(*ir.Function).Blocks()[1].Instructions()[0]
		in.SetOperand(test.operand, test.replacement(m.Global("other").(*ir.Function)))
		if err := ir.Verify(m); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.instruction, err, test.want)
		}
	}
}
