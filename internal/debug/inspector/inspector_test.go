package inspector

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

const greeter = `@letter = global i8 0
define void @echo() {
  call i64 @read(i32 0, ptr @letter, i64 1)
  call i64 @write(i32 1, ptr @letter, i64 1)
  ret void
}
define i32 @main() {
  %sum = add i32 1, 2
  call void @echo()
  ret i32 %sum
}
declare i64 @read(i32, ptr, i64)
declare i64 @write(i32, ptr, i64)`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, program string, options vm.Options) *Machine {
	t.Helper()
	module, err := ir.Parse("test.ll", []byte(program))
	check(t, err)
	check(t, ir.Verify(module))
	m, err := New(Subject{Module: module}, options)
	check(t, err)
	t.Cleanup(func() { check(t, m.Close()) })
	return m
}

func always() bool { return true }
func never() bool  { return false }

func runMain(t *testing.T, m *Machine) Outcome {
	t.Helper()
	check(t, m.StartMain([]string{"test"}))
	outcome, hasEnded := m.Resume(never)
	if !hasEnded || m.IsRunning() {
		t.Fatal("main has not ended")
	}
	return outcome
}

// callLines returns the line of each call in progress, innermost first.
func callLines(m *Machine) (lines []int) {
	for call := range m.Calls() {
		lines = append(lines, m.FramesOfCall(call)[0].Line)
	}
	return lines
}

// defineLine wraps an instruction as the REPL does, with the pointer %p as its parameter.
func defineLine(t *testing.T, m *Machine, instruction string) {
	t.Helper()
	text := fmt.Sprintf("define void @%q(ptr %%p) %q=\"\" {\n%s\nret void }\ndeclare ptr @malloc(i64)",
		LineName, compile.LineAttribute, instruction)
	check(t, m.Define(Unit{Typed: instruction, Text: text}))
}

func TestMustStopIsAskedAtTrapsAndFromTheAlarmOn(t *testing.T) {
	m := open(t, greeter, vm.Options{})
	check(t, m.StartMain([]string{"test"}))
	m.SetTraps(func(function *ir.Function) []*ir.Instruction {
		if function.Name() != "main" {
			return nil
		}
		return function.Blocks()[0].Instructions()[1:2]
	})
	m.SetAlarm(5)
	var asked []string
	m.Resume(func() bool {
		in, _ := m.Current()
		asked = append(asked, fmt.Sprintf("time %d, line %d, trap %v", m.Time(), in.Pos().Line, m.IsAtTrap()))
		return false
	})
	want := []string{"time 2, line 9, trap true", "time 5, line 5, trap false", "time 6, line 10, trap false"}
	if !slices.Equal(asked, want) {
		t.Errorf("got %q, want %q", asked, want)
	}
}

func TestAPausedMachineShowsItsCallsAndCanBeAbandoned(t *testing.T) {
	var out strings.Builder
	m := open(t, greeter, vm.Options{Stdout: &out})
	check(t, m.StartMain([]string{"test"}))
	m.SetAlarm(3)
	m.Resume(always)
	if got, want := callLines(m), []int{3, 9}; !slices.Equal(got, want) {
		t.Fatalf("the calls are at the lines %v, want %v", got, want)
	}
	main := slices.Collect(m.Calls())[1]
	first, _, _ := m.Reached(1)
	if sum, ok := m.ValueOf(main, first); !ok || m.Format(sum, nil) != "3" {
		t.Errorf("%%sum is %v (%v)", sum, ok)
	}

	m.Abandon()
	if m.IsRunning() || callLines(m) != nil || out.Len() > 0 {
		t.Errorf("afterwards the calls are %v, and the output is %q", callLines(m), &out)
	}
}

func TestARewoundMachineRunsAlikeAndInSilence(t *testing.T) {
	var out strings.Builder
	m := open(t, greeter, vm.Options{Stdin: iotest.OneByteReader(strings.NewReader("ab")), Stdout: &out})
	letter := func() byte {
		_, p, _ := m.Global("letter")
		return m.Space().Rest(p)[0]
	}
	for range 2 {
		if outcome := runMain(t, m); outcome.Status != 3 || letter() != 'a' || out.String() != "a" {
			t.Errorf("it ends with %+v, has read %q, and has written %q", outcome, letter(), &out)
		}
		check(t, m.Rewind())
		if m.Time() != 0 || letter() != 0 {
			t.Errorf("after a rewind the time is %d, and @letter is %q", m.Time(), letter())
		}
	}
	m.ForgetPast()
	if m.CanRewind() {
		t.Error("it can rewind a past that it has forgotten")
	}
}

func TestAFaultKeepsItsCallsAndNamesItsObject(t *testing.T) {
	for access, isDead := range map[string]bool{
		"store i64 0, ptr %p":                         false,
		"call void @free(ptr %p)  store i8 0, ptr %p": true,
	} {
		m := open(t, "define void @main() {\n%p = call ptr @malloc(i64 1)\n"+access+"\nret void }\n"+
			"declare ptr @malloc(i64)\ndeclare void @free(ptr)", vm.Options{})
		outcome := runMain(t, m)
		block, _ := m.Space().FindBlock(1)
		isBlock := func(p memory.Pointer) bool { return p.Identity() == block.First.Identity() }
		if outcome.Err == nil || !isBlock(outcome.Culprit) || isBlock(outcome.DeadCulprit) != isDead {
			t.Errorf("%s ends with %+v", access, outcome)
		}
		if got := callLines(m); !slices.Equal(got, []int{3}) {
			t.Errorf("%s leaves calls at the lines %v", access, got)
		}
	}
}

func TestALinesAllocaOutlivesIt(t *testing.T) {
	m := open(t, "", vm.Options{})
	defineLine(t, m, "alloca i32")
	m.StartLine(zero)
	slot, _ := m.Resume(never)
	defineLine(t, m, "store i32 7, ptr %p")
	check(t, m.RunLine(m.RunningThread(), []Value{slot.Value}).Err)
	defineLine(t, m, "load i32, ptr %p")
	if got := m.RunLine(m.RunningThread(), []Value{slot.Value}); got.Err != nil || got.Value.Words.Bits[0] != 7 {
		t.Errorf("got %+v, want 7", got)
	}
}

func TestHeldPointersAreRoots(t *testing.T) {
	m := open(t, "", vm.Options{Collect: true})
	defineLine(t, m, "call ptr @malloc(i64 8)")
	block := m.RunLine(m.RunningThread(), zero).Value
	for _, held := range []Value{block, {}} {
		m.Hold("%block", held)
		m.Collect()
		if got := m.Space().HeapStats().LiveBlocks; got != uint64(held.Words.Len()) {
			t.Errorf("with %d pointers held, %d blocks survive", held.Words.Len(), got)
		}
	}
}

func TestErrorsPointIntoWhatWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"add i32 1, %none": "<input>:1:12",
		"add i32 1,":       "<input>:1:11", // the parser finds it in the text around
	} {
		_, err := Unit{Typed: typed, Text: "define void @f() {\n" + typed + "\nret void }"}.Parse()
		list, _ := errors.AsType[ir.ErrorList](err)
		if len(list) == 0 || list[0].Pos.String() != want || list[0].Pos.Source.Text != typed {
			t.Errorf("%s gives %v, want an error at %s", typed, err, want)
		}
	}
}

// zero is the argument for a line that does not use its parameter.
var zero = []Value{{Snapshot: machine.Snapshot{Words: memory.Numbers(0)}}}
