package terminal

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode/utf8"
)

// A key is the bytes of one keystroke: a character, or an escape sequence.
type key string

const (
	noKey        key = ""
	keyNull      key = "\x00"
	keyInterrupt key = "\x03"
	keyEndOfFile key = "\x04"
	keyControlH  key = "\b"
	keyTab       key = "\t"
	keyLineFeed  key = "\n"
	keyEnter     key = "\r"
	keyEraseLine key = "\x15"
	keyEraseWord key = "\x17"
	keySuspend   key = "\x1a"
	keyEscape    key = "\x1b"
	keyQuit      key = "\x1c"
	keyBackspace key = "\x7f"
	keyDelete    key = "\x1b[3~"

	pasteStart key = "\x1b[200~"
	pasteEnd   key = "\x1b[201~"
	// pastedTab stands for a tab that is text, and asks for no completion. It is a Unicode noncharacter.
	pastedTab key = "\ufdd0"
)

// A keyboard holds the keys that have been pressed and not yet used. It has one user at a time.
type keyboard struct {
	mutex   sync.Mutex
	queue   []key
	isGone  bool          // the input has ended
	changed chan struct{} // wakes the user that is waiting
}

func newKeyboard() *keyboard { return &keyboard{changed: make(chan struct{}, 1)} }

// listen queues the keys of an input until it ends. It offers each to actAtOnce first, and drops those that it handles.
func (k *keyboard) listen(input io.Reader, actAtOnce func(key) (isHandled bool)) {
	defer k.change(func() { k.isGone = true })
	bytes := bufio.NewReader(input)
	previous := noKey
	isInPaste := false
	for {
		pressed, err := readKey(bytes)
		switch {
		case err != nil:
			return
		case pressed == pasteStart || pressed == pasteEnd:
			isInPaste = pressed == pasteStart
		case pressed == keyTab && isInPaste:
			k.press(pastedTab)
		case pressed == keyLineFeed && previous == keyEnter: // CR LF ends one line, not two
		default:
			if isHandled := actAtOnce(pressed); !isHandled {
				k.press(pressed)
			}
		}
		previous = pressed
	}
}

func readKey(input *bufio.Reader) (key, error) {
	var read []byte
	for {
		next, err := input.ReadByte()
		if err != nil {
			return "", err
		}
		if len(read) > 0 && next < ' ' { // a stray Escape must not swallow Enter or Ctrl-C
			return key(read), input.UnreadByte()
		}
		read = append(read, next)
		if isWholeKey(read) {
			return key(read), nil
		}
	}
}

// isWholeKey reports whether bytes are a character, Escape and a character, or a sequence such as Escape [ 3 ~.
func isWholeKey(read []byte) bool {
	rest, isEscaped := strings.CutPrefix(string(read), string(keyEscape))
	if isEscaped && rest != "" && (rest[0] == '[' || rest[0] == 'O') {
		const lowestFinalByte = '@' // the digits and semicolons of parameters are lower
		return len(rest) > 1 && rest[len(rest)-1] >= lowestFinalByte
	}
	return utf8.FullRuneInString(rest)
}

// change calls a function with the mutex held, and then wakes the user that is waiting.
func (k *keyboard) change(apply func()) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	apply()
	select {
	case k.changed <- struct{}{}:
	default:
	}
}

func (k *keyboard) press(pressed key) { k.change(func() { k.queue = append(k.queue, pressed) }) }

// dropNext drops the next key, which must be there.
func (k *keyboard) dropNext() { k.change(func() { k.queue = k.queue[1:] }) }

// skipTo drops all that was typed before a key, if that has been pressed.
func (k *keyboard) skipTo(wanted key) (isPressed bool) {
	k.change(func() {
		at := slices.Index(k.queue, wanted)
		isPressed = at >= 0
		if isPressed {
			k.queue = k.queue[at:]
		}
	})
	return isPressed
}

// await waits until isReady, which is called with the mutex held, returns true.
// It returns io.EOF if the input ends first, and EINTR if done is closed first.
func (k *keyboard) await(done <-chan struct{}, isReady func() bool) error {
	for {
		k.mutex.Lock()
		ready, isGone := isReady(), k.isGone
		k.mutex.Unlock()
		if ready {
			return nil
		}
		if isGone {
			return io.EOF
		}
		select {
		case <-k.changed:
		case <-done:
			return syscall.EINTR
		}
	}
}

// take waits for the next key. If that is the barrier, it leaves it in the queue and goes on waiting.
func (k *keyboard) take(done <-chan struct{}, barrier key) (taken key, err error) {
	err = k.await(done, func() bool {
		if len(k.queue) > 0 && k.queue[0] != barrier {
			taken, k.queue = k.queue[0], k.queue[1:]
		}
		return taken != noKey
	})
	return taken, err
}

// isInBurst tells a pasted tab from a typed one where the terminal does not bracket pastes. It reports
// whether a key other than Tab is waiting, or arrives sooner than a person could type it.
func (k *keyboard) isInBurst() bool {
	const moment = 15 * time.Millisecond
	passed := make(chan struct{})
	timer := time.AfterFunc(moment, func() { close(passed) })
	defer timer.Stop()
	err := k.await(passed, func() bool {
		return slices.ContainsFunc(k.queue, func(waiting key) bool { return waiting != keyTab })
	})
	return err == nil
}
