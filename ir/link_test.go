package ir_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
)

// A linkCase holds modules, and the lines that announce what their linked text has and lacks.
type linkCase struct {
	name         string
	sources      []section
	expectations string
}

func readLinkCases(t *testing.T) []linkCase {
	t.Helper()
	var cases []linkCase
	for _, group := range readSections(t, "testdata/link_modules.txt") {
		modules, expectations, _ := strings.Cut(group.text, "===\n")
		c := linkCase{name: group.name, expectations: expectations}
		for i, text := range strings.Split(modules, "+++\n") {
			c.sources = append(c.sources, section{fmt.Sprintf("module%d.ll", i+1), text})
		}
		cases = append(cases, c)
	}
	return cases
}

func (c linkCase) link(t *testing.T) (*ir.Module, error) {
	t.Helper()
	var modules []*ir.Module
	for _, source := range c.sources {
		modules = append(modules, soundModule(t, source.name, source.text))
	}
	return ir.Link(modules...)
}

func TestLink(t *testing.T) {
	for _, c := range readLinkCases(t) {
		t.Run(c.name, func(t *testing.T) {
			linked, err := c.link(t)
			matchMarkers(t, err, c.sources...)
			if err != nil {
				return
			}
			if err := ir.Verify(linked); err != nil {
				t.Error(err)
			}
			checkUsesOfGlobals(t, linked)
			text := linked.String()
			for line := range strings.Lines(c.expectations) {
				verb, part, _ := strings.Cut(strings.TrimSpace(line), " ")
				if strings.Contains(text, part) != (verb == "has") {
					t.Errorf("want a module that %s %s, got:\n%s", verb, part, text)
				}
			}
		})
	}
}

func TestLinkGivesWhatLLVMAccepts(t *testing.T) {
	assembler := testtool.Need(t, "llvm-as-22")
	for _, c := range readLinkCases(t) {
		if c.expectations == "" {
			continue
		}
		linked, err := c.link(t)
		if err != nil {
			t.Fatal(err)
		}
		command := exec.Command(assembler, "--disable-output")
		command.Stdin = strings.NewReader(linked.String())
		if output, err := command.CombinedOutput(); err != nil || len(output) > 0 {
			t.Errorf("%s: %s\n%s", c.name, output, linked)
		}
	}
}

// checkUsesOfGlobals compares each global's use list with the operands of the module.
func checkUsesOfGlobals(t *testing.T, m *ir.Module) {
	t.Helper()
	want := map[ir.Global]map[ir.Use]bool{}
	var users []ir.User
	for _, global := range m.Globals() {
		want[global] = map[ir.Use]bool{}
		users = append(users, global)
		if f, ok := global.(*ir.Function); ok {
			for in := range f.Instructions() {
				users = append(users, in)
			}
		}
	}
	var visit func(ir.Value, ir.Use)
	visit = func(value ir.Value, use ir.Use) {
		switch value := value.(type) {
		case ir.Global:
			if m.Global(value.Name()) != value {
				t.Fatalf("%v: @%s is not in the linked module", use.User.Pos(), value.Name())
			}
			want[value][use] = true
		case *ir.Composite:
			for _, operand := range value.Operands() {
				visit(operand, use)
			}
		}
	}
	for _, user := range users {
		for i, operand := range user.Operands() {
			visit(operand, ir.Use{User: user, Index: i})
		}
	}
	for global, uses := range want {
		isExtra := func(use ir.Use) bool { return !uses[use] }
		if len(global.Uses()) != len(uses) || slices.ContainsFunc(global.Uses(), isExtra) {
			t.Errorf("@%s has a wrong list of %d uses, want %d", global.Name(), len(global.Uses()), len(uses))
		}
	}
}

func TestLinkOfFewModules(t *testing.T) {
	m := soundModule(t, "only.ll", "@x = global i32 0")
	if linked, err := ir.Link(m); linked != m || err != nil {
		t.Errorf("Link(m) = %p, %v; want %p", linked, err, m)
	}
	if _, err := ir.Link(); err == nil {
		t.Error("Link() succeeded")
	}
}

func TestLinkRefusesDifferentTargets(t *testing.T) {
	for layout, want := range map[string]string{
		"e-p:32:32": "b.ll: cannot link modules for different targets: this one is little-endian with 32-bit pointers",
		"E":         "b.ll: cannot link modules for different targets: this one is big-endian with 64-bit pointers",
	} {
		_, err := ir.Link(
			soundModule(t, "a.ll", `target datalayout = "e"`),
			soundModule(t, "b.ll", `target datalayout = "`+layout+`"`))
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLinkRedirectsMetadata(t *testing.T) {
	linked, err := ir.Link(
		soundModule(t, "a.ll", "declare void @f()\n@x = global i8 0, !note !0\n"+
			"!0 = !DICompositeType(templateParams: !1)\n!1 = !{ptr @f}"),
		soundModule(t, "b.ll", "define void @f() { ret void }"))
	if err != nil {
		t.Fatal(err)
	}
	tuple := linked.Global("x").(*ir.Variable).Attachments().Find("note").Field("templateParams").(*ir.Node)
	if tuple.Fields()[0].Value != (ir.MetadataValue{Value: linked.Global("f")}) {
		t.Error("the metadata still refers to the declaration")
	}
}
