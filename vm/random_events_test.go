package vm_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// These programs are as a front end writes them at -O0. They link blocks to each other, and leave their functions
// by exceptions, longjmp and exit, in several threads. They may race and leak, and some use what they have freed.

const eventPrelude = `
@anchor = global {ptr, i64} {ptr @anchor, i64 0}
@shared = global ptr @anchor
@checkpoint = thread_local global ptr null
@isLastRound = thread_local global i1 false
@format = constant [5 x i8] c"%lx\0A\00"
@lock = global [40 x i8] zeroinitializer, align 8
@_ZTIi = external constant ptr
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @exit(i32)
declare i32 @printf(ptr, ...)
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)
declare void @qsort(ptr, i64, i64, ptr)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
define i32 @compare(ptr %a, ptr %b) {
  %node = call ptr @f3(i64 5, ptr @anchor)
  %order = icmp ult ptr %a, %b
  %result = zext i1 %order to i32
  ret i32 %result
}
define ptr @work(ptr %rounds) optnone noinline personality ptr @__gxx_personality_v0 {
  %buffer = alloca [64 x i64]
  %left = alloca i64
  store volatile ptr %rounds, ptr %left
  call i32 @setjmp(ptr %buffer)
  br label %round
round:
  store ptr %buffer, ptr @checkpoint
  %old = atomicrmw volatile sub ptr %left, i64 1 monotonic
  %isLast = icmp eq i64 %old, 1
  store i1 %isLast, ptr @isLastRound
  %isOver = icmp eq i64 %old, 0
  br i1 %isOver, label %done, label %try
try:
  %node = invoke ptr @f0(i64 %old, ptr @anchor) to label %round unwind label %catch
catch:
  %landed = landingpad {ptr, i32} catch ptr null
  %exception = extractvalue {ptr, i32} %landed, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  br label %round
done:
  ret ptr null
}
`

const (
	aloneMain = `define i32 @main() {
  call ptr @work(ptr inttoptr (i64 ROUNDS to ptr))
  ret i32 0
}`
	threadedMain = `declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
define i32 @main() {
  %slot = alloca i64
  call i32 @pthread_create(ptr %slot, ptr null, ptr @work, ptr inttoptr (i64 ROUNDS to ptr))
  call ptr @work(ptr inttoptr (i64 ROUNDS to ptr))
  %thread = load i64, ptr %slot
  call i32 @pthread_join(i64 %thread, ptr null)
  ret i32 0
}`
	eventFunctions, eventVariables = 4, 4
)

// An eventWriter writes one function after another. Each calls only those that follow it.
type eventWriter struct {
	generator
	events          []func(*eventWriter)
	function, depth int
	checkpoint      string // where a longjmp from the function leads
}

func randomEvents(random *rand.Rand, rounds int) string {
	w := &eventWriter{generator: generator{Rand: random, body: new(strings.Builder)}}
	type e = *eventWriter
	w.events = []func(e){e.compute, e.compute, e.copyPointer, e.call, e.loop}
	for _, event := range []func(e){
		e.allocate, e.allocate, e.link, e.follow, e.update, e.share, e.print, e.branch, e.try, e.throw, e.longJump,
		e.exit, e.lock, e.sort,
	} {
		w.events = append(w.events, slices.Repeat([]func(e){event}, w.IntN(3))...)
	}
	if w.IntN(5) == 0 {
		w.events = append(w.events, e.free)
	}
	for w.function = range eventFunctions {
		w.writeFunction()
	}
	main := strings.ReplaceAll(w.pick(aloneMain, aloneMain, threadedMain), "ROUNDS", fmt.Sprint(rounds))
	return eventPrelude + w.body.String() + main
}

