package vm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func TestOptimizingChangesNoResult(t *testing.T) {
	const programs = 200
	for seed := range uint64(programs) {
		text := randomProgram(seed)
		module, err := ir.Parse("random.ll", []byte(text))
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		want, got := checksumOf(
			t,
			module,
			vm.CompileOptions{Unoptimized: true},
		), checksumOf(
			t,
			module,
			vm.CompileOptions{},
		)
		if got != want {
			t.Fatalf("seed %d: the checksum is %s when optimised, and %s when not\n%s", seed, got, want, text)
		}
	}
}

func checksumOf(t *testing.T, module *ir.Module, options vm.CompileOptions) string {
	t.Helper()
	program, err := vm.Compile(module, options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := runOnBothEngines(
		t, program,
		vm.Options{Entry: "checksum", MaxSteps: 1 << 20, MaxHeap: 1 << 20, MaxStack: 1 << 20},
	)
	if err != nil {
		t.Fatalf("%+v: %v", options, err)
	}
	return result.Value
}

// The types of a random program's values.
const (
	truth, narrow, word, wide, lanes = "i1", "i32", "i64", "i128", "<2 x i32>"
)

var (
	valueTypes  = []string{truth, narrow, word, wide, lanes}
	scalarTypes = valueTypes[:4]
	phiTypes    = []string{truth, narrow, narrow, word, word, word, wide, wide, lanes, lanes}
)

const (
	blockCount = 7
	// prelude has a fuel gauge, which ends every program however its blocks loop.
	prelude = `
@sum = global i64 0
@fuel = global i32 100
@cells = global [32 x i64] zeroinitializer
define i64 @mix(i64 %value) {
  %old = load i64, ptr @sum
  %scaled = mul i64 %old, 1099511628211
  %new = add i64 %scaled, %value
  store i64 %new, ptr @sum
  ret i64 %new
}
define i1 @spent() {
  %old = atomicrmw sub ptr @fuel, i32 1 monotonic
  %spent = icmp eq i32 %old, 0
  ret i1 %spent
}
define void @bump(ptr %cell, i32 %by) {
  %slot = alloca ptr
  %copy = alloca i32
  store ptr %cell, ptr %slot
  %at = load ptr, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %at, i64 4, i1 false)
  %old = load i32, ptr %copy
  %odd = trunc i32 %old to i1
  br i1 %odd, label %add, label %done
add:
  %new = add i32 %old, %by
  store i32 %new, ptr %at
  br label %done
done:
  ret void
}
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define i64 @checksum() {
  %sum = call i64 @random(i32 -7, i64 81985529216486895)
  ret i64 %sum
}
`
)

// A generator writes a function whose blocks jump to one another at random, with no undefined behaviour.
type generator struct {
	*rand.Rand
	body     *strings.Builder
	names    int
	visible  map[string][]string // the values in scope, by type
	arrivals [blockCount][][]string
}

func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), body: new(strings.Builder)}
	g.visible = map[string][]string{narrow: {"%narrow"}, word: {"%word"}}
	g.line("%%record0 = alloca [24 x i8]\n  %%record1 = alloca [20 x i8]")
	g.line("store [24 x i8] zeroinitializer, ptr %%record0\n  store [20 x i8] zeroinitializer, ptr %%record1")
	for i, t := range valueTypes {
		g.line("%%variable%d = alloca %s", i, t)
		g.line("store %s %s, ptr %%variable%d", t, g.operand(t), i)
	}
	g.statements()
	g.line("br %s", g.edges("entry", 0)[0])
	entry, shared := g.body, g.visible

	var bodies [blockCount]*strings.Builder
	for block := range bodies {
		g.body, g.visible = new(strings.Builder), map[string][]string{}
		for t, values := range shared {
			g.visible[t] = append([]string(nil), values...)
		}
		g.block(block)
		bodies[block] = g.body
		if block == 0 {
			shared = g.visible // it dominates the rest
		}
	}

	g.body = entry
	for _, block := range g.Perm(blockCount) {
		g.phis(block)
		g.body.WriteString(bodies[block].String())
	}
	return prelude + "define i64 @random(i32 %narrow, i64 %word) {\nentry:\n" + g.body.String() +
		"exit:\n  %sum = load i64, ptr @sum\n  ret i64 %sum\n}\n"
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(g.body, "  "+format+"\n", args...) }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// temporary emits an instruction and returns its name.
func (g *generator) temporary(format string, args ...any) string {
	g.names++
	name := fmt.Sprintf("%%v%d", g.names)
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) define(t, format string, args ...any) {
	g.visible[t] = append(g.visible[t], g.temporary(format, args...))
}

