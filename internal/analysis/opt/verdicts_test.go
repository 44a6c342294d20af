package opt_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/analysis/opt"
)

const declarations = `
@s = constant [3 x i8] c"%s\00"
@m = constant [3 x i8] c"%m\00"
@weak = weak constant [3 x i8] c"%s\00"
@_ZTISt9bad_alloc = external constant ptr
@_ZTIi = external constant ptr
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare ptr @aligned_alloc(i64, i64)
declare align 64 ptr @take(i64) allockind("alloc") allocsize(0)
declare ptr @_Znwm(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare void @perror(ptr)
declare void @log(ptr)
declare i64 @strchr(ptr, i32)
declare ptr @__errno_location()
declare i64 @malloc_usable_size(ptr captures(none)) memory(read)
declare void @mallinfo2()
declare void @pthread_create()
declare void @_ZSt13set_terminatePFvvE()
declare void @elsewhere()
declare void @llvm.lifetime.start.p0(i64, ptr captures(none))

define i1 @isNull(ptr %p) {
  %is = icmp eq ptr %p, null
  ret i1 %is
}
`

const (
	small     = "%p = call ptr @malloc(i64 8);"
	large     = "%p = call ptr @malloc(i64 %n);"
	smallNew  = "%p = call ptr @_Znwm(i64 8);"
	largeNew  = "%p = call ptr @_Znwm(i64 %n);"
	readIt    = "load i8, ptr %p;"
	freeIt    = "call void @free(ptr %p);"
	testIt    = "%failed = icmp eq ptr %p, null;"
	inALoop   = "br label %loop; loop:;" + large + readIt + freeIt + "br i1 %c, label %loop, label %out; out:;"
	otherwise = "ret void; }; define void @g() personality ptr @free {;" // begins another function
	catching  = otherwise + "invoke void @f(i64 1, i1 0) to label %a unwind label %b;" +
		"b:; landingpad { ptr, i32 } catch ptr "
	caught = "; br label %a; a:;"
)

// Each case is the body of a function, and what must be said of its first allocation.
var verdicts = []struct{ body, want string }{
	{small + "call i32 (ptr, ...) @printf(ptr @s, ptr %p);", string(opt.Promoted)},
	{small + "%f = getelementptr [3 x i8], ptr @s, i32 0, i32 0; call i32 (ptr, ...) @printf(ptr %f, ptr %p);",
		string(opt.Promoted)},
	{small + "%f = getelementptr i8, ptr @s, i32 1; call i32 (ptr, ...) @printf(ptr %f, ptr %p);",
		"may print its address"},
	{small + "call i32 (ptr, ...) @printf(ptr @weak, ptr %p);", "may print its address"},
	{small + "call void @log(ptr %p);", "goes to log, which may keep it"},
	{small + "call i64 @strchr(ptr %p, i32 0);", "goes to strchr, which may keep it"},
	{small + "call i64 @malloc_usable_size(ptr %p);", "goes to malloc_usable_size"},
	{small + "call void @llvm.lifetime.start.p0(i64 8, ptr %p);", "heap-to-stack: it is passed to llvm.lifetime.start"},
	{small + "store volatile i8 0, ptr %p;", string(opt.Promoted)},
	{small + "store ptr %p, ptr %p;", string(opt.Removed)},

	{large + freeIt, string(opt.Removed)},
	{large + freeIt + "call void @perror(ptr null);", "looks for that through errno"},
	{large + freeIt + "call i32 (ptr, ...) @printf(ptr @m);", "may look for that through printf"},
	{large + freeIt + otherwise + "call void @elsewhere();", "may look for that through elsewhere"},
	{"%p = call ptr @aligned_alloc(i64 %n, i64 8);" + testIt + freeIt, "looks for that at"},
	{small + testIt + freeIt + "call void @perror(ptr null);", string(opt.Removed)},
	{small + freeIt + "call ptr @__errno_location();", "looks for that through errno"},
	{small + freeIt + otherwise + "call ptr @__errno_location();", string(opt.Removed)},
	{small + freeIt + otherwise + "%e = call ptr @__errno_location(); %v = load i32, ptr %e; icmp eq i32 %v, 12;",
		"through errno"},
	{small + "call i1 @isNull(ptr %p);", "may fill the heap"},
	{small + testIt + "br i1 %c, label %a, label %b; a:;" + freeIt + "br label %b; b:;", "may fill the heap"},
	{small + testIt + "br i1 %failed, label %b, label %a; a:;" + freeIt + "br label %b; b:;", string(opt.Removed)},

	{largeNew + catching + "@_ZTIi" + caught, string(opt.Removed)},
	{largeNew + catching + "null" + caught, "with a handler in g"},
	{smallNew + otherwise + "call void @_ZSt13set_terminatePFvvE();", "may fill the heap"},
	{smallNew + catching + "null" + caught, "may fill the heap"},
	{smallNew + catching + "@_ZTISt9bad_alloc" + caught, "by catching std::bad_alloc"},

	{small + otherwise + "call void @mallinfo2();", "uses mallinfo2"},
	{smallNew + "ret void; }; define void @realloc() {;", "has its own realloc"},
	{smallNew + "ret void; }; define internal void @realloc() {;", string(opt.Removed)},
	{smallNew + "ret void; }; define void @_ZnwmPv() {;", string(opt.Removed)},
	{`call ptr @own(i64 8); ret void; }; define ptr @own(i64) allockind("alloc") allocsize(0) {; ret ptr null; };` +
		"define void @g() {;", "does more than allocate"},

	{inALoop, string(opt.Hoisted)},
	{inALoop + "call void @pthread_create();", "another thread may allocate"},
}

