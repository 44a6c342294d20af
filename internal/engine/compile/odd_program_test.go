package compile_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/ir"
)

var oddTargets = []string{
	``,
	`target triple = "aarch64-linux-gnu"`,
	`target triple = "arm64-apple-macosx"`,
	`target triple = "i386-linux-gnu" target datalayout = "e-p:32:32-i64:32-f80:32"`,
	`target datalayout = "e-p1:16:16-i16:64-i64:8-f32:128-v64:8-a:64"`,
	`target datalayout = "e-p:64:64:64:32-p1:32:32-i128:128"`,
}

// oddProgram returns a valid module that prints the bytes of most values that it computes.
func oddProgram(seed uint64) string {
	g := &odd{Rand: rand.New(rand.NewPCG(seed, 0)), values: map[*ir.Type][]string{}}
	for range 1 + g.IntN(8) {
		pick(g, g.arithmetic, g.convert, g.choose, g.members, g.lanes, g.pun, g.index, g.atomic, g.loop, g.call, g.callVariadic, g.intrinsic, g.intrinsic)()
		if len(g.used) > 0 {
			g.show(g.used[len(g.used)-1])
		}
	}
	return fmt.Sprintf(`%s
@buffer = global [20000 x i8] zeroinitializer
declare i32 @write(i32, ptr, i32)
declare void @llvm.va_start(ptr)
%sdefine i32 @main() {
%s  ret i32 0
}`, pick(g, oddTargets...), g.globals.String(), g.body.String())
}

// show leaves out aggregates, whose padding may hold anything.
func (g *odd) show(t *ir.Type) {
	if !t.IsAggregate() {
		g.line("store %v %s, ptr @buffer", t, g.values[t][len(g.values[t])-1])
		g.line("call i32 @write(i32 1, ptr @buffer, i32 48)")
	}
}

func (g *odd) arithmetic() {
	t, operations := g.maybeVector(g.integer()), "add sub mul udiv sdiv urem srem and or xor shl lshr ashr"
	if g.IntN(3) == 0 {
		t, operations = g.maybeVector(g.float()), "fadd fsub fmul fdiv frem"
	}
	g.define(t, "%s %s, %s", pick(g, strings.Fields(operations)...), g.typed(t), g.value(t))
}

func (g *odd) convert() {
	from, to := g.maybeVector(g.scalar()), g.scalar()
	names := map[[2]ir.TypeKind][]string{
		{ir.IntKind, ir.IntKind}: {"trunc", "zext", "sext"}, {ir.FloatKind, ir.FloatKind}: {"fptrunc", "fpext", "fpext"},
		{ir.IntKind, ir.FloatKind}: {"sitofp", "uitofp"}, {ir.FloatKind, ir.IntKind}: {"fptosi", "fptoui"},
		{ir.IntKind, ir.PointerKind}: {"inttoptr"}, {ir.PointerKind, ir.IntKind}: {"ptrtoint"},
	}[[2]ir.TypeKind{from.Scalar().Kind(), to.Kind()}]
	switch lane := from.Scalar(); {
	case lane.Kind() == ir.PointerKind && to.Kind() == ir.PointerKind && lane != to:
		names = []string{"addrspacecast"}
	case lane.Kind() != ir.PointerKind && (names == nil || lane.Bits() == to.Bits()):
		bits := lane.Bits() * link.Lanes(from)
		to = pick(g, ir.IntType(bits), ir.VectorType(uint64(bits), ir.I1))
		g.define(to, "bitcast %s to %v", g.typed(from), to)
		return
	case names == nil:
		return
	case len(names) == 3 && lane.Bits() > to.Bits():
		names = names[:1]
	case len(names) == 3:
		names = names[1:]
	}
	g.define(like(from, to), "%s %s to %v", pick(g, names...), g.typed(from), like(from, to))
}

func (g *odd) choose() {
	compared, test := g.maybeVector(g.scalar()), pick(g, "icmp eq", "icmp ult", "icmp sge")
	if compared.Scalar().Kind() == ir.FloatKind {
		test = pick(g, "fcmp oeq", "fcmp ult", "fcmp uno")
	}
	truths, t := like(compared, ir.I1), g.anyType()
	if truths != ir.I1 {
		t = like(compared, g.scalar())
	}
	g.define(t, "select %v %s, %s, %s", truths, g.define(truths, "%s %s, %s", test, g.typed(compared), g.value(compared)), g.typed(t), g.typed(t))
}

func (g *odd) members() {
	whole := ir.StructType(g.IntN(2) == 0, g.anyType(), g.anyType(), g.anyType())
	path := func() (t *ir.Type, indices string) {
		for t = whole; t.IsAggregate() && t.Len() > 0 && (t == whole || g.IntN(5) > 0); {
			index := g.Uint64N(t.Len())
			t, indices = t.Member(index), fmt.Sprint(indices, ", ", index)
		}
		return t, indices
	}
	t, indices := path()
	changed := g.define(whole, "insertvalue %s, %s%s", g.typed(whole), g.typed(t), indices)
	t, indices = path()
	g.define(t, "extractvalue %v %s%s", whole, changed, indices)
}

func (g *odd) lanes() {
	t := g.vectorOf(g.scalar())
	g.define(t, "insertelement %s, %s, %s", g.typed(t), g.typed(t.Elem()), g.typed(g.integer()))
	mask := make([]string, 1+g.IntN(9))
	for i := range mask {
		mask[i] = fmt.Sprint("i32 ", g.Uint64N(2*t.Len()))
	}
	shuffled := ir.VectorType(uint64(len(mask)), t.Elem())
	g.define(shuffled, "shufflevector %s, %s, <%d x i32> <%s>", g.typed(t), g.typed(t), len(mask), strings.Join(mask, ", "))
	g.define(t.Elem(), "extractelement %s, %s", g.typed(pick(g, t, shuffled)), g.typed(g.integer()))
}

