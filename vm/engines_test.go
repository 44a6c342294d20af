package vm_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/native"
	"github.com/irrun/irrun/internal/engine/native/isa"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

var (
	firstEventSeed = flag.Uint64("events.first", 0, "the first seed for TestEnginesAgreeOnRandomEvents")
	eventSeeds     = flag.Uint64("events.count", 120, "how many seeds it takes")
)

// eager is the engine that compiles all it can.
var eager = map[bool]vm.Engine{true: vm.Native, false: vm.Auto}[native.Host != nil]

func needNativeTier(t *testing.T) {
	if native.Host == nil {
		t.Skip("this processor has no native tier")
	}
}

// A seen is all that a run shows.
type seen struct {
	Result vm.Result
	Err    error
	Output string
}

// runOnBothEngines wants the same of the interpreter as of the eager engine.
func runOnBothEngines(t *testing.T, program *vm.Program, options vm.Options) (*vm.Result, error) {
	t.Helper()
	return runBeside(t, program, options, eager)
}

// runBeside wants the same of an engine as of the interpreter, to the step.
func runBeside(t *testing.T, program *vm.Program, options vm.Options, engine vm.Engine) (result *vm.Result, err error) {
	t.Helper()
	var both [2]seen
	for i, each := range []vm.Engine{vm.Interpreter, engine} {
		var output strings.Builder
		options.Engine, options.Stdout = each, &output
		if result, err = program.Run(t.Context(), options); result == nil || errors.As(err, new(*vm.InternalError)) {
			t.Fatal(err)
		}
		both[i] = seen{*result, err, output.String()}
		both[i].Result.NativeSteps, both[i].Result.Heap.TotalPause, both[i].Result.Heap.LongestPause = 0, 0, 0
	}
	if !reflect.DeepEqual(both[0], both[1]) {
		everything := cmp.Exporter(func(reflect.Type) bool { return true })
		t.Errorf("the engines differ (-interpreter +other):\n%s", cmp.Diff(both[0], both[1], everything))
	}
	return result, err
}

func eventProgram(t *testing.T, seed uint64, rounds int) (*vm.Program, vm.Options, string) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	text := randomEvents(random, rounds)
	module, err := ir.Parse("events.ll", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	options := []vm.Options{
		{}, {Allocator: new(heap.Arena)}, {Collect: true}, {Collect: true, CollectAlways: rounds < 100},
	}[random.IntN(4)]
	options.Seed, options.FindLeaks, options.FindPaths, options.Profile = seed, true, true, true
	options.MaxHeap, options.MaxStack, options.MaxSteps = 1<<22, 1<<20, 2000*uint64(rounds)
	return must(vm.Compile(module, vm.CompileOptions{Unoptimized: random.IntN(8) == 0})), options, text
}

func TestEnginesAgreeOnRandomEvents(t *testing.T) {
	t.Parallel()
	endings := map[string]int{}
	for seed := *firstEventSeed; seed < *firstEventSeed+*eventSeeds; seed++ {
		engine, rounds := eager, 12
		if seed%20 == 0 { // which gets hot, and so is entered in the middle
			engine, rounds = vm.Auto, 600
		}
		program, options, text := eventProgram(t, seed, rounds)
		result, err := runBeside(t, program, options, engine)
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, text)
		}
		endings[fmt.Sprintf("%T", err)]++
		endings["with leaks"] += min(len(result.Leaks), 1)
		endings["with warnings"] += min(len(result.Warnings), 1)
		endings["mostly in machine code"] += int(min(2*result.NativeSteps/result.Steps, 1))
	}
	t.Log(endings)
	if *eventSeeds >= 100 && (endings["<nil>"] < int(*eventSeeds/3) || endings["with leaks"] == 0) {
		t.Errorf("too few of the programs run to their end: %v", endings)
	}
}

// Native code counts its steps only here and there, and leaves the last few before a limit to the interpreter.
func TestEnginesStopAtTheSameStep(t *testing.T) {
	t.Parallel()
	needNativeTier(t)
	var stopped, nativeSteps uint64
	for seed := *firstEventSeed; seed < *firstEventSeed+3; seed++ {
		program, options, text := eventProgram(t, seed, 12)
		options.FindLeaks, options.Profile = false, false
		first := isa.StepMargin*(1+seed%3) - 20
		for options.MaxSteps = first; options.MaxSteps < first+isa.StepMargin; options.MaxSteps++ {
			result, err := runOnBothEngines(t, program, options)
			if t.Failed() {
				t.Fatalf("seed %d, at the limit %d:\n%s", seed, options.MaxSteps, text)
			}
			if nativeSteps += result.NativeSteps; errors.As(err, new(*vm.LimitError)) {
				stopped++
			}
		}
	}
	if stopped < isa.StepMargin || nativeSteps == 0 {
		t.Errorf("%d runs met their limit, with %d steps in machine code", stopped, nativeSteps)
	}
}

