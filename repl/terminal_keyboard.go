package repl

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
	// pastedTab is a noncharacter, which no text has.
	pastedTab key = "\ufdd0"
)

// A keyboard holds the keys that have been pressed and not yet used. It has one user at a time.
type keyboard struct {
	mutex   sync.Mutex
	queue   []key
	isGone  bool
	changed chan struct{}
}

func newKeyboard() *keyboard { return &keyboard{changed: make(chan struct{}, 1)} }

// listen queues the keys of an input until it ends, but for those that actAtOnce claims.
func (k *keyboard) listen(input io.Reader, actAtOnce func(key) bool) {
	defer k.change(func() { k.isGone = true })
	bytes := bufio.NewReader(input)
	var previous key
	for isInPaste := false; ; {
		pressed, err := readKey(bytes)
		switch {
		case err != nil:
			return
		case pressed == pasteStart || pressed == pasteEnd:
			isInPaste = pressed == pasteStart
		case pressed == keyTab && isInPaste:
			k.press(pastedTab)
		case pressed == keyLineFeed && previous == keyEnter: // the two end one line
		case !actAtOnce(pressed):
			k.press(pressed)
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
		if read = append(read, next); isWholeKey(read) {
			return key(read), nil
		}
	}
}

func isWholeKey(read []byte) bool {
	rest, isEscaped := strings.CutPrefix(string(read), string(keyEscape))
	if isEscaped && rest != "" && (rest[0] == '[' || rest[0] == 'O') {
		return len(rest) > 1 && rest[len(rest)-1] >= '@' // parameters come before it in ASCII
	}
	return utf8.FullRuneInString(rest)
}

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

// advance drops the next key, which must be there.
func (k *keyboard) advance() { k.change(func() { k.queue = k.queue[1:] }) }

// skipTo drops all that was typed before a key, if that has been pressed.
func (k *keyboard) skipTo(wanted key) (isPressed bool) {
	k.change(func() {
		at := slices.Index(k.queue, wanted)
		k.queue, isPressed = k.queue[max(at, 0):], at >= 0
	})
	return isPressed
}

// await waits until the queue, which it holds still for the function, is as that wants it.
func (k *keyboard) await(done <-chan struct{}, isReady func() bool) error {
	for {
		k.mutex.Lock()
		ready, isGone := isReady(), k.isGone
		k.mutex.Unlock()
		if ready {
			return nil
		} else if isGone {
			return io.EOF
		}
		select {
		case <-k.changed:
		case <-done:
			return syscall.EINTR
		}
	}
}

// take waits for a key. It never takes the barrier, nor so any key that follows it.
func (k *keyboard) take(done <-chan struct{}, barrier key) (taken key, err error) {
	err = k.await(done, func() bool {
		if len(k.queue) > 0 && k.queue[0] != barrier {
			taken, k.queue = k.queue[0], k.queue[1:]
		}
		return taken != ""
	})
	return taken, err
}

// isInBurst reports whether more than tabs is waiting, or comes sooner than a person could type it.
func (k *keyboard) isInBurst() bool {
	const moment = 15 * time.Millisecond
	passed := make(chan struct{})
	defer time.AfterFunc(moment, func() { close(passed) }).Stop()
	return k.await(passed, func() bool {
		return slices.ContainsFunc(k.queue, func(waiting key) bool { return waiting != keyTab })
	}) == nil
}