// pun reads as one type what was written as another, in a local that may be kept in registers.
func (g *odd) pun() {
	written, read := g.nested(0), g.anyType()
	local := g.hidden("alloca %v", pick(g, written, ir.StructType(false, written, read, ir.IntType(200))))
	place := func() string {
		return pick(g, local, local, g.hidden("getelementptr i8, ptr %s, i32 %d", local, g.IntN(10)))
	}
	g.line("store %s, ptr %s", g.typed(written), place())
	g.define(read, "load %v, ptr %s", read, place())
}

func (g *odd) index() {
	t := g.maybeVector(g.pointer())
	g.define(t, "getelementptr [2 x %v], %s, %s, %s", g.anyType(), g.typed(pick(g, t, t.Scalar())), g.typed(like(t, g.integer())), g.typed(g.integer()))
}

func (g *odd) atomic() {
	t := ir.IntType(8 << g.IntN(6))
	g.define(ir.StructType(false, t, ir.I1), "cmpxchg ptr @buffer, %s, %s seq_cst seq_cst", g.typed(t), g.typed(t))
	g.define(t, "atomicrmw %s ptr @buffer, %s seq_cst", pick(g, "xchg", "nand", "min", "umax", "uinc_wrap", "udec_wrap", "usub_sat"), g.typed(t))
}

// loop swaps two phis, and leaves by a switch.
func (g *odd) loop() {
	t, counter, label := g.anyType(), g.integer(), g.name()
	first, second := g.value(t), g.value(t)
	g.line("br label %%%s.before\n%[1]s.before:\n  br label %%%[1]s\n%[1]s:", label)
	g.line("%%%s.i = phi %v [0, %%%[1]s.before], [%%%[1]s.next, %%%[1]s]", label, counter)
	g.line("%%%s.other = phi %v [%s, %%%[1]s.before], [%%v%[4]d, %%%[1]s]", label, t, first, g.names+1)
	g.define(t, "phi %v [%s, %%%s.before], [%%%[3]s.other, %%%[3]s]", t, second, label)
	g.line("%%%s.next = add %v %%%[1]s.i, 1\n  switch %[2]v %%%[1]s.i, label %%%[1]s [%[2]v 1, label %%%[1]s.after]\n%[1]s.after:", label, counter)
}

// call may disagree with its callee about the types.
func (g *odd) call() {
	callee, t, other := g.name(), g.anyType(), g.anyType()
	fmt.Fprintf(&g.globals, "define %v @%s(%v %%a, %[1]v %%b, ptr byval(%[3]v) %%c) %[4]s {\n  ret %[1]v %%b\n}\n", t, callee, other, pick(g, "", "noinline"))
	args := []string{g.typed(other), g.typed(t), fmt.Sprintf("ptr byval(%v) @buffer", other)}
	if g.IntN(3) > 0 {
		g.define(t, "call %v @%s(%s)", t, callee, strings.Join(args, ", "))
		return
	}
	args[g.IntN(2)] = g.typed(g.anyType())
	g.hidden("call %v %s(%s)", g.anyType(), g.hidden("freeze ptr @%s", callee), strings.Join(args[:g.IntN(4)], ", "))
}

func (g *odd) callVariadic() {
	callee, first, second := g.name(), g.anyType(), g.anyType()
	fmt.Fprintf(&g.globals, `define %v @%s(...) {
  %%list = alloca [4 x i64]
  call void @llvm.va_start(ptr %%list)
  va_arg ptr %%list, %v
  %%second = va_arg ptr %%list, %[1]v
  ret %[1]v %%second
}
`, second, callee, first)
	g.define(second, "call %v (...) @%s(%s, %s)", second, callee, g.typed(first), g.typed(second))
}

var dependsOnFrames = regexp.MustCompile(`address|stack|jmp|counter|sponentry|va_`)

// intrinsic looks for types that one admits, and failing that gives it others.
func (g *odd) intrinsic() {
	name := pick(g, compile.IntrinsicNames...)
	if dependsOnFrames.MatchString(name) {
		defer g.line("ret i32 0\n%s:", g.name()) // nothing is shown after it
	}
	result, params := ir.Void, make([]*ir.Type, compile.ArityOf(name))
	for range 300 {
		t, u := g.maybeVector(g.scalar()), g.maybeVector(g.scalar())
		related := []*ir.Type{t, t, t, u, t.Scalar(), like(t, ir.I1), like(t, g.scalar()), g.integer(), ir.I32, ir.Ptr, ir.Ptr}
		result = pick(g, pick(g, related...), t, ir.Void, ir.StructType(false, t, pick(g, related...)))
		args := make([]ir.Value, len(params))
		for i := range params {
			params[i] = pick(g, related...)
			args[i] = ir.NewZero(params[i])
		}
		if compile.Admits(name, callOf(result, params, args)) {
			break
		}
	}
	var types, args []string
	for _, t := range params {
		types, args = append(types, t.String()), append(args, g.typed(t))
	}
	callee := fmt.Sprintf("%v @llvm.%s.i%d", result, name, g.names)
	fmt.Fprintf(&g.globals, "declare %s(%s)\n", callee, strings.Join(types, ", "))
	if g.name(); result == ir.Void {
		g.line("call %s(%s)", callee, strings.Join(args, ", "))
	} else {
		g.define(result, "call %s(%s)", callee, strings.Join(args, ", "))
	}
}

func callOf(result *ir.Type, params []*ir.Type, args []ir.Value) *ir.Instruction {
	function, _ := ir.NewModule("").NewFunction("f", ir.FunctionType(result, params, false))
	return ir.AtEnd(function.NewBlock("")).Call(function, args...)
}