func (w *eventWriter) writeFunction() {
	w.line("define ptr @f%d(i64 %%n, ptr %%p) %s personality ptr @__gxx_personality_v0 {",
		w.function, w.pick("optnone noinline", "noinline", ""))
	for i := range eventVariables {
		w.line("%%n%d = alloca i64\n  store i64 %%n, ptr %%n%[1]d", i)
		w.line("%%p%d = alloca ptr\n  store ptr %%p, ptr %%p%[1]d\n  %%counter%[1]d = alloca i64", i)
	}
	w.checkpoint = "%outer"
	w.line("%%outer = load ptr, ptr @checkpoint\n  %%array = alloca [3 x i8]")
	done := w.label()
	if w.IntN(4) == 0 {
		w.line("%%buffer = alloca [64 x i64]")
		isFirst := w.temporary("icmp eq i32 %s, 0", w.temporary("call i32 @setjmp(ptr %%buffer)"))
		first := w.label()
		w.line("br i1 %s, label %%%s, label %%%s\n%[2]s:\n  store ptr %%buffer, ptr @checkpoint", isFirst, first, done)
		w.checkpoint = "%buffer"
	}
	w.block(10)
	w.line("br label %%%s\n%[1]s:\n  store ptr %%outer, ptr @checkpoint", done)
	w.checkpoint = "%outer"
	w.print()
	w.block(2)
	w.line("ret ptr %s\n}", w.pointer())
}

func (w *eventWriter) label() string {
	w.names++
	return fmt.Sprint("label", w.names)
}

func (w *eventWriter) number() string {
	return w.temporary("load i64, ptr %%n%d", w.IntN(eventVariables))
}

func (w *eventWriter) pointer() string {
	return w.temporary("load ptr, ptr %%p%d", w.IntN(eventVariables))
}

func (w *eventWriter) setNumber(to string) {
	w.line("store i64 %s, ptr %%n%d", to, w.IntN(eventVariables))
}

func (w *eventWriter) setPointer(to string) {
	w.line("store ptr %s, ptr %%p%d", to, w.IntN(eventVariables))
}

func (w *eventWriter) block(size int) {
	if w.depth++; w.depth < eventVariables {
		for range 1 + w.IntN(size) {
			w.events[w.IntN(len(w.events))](w)
		}
	}
	w.depth--
}

// when does something if a condition holds.
func (w *eventWriter) when(condition string, write func()) {
	then, done := w.label(), w.label()
	w.line("br i1 %s, label %%%s, label %%%s\n%[2]s:", condition, then, done)
	write()
	w.line("br label %%%s\n%[1]s:", done)
}

func (w *eventWriter) oneTimeIn(count int) string {
	return w.temporary("icmp eq i64 %s, 1", w.temporary("urem i64 %s, %d", w.number(), count))
}

func (w *eventWriter) compute() {
	scaled := w.temporary("mul i64 %s, %d", w.number(), 3+2*w.IntN(50))
	w.setNumber(w.temporary("%s i64 %s, %s", w.pick("add", "xor", "sub"), scaled, w.pick(w.number(), "1")))
}

func (w *eventWriter) copyPointer() { w.setPointer(w.pick(w.pointer(), w.pointer(), "@anchor")) }

func (w *eventWriter) valueOf(node string) string {
	return w.temporary("getelementptr i8, ptr %s, i32 8", node)
}

func (w *eventWriter) allocate() {
	node := w.temporary("call ptr @malloc(i64 %d)", 16+8*w.IntN(3))
	w.line("store ptr %s, ptr %s\n  store i64 %s, ptr %s", w.pointer(), node, w.number(), w.valueOf(node))
	w.setPointer(node)
}

func (w *eventWriter) free() {
	node := w.pointer()
	w.when(w.temporary("icmp ne ptr %s, @anchor", node), func() {
		w.when(w.oneTimeIn(7), func() { w.line("call void @free(ptr %s)", node) })
	})
}

func (w *eventWriter) link() { w.line("store ptr %s, ptr %s", w.pointer(), w.pointer()) }

func (w *eventWriter) follow() { w.setPointer(w.temporary("load ptr, ptr %s", w.pointer())) }

