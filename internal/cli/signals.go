package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

// An interruption is the error of work that a signal has ended, other than by way of the program.
type interruption struct {
	signal  syscall.Signal
	message string
}

func (i interruption) Error() string { return i.message }

// endingSignals are those by which a user or a script asks a command to end.
var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// A relay catches irrun's signals. While the program runs they are the program's. At other
// times, and at a second Ctrl-C, they end irrun's own work in good order, so that there is a report.
type relay struct {
	ownsProcess bool // or else it catches nothing
	ctx         context.Context
	cancel      context.CancelCauseFunc
	caught      chan os.Signal
	toProgram   chan os.Signal
	isRunning   atomic.Bool
	hasCtrlC    atomic.Bool
}

func newRelay(ctx context.Context) *relay {
	const room = 16
	r := &relay{caught: make(chan os.Signal, room), toProgram: make(chan os.Signal, room)}
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	return r
}

// start lasts until the process ends.
func (r *relay) start() {
	if r.ownsProcess {
		r.catch(endingSignals)
		go r.route()
	}
}

// catch leaves alone what was ignored from the start, as under nohup.
func (r *relay) catch(signals []os.Signal) {
	for _, each := range signals {
		if r.ownsProcess && !signal.Ignored(each) {
			signal.Notify(r.caught, each)
		}
	}
}

// passOn gives the signals to the program until stop is called.
func (r *relay) passOn() (stop func()) {
	r.isRunning.Store(true)
	r.catch(otherSignals)
	return func() { r.isRunning.Store(false) }
}

func (r *relay) route() {
	var firstCtrlC time.Time
	for caught := range r.caught {
		isSecondCtrlC := caught == os.Interrupt && r.hasCtrlC.Swap(true)
		if caught == os.Interrupt && !isSecondCtrlC {
			firstCtrlC = time.Now()
		}
		switch {
		case isSecondCtrlC:
			// timeout(1) sends one signal twice at once. The handler is left a moment to do its work.
			const handlerTime = 500 * time.Millisecond
			time.AfterFunc(time.Until(firstCtrlC.Add(handlerTime)), func() {
				r.cancel(interruption{syscall.SIGINT, "a second Ctrl-C ended the run"})
			})
		case r.isRunning.Load():
			select {
			case r.toProgram <- caught:
			default: // as the system does, it merges those that come faster than they are taken
			}
		case slices.Contains(endingSignals, caught):
			r.cancel(interruption{caught.(syscall.Signal), "irrun was ended by a signal: " + caught.String()})
		}
	}
}

// dieOfCtrlC ends the process by SIGINT itself, if that ended the command.
// A shell leaves its loop only if it sees that.
func (r *relay) dieOfCtrlC(status int) {
	if status != statusSignalled+int(syscall.SIGINT) || !r.hasCtrlC.Load() {
		return
	}
	signal.Reset(os.Interrupt)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
		time.Sleep(grace) // the signal is on its way
	}
}
