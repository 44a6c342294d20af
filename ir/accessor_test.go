package ir_test

import (
	"math"
	"slices"
	"testing"

	"github.com/irrun/irrun/ir"
)

const inspected = `target triple = "x86_64-linux-gnu"
@text = constant [2 x i8] c"hi", section "strings", align 8
@half = global double 0.5
@place = global ptr blockaddress(@f, %next)
@field = global ptr getelementptr (i16, ptr @text, i64 1)
@test = global i1 icmp ult (ptr @text, ptr @half)
@name = alias i8, ptr @text
@chosen = ifunc void (), ptr @f

define fastcc ptr @f({ i8, [2 x i8] } %s, ptr %p, ...) gc "shadow-stack" {
  br label %next
next:
  %member = extractvalue { i8, [2 x i8] } %s, 1, 0
  %less = icmp slt i8 %member, 0
  %lanes = load volatile <vscale x 2 x i8>, ptr %p, align 2
  ret ptr null
}`

func TestAccessorsGiveWhatWasWritten(t *testing.T) {
	m := soundModule(t, "inspected.ll", inspected)
	variable := func(name string) *ir.Variable { return m.Global(name).(*ir.Variable) }
	f := functionNamed(t, m, "f")
	body := f.Blocks()[1].Instructions()
	member, less, lanes := body[0], body[1], body[2]
	text := variable("text")
	field := variable("field").Initializer().(*ir.Composite)
	halfBits, _ := variable("half").Initializer().(ir.ConstFloat).Bits()
	for _, test := range []struct {
		name      string
		got, want any
	}{
		{"Module.Source", *m.Source(), ir.Source{Name: "inspected.ll", Text: inspected}},
		{"Module.Triple", m.Triple(), "x86_64-linux-gnu"},
		{"Variable.Align", text.Align(), uint64(8)},
		{"Variable.Section", text.Section(), "strings"},
		{"IsReadOnly of a constant", text.IsReadOnly(), true},
		{"IsReadOnly of a global", variable("half").IsReadOnly(), false},
		{"IsIFunc of an alias", m.Global("name").(*ir.Alias).IsIFunc(), false},
		{"IsIFunc of an ifunc", m.Global("chosen").(*ir.Alias).IsIFunc(), true},
		{"ConstString.Text", text.Initializer().(ir.ConstString).Text(), "hi"},
		{"ConstFloat.Bits", halfBits, math.Float64bits(0.5)},
		{"BlockAddress.Block", variable("place").Initializer().(ir.BlockAddress).Block(), f.Blocks()[1]},
		{"Composite.Op", field.Op(), ir.GetElementPtr},
		{"Composite.ElemType", field.ElemType(), ir.I16},
		{"Composite.Predicate", variable("test").Initializer().(*ir.Composite).Predicate(), ir.IntULT},
		{"Function.Convention", f.Convention(), "fastcc"},
		{"Function.GC", f.GC(), "shadow-stack"},
		{"Type.Result", f.ValueType().Result(), ir.Ptr},
		{"Type.Params", [2]*ir.Type(f.ValueType().Params()), [2]*ir.Type{f.Params()[0].Type(), ir.Ptr}},
		{"Type.IsVariadic", f.ValueType().IsVariadic(), true},
		{"IsScalable of a scalable vector", lanes.Type().IsScalable(), true},
		{"IsScalable of a fixed vector", ir.VectorType(2, ir.I8).IsScalable(), false},
		{"Instruction.Indices", [2]uint64(member.Indices()), [2]uint64{1, 0}},
		{"Instruction.Predicate", less.Predicate(), ir.IntSLT},
		{"Instruction.Align", lanes.Align(), uint64(2)},
		{"Kind of a missing node", lanes.Location().Kind(), ""},
		{"Pos", less.Pos().String(), "inspected.ll:14:3"},
		{"Pos without a column", ir.Pos{Source: m.Source(), Line: 2}.String(), "inspected.ll:2"},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, test.got, test.want)
		}
	}
}

func TestClearUnsetsAFlag(t *testing.T) {
	m := soundModule(t, "flags.ll", "define void @f() {\n store volatile i8 0, ptr null\n ret void\n}")
	functionNamed(t, m, "f").Blocks()[0].Instructions()[0].Clear(ir.Volatile)
	wantPrinted(t, m, "  store i8 0, ptr null")
}

func TestAliasCanBeRetargeted(t *testing.T) {
	m := soundModule(t, "alias.ll", "@old = global i8 0\n@new = global i8 1\n@name = alias i8, ptr @old")
	alias := m.Global("name").(*ir.Alias)
	alias.SetOperand(0, m.Global("new"))
	wantPrinted(t, m, "@name = alias i8, ptr @new")
	if len(m.Global("old").Uses()) != 0 || !slices.Equal(m.Global("new").Uses(), []ir.Use{{User: alias}}) {
		t.Error("the use did not move to @new")
	}
}