// Each of these once differed. Its main must return 0.
var mended = map[string]string{
	"two shifts of a wider number are no rotation": `
		@x = global i64 u0x1122334455667788
		define i32 @main() {
			br label %start
		start:
			%x = load volatile i64, ptr @x
			%left = shl i64 %x, 24
			%right = lshr i64 %x, 8
			%high = trunc i64 %left to i32
			%low = trunc i64 %right to i32
			%both = or i32 %high, %low
			%wrong = icmp ne i32 %both, u0xCC556677
			%status = zext i1 %wrong to i32
			ret i32 %status
		}`,
	"a frozen value is defined, and its operand is not": `
		declare ptr @malloc(i64)
		define i32 @main() {
		start:
			%block = call ptr @malloc(i64 8)
			br label %round
		round:
			%count = phi i32 [0, %start], [%next, %after]
			%garbage = load i64, ptr %block
			%frozen = freeze i64 %garbage
			br label %spin
		spin:
			%turn = phi i32 [0, %round], [%turned, %spin]
			%turned = add i32 %turn, 1
			%again = icmp ult i32 %turned, 30
			br i1 %again, label %spin, label %after
		after:
			%index = and i64 %frozen, 1
			%at = getelementptr i64, ptr @copies, i64 %index
			store i64 %garbage, ptr %at
			%next = add i32 %count, 1
			%more = icmp ult i32 %next, 3
			br i1 %more, label %round, label %done
		done:
			%copy = load i32, ptr @copies
			ret i32 %copy
		}
		@copies = global [2 x i64] zeroinitializer`,
	"of two NaNs, the first is the result": twoNaNs("float", "i32", "u0x7fc00001", "u0xffc00002"),
	"and so it is of two doubles":          twoNaNs("double", "i64", "u0x7ff8000000000001", "u0xfff8000000000002"),
	"a loop's bounds outlive its pointer": `
		declare ptr @malloc(i64)
		define void @fill(ptr %to) noinline {
		start:
			br label %next
		next:
			%index = phi i64 [0, %start], [%after, %next]
			%at = getelementptr i8, ptr %to, i64 %index
			store i8 1, ptr %at
			%after = add i64 %index, 1
			%more = icmp ult i64 %after, 50
			br i1 %more, label %next, label %done
		done:
			%divisor = load volatile i32, ptr @minusOne
			%quotient = sdiv i32 7, %divisor
			store i32 %quotient, ptr @quotient
			ret void
		}
		define i32 @main() {
		start:
			br label %round
		round:
			%count = phi i32 [0, %start], [%next, %round]
			%block = call ptr @malloc(i64 50)
			call void @fill(ptr %block)
			%next = add i32 %count, 1
			%more = icmp ult i32 %next, 100
			br i1 %more, label %round, label %done
		done:
			ret i32 0
		}
		@minusOne = global i32 -1
		@quotient = global i32 0`,
	"copies and variadic arguments take no steps of their own": `
		@cells = global [4 x i64] zeroinitializer
		declare double @sqrt(double)
		define double @root(...) {
			%list = alloca [4 x i64]
			call void @llvm.va_start(ptr %list)
			%x = va_arg ptr %list, double
			%root = call double @sqrt(double %x)
			ret double %root
		}
		define i32 @main() {
		start:
			call double @sqrt(double -1.0)
			br label %fill
		fill:
			%filled = phi i32 [0, %start], [%nextFill, %fill]
			call void @llvm.memset.p0.i64(ptr @cells, i8 1, i64 24, i1 false)
			%nextFill = add i32 %filled, 1
			%fillsMore = icmp ult i32 %nextFill, 3000
			br i1 %fillsMore, label %fill, label %call
		call:
			%called = phi i32 [0, %fill], [%nextCall, %call]
			call double (...) @root(double 4.0)
			%nextCall = add i32 %called, 1
			%callsMore = icmp ult i32 %nextCall, 3000
			br i1 %callsMore, label %call, label %done
		done:
			ret i32 0
		}`,
	"longjmp finds a value that has changed since setjmp": `
		@buffer = global [64 x i64] zeroinitializer
		@yes = global i1 true
		declare i32 @setjmp(ptr) returns_twice
		declare void @longjmp(ptr, i32)
		define i32 @main() {
		start:
			%yes = load volatile i1, ptr @yes
			br i1 %yes, label %round, label %jump
		round:
			%left = phi i32 [5, %start], [%fewer, %next]
			%isFirst = icmp eq i32 %left, 5
			br i1 %isFirst, label %set, label %next
		set:
			%value = call i32 @setjmp(ptr @buffer)
			%hasJumped = icmp ne i32 %value, 0
			br i1 %hasJumped, label %landed, label %next
		next:
			%fewer = sub i32 %left, 1
			%more = icmp ne i32 %left, 0
			br i1 %more, label %round, label %jump
		jump:
			call void @longjmp(ptr @buffer, i32 1)
			unreachable
		landed:
			ret i32 %left
		}`,
	"an XOR that leads to another object loses its tag": `
		@first = global [8 x i64] zeroinitializer
		@large = global [8192 x i8] zeroinitializer
		@kept = global i64 0
		define i32 @main() {
		start:
			br label %round
		round:
			%count = phi i32 [0, %start], [%next, %after]
			%a = ptrtoint ptr @first to i64
			%b = xor i64 %a, 4096
			br label %spin
		spin:
			%turn = phi i32 [0, %round], [%turned, %spin]
			%turned = add i32 %turn, 1
			%again = icmp ult i32 %turned, 3
			br i1 %again, label %spin, label %after
		after:
			store i64 %b, ptr @kept
			%next = add i32 %count, 1
			%more = icmp ult i32 %next, 100
			br i1 %more, label %round, label %done
		done:
			%at = load ptr, ptr @kept
			store i8 0, ptr %at
			ret i32 0
		}`,
	"a handler exits from an endless loop, whose variable holds a block": `
		declare ptr @malloc(i64)
		declare ptr @signal(i32, ptr)
		@maker = global ptr @make
		declare i32 @ualarm(i32, i32)
		declare void @exit(i32)
		define void @leave(i32 %number) {
			call void @exit(i32 0)
			unreachable
		}
		define ptr @make() optnone noinline {
			%block = call ptr @malloc(i64 8)
			ret ptr %block
		}
		define i32 @main() optnone noinline {
			%variable = alloca ptr
			%make = load volatile ptr, ptr @maker
			call ptr %make()
			call ptr @signal(i32 14, ptr @leave)
			call i32 @ualarm(i32 1000, i32 0)
			%block = call ptr %make()
			store ptr %block, ptr %variable
			br label %again
		again:
			br label %again
		}`,
	"a handler exits from a loop that calls nothing, whose dead variable has the last pointer to a block": `
		declare ptr @malloc(i64)
		declare ptr @signal(i32, ptr)
		declare i32 @ualarm(i32, i32)
		declare void @exit(i32)
		@block = global ptr null
		@goesOn = global i1 true
		define void @leave(i32 %number) {
			call void @exit(i32 0)
			unreachable
		}
		define i32 @main() optnone noinline {
			%variable = alloca ptr
			store ptr null, ptr %variable
			%block = call ptr @malloc(i64 8)
			store ptr %block, ptr @block
			call ptr @signal(i32 14, ptr @leave)
			call i32 @ualarm(i32 1000, i32 0)
			%taken = load ptr, ptr @block
			store ptr null, ptr @block
			store ptr %taken, ptr %variable
			br label %again
		again:
			%goesOn = load volatile i1, ptr @goesOn
			br i1 %goesOn, label %again, label %done
		done:
			ret i32 1
		}`,
}

