//go:build unix

package tests

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// waitingProgram prints "ready", and loops for ever. Given one argument, it handles SIGINT and SIGTERM by
// printing "saved". Given two, the handler then exits with 7.
const waitingProgram = `
@ready = constant [6 x i8] c"ready\0A"
@saved = constant [6 x i8] c"saved\0A"
@leaves = global i1 false
declare ptr @signal(i32, ptr)
declare i64 @write(i32, ptr, i64)
declare void @exit(i32)
define void @save(i32 %number) {
  call i64 @write(i32 1, ptr @saved, i64 6)
  %leaves = load i1, ptr @leaves
  br i1 %leaves, label %leave, label %stay
leave:
  call void @exit(i32 7)
  unreachable
stay:
  ret void
}
define i32 @main(i32 %argc) {
  %leaves = icmp sgt i32 %argc, 2
  store i1 %leaves, ptr @leaves
  %handles = icmp sgt i32 %argc, 1
  %handler = select i1 %handles, ptr @save, ptr null
  call ptr @signal(i32 2, ptr %handler)
  call ptr @signal(i32 15, ptr %handler)
  call i64 @write(i32 1, ptr @ready, i64 6)
  br label %spin
spin:
  br label %spin
}`

type signalledRun struct {
	*testing.T
	command *exec.Cmd
	output  *bufio.Reader
	said    strings.Builder // on standard error
}

func startSignalled(t *testing.T, args ...string) *signalledRun {
	r := &signalledRun{T: t, command: exec.CommandContext(t.Context(), "irrun", args...)}
	r.command.Dir = homeWith(t, "wait.ll", waitingProgram)
	r.command.Stderr = &r.said
	output, err := r.command.StdoutPipe()
	if err == nil {
		err = r.command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	r.output = bufio.NewReader(output)
	return r
}

func (r *signalledRun) sendAfter(line string, signal os.Signal) {
	if got, _ := r.output.ReadString('\n'); got != line {
		r.Fatalf("the program says %q, want %q", got, line)
	}
	if err := r.command.Process.Signal(signal); err != nil {
		r.Fatal(err)
	}
}

// An ending is what a shell and a grader learn of a run.
type ending struct {
	State, Output string
	Exit          int
	Error         string
}

func (r *signalledRun) endsWith(want ending) {
	rest, _ := io.ReadAll(r.output)
	_ = r.command.Wait() // its state is compared
	got := ending{State: r.command.ProcessState.String(), Output: string(rest)}
	report, err := os.ReadFile(filepath.Join(r.command.Dir, "report.json"))
	if err == nil {
		err = json.Unmarshal(report, &got)
	}
	if strings.HasSuffix(got.Error, want.Error) { // the message begins with a position, which varies
		got.Error = want.Error
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		r.Errorf("(-want +got):\n%s%v\n%s", diff, err, &r.said)
	}
}

func TestSignalReachesTheHandler(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		for _, flag := range []string{"--sandbox", "--timeout=1h"} {
			r := startSignalled(t, "--report=report.json", flag, "wait.ll", "handle", "leave")
			r.sendAfter("ready\n", signal)
			r.endsWith(ending{State: "exit status 7", Output: "saved\n", Exit: 7})
		}
	}
}

func TestSignalWithNoHandlerLeavesAReport(t *testing.T) {
	for signal, want := range map[os.Signal]ending{
		os.Interrupt:    {State: "signal: interrupt", Exit: 130, Error: "the program was ended by SIGINT"},
		syscall.SIGTERM: {State: "exit status 143", Exit: 143, Error: "the program was ended by SIGTERM"},
	} {
		r := startSignalled(t, "--report=report.json", "wait.ll")
		r.sendAfter("ready\n", signal)
		r.endsWith(want)
	}
}

func TestSecondCtrlCEndsTheRun(t *testing.T) {
	r := startSignalled(t, "--report=report.json", "wait.ll", "handle")
	r.sendAfter("ready\n", os.Interrupt)
	r.sendAfter("saved\n", os.Interrupt)
	r.endsWith(ending{State: "signal: interrupt", Exit: 130, Error: "a second Ctrl-C ended the run"})
}

// The compiler is a script that sends the signal itself, and then takes long.
func TestSignalDuringCompilingLeavesAReport(t *testing.T) {
	source := filepath.Join(homeWith(t, "slow.c", ""), "slow.c")
	r := startSignalled(t, "--report=report.json", `--cc=sh -c 'kill -TERM $PPID; exec sleep 1000'`, source)
	r.endsWith(ending{State: "exit status 143", Exit: 143, Error: "irrun was ended by a signal: terminated"})
}
