package repl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/terminal"
	"github.com/irrun/irrun/vm"
)

// openSession returns a function that enters a line, which must not fail, and returns what it prints.
func openSession(t testing.TB, input string) func(entry string) string {
	var out bytes.Buffer
	s := newSession(Options{Out: &out, Err: &out, Machine: vm.Options{HostAccess: true}})
	s.console = terminal.NewScript(strings.NewReader(input))
	if err := s.begin(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.debugger.Close() })
	return func(entry string) string {
		t.Helper()
		out.Reset()
		if err := s.handle(entry); err != nil {
			t.Fatalf("%s: %v", entry, err)
		}
		return out.String()
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // types are pruned by cleanups, which the first only starts
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMemoryStaysFlatOverRedefinitions(t *testing.T) {
	enter := openSession(t, "")
	enter("%pair = type { i32, i32 }")
	enter("define i32 @caller() {\n %r = call i32 @f()\n ret i32 %r\n}")
	const definition = `define i32 @f() {
		%%p = alloca %%pair
		store i32 %d, ptr %%p
		%%v = load i32, ptr %%p
		ret i32 %%v
	}`
	redefine := func(from, to int) int64 {
		for i := from; i < to; i++ {
			enter(fmt.Sprintf(definition, i))
			if got, want := enter("%r = call i32 @caller()"), fmt.Sprintf("%%r = i32 %d\n", i); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
		return liveBytes()
	}
	const rounds, allowedPerRound = 10_000, 40 // :save keeps a reference to each line
	before := redefine(0, warmUpRounds)
	if grown := redefine(warmUpRounds, warmUpRounds+rounds) - before; grown > rounds*allowedPerRound {
		t.Errorf("%d redefinitions have taken %d bytes", rounds, grown)
	}
}

// warmUpRounds is enough to fill the bounded parts of a session, such as the debugger's history.
const warmUpRounds = 4100

const copier = `define i32 @main() {
  %file = call ptr @fopen(ptr @name, ptr @append)
  %first = call i32 @getchar()
  call i32 @fputc(i32 %first, ptr %file)
  call i32 @fclose(ptr %file)
  call i32 @putchar(i32 %first)
  %now = call i64 @clock()
  %second = call i32 @getchar()
  call i32 @putchar(i32 %second)
  ret i32 0
}`

func TestGoingBackRepeatsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	enter := openSession(t, "ab\nnever read\n")
	enter(`@name = constant [4 x i8] c"log\00"`)
	enter(`@append = constant [2 x i8] c"a\00"`)
	enter(copier)
	enter(":start")
	if got := enter(":step 7"); !strings.HasPrefix(got, "a") {
		t.Errorf("the first pass prints %q", got)
	}
	enter(":back 7")
	if got := enter(":continue"); !strings.HasPrefix(got, "b") {
		t.Errorf("the second pass prints %q, want only what is new", got)
	}
	enter(":reverse-continue")
	if got := enter(":continue"); !strings.HasPrefix(got, "The program has exited") {
		t.Errorf("the third pass prints %q", got)
	}
	if logged, err := os.ReadFile("log"); string(logged) != "a" {
		t.Errorf("the file holds %q (%v)", logged, err)
	}
}

func TestASavedSessionIsValidForLLVM(t *testing.T) {
	assembler := testtool.Need(t, "llvm-as-22")
	t.Chdir(t.TempDir())
	enter := openSession(t, "")
	for line := range strings.Lines(`%7 = call ptr @calloc(i64 1, i64 4)
		%7 = getelementptr i8, ptr %7, i32 1
		%"a b" = load i8, ptr %7
		%"a b" = add i8 %"a b", 1
		@text = constant [3 x i8] c"%d\00"
		call i32 (ptr, ...) @printf(ptr @text, i8 %"a b")
		load ptr, ptr @stdout
		:save saved.ll`) {
		enter(line)
	}
	command := exec.Command(assembler, "saved.ll", "-o", "-")
	var complaints bytes.Buffer
	command.Stdout, command.Stderr = io.Discard, &complaints
	if err := command.Run(); err != nil {
		t.Errorf("%v: %s", err, &complaints)
	}
}

// BenchmarkStepBack goes back a line at the end of a run of ten million instructions.
func BenchmarkStepBack(b *testing.B) {
	enter := openSession(b, "")
	enter(`define i32 @main() {
	  %i = alloca i32
	  store i32 0, ptr %i
	  br label %loop
	loop:
	  %old = load i32, ptr %i
	  %block = call ptr @malloc(i64 8)
	  store i32 %old, ptr %block
	  %read = load i32, ptr %block
	  call void @free(ptr %block)
	  %same = xor i32 %read, 0
	  %new = add i32 %same, 1
	  store i32 %new, ptr %i
	  %more = icmp ult i32 %new, 1000000
	  br i1 %more, label %loop, label %done
	done:
	  ret i32 0
	}`)
	enter(":run")
	for b.Loop() {
		enter(":back")
	}
}

// Going back must visit the very lines that stepping did, through recursion, callbacks and long calls.
func TestBackUndoesStep(t *testing.T) {
	var out bytes.Buffer
	s := newSession(Options{Out: &out, Err: &out, Load: loadForTest(t), Files: []string{"testdata/wander.c"}})
	s.console = terminal.NewScript(strings.NewReader(""))
	if err := errors.Join(s.begin(), s.handle(":start")); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.debugger.Close() }()
	var times []uint64
	for !strings.Contains(out.String(), "has exited") && !s.hasFailed {
		times = append(times, s.debugger.Time())
		s.showError(s.handle(":step"))
	}
	goBack := func(lines int, want uint64) {
		s.showError(s.handle(fmt.Sprint(":back ", lines)))
		if s.debugger.Time() != want || s.hasFailed {
			t.Fatalf("%d lines back is time %d, want %d\n%s", lines, s.debugger.Time(), want, &out)
		}
	}
	for _, want := range slices.Backward(times) {
		goBack(1, want)
	}
	for lines := 2; lines < len(times); lines *= 3 {
		s.showError(s.handle(":continue"))
		goBack(lines, times[len(times)-lines])
	}
}
