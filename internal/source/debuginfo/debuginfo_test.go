package debuginfo

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
)

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := ir.Parse("test.ll", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func compile(t *testing.T, path string) *ir.Module {
	t.Helper()
	args := []string{"--target=x86_64-linux-gnu", "-g", "-fstandalone-debug", "-S", "-emit-llvm", "-o", "-", path}
	text, err := exec.Command(testtool.Need(t, "clang-22"), args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(text))
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func typeOfGlobal(t *testing.T, m *ir.Module, name string) *Type {
	t.Helper()
	variable, found := Global(m.Global(name).(*ir.Variable))
	if !found {
		t.Fatalf("@%s has no debug info", name)
	}
	return variable.Type
}

func describeMembers(members []Member) []string {
	var lines []string
	for _, m := range members {
		lines = append(lines, fmt.Sprint(m.Name, " ", m.Type, " ", m.BitOffset, m.BitSize, m.BitField, m.Virtual))
	}
	return lines
}

func TestTypesFromClang(t *testing.T) {
	expectation := regexp.MustCompile(`; +// (.*)`)
	for _, path := range []string{"testdata/types.c", "testdata/classes.cpp"} {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := map[int]string{}
		for i, line := range strings.Split(string(source), "\n") {
			if match := expectation.FindStringSubmatch(line); match != nil {
				want[i+1] = strings.TrimSpace(match[1])
			}
		}
		got := map[int]string{}
		for _, global := range compile(t, path).Globals() {
			if global, ok := global.(*ir.Variable); ok {
				variable, found := Global(global)
				if found && variable.Name == global.Name() && variable.Declared.File == path {
					got[variable.Declared.Line] = fmt.Sprint(variable.Type, " = ", variable.Type.Size())
				}
			}
		}
		expect(t, path, got, want)
	}
}

func TestPartsOfTypes(t *testing.T) {
	m := compile(t, "testdata/types.c")
	expect(t, "members", describeMembers(typeOfGlobal(t, m, "list").Elem().Members()), []string{
		"value int 0 32 false false",
		"next struct node * 64 64 false false",
		"low unsigned int 128 3 true false",
		"high unsigned int 131 5 true false",
		"tail char[] 136 0 false false",
	})
	expect(t, "dimensions", typeOfGlobal(t, m, "grid").Dimensions(), []int64{2, 3})
	expect(t, "enumerators", fmt.Sprint(typeOfGlobal(t, m, "colour").Enumerators()), "[{red -1} {green 7}]")
	expect(t, "encoding", typeOfGlobal(t, m, "limit").Underlying().Encoding(), Unsigned)
	expect(t, "kind", typeOfGlobal(t, m, "anything").Underlying().Elem().Kind(), Void)

	class := typeOfGlobal(t, compile(t, "testdata/classes.cpp"), "object")
	expect(t, "bases", describeMembers(class.Bases()), []string{
		" struct first 64 64 false false",
		" struct second 128 32 false false",
		" struct shared 0 32 false true",
	})
	expect(t, "members after the vtable pointer", describeMembers(class.Members()[1:]), []string{
		"own int 160 32 false false",
	})
}

const scopes = `
!1 = !DIFile(filename: "main.c", directory: "/src")
!2 = !DIFile(filename: "list.h", directory: "/include")
!3 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 10)
!4 = distinct !DISubprogram(name: "push", linkageName: "_Z4pushv", scope: !2, file: !2, line: 3)
!5 = distinct !DILexicalBlock(scope: !4, file: !2, line: 4)
!6 = !DILocation(line: 12, column: 3, scope: !3)
!7 = !DILocation(line: 5, column: 9, scope: !5, inlinedAt: !6)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 11, type: !8)
!20 = metadata !{i32 4, i32 2, metadata !3, null}
!21 = !DILocation(line: 1, scope: !22, inlinedAt: !21)
!22 = !DILexicalBlock(scope: !22)
!11 = !DILocalVariable(name: "copy", scope: !3, file: !1, line: 12, type: !8)
`

func TestLocations(t *testing.T) {
	inMain := Location{Function: "main", File: "main.c", Directory: "/src", Line: 12, Column: 3}
	inPush := Location{
		Function: "push", LinkageName: "_Z4pushv", File: "list.h", Directory: "/include", Line: 5, Column: 9,
	}
	included := Location{Function: "main", File: "list.h", Directory: "/include", Line: 8}
	tests := map[string][]Location{
		"!6": {inMain},
		"!7": {inPush, inMain},
		"!DILocation(line: 8, scope: !DILexicalBlockFile(scope: !3, file: !2))": {included},
		"!DILocation(line: -1, column: x, scope: \"text\", inlinedAt: !8)":      {{}},
		"!99": nil,
		"!20": nil,
		"!21": {{Line: 1}},
	}
	for attachment, want := range tests {
		f := parse(t, "define void @f() {\nret void, !dbg "+attachment+"\n}"+scopes).Global("f").(*ir.Function)
		expect(t, attachment, Locations(f.Blocks()[0].Terminator()), want)
	}
}

func TestOfFunction(t *testing.T) {
	main := Location{Function: "main", File: "main.c", Directory: "/src", Line: 10}
	for text, want := range map[string]Location{
		"define void @f() !dbg !3 { ret void }":  main,
		"define void @f() { ret void, !dbg !7 }": main,
		"define void @f() !dbg !8 { ret void }":  {},
		"define void @f() { ret void }":          {},
		"declare void @f()":                      {},
	} {
		got, found := OfFunction(parse(t, text+scopes).Global("f").(*ir.Function))
		expect(t, text, got, want)
		expect(t, text, found, want != Location{})
	}
}

func TestLocal(t *testing.T) {
	const deref, piece = "!DIExpression(DW_OP_deref)", "!DIExpression(DW_OP_LLVM_fragment, 0, 8)"
	tests := []struct{ records, want string }{
		{"#dbg_declare(ptr SLOT, !10, !DIExpression(), !6)", "x"},
		{"call void @llvm.dbg.declare(metadata ptr SLOT, metadata !10, metadata !DIExpression()), !dbg !6", "x"},
		{"#dbg_assign(i1 poison, !10, !DIExpression(), !{}, ptr SLOT, !DIExpression(), !6)", "x"},
		{"#dbg_value(ptr SLOT, !10, " + deref + ", !6)", "x"},
		{"%cast = bitcast ptr SLOT to ptr\n#dbg_declare(ptr %cast, !10, !DIExpression(), !6)", "x"},
		{"#dbg_value(ptr SLOT, !11, " + deref + ", !6)\n#dbg_declare(ptr SLOT, !10, !DIExpression(), !6)", "x"},
		{"#dbg_value(ptr SLOT, !10, !DIExpression(), !6)", ""},
		{"#dbg_declare(ptr SLOT, !10, " + deref + ", !6)", ""},
		{"#dbg_declare(ptr SLOT, !10, " + piece + ", !6)", ""},
		{"#dbg_declare(ptr SLOT, !8, !DIExpression(), !6)", ""},
		{"#dbg_declare(ptr SLOT)\n#dbg_assign(ptr SLOT, !10, !{})", ""},
		{"%cast = bitcast ptr %cast to ptr\n#dbg_declare(ptr %cast, !10, !DIExpression(), !6)", ""},
	}
	for _, test := range tests {
		for _, slot := range []string{"%slot", "%param"} {
			text := "define void @f(ptr byval(i32) %param) {\n%slot = alloca i32\nload i32, ptr %param\n" +
				strings.ReplaceAll(test.records, "SLOT", slot) + "\nret void\n}"
			f := parse(t, text+scopes).Global("f").(*ir.Function)
			storage := map[string]ir.Value{"%slot": f.Blocks()[0].Instructions()[0], "%param": f.Params()[0]}[slot]
			got, found := Locals(f)[storage]
			expect(t, text, got.Name, test.want)
			expect(t, text, found, test.want != "")
			if found {
				expect(t, text, got.Declared, Location{Function: "main", File: "main.c", Directory: "/src", Line: 11})
				expect(t, text, got.Type.String(), "int")
			}
		}
	}
}

func TestGlobal(t *testing.T) {
	for attachment, want := range map[string]bool{
		", !dbg !DIGlobalVariableExpression(var: !0, expr: !DIExpression())":                          true,
		", !dbg !DIGlobalVariableExpression(var: !0, expr: !DIExpression(DW_OP_LLVM_fragment, 0, 8))": false,
		", !dbg !0":   true,
		", !other !0": false,
		"":            false,
	} {
		const node = `!0 = !DIGlobalVariable(name: "g", scope: !3, type: !8)`
		m := parse(t, "@g = global i32 0"+attachment+"\n"+node+scopes)
		variable, found := Global(m.Global("g").(*ir.Variable))
		expect(t, attachment, found, want)
		expect(t, attachment, variable.Name == "g" && variable.Declared.Function == "main", want)
	}
}

func TestMalformedTypes(t *testing.T) {
	for definition, spelling := range map[string]string{
		`!{}`: "?",
		`!DIDerivedType(tag: DW_TAG_const_type, baseType: !"_ZTS3Old")`:                               "const ?",
		`!DIDerivedType(tag: DW_TAG_const_type, baseType: !0)`:                                        "?",
		`!DIDerivedType(tag: DW_TAG_typedef, name: "loop", baseType: !0)`:                             "loop",
		`!DIDerivedType(tag: DW_TAG_pointer_type, baseType: !0, size: -8)`:                            "?",
		`!DICompositeType(tag: DW_TAG_array_type, baseType: !8, elements: !{null, !0, i32 1})`:        "int[]",
		`!DICompositeType(tag: DW_TAG_array_type, baseType: !8, elements: !{!DISubrange(count: !0)})`: "int[]",
		`!DISubroutineType(types: !{!0, !0, !0, !0})`:                                                 "?",
		`!DISubroutineType(types: 7)`:                                                                 "void (void)",
	} {
		m := parse(t, "@g = global i32 0, !dbg !DIGlobalVariable(type: !0)\n!0 = "+definition+scopes)
		typ := typeOfGlobal(t, m, "g")
		if typ.String() != spelling {
			t.Errorf("%s is spelt %s", definition, typ)
		}
		if typ.Size() != 0 || typ.Underlying().Kind().isAlias() || len(typ.Members())+len(typ.Enumerators()) > 0 {
			t.Errorf("%s has a size, an alias as its underlying type, or parts", definition)
		}
	}
}

func TestDeepCallsInDeepScopesAreCutShort(t *testing.T) {
	var text strings.Builder
	text.WriteString("define void @f() { ret void, !dbg !1 }\n")
	for i := 1; i < 2*longestChain; i += 2 {
		fmt.Fprintf(&text, "!%d = !DILocation(scope: !2, inlinedAt: !%d)\n", i, i+2)
		fmt.Fprintf(&text, "!%d = !DILexicalBlock(scope: !%d)\n", i+1, i+3)
	}
	fmt.Fprintf(&text, "!%d = !{}\n!%d = !{}", 2*longestChain+1, 2*longestChain+2)
	ret := parse(t, text.String()).Global("f").(*ir.Function).Blocks()[0].Terminator()
	if calls := len(Locations(ret)); calls == 0 || calls > 8 {
		t.Errorf("%d calls are followed, each through %d scopes", calls, longestChain)
	}
}
