//go:build unix

package vm_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// interrupted runs a program that says when it is ready, and then does something for ever or until its handler has run.
func interrupted(t *testing.T, handler, wait string, sent os.Signal, options vm.Options) (string, error) {
	t.Helper()
	module, err := ir.Parse("wait.ll", []byte(`
@stop = global i1 false
@buffer = global [4096 x i8] zeroinitializer
@ready = constant [1 x i8] c"r"
@saved = constant [6 x i8] c"saved\00"
declare ptr @sysv_signal(i32, ptr)
declare i64 @read(i32, ptr, i64)
declare i64 @write(i32, ptr, i64)
declare i32 @pause()
declare i32 @sleep(i32)
declare i32 @puts(ptr)
declare void @exit(i32)
define void @note(i32 %number) {
  store volatile i1 true, ptr @stop
  ret void
}
define void @leave(i32 %number) {
  call i32 @puts(ptr @saved)
  call void @exit(i32 0)
  unreachable
}
define i32 @main() {
  call ptr @sysv_signal(i32 15, ptr `+handler+`)
  call i64 @write(i32 2, ptr @ready, i64 1)
  br label %wait
wait:
  `+wait+`
  %stopped = load volatile i1, ptr @stop
  br i1 %stopped, label %save, label %wait
save:
  call i32 @puts(ptr @saved)
  ret i32 0
}`))
	if err != nil {
		t.Fatal(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	silent, feed := io.Pipe()
	defer func() { _ = feed.Close() }()
	var output strings.Builder
	signals := make(chan os.Signal, 1)
	options.Stdin, options.Stdout, options.Signals = silent, &output, signals
	options.Stderr = sender{signals, sent}
	_, err = program.Run(t.Context(), options)
	return output.String(), err
}

// A sender sends its signal when it is first written to, and takes nothing more.
type sender struct {
	to     chan os.Signal
	signal os.Signal
}

func (s sender) Write(data []byte) (int, error) {
	if len(data) > 1 {
		select {}
	}
	s.to <- s.signal
	return len(data), nil
}

var waits = map[string]string{
	"a loop": "",
	"pause":  "call i32 @pause()",
	"sleep":  "call i32 @sleep(i32 100000)",
	"read":   "call i64 @read(i32 0, ptr @buffer, i64 1)",
	"write":  "call i64 @write(i32 2, ptr @buffer, i64 4096)",
}

func TestSignalRunsTheHandler(t *testing.T) {
	for name, wait := range waits {
		for _, hostAccess := range []bool{false, true} {
			options := vm.Options{HostAccess: hostAccess, Engine: eager}
			output, err := interrupted(t, "@leave", wait, syscall.SIGTERM, options)
			if output != "saved\n" || err != nil {
				t.Errorf("%s, with host access %v: the output is %q, and the error %v", name, hostAccess, output, err)
			}
		}
	}
}

func TestProgramGoesOnAfterItsHandler(t *testing.T) {
	for _, engine := range []vm.Engine{vm.Interpreter, eager} {
		output, err := interrupted(t, "@note", "", syscall.SIGTERM, vm.Options{Engine: engine})
		if output != "saved\n" || err != nil {
			t.Errorf("on engine %v the output is %q, and the error %v", engine, output, err)
		}
	}
}

func TestSignalWithNoHandlerEndsTheRun(t *testing.T) {
	for name, wait := range waits {
		_, err := interrupted(t, "@note", wait, os.Interrupt, vm.Options{HostAccess: true})
		if killed, ok := errors.AsType[*vm.SignalError](err); !ok || killed.Signal != 2 || len(killed.Stack) == 0 {
			t.Errorf("%s ends with %v, want SIGINT and a stack", name, err)
		}
	}
}

func TestWaitForASignalThatCannotComeIsRefused(t *testing.T) {
	module, err := ir.Parse(
		"pause.ll",
		[]byte("declare i32 @pause()\ndefine i32 @main() {\n  call i32 @pause()\n  ret i32 0\n}"),
	)
	if err != nil {
		t.Fatal(err)
	}
	program, err := vm.Compile(module, vm.CompileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := program.Run(t.Context(), vm.Options{}); !errors.As(err, new(*vm.UnsupportedError)) {
		t.Errorf("got %v, want a refusal", err)
	}
}
