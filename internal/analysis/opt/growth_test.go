package opt_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/analysis/annotate"
	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// repeat puts each number below n in place of #, and the next in place of ^.
func repeat(n int, piece string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(piece, "#", fmt.Sprint(i)), "^", fmt.Sprint(i+1)))
	}
	return text.String()
}

// A largeModule is a module that is large in one way. Its text is repeated between each pair of bars,
// N stands for the number of times, a semicolon for a new line, and ~ for #.
type largeModule struct {
	name, text string
	deed       opt.Deed // of nearly every allocation
}

const (
	startOfMain = "define i32 @main(i1 %c, i64 %size) personality ptr @free {; entry:;"
	useAndFree  = "load i8, ptr %p#; call void @free(ptr %p#);"
)

var largeModules = []largeModule{
	{"chain_of_calls", "|define void @f#(ptr %q) {; %p# = call ptr @malloc(i64 8); call void @f^(ptr %q);" +
		useAndFree + "ret void; };| define void @fN(ptr %q) {; store ptr %q, ptr @kept; ret void; }", opt.Promoted},
	{"chain_and_a_hub", startOfMain + "|call void @f#(ptr null);| ret i32 0; };" +
		"|define void @f#(ptr %q) {; call void @f^(ptr %q); ret void; };|" +
		"define void @fN(ptr %q) {; %p = call ptr @malloc(i64 8); call void @free(ptr %q); ret void; }", opt.Removed},
	{"ring_of_calls", "|define void @f#(ptr %q) {; %p# = call ptr @malloc(i64 8); call void @f^(ptr %q);" + useAndFree +
		"ret void; };| define void @fN(ptr %q) {; call void @free(ptr %q); call void @f0(ptr %q); ret void; }", ""},
	{"chain_of_addresses", startOfMain + "%g0 = call ptr @malloc(i64 %size);" +
		"|%g^ = getelementptr i8, ptr %g#, i64 1; store i8 0, ptr %g^;| ret i32 0; }", opt.Removed},
	{"chain_of_results", startOfMain + "%g0 = call ptr @malloc(i64 8);" +
		"|%g^ = call ptr @strchr(ptr %g#, i32 0);| ret i32 0; }", opt.Promoted},
	{"chain_of_holders", startOfMain + "%p0 = call ptr @malloc(i64 8);" +
		"|%p^ = call ptr @malloc(i64 8); store ptr %p#, ptr %p^;| ret i32 0; }", opt.Removed},
	{"chain_of_choices", startOfMain + "%g0 = call ptr @malloc(i64 8);" +
		"|%p# = call ptr @malloc(i64 8); %g^ = select i1 %c, ptr %g#, ptr %p#;|" +
		"call void @free(ptr %gN); ret i32 0; }", ""},
	{"huge_block", startOfMain + "|%p# = call ptr @malloc(i64 8);" + useAndFree + "| ret i32 0; }", opt.Promoted},
	{"huge_block_all_alive", startOfMain + "|%p# = call ptr @malloc(i64 8); icmp eq ptr %p#, null;||" + useAndFree +
		"| ret i32 0; }", opt.Promoted},
	{"huge_block_with_records", startOfMain + "|%p# = call ptr @malloc(i64 8);" +
		"~dbg_value(ptr %p#, !0, !DIExpression(), !0); call void @free(ptr %p#);| ret i32 0; }; !0 = !{}", opt.Removed},
	{"one_variable", startOfMain + "%v = alloca ptr; br label %b0;|b#:; %q# = call ptr @malloc(i64 8);" +
		"store ptr %q#, ptr %v; %p# = load ptr, ptr %v;" + useAndFree +
		"br label %b^;| bN:; ret i32 0; }", opt.Promoted},
	{"many_variables", startOfMain + "|%v# = alloca ptr; store ptr null, ptr %v#;| br label %b0;" +
		"|b#:; br i1 %c, label %t#, label %j#; t#:; %q# = call ptr @malloc(i64 8); " +
		"store ptr %q#, ptr %v#; br label %j#;" +
		"j#:; %p# = load ptr, ptr %v#;" + useAndFree + "br label %b^;| bN:; ret i32 0; }", opt.Promoted},
	{"many_loops", startOfMain + "br label %b0;|b#:; br label %l#; l#:; %p# = call ptr @malloc(i64 %size);" +
		useAndFree + "br i1 %c, label %l#, label %b^;| bN:; ret i32 0; }", opt.Hoisted},
	{"many_loops_one_exit", startOfMain + "br label %b0;|b#:; br i1 %c, label %l#, label %b^;" +
		"l#:; %p# = call ptr @malloc(i64 %size);" + useAndFree +
		"br i1 %c, label %b#, label %out;| bN:; br label %out;" +
		"out:; %r = phi i32 |[ #, %l# ], | [ 0, %bN ]; ret i32 %r; }", opt.Hoisted},
	{"one_huge_loop", startOfMain + "br label %b0;|b#:; %p# = call ptr @malloc(i64 %size); br label %b^;| bN:;|" +
		useAndFree + "| br i1 %c, label %b0, label %out; out:; ret i32 0; }", ""},
	{"nested_loops", startOfMain + "%v = alloca ptr; br label %b0;|b#:; %p# = call ptr @malloc(i64 %size);" +
		"load ptr, ptr %v; store ptr null, ptr %v;" + useAndFree + "br label %b^;| bN:; br label %eN;" +
		"|e^:; br i1 %c, label %b#, label %e#;| e0:; ret i32 0; }", ""},
	{"one_landing_pad", startOfMain + "br label %b0;|b#:; " +
		"%p# = invoke ptr @_Znwm(i64 8) to label %b^ unwind label %pad;|" +
		"bN:; invoke void @free(ptr null) to label %out unwind label %pad; out:; ret i32 0;" +
		"pad:; %r = phi i32 |[ #, %b# ], | [ 0, %bN ]; landingpad { ptr, i32 } cleanup; ret i32 %r; }", opt.Removed},
}

