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
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), values: map[*ir.Type][]string{}}
	for range 1 + g.IntN(8) {
		write := pick(g, g.arithmetic, g.convert, g.choose, g.members, g.lanes, g.pun, g.index, g.atomic,
			g.loop, g.call, g.callVariadic, g.intrinsic, g.intrinsic)
		write()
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
func (g *generator) show(t *ir.Type) {
	if !t.IsAggregate() {
		g.line("store %v %s, ptr @buffer", t, g.values[t][len(g.values[t])-1])
		g.line("call i32 @write(i32 1, ptr @buffer, i32 48)")
	}
}

func (g *generator) arithmetic() {
	t, operations := g.maybeVector(g.integer()), "add sub mul udiv sdiv urem srem and or xor shl lshr ashr"
	if g.IntN(3) == 0 {
		t, operations = g.maybeVector(g.float()), "fadd fsub fmul fdiv frem"
	}
	g.define(t, "%s %s, %s", pick(g, strings.Fields(operations)...), g.typed(t), g.value(t))
}

// castsBetween has the casts from one kind of type to another. Within a kind, the first narrows and the others widen.
var castsBetween = map[[2]ir.TypeKind][]string{
	{ir.IntKind, ir.IntKind}:     {"trunc", "zext", "sext"},
	{ir.FloatKind, ir.FloatKind}: {"fptrunc", "fpext", "fpext"},
	{ir.IntKind, ir.FloatKind}:   {"sitofp", "uitofp"},
	{ir.FloatKind, ir.IntKind}:   {"fptosi", "fptoui"},
	{ir.IntKind, ir.PointerKind}: {"inttoptr"},
	{ir.PointerKind, ir.IntKind}: {"ptrtoint"},
}

func (g *generator) convert() {
	from, to := g.maybeVector(g.scalar()), g.scalar()
	lane := from.Scalar()
	names := castsBetween[[2]ir.TypeKind{lane.Kind(), to.Kind()}]
	switch {
	case lane.Kind() == ir.PointerKind && to.Kind() == ir.PointerKind && lane != to:
		names = []string{"addrspacecast"}
	case lane.Kind() != ir.PointerKind && (names == nil || lane.Bits() == to.Bits()):
		bits := lane.Bits() * link.Lanes(from)
		to = pick(g, ir.IntType(bits), ir.VectorType(uint64(bits), ir.I1))
		g.define(to, "bitcast %s to %v", g.typed(from), to)
		return
	case names == nil:
		return
	case lane.Kind() == to.Kind() && lane.Bits() > to.Bits():
		names = names[:1]
	case lane.Kind() == to.Kind():
		names = names[1:]
	}
	g.define(like(from, to), "%s %s to %v", pick(g, names...), g.typed(from), like(from, to))
}

func (g *generator) choose() {
	compared, test := g.maybeVector(g.scalar()), pick(g, "icmp eq", "icmp ult", "icmp sge")
	if compared.Scalar().Kind() == ir.FloatKind {
		test = pick(g, "fcmp oeq", "fcmp ult", "fcmp uno")
	}
	truths, t := like(compared, ir.I1), g.anyType()
	if truths != ir.I1 {
		t = like(compared, g.scalar())
	}
	condition := g.define(truths, "%s %s, %s", test, g.typed(compared), g.value(compared))
	g.define(t, "select %v %s, %s, %s", truths, condition, g.typed(t), g.typed(t))
}

func (g *generator) members() {
	whole := ir.StructType(g.IntN(2) == 0, g.anyType(), g.anyType(), g.anyType())
	path := func() (t *ir.Type, indices string) {
		for t = whole; t.IsAggregate() && t.Len() > 0 && (t == whole || g.IntN(5) > 0); {
			index := g.Uint64N(t.Len())
			t = t.Member(index)
			indices = fmt.Sprint(indices, ", ", index)
		}
		return t, indices
	}
	t, indices := path()
	changed := g.define(whole, "insertvalue %s, %s%s", g.typed(whole), g.typed(t), indices)
	t, indices = path()
	g.define(t, "extractvalue %v %s%s", whole, changed, indices)
}

func (g *generator) lanes() {
	t := g.vectorOf(g.scalar())
	g.define(t, "insertelement %s, %s, %s", g.typed(t), g.typed(t.Elem()), g.typed(g.integer()))
	mask := make([]string, 1+g.IntN(9))
	for i := range mask {
		mask[i] = fmt.Sprint("i32 ", g.Uint64N(2*t.Len()))
	}
	shuffled := ir.VectorType(uint64(len(mask)), t.Elem())
	typedMask := fmt.Sprintf("<%d x i32> <%s>", len(mask), strings.Join(mask, ", "))
	g.define(shuffled, "shufflevector %s, %s, %s", g.typed(t), g.typed(t), typedMask)
	g.define(t.Elem(), "extractelement %s, %s", g.typed(pick(g, t, shuffled)), g.typed(g.integer()))
}

// pun reads as one type what was written as another, in a local that may be kept in registers.
func (g *generator) pun() {
	written, read := g.nested(0), g.anyType()
	local := g.definePrivate("alloca %v", pick(g, written, ir.StructType(false, written, read, ir.IntType(200))))
	place := func() string {
		return pick(g, local, local, g.definePrivate("getelementptr i8, ptr %s, i32 %d", local, g.IntN(10)))
	}
	g.line("store %s, ptr %s", g.typed(written), place())
	g.define(read, "load %v, ptr %s", read, place())
}

func (g *generator) index() {
	t := g.maybeVector(g.pointer())
	g.define(t, "getelementptr [2 x %v], %s, %s, %s",
		g.anyType(), g.typed(pick(g, t, t.Scalar())), g.typed(like(t, g.integer())), g.typed(g.integer()))
}

func (g *generator) atomic() {
	t := ir.IntType(8 << g.IntN(6))
	g.define(ir.StructType(false, t, ir.I1), "cmpxchg ptr @buffer, %s, %s seq_cst seq_cst", g.typed(t), g.typed(t))
	operation := pick(g, "xchg", "nand", "min", "umax", "uinc_wrap", "udec_wrap", "usub_sat")
	g.define(t, "atomicrmw %s ptr @buffer, %s seq_cst", operation, g.typed(t))
}

// loop swaps two phis, and leaves by a switch.
func (g *generator) loop() {
	t, counter, label := g.anyType(), g.integer(), g.name()
	first, second := g.value(t), g.value(t)
	head, before, after := "%"+label, "%"+label+".before", "%"+label+".after"
	i, next, other := "%"+label+".i", "%"+label+".next", "%"+label+".other"
	result := fmt.Sprintf("%%v%d", g.names+1) // the name that define is about to give

	g.line("br label %s\n%s.before:", before, label)
	g.line("br label %s\n%s:", head, label)
	g.line("%s = phi %v [0, %s], [%s, %s]", i, counter, before, next, head)
	g.line("%s = phi %v [%s, %s], [%s, %s]", other, t, first, before, result, head)
	g.define(t, "phi %v [%s, %s], [%s, %s]", t, second, before, other, head)
	g.line("%s = add %v %s, 1", next, counter, i)
	g.line("switch %v %s, label %s [%v 1, label %s]\n%s.after:", counter, i, head, counter, after, label)
}

// call may disagree with its callee about the types.
func (g *generator) call() {
	callee, t, other := g.name(), g.anyType(), g.anyType()
	params := fmt.Sprintf("%v %%a, %v %%b, ptr byval(%v) %%c", other, t, other)
	fmt.Fprintf(&g.globals, "define %v @%s(%s) %s {\n  ret %v %%b\n}\n", t, callee, params, pick(g, "", "noinline"), t)
	args := []string{g.typed(other), g.typed(t), fmt.Sprintf("ptr byval(%v) @buffer", other)}
	if g.IntN(3) > 0 {
		g.define(t, "call %v @%s(%s)", t, callee, strings.Join(args, ", "))
		return
	}
	args[g.IntN(2)] = g.typed(g.anyType())
	result := g.anyType()
	pointer := g.definePrivate("freeze ptr @%s", callee)
	g.definePrivate("call %v %s(%s)", result, pointer, strings.Join(args[:g.IntN(4)], ", "))
}

func (g *generator) callVariadic() {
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

// intrinsic calls a random intrinsic. It searches for types that keep the intrinsic's rules,
// and if it finds none, makes a call that is to be refused.
func (g *generator) intrinsic() {
	name := pick(g, compile.IntrinsicNames...)
	if dependsOnFrames.MatchString(name) {
		defer g.line("ret i32 0\n%s:", g.name()) // nothing is shown after it
	}
	result, params := ir.Void, make([]*ir.Type, compile.ArityOf(name))
	for range 300 {
		t, u := g.maybeVector(g.scalar()), g.maybeVector(g.scalar())
		related := []*ir.Type{
			t, t, t, u, t.Scalar(), like(t, ir.I1), like(t, g.scalar()), g.integer(), ir.I32, ir.Ptr, ir.Ptr,
		}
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
		types = append(types, t.String())
		args = append(args, g.typed(t))
	}
	callee := fmt.Sprintf("%v @llvm.%s.i%d", result, name, g.names)
	fmt.Fprintf(&g.globals, "declare %s(%s)\n", callee, strings.Join(types, ", "))
	g.names++ // so that the next declaration has another suffix
	if result == ir.Void {
		g.line("call %s(%s)", callee, strings.Join(args, ", "))
	} else {
		g.define(result, "call %s(%s)", callee, strings.Join(args, ", "))
	}
}

func callOf(result *ir.Type, params []*ir.Type, args []ir.Value) *ir.Instruction {
	function, _ := ir.NewModule("").NewFunction("f", ir.FunctionType(result, params, false))
	return ir.AtEnd(function.NewBlock("")).Call(function, args...)
}