func moduleAround(body string) []byte {
	text := "define void @f(i64 %n, i1 %c) {;" + body + "ret void; }; define i32 @main() {; ret i32 0; }"
	return []byte(declarations + strings.ReplaceAll(text, ";", "\n"))
}

func TestVerdicts(t *testing.T) {
	for _, test := range verdicts {
		outcome := optimise(t, parse(t, moduleAround(test.body)))[0]
		got := string(outcome.Deed)
		for _, obstacle := range outcome.Obstacles {
			got += fmt.Sprintf("%s: %s\n", obstacle.Pass, obstacle.Reason)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s\ngot %q, want %q", test.body, got, test.want)
		}
	}
}

func TestExplainAgreesWithOpt(t *testing.T) {
	words := map[opt.Deed]string{
		opt.Promoted: "; it could live on the stack",
		opt.Removed:  "; it could ",
		opt.Hoisted:  "its size is not a constant; but one block could serve the whole loop",
	}
	for _, test := range verdicts {
		text := explained(parse(t, moduleAround(test.body)))
		deed := optimise(t, parse(t, moduleAround(test.body)))[0].Deed
		if want := cmp.Or(words[deed], "; it stays on the heap: "); !strings.Contains(text, want) {
			t.Errorf("%s\nopt says %q, but explain lacks %q:\n%s", test.body, deed, want, text)
		}
	}
}

func TestWhatIsWritten(t *testing.T) {
	for body, want := range map[string]string{
		"%p = call ptr @take(i64 8);" + readIt:                            "alloca [8 x i8], align 64",
		"%p = call ptr @malloc(i64 0); call i1 @isNull(ptr %p);" + freeIt: "alloca [1 x i8]",
		inALoop: "%p = call ptr @malloc(i64 %n)\n  br label %loop",
		inALoop + "call ptr @__errno_location();": "%spare = alloca ptr",
	} {
		module := parse(t, moduleAround(body))
		optimise(t, module)
		if !strings.Contains(module.String(), want) {
			t.Errorf("%s\nwant %q in\n%s", body, want, module)
		}
	}
}

func TestMovedBlocksLeaveRoomOnTheStack(t *testing.T) {
	const block = "%p# = call ptr @malloc(i64 1024);"
	for _, text := range []string{
		startOfMain + "|" + block + useAndFree + "| ret i32 0; }",
		"|define void @f#() {;" + block + "call void @f^();" + useAndFree + "ret void; };|" +
			"define void @fN() {; ret void; }",
	} {
		moved := 0
		for _, outcome := range optimise(t, parse(t, largeModule{text: text}.textOf(4200))) {
			if outcome.Deed == opt.Promoted {
				moved++
			}
		}
		if moved != 4096 {
			t.Errorf("%d blocks of 1KiB have moved, want 4MiB of them\n%s", moved, text)
		}
	}
}

func TestACoroutineKeepsItsBlocks(t *testing.T) {
	text := strings.Replace(string(moduleAround(small+readIt)), "i1 %c) {", "i1 %c) presplitcoroutine {", 1)
	if outcome := optimise(t, parse(t, []byte(text)))[0]; outcome.Deed != "" {
		t.Errorf("it is %s", outcome.Deed)
	}
}