func (w *eventWriter) update() {
	at := w.valueOf(w.pointer())
	sum := w.temporary("add i64 %s, %s", w.temporary("load i64, ptr %s", at), w.number())
	w.line("store i64 %s, ptr %s", sum, at)
	w.setNumber(sum)
}

func (w *eventWriter) share() {
	w.setPointer(w.temporary("atomicrmw xchg ptr @shared, ptr %s %s", w.pointer(), w.pick("acq_rel", "monotonic")))
}

func (w *eventWriter) lock() {
	w.line("call i32 @pthread_mutex_lock(ptr @lock)")
	w.update()
	w.line("call i32 @pthread_mutex_unlock(ptr @lock)")
}

func (w *eventWriter) print() {
	w.when(w.oneTimeIn(5), func() { w.line("call i32 (ptr, ...) @printf(ptr @format, i64 %s)", w.number()) })
}

func (w *eventWriter) branch() { w.when(w.oneTimeIn(2), func() { w.block(4) }) }

func (w *eventWriter) loop() {
	head, done, counter := w.label(), w.label(), fmt.Sprintf("%%counter%d", w.depth)
	w.line("store i64 0, ptr %s\n  br label %%%s\n%[2]s:", counter, head)
	w.block(4)
	next := w.temporary("add nsw i64 %s, 1", w.temporary("load i64, ptr %s", counter))
	w.line("store i64 %s, ptr %s", next, counter)
	more := w.temporary("icmp slt i64 %s, %d", next, 2+w.IntN(3))
	w.line("br i1 %s, label %%%s, label %%%s\n%[3]s:", more, head, done)
}

// callee returns the text of a call, or false in the last function.
func (w *eventWriter) callee() (string, bool) {
	callee := w.function + 1 + w.IntN(2)
	return fmt.Sprintf("ptr @f%d(i64 %s, ptr %s)", callee, w.number(), w.pointer()), callee < eventFunctions
}

func (w *eventWriter) call() {
	if callee, exists := w.callee(); exists {
		w.setPointer(w.temporary("call %s", callee))
	}
}

// sort calls the last function by way of the library.
func (w *eventWriter) sort() {
	if w.function == 0 {
		w.line("store [3 x i8] zeroinitializer, ptr %%array")
		w.line("call void @qsort(ptr %%array, i64 3, i64 1, ptr @compare)")
	}
}

func (w *eventWriter) try() {
	callee, exists := w.callee()
	if !exists {
		return
	}
	returned, caught, done := w.label(), w.label(), w.label()
	result := w.temporary("invoke %s to label %%%s unwind label %%%s", callee, returned, caught)
	w.line("%s:", returned)
	w.setPointer(result)
	w.line("br label %%%s\n%s:", done, caught)
	exception := w.temporary("extractvalue {ptr, i32} %s, 0", w.temporary("landingpad {ptr, i32} catch ptr null"))
	w.line("call ptr @__cxa_begin_catch(ptr %s)\n  call void @__cxa_end_catch()", exception)
	w.line("store ptr %s, ptr @checkpoint", w.checkpoint)
	w.block(3)
	w.line("br label %%%s\n%[1]s:", done)
}

func (w *eventWriter) throw() {
	w.when(w.oneTimeIn(2+3*w.IntN(3)), func() {
		exception := w.temporary("call ptr @__cxa_allocate_exception(i64 4)")
		w.line("call void @__cxa_throw(ptr %s, ptr @_ZTIi, ptr null)", exception)
	})
}

func (w *eventWriter) longJump() {
	w.when(w.oneTimeIn(5), func() { w.line("call void @longjmp(ptr %s, i32 1)", w.checkpoint) })
}

// exit has leaks looked for while calls are in progress.
func (w *eventWriter) exit() {
	w.when(w.temporary("load i1, ptr @isLastRound"), func() { w.line("call void @exit(i32 0)") })
}
