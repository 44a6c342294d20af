package repl

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// A terminal is the console that a person types at.
//
// It is in raw mode for the whole session, and its keyboard alone reads it. The editor and
// the program take keys from there one at a time, so a paste means the same however much
// of it has arrived when either starts to read.
type terminal struct {
	in, out   *os.File
	echo      programOutput
	keyboard  *keyboard
	editor    *editor
	unread    []byte // of the line that the program is reading
	interrupt atomic.Pointer[func()]
	signals   chan os.Signal

	modes   sync.Mutex
	restore func() error // nil outside raw mode
}

func newTerminal(in, out *os.File, shared *screen, complete completer) (_ *terminal, err error) {
	t := &terminal{in: in, out: out, echo: programOutput{shared, out}, keyboard: newKeyboard(), signals: make(chan os.Signal, 1)}
	if t.editor, err = newEditor(t.keyboard, sessionOutput(t.echo), complete); err != nil {
		return nil, err
	}
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(each) {
			signal.Notify(t.signals, each)
		}
	}
	if err := t.enterRawMode(); err != nil {
		return nil, errors.Join(err, t.close())
	}
	go t.handleSignals()
	go t.keyboard.listen(keystrokes(in), t.controlJob)
	return t, nil
}

func (t *terminal) readLine(prompt string) (string, error) { return t.editor.readLine(prompt) }
func (*terminal) isInteractive() bool                      { return true }

func (t *terminal) close() error {
	err := errors.Join(t.editor.Close(), t.leaveRawMode())
	signal.Stop(t.signals)
	close(t.signals)
	return err
}

// While these are in force, a terminal that knows them marks where a paste starts and ends.
const (
	bracketPastes   = "\x1b[?2004h"
	unbracketPastes = "\x1b[?2004l"
)

func (t *terminal) enterRawMode() (err error) {
	t.modes.Lock()
	defer t.modes.Unlock()
	if t.restore, err = makeRaw(t.in, t.out); err == nil {
		_, err = io.WriteString(t.out, bracketPastes)
	}
	return err
}

func (t *terminal) leaveRawMode() error {
	t.modes.Lock()
	defer t.modes.Unlock()
	restore := t.restore
	if t.restore = nil; restore == nil {
		return nil
	}
	_, err := io.WriteString(t.out, unbracketPastes)
	return errors.Join(err, restore())
}

// handleSignals takes an interrupt for Ctrl-C, and lets the others end the process once the modes are restored.
func (t *terminal) handleSignals() {
	for received := range t.signals {
		if received == os.Interrupt {
			t.keyboard.press(keyInterrupt)
		} else {
			t.dieOf(received.(syscall.Signal))
		}
	}
}

func (t *terminal) dieOf(cause syscall.Signal) {
	_ = t.leaveRawMode() // the terminal may be gone
	signal.Stop(t.signals)
	raise(cause)
}

// onInterrupt may be nested, and then the inner function is called in place of the outer.
func (t *terminal) onInterrupt(interrupt func()) (stop func()) {
	if outer := t.interrupt.Swap(&interrupt); outer != nil {
		return func() { t.interrupt.Store(outer) }
	}
	var watcher sync.WaitGroup
	stopped := make(chan struct{})
	watcher.Go(func() { t.watchForInterrupt(stopped) })
	return func() {
		close(stopped)
		watcher.Wait()
		t.interrupt.Store(nil)
	}
}

// watchForInterrupt polls, so that a Ctrl-C typed ahead of a quick command is left for the prompt.
// It interrupts again and again, since a run that has yet to start does not hear it.
func (t *terminal) watchForInterrupt(stopped <-chan struct{}) {
	const interval = 50 * time.Millisecond
	isPressed := false
	for ticks := time.Tick(interval); ; {
		select {
		case <-stopped:
			if isPressed {
				t.keyboard.advance()
			}
			return
		case <-ticks:
		}
		if !isPressed && t.keyboard.skipTo(keyInterrupt) {
			isPressed = true
			t.show(keyInterrupt.spelling() + "\n")
		}
		if isPressed {
			(*t.interrupt.Load())()
		}
	}
}

// show echoes text. If the terminal is gone, the next read says so.
func (t *terminal) show(text string) { _, _ = io.WriteString(t.echo, text) }