func (g *generator) constant(t string) string {
	switch t {
	case truth:
		return g.pick("true", "false")
	case lanes:
		return fmt.Sprintf("<i32 %s, i32 %s>", g.constant(narrow), g.constant(narrow))
	case narrow:
		return g.pick("0", "1", "2", "-1", "2147483647", "-2147483648")
	}
	return g.pick("0", "1", "2", "-1", "4294967295", "9223372036854775807", "-9223372036854775808")
}

// operand prefers the newest values, so that chains of instructions form.
func (g *generator) operand(t string) string {
	values := g.visible[t]
	switch choice := g.IntN(5); {
	case len(values) == 0 || choice == 0:
		return g.constant(t)
	case choice <= 2:
		return values[len(values)-1]
	}
	return g.pick(values...)
}

func (g *generator) statements() {
	for range g.IntN(24) {
		g.statement()
	}
}

func (g *generator) statement() {
	variable := g.IntN(len(valueTypes))
	t, scalar := valueTypes[variable], g.pick(scalarTypes...)
	switch g.IntN(17) {
	case 0, 1:
		g.define(
			t,
			"%s %s %s, %s",
			g.pick("add", "sub", "mul", "and", "or", "xor", "xor"),
			t,
			g.operand(t),
			g.operand(t),
		)
	case 2, 3:
		predicate := g.pick("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
		g.define(truth, "icmp %s %s %s, %s", predicate, scalar, g.operand(scalar), g.operand(scalar))
	case 4:
		g.define(t, "select i1 %s, %s %s, %[2]s %[4]s", g.operand(truth), t, g.operand(t), g.operand(t))
	case 5:
		g.define(t, "load %s, ptr %%variable%d", t, variable)
	case 6:
		g.line("store %s %s, ptr %%variable%d", t, g.operand(t), variable)
	case 7:
		g.cast()
	case 8:
		g.define(word, "%s i64 %s, %d", g.pick("shl", "lshr", "ashr"), g.operand(word), g.IntN(64))
	case 9:
		g.access()
	case 10:
		g.define(
			lanes,
			"shufflevector %s %s, %[1]s %[3]s, <2 x i32> <i32 %d, i32 %d>",
			lanes,
			g.operand(lanes),
			g.operand(lanes),
			g.IntN(4),
			g.IntN(4),
		)
	case 11:
		g.define(
			lanes,
			"insertelement %s %s, i32 %s, i1 %s",
			lanes,
			g.operand(lanes),
			g.operand(narrow),
			g.operand(truth),
		)
	case 12, 13:
		g.useRecord()
	case 14:
		g.combine(g.pick(narrow, word))
	case 15:
		old := g.temporary("load i32, ptr %%variable1")
		g.line("store i32 %s, ptr %%variable1", g.temporary("add i32 %s, 1", old))
		g.define(narrow, "xor i32 %s, %s", old, g.operand(narrow))
	default:
		g.observe()
	}
}

func (g *generator) cast() {
	smaller := g.IntN(len(scalarTypes) - 1)
	from, to := scalarTypes[smaller], g.pick(scalarTypes[smaller+1:]...)
	op := g.pick("zext", "sext", "trunc")
	if op == "trunc" {
		from, to = to, from
	}
	g.define(to, "%s %s %s to %s", op, from, g.operand(from), to)
}

// access loads or stores through the sums that addressing modes absorb.
func (g *generator) access() {
	index := g.temporary("sub i32 %s, 2", g.temporary("and i32 %s, 3", g.operand(narrow)))
	index = g.temporary("sext i32 %s to i64", index)
	index = g.temporary("%s i64 %s, %d", g.pick("add", "mul", "shl"), index, g.IntN(3))
	address := g.temporary("getelementptr [16 x i64], ptr @cells, i64 1, i64 %s", index)
	address = g.temporary("getelementptr i32, ptr %s, i32 %d", address, g.IntN(5)-2)
	if t := g.pick(narrow, word, wide, lanes); g.IntN(2) == 0 {
		g.define(t, "load %s, ptr %s, align 1", t, address)
	} else {
		g.line("store %s %s, ptr %s, align 1", t, g.operand(t), address)
	}
}

// useRecord reaches into a small alloca at known offsets, which lets it be kept in registers.
func (g *generator) useRecord() {
	which, size := g.IntN(2), []int{1, 4, 8, 12, 16}[g.IntN(5)]
	field := func(record, size int) string {
		step := min(size, 8)
		return g.temporary("getelementptr i8, ptr %%record%d, i32 %d", record, step*g.IntN((20-size)/step+1))
	}
	switch t := map[int]string{1: truth, 4: narrow, 8: g.pick(word, lanes), 16: wide}[size]; {
	case t != "" && g.IntN(3) == 0:
		g.define(t, "load %s, ptr %s, align 1", t, field(which, size))
	case t != "" && g.IntN(2) == 0:
		g.line("store %s %s, ptr %s, align 1", t, g.operand(t), field(which, size))
	case g.IntN(3) == 0:
		g.line("call void @bump(ptr %s, i32 %s)", field(which, 4), g.operand(narrow))
	case g.IntN(4) == 0:
		g.line("call void @llvm.memset.p0.i64(ptr %s, i8 %d, i64 %d, i1 false)", field(which, size), g.IntN(2), size)
	default:
		ends := []string{field(which, size), g.pick(field(1-which, size), "@cells")}
		to := g.IntN(2)
		g.line("call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %s, i64 %d, i1 false)", ends[to], ends[1-to], size)
	}
}

// combine makes a chain of steps that each have one use, which lets them be fused.
func (g *generator) combine(t string) {
	link := func(value string) string {
		if g.IntN(3) == 0 {
			return g.temporary("%s %s %s, %d", g.pick("shl", "lshr", "ashr"), t, value, g.IntN(32))
		}
		return g.temporary(
			"%s %s %s, %s",
			g.pick("add", "add", "mul", "and", "sub"),
			t,
			value,
			g.pick(g.operand(t), g.constant(t), "255", "12"),
		)
	}
	g.define(t, "%s %s %s, %s", g.pick("add", "or"), t, link(link(g.operand(t))), link(g.operand(t)))
}

// observe adds a value of each type to the checksum.
func (g *generator) observe() {
	whole := g.operand(wide)
	for _, value := range []string{
		g.temporary("zext i1 %s to i64", g.operand(truth)), g.temporary("zext i32 %s to i64", g.operand(narrow)),
		g.temporary("trunc i128 %s to i64", whole),
		g.temporary("trunc i128 %s to i64", g.temporary("lshr i128 %s, 64", whole)),
		g.temporary("bitcast %s %s to i64", lanes, g.operand(lanes)),
	} {
		g.temporary("call i64 @mix(i64 %s)", value)
	}
	g.define(word, "call i64 @mix(i64 %s)", g.operand(word))
}

func (g *generator) block(block int) {
	for i, t := range phiTypes {
		g.visible[t] = append(g.visible[t], fmt.Sprintf("%%phi%d.%d", block, i))
	}
	tail := fmt.Sprint("tail", block)
	g.statements()
	g.line("br i1 %s, label %%exit, label %%%s\n%[2]s:", g.temporary("call i1 @spent()"), tail)
	g.observe()
	g.statements()
	// The next block is always one of the targets, so that each can be reached.
	targets := []int{(block + 1) % blockCount}
	for range g.IntN(3) * g.IntN(4) {
		targets = append(targets, g.IntN(blockCount))
	}
	if g.IntN(2) == 0 {
		targets = []int{targets[0], g.IntN(blockCount)}
	}
	g.jump(g.edges(tail, targets...))
}

func (g *generator) jump(labels []string) {
	switch len(labels) {
	case 1:
		g.line("br %s", labels[0])
	case 2:
		g.line("br i1 %s, %s, %s", g.operand(truth), labels[0], labels[1])
	default:
		spacing := 1 << (8 * g.IntN(2)) // dense or sparse
		selector := g.temporary("mul i64 %s, %d", g.temporary("srem i64 %s, 4", g.operand(word)), spacing)
		g.line("switch i64 %s, %s [", selector, labels[0])
		for i, label := range labels[1:] {
			g.line("  i64 %d, %s", (i-3)*spacing, label)
		}
		g.line("]")
	}
}

// edges chooses what the phis of each target receive, and returns the labels.
func (g *generator) edges(from string, targets ...int) (labels []string) {
	chosen := map[int][]string{} // two edges to one block must agree
	for _, target := range targets {
		for _, t := range phiTypes[len(chosen[target]):] {
			chosen[target] = append(chosen[target], fmt.Sprintf("[%s, %%%s]", g.operand(t), from))
		}
		g.arrivals[target] = append(g.arrivals[target], chosen[target])
		labels = append(labels, fmt.Sprintf("label %%block%d", target))
	}
	return labels
}

func (g *generator) phis(block int) {
	fmt.Fprintf(g.body, "block%d:\n", block)
	for i, t := range phiTypes {
		var incoming []string
		for _, arrival := range g.arrivals[block] {
			incoming = append(incoming, arrival[i])
		}
		g.line("%%phi%d.%d = phi %s %s", block, i, t, strings.Join(incoming, ", "))
	}
}