// twoNaNs returns a program that exits with 0 if each operation gives the bits of its first operand.
func twoNaNs(float, integer, first, second string) string {
	text := `
		@first = global INTEGER ` + first + `
		@second = global INTEGER ` + second + `
		define i32 @main() {
			%a = load volatile FLOAT, ptr @first
			%b = load volatile FLOAT, ptr @second
			%sum = fadd FLOAT %a, %b
			%product = fmul FLOAT %sum, %b
			%difference = fsub FLOAT %product, %b
			%term = fmul FLOAT %difference, %b
			%both = fadd FLOAT %term, %b
			%quotient = fdiv FLOAT %both, %b
			%bits = bitcast FLOAT %quotient to INTEGER
			%differs = icmp ne INTEGER %bits, ` + first + `
			%status = zext i1 %differs to i32
			ret i32 %status
		}`
	return strings.NewReplacer("FLOAT", float, "INTEGER", integer).Replace(text)
}

func TestEnginesAgreeWhereTheyOnceDidNot(t *testing.T) {
	for name, text := range mended {
		t.Run(name, func(t *testing.T) {
			options := vm.Options{FindLeaks: true, MaxSteps: 1 << 26}
			options.Checks = map[string]vm.Level{"uninitialized": vm.Warn}
			result, err := runOnBothEngines(t, compileText(t, text), options)
			if err != nil || result.ExitStatus != 0 {
				t.Errorf("status %d, %v", result.ExitStatus, err)
			}
		})
	}
}
