package terminal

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

// A tty is the console that a person types at.
//
// It is in raw mode for the whole session, and its keyboard alone reads it. The editor and
// the program take keys from there one at a time, so a paste means the same however much
// of it has arrived when either starts to read.
type tty struct {
	in, out   *os.File
	echo      io.Writer // for what is typed to the program
	keyboard  *keyboard
	editor    *editor
	unread    []byte // of the line that the program is reading
	interrupt atomic.Pointer[func()]
	signals   chan os.Signal

	modes   sync.Mutex
	restore func() error // nil outside raw mode
}

func newTTY(in, out *os.File, screen *Screen, complete Completer) (*tty, error) {
	keys := newKeyboard()
	editor, err := newEditor(keys, screen.SessionOutput(out), out, complete)
	if err != nil {
		return nil, err
	}
	t := &tty{
		in:       in,
		out:      out,
		echo:     screen.ProgramOutput(out),
		keyboard: keys,
		editor:   editor,
		signals:  make(chan os.Signal, 1),
	}
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(each) {
			signal.Notify(t.signals, each)
		}
	}
	if err := t.enterRawMode(); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	go t.handleSignals()
	go t.keyboard.listen(keystrokes(in), t.controlJob)
	return t, nil
}

func (t *tty) ReadLine(prompt string) (string, error) { return t.editor.ReadLine(prompt) }
func (*tty) IsInteractive() bool                      { return true }

func (t *tty) Close() error {
	err := errors.Join(t.editor.Close(), t.leaveRawMode())
	signal.Stop(t.signals)
	close(t.signals)
	return err
}

// These turn bracketed paste on and off. While it is on, the terminal sends pasteStart and pasteEnd around a paste.
const (
	bracketPastes   = "\x1b[?2004h"
	unbracketPastes = "\x1b[?2004l"
)

func (t *tty) enterRawMode() (err error) {
	t.modes.Lock()
	defer t.modes.Unlock()
	t.restore, err = makeRaw(t.in, t.out)
	if err != nil {
		return err
	}
	_, err = io.WriteString(t.out, bracketPastes)
	return err
}

func (t *tty) leaveRawMode() error {
	t.modes.Lock()
	defer t.modes.Unlock()
	restore := t.restore
	if restore == nil {
		return nil
	}
	t.restore = nil
	_, err := io.WriteString(t.out, unbracketPastes)
	return errors.Join(err, restore())
}

// handleSignals treats SIGINT as Ctrl-C. Any other signal ends the process, once the terminal's modes are restored.
func (t *tty) handleSignals() {
	for received := range t.signals {
		if received == os.Interrupt {
			t.keyboard.press(keyInterrupt)
		} else {
			t.dieOf(received.(syscall.Signal))
		}
	}
}

func (t *tty) dieOf(cause syscall.Signal) {
	_ = t.leaveRawMode() // the terminal may be gone
	signal.Stop(t.signals)
	raise(cause)
}

// OnInterrupt may be nested, and then the inner function is called in place of the outer.
func (t *tty) OnInterrupt(interrupt func()) (stop func()) {
	outer := t.interrupt.Swap(&interrupt)
	if outer != nil {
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

// watchForInterrupt looks for Ctrl-C while a command runs. It polls, so that a Ctrl-C typed ahead of a quick command
// is left for the prompt. Once it has seen one it interrupts at every tick, since a run that has yet to start would
// miss a single call. The Ctrl-C stays in the queue until the end, to keep the program from the keys after it.
func (t *tty) watchForInterrupt(stopped <-chan struct{}) {
	const interval = 50 * time.Millisecond
	ticks := time.Tick(interval)
	isPressed := false
	for {
		select {
		case <-stopped:
			if isPressed {
				t.keyboard.dropNext()
			}
			return
		case <-ticks:
		}
		if !isPressed {
			isPressed = t.keyboard.skipTo(keyInterrupt)
			if !isPressed {
				continue
			}
			t.show(keyInterrupt.spelling() + "\n")
		}
		interrupt := *t.interrupt.Load()
		interrupt()
	}
}

// show echoes text. If the terminal is gone, the next read says so.
func (t *tty) show(text string) { _, _ = io.WriteString(t.echo, text) }
