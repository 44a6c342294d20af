// Package libctest runs library code in tests, without a machine.
package libctest

import (
	"errors"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// ErrTimeUp is what Poll panics with once a process has used up its polls.
var ErrTimeUp = errors.New("time is up")

// An engine runs no code, and measures time in polls.
type engine struct {
	guest.Engine
	polls int
}

func (*engine) Here() uint32                 { return 0 }
func (*engine) Defined(string) guest.Pointer { return guest.Null }
func (*engine) Steps() uint64                { return 0 }
func (*engine) ExpectHandlers()              {}
func (*engine) Done() <-chan struct{}        { return nil }

func (*engine) Raise(_ fault.Check, mistake ending.Ending) { panic(mistake) }

func (*engine) Use(use ending.UndefinedUse) { panic(use) }

func (e *engine) Poll() {
	e.polls--
	if e.polls == 0 {
		panic(ErrTimeUp)
	}
}

// NewProcess returns a process with 64-bit pointers and a heap of a megabyte, which lives as long as the test.
func NewProcess(t testing.TB, triple string, world host.Host) *guest.Process {
	t.Helper()
	space := &memory.Memory{}
	config := memory.Config{HeapBytes: 1 << 20, Allocator: &heap.FreeList{}, Here: new(engine).Here}
	if err := space.Open(&memory.Plan{}, config); err != nil {
		t.Fatal(err)
	}
	p := guest.NewProcess(&engine{}, space, abi.TargetOf(triple, 8), world, sched.Config{})
	t.Cleanup(func() {
		p.Close()
		if err := space.Close(); err != nil {
			t.Error(err)
		}
	})
	return p
}

// Limit makes time run out at so many polls from now.
func Limit(p *guest.Process, polls int) { p.Engine.(*engine).polls = polls }

// Ending returns the value with which a call ends the run, or nil if it returns.
func Ending(call func()) (ending any) {
	defer func() { ending = recover() }()
	call()
	return nil
}

// NewWideString copies a text into the process as a wide string.
func NewWideString(p *guest.Process, text string) guest.Pointer {
	var wide []byte
	for _, character := range text + "\x00" {
		wide = charset.AppendWide(p, wide, character)
	}
	at := p.NewObject("a wide string", uint64(len(wide)))
	p.Store(at, wide)
	return at
}

// Arguments yields ints, strings, pointers, float64s and long doubles.
type Arguments struct {
	Process *guest.Process
	Values  []any
}

func (a *Arguments) next() any {
	value := a.Values[0]
	a.Values = a.Values[1:]
	return value
}

// Int implements [guest.Arguments].
func (a *Arguments) Int(int) int64 { return int64(a.next().(int)) }

// Uint implements [guest.Arguments].
func (a *Arguments) Uint(size int) uint64 { return uint64(a.Int(size)) }

// Double implements [guest.Arguments].
func (a *Arguments) Double() float64 { return a.next().(float64) }

// LongDouble implements [guest.Arguments].
func (a *Arguments) LongDouble() softfloat.Float { return a.next().(softfloat.Float) }

// Pointer implements [guest.Arguments]. It copies a string into the process.
func (a *Arguments) Pointer() guest.Pointer {
	value := a.next()
	if text, ok := value.(string); ok {
		return a.Process.NewCString("a string", text)
	}
	return value.(guest.Pointer)
}
