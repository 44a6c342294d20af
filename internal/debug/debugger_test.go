package debug

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A bench is a debugger on a small program, whose failures end the test.
type bench struct {
	*Debugger
	t      *testing.T
	points Points
	out    strings.Builder
}

// load returns an idle debugger. The program's first line is the one after the opening backquote.
func load(t *testing.T, program string, options vm.Options) *bench {
	t.Helper()
	b := &bench{t: t}
	module, err := ir.Parse("test.ll", []byte(strings.TrimPrefix(program, "\n")))
	b.check(err)
	b.check(ir.Verify(module))
	if options.Stdout == nil {
		options.Stdout = &b.out
	}
	b.Debugger, err = New(inspector.Subject{Module: module}, options, &b.points)
	b.check(err)
	t.Cleanup(func() { b.check(b.Close()) })
	return b
}

// start returns a debugger that is paused at main's first line.
func start(t *testing.T, program string, options vm.Options) *bench {
	t.Helper()
	b := load(t, program, options)
	b.check(b.Start([]string{"test"}))
	b.must(b.Step(0))
	return b
}

func (b *bench) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) must(stop Stop, err error) Stop {
	b.t.Helper()
	b.check(err)
	return stop
}

func (b *bench) innermost() Frame {
	for _, frame := range Backtrace(b.View) {
		return frame
	}
	return Frame{}
}

// place returns the innermost function and its line, as in "main:3".
func (b *bench) place() string {
	frame := b.innermost()
	return fmt.Sprintf("%s:%d", frame.Function, frame.Line)
}

func (b *bench) wantStop(stop Stop, reason Reason, place string) {
	b.t.Helper()
	if stop.Reason != reason || b.place() != place {
		b.t.Fatalf("stopped at %s for reason %d (%v), want %s for %d", b.place(), stop.Reason, stop.Err, place, reason)
	}
}

func (b *bench) wantExit(stop Stop, status int) {
	b.t.Helper()
	if stop.Reason != Ended || !stop.HasExited || stop.Status != status {
		b.t.Fatalf("got %+v, want an exit with status %d", stop, status)
	}
}

// global returns the object of a global variable.
func (b *bench) global(name string) memory.Object {
	_, p, _ := b.Global(name)
	object, _ := b.Space().Find(p)
	return object
}

// byteOf returns the first byte of a global variable.
func (b *bench) byteOf(name string) byte { return b.Space().Rest(b.global(name).First)[0] }

// walk repeats a move until the program ends, and returns the places on the way.
func (b *bench) walk(move func() (Stop, error)) string {
	b.t.Helper()
	var places []string
	for stop := (Stop{}); stop.Reason != Ended; stop = b.must(move()) {
		places = append(places, b.place())
	}
	return strings.Join(places, " ")
}

// typedLine wraps an instruction as the REPL does. It may use the i8 @n.
func typedLine(instruction string) inspector.Unit {
	text := fmt.Sprintf("define void @%q() %q=\"\" {\n%s\nret void }\n@n = external global i8",
		inspector.LineName, compile.LineAttribute, instruction)
	return inspector.Unit{Typed: instruction, Text: text}
}
