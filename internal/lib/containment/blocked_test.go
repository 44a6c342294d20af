//go:build unix

package containment

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/irrun/irrun/vm"
)

// An endless call could never return. It gives the function's name and its arguments.
type endless func(c *caller) (name string, args []value)

func calling(name string, args ...value) (string, []value) { return name, args }

func (e endless) mustBeStopped(t *testing.T, options vm.Options) {
	c := newCaller(t, onLinux(), options)
	defer c.close()
	name, args := e(c)
	if options.MaxSteps == 0 {
		ctx, cancel := context.WithTimeout(c.ctx, 20*time.Millisecond)
		defer cancel()
		c.ctx = ctx
	}
	if _, err := c.call(name, allWords, args...); !errors.As(err, new(*vm.LimitError)) {
		t.Errorf("%s, with host access %v, ends with %v", name, options.HostAccess, err)
	}
}

// ends returns the two ends of something that stays open for the length of a test.
func ends(t *testing.T, open func() (*os.File, *os.File, error)) (first, second *os.File) {
	first, second, err := open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = first.Close(), second.Close() })
	return first, second
}

var readers = []endless{
	func(c *caller) (string, []value) { return calling("read", number(0), c.zeros(), number(1)) },
	func(c *caller) (string, []value) {
		return calling("syscall", number(0), number(0), c.zeros(), number(1))
	},
	func(*caller) (string, []value) { return calling("getchar") },
	func(*caller) (string, []value) { return calling("getwchar") },
	func(c *caller) (string, []value) { return calling("scanf", c.text("%d"), c.zeros()) },
	func(c *caller) (string, []value) { return calling("std::istream::get()", c.global("_ZSt3cin")) },
	func(c *caller) (string, []value) {
		c.build("std::ios_base::sync_with_stdio(bool)")
		return calling("std::istream::operator>>(int&)", c.global("_ZSt3cin"), c.zeros())
	},
}

func TestTimeEndsAWaitForInput(t *testing.T) {
	for _, hostAccess := range []bool{false, true} {
		for _, read := range readers {
			pipe, _ := ends(t, os.Pipe)
			_, terminal := ends(t, pty.Open)
			read.mustBeStopped(t, vm.Options{Stdin: pipe, HostAccess: hostAccess})
			read.mustBeStopped(t, vm.Options{Stdin: terminal, HostAccess: hostAccess})
		}
	}
}

func TestTimeEndsAWriteThatNobodyReads(t *testing.T) {
	const more = 1 << 20 // than a pipe holds
	for name, write := range map[string]endless{
		"write": func(c *caller) (string, []value) {
			return calling("write", number(1), c.block("zeros", make([]byte, more)), number(more))
		},
		"stdio": func(c *caller) (string, []value) { return calling("printf", c.text("%*d"), number(more)) },
		"filebuf": func(c *caller) (string, []value) {
			c.build("std::ios_base::sync_with_stdio(bool)")
			data := c.block("zeros", make([]byte, more))
			return calling("std::ostream::write(char const*, long)", c.global("_ZSt4cout"), data, number(more))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel() // each waits out the grace that a last write gets
			_, pipe := ends(t, os.Pipe)
			write.mustBeStopped(t, vm.Options{Stdout: pipe})
		})
	}
}

// newFIFO makes a FIFO and returns its path. The opens that are left waiting on it end with the test.
func newFIFO(c *caller) value {
	path := filepath.Join(c.t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { _ = must(os.OpenFile(path, os.O_RDWR, 0)).Close() })
	return c.text(path)
}

func TestTimeEndsAWaitOnTheHost(t *testing.T) {
	const readable, readAndWrite, years = 1 << 32, 2, 1 << 30
	for _, wait := range []endless{
		func(c *caller) (string, []value) { return calling("open", newFIFO(c)) },
		func(c *caller) (string, []value) { return calling("fopen", newFIFO(c), c.text("w")) },
		func(c *caller) (string, []value) {
			return calling("read", c.build("open", newFIFO(c), number(readAndWrite)), c.zeros(), number(1))
		},
		func(c *caller) (string, []value) {
			c.build("setenv", c.text("TZ"), newFIFO(c))
			return calling("tzset")
		},
		func(c *caller) (string, []value) { return calling("poll", c.words(readable), number(1), number(-1)) },
		func(*caller) (string, []value) { return calling("poll", number(0), number(0), number(years)) },
		func(c *caller) (string, []value) { return calling("select", number(1), c.words(1)) },
		func(*caller) (string, []value) { return calling("sleep", number(years)) },
		func(c *caller) (string, []value) { return calling("nanosleep", c.words(years, 0)) },
	} {
		silent, _ := ends(t, os.Pipe)
		wait.mustBeStopped(t, vm.Options{Stdin: silent, HostAccess: true})
	}
}

func TestNonBlockingCallsDoNotWait(t *testing.T) {
	const nonBlocking, setFlags, readable = 0x800, 4, 1 << 32
	input, feed := ends(t, os.Pipe)
	c := newCaller(t, onLinux(), vm.Options{Stdin: input, HostAccess: true})
	defer c.close()
	if !c.succeeds("open", newFIFO(c), number(nonBlocking)) {
		t.Error("a FIFO that has no writer cannot be opened")
	}
	c.build("fcntl", number(0), number(setFlags), number(nonBlocking))
	for _, want := range []bool{false, true} {
		isReady := c.gives("poll", c.words(readable), number(1), number(0))
		isRead := c.succeeds("read", number(0), c.zeros(), number(1))
		if isReady != want || isRead != want {
			t.Errorf("poll says %v and read %v, want %v", isReady, isRead, want)
		}
		must(feed.WriteString("a"))
	}
}

func (c *caller) words(words ...uint64) value {
	return c.block(fmt.Sprint(words), must(binary.Append(nil, binary.LittleEndian, words)))
}

// spaces is input that has no end.
type spaces struct{}

func (spaces) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = ' '
	}
	return len(buffer), nil
}

func TestEitherLimitEndsALongCall(t *testing.T) {
	for _, call := range []endless{
		func(c *caller) (string, []value) { return calling("scanf", c.text("%d"), c.zeros()) },
		func(c *caller) (string, []value) { return calling("wscanf", c.wideText("%d"), c.zeros()) },
		func(c *caller) (string, []value) {
			return calling("std::ws<char>(std::istream&)", c.global("_ZSt3cin"))
		},
		func(c *caller) (string, []value) {
			input := c.build("std::ios::rdbuf() const", c.stateOfCin())
			return calling("std::ostream::operator<<(std::streambuf*)", c.global("_ZSt4cout"), input)
		},
	} {
		call.mustBeStopped(t, vm.Options{Stdin: spaces{}})
		call.mustBeStopped(t, vm.Options{Stdin: spaces{}, MaxSteps: 100})
	}
}

func (c *caller) stateOfCin() value { return value{c.global("_ZSt3cin").word + 16, "the ios of cin"} }

// Summing a range reads it a character at a time, and has no poll of its own.
func TestAccessesCountAsSteps(t *testing.T) {
	const size = 1 << 20
	endless(func(c *caller) (string, []value) {
		text := c.block("zeros", make([]byte, size))
		end := value{text.word + size, "its end"}
		return calling("std::collate<char>::do_hash(char const*, char const*) const", number(0), text, end)
	}).mustBeStopped(t, vm.Options{MaxSteps: 100})
}