func (s largeModule) textOf(n int) []byte {
	text := "@kept = global ptr null; declare ptr @malloc(i64); declare ptr @_Znwm(i64);" +
		"declare void @free(ptr); declare ptr @strchr(ptr, i32);"
	for i, piece := range strings.Split(strings.ReplaceAll(s.text, "N", fmt.Sprint(n)), "|") {
		if i%2 == 1 {
			piece = repeat(n, piece)
		}
		text += piece
	}
	return []byte(strings.NewReplacer(";", "\n", "~", "#").Replace(text))
}

func parse(t testing.TB, text []byte) *ir.Module {
	t.Helper()
	module, err := ir.Parse("test.ll", text)
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func optimise(t testing.TB, module *ir.Module) []*opt.Outcome {
	t.Helper()
	outcomes, err := opt.Run(module, opt.Passes(), opt.DefaultStackLimit)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func explained(module *ir.Module) string {
	noLines := func(debuginfo.Location) []string { return nil }
	return annotate.Module(module, annotate.Options{StackLimit: opt.DefaultStackLimit, Lines: noLines})
}

func bytesAllocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Work is counted in bytes allocated, which each tree, trail and copy of a block takes in proportion to its size.
func TestWorkIsLinearInTheSizeOfTheModule(t *testing.T) {
	for _, family := range largeModules {
		if family.name == "one_huge_loop" || family.name == "nested_loops" {
			continue // linear only once the walks have spent their budget, which takes a larger module
		}
		work := func(n int) uint64 {
			module := parse(t, family.textOf(n))
			return bytesAllocatedBy(func() { explained(module) })
		}
		if small, large := work(100), work(1000); large > 16*small {
			t.Errorf("%s: ten times the code takes %d times the bytes", family.name, large/small)
		}
	}
}

func TestLargeModulesAreRewrittenLikeSmallOnes(t *testing.T) {
	for _, family := range largeModules {
		others := 0
		for _, outcome := range optimise(t, parse(t, family.textOf(1500))) {
			if outcome.Deed != family.deed {
				others++
			}
		}
		if others > 1 {
			t.Errorf("%s: %d allocations have another outcome than %q", family.name, others, family.deed)
		}
	}
}

func BenchmarkScaling(b *testing.B) {
	for _, family := range largeModules {
		for _, n := range []int{5_000, 50_000} {
			b.Run(fmt.Sprintf("opt/%s=%d", family.name, n), func(b *testing.B) {
				text := family.textOf(n)
				b.ReportAllocs()
				for b.Loop() {
					module := parse(b, text)
					optimise(b, module)
					_ = module.String()
				}
			})
			b.Run(fmt.Sprintf("explain/%s=%d", family.name, n), func(b *testing.B) {
				text := family.textOf(n)
				b.ReportAllocs()
				for b.Loop() {
					explained(parse(b, text))
				}
			})
		}
	}
}
