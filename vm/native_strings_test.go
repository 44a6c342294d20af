package vm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irrun/irrun/vm"
)

var stringSeeds = flag.Uint64("strings.count", 30, "how many seeds TestEnginesAgreeOnStrings takes")

const stringPrelude = `
target triple = "x86_64-pc-linux-gnu"
@text = constant [40 x i8] c"aaaaaaaaaaaaaaaaaaaabaaaaaaaaaaaaaaaaaa\00"
@format = constant [4 x i8] c"%x\0A\00"
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr, ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @isalpha(i32)
declare i32 @ispunct(i32)
declare i32 @tolower(i32)
declare i32 @toupper(i32)
`

// stringOperations are what machine code does without the library. Each takes %a, %b and %n.
var stringOperations = map[string]string{
	"length": "%length = call i64 @strlen(ptr %a)\n  %result = trunc i64 %length to i32",
	"string": "%copy = call ptr @strcpy(ptr %a, ptr %b)\n  %result = ptrtoint ptr %copy to i32",
	"order":  "%result = call i32 @strcmp(ptr %a, ptr %b)",
	"prefix": "%result = call i32 @strncmp(ptr %a, ptr %b, i64 %n)",
	"bytes":  "%result = call i32 @memcmp(ptr %a, ptr %b, i64 %n)",
	"copy":   "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 %n, i1 false)\n  %result = add i32 0, 0",
	"move":   "call void @llvm.memmove.p0.p0.i64(ptr %a, ptr %b, i64 %n, i1 false)\n  %result = add i32 0, 0",
	"fill": `%byte = ptrtoint ptr %b to i8
		call void @llvm.memset.p0.i64(ptr %a, i8 %byte, i64 %n, i1 false)
		%result = add i32 0, 0`,
	"isalpha": "%char = trunc i64 %n to i32\n  %result = call i32 @isalpha(i32 %char)",
	"ispunct": "%char = trunc i64 %n to i32\n  %result = call i32 @ispunct(i32 %char)",
	"tolower": "%char = trunc i64 %n to i32\n  %result = call i32 @tolower(i32 %char)",
	"toupper": "%char = trunc i64 %n to i32\n  %result = call i32 @toupper(i32 %char)",
}

// randomStrings works on buffers that are partly written and hold a few pointers. Its last access may stray.
func randomStrings(random *rand.Rand) string {
	const size, operations = 300, 60
	w := &generator{Rand: random, body: new(strings.Builder)}
	functions := stringPrelude
	perform := func(name, a, b string, n int) { // in a function of its own, which has yet to learn to leave it to Go
		w.names++
		functions += fmt.Sprintf("define i32 @f%d(ptr %%a, ptr %%b, i64 %%n) noinline {\n  %s\n  ret i32 %%result\n}\n",
			w.names, stringOperations[name])
		result := w.temporary("call i32 @f%d(ptr %s, ptr %s, i64 %d)", w.names, a, b, n)
		w.line("call i32 (ptr, ...) @printf(ptr @format, i32 %s)", result)
	}
	character := func(codes ...string) string { return "inttoptr (i64 " + w.pick(codes...) + " to ptr)" }
	w.line("%%local = alloca [%d x i8]\n  %%first = call ptr @malloc(i64 %[1]d)", size)
	w.line("%%second = call ptr @malloc(i64 %d)", size)
	buffers := []string{"%local", "%first", "%second"}
	for _, buffer := range buffers { // so that each string ends, and some have a gap before them
		w.line("store i8 0, ptr %s", w.temporary("getelementptr i8, ptr %s, i64 %d", buffer, size-1))
		start := w.IntN(2) * 3
		first := w.temporary("getelementptr i8, ptr %s, i64 %d", buffer, start)
		perform("fill", first, character("97"), w.IntN(size-start))
	}
	for i := range operations {
		count, slack := w.IntN([]int{4, 20, 70, size}[w.IntN(4)]), 0
		if i == operations-1 {
			slack = 2
			const endOfScope = "call void @llvm.lifetime.end.p0(i64 -1, ptr %local)"
			w.line("%s", w.pick("", "", "call void @free(ptr %first)", endOfScope))
		}
		within := func(buffer string, size int) string {
			offset := w.IntN(size - count)
			if slack > 0 && w.IntN(2) == 0 {
				offset = size - count + w.IntN(slack)
			}
			return w.temporary("getelementptr i8, ptr %s, i64 %d", buffer, offset)
		}
		index := w.IntN(len(buffers))
		a, b := within(buffers[index], size), within(buffers[(index+1+w.IntN(2))%len(buffers)], size)
		isConstant := count < 40 && w.IntN(4) == 0
		if isConstant {
			b = within("@text", 40)
		}
		if slack > 0 && w.IntN(4) == 0 {
			a, b = b, w.pick(a, within(buffers[index], size))
		}
		switch name := w.pick("length", "order", "prefix", "bytes", "copy", "move", "string", "fill", "store"); name {
		case "fill":
			perform(name, a, character("97", "97", "97", "0", "253"), count)
			perform(w.pick("isalpha", "ispunct", "tolower", "toupper"), a, b, w.IntN(160)-16)
		case "store":
			if count >= 16 && w.IntN(3) == 0 {
				w.line("store ptr %s, ptr %s, align 1", b, a)
				w.line("store i8 0, ptr %s", w.temporary("getelementptr i8, ptr %s, i64 8", a))
			}
		case "string": // which is cut short, so that it fits
			if count > 0 && !isConstant {
				w.line("store i8 0, ptr %s", w.temporary("getelementptr i8, ptr %s, i64 %d", b, count-1))
				perform(name, a, b, 0)
			}
		case "move":
			perform(name, a, w.pick(b, within(buffers[index], size)), count)
		default:
			perform(name, a, b, count)
		}
	}
	return functions + "define i32 @main() optnone noinline {\n" + w.body.String() + "  ret i32 0\n}"
}

func TestEnginesAgreeOnStrings(t *testing.T) {
	for seed := range *stringSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			program := compileText(t, randomStrings(rand.New(rand.NewPCG(seed, 0))))
			level := []vm.Level{vm.Warn, vm.Warn, vm.Allow}[seed%3]
			_, _ = runOnBothEngines(t, program, vm.Options{
				FindLeaks: true, Checks: map[string]vm.Level{"uninitialized": level},
			})
		})
	}
}
