package libc

import (
	"iter"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

// A callback stands for a function of the program's.
type callback func(args ...guest.Word) guest.Word

// A callingEngine runs one callback, whatever function is called.
type callingEngine struct {
	guest.Engine
	callback
}

func (e callingEngine) Call(_ guest.Pointer, args ...guest.Word) guest.Word {
	return e.callback(args...)
}

func (e callingEngine) Ask(_ guest.Pointer, args ...guest.Word) guest.Word {
	return e.callback(args...)
}

func (callingEngine) Symbol(string) guest.Pointer            { return guest.Null }
func (callingEngine) Exported(string) guest.Pointer          { return guest.Null }
func (callingEngine) HasSymbol(string) bool                  { return false }
func (callingEngine) OpenCatcher() int                       { return 0 }
func (callingEngine) CloseCatcher(int) (guest.Pointer, bool) { return guest.Null, false }

func (callingEngine) LandingPads() iter.Seq[guest.LandingPad] {
	return func(func(guest.LandingPad) bool) {}
}
func (callingEngine) Resume(guest.Checkpoint, uint64) {}

func newProcess(t testing.TB) *guest.Process {
	return libctest.NewProcess(t, "", host.New(host.Config{}))
}

func text(p *guest.Process, parts ...string) guest.Pointer {
	return p.NewCString("a string", strings.Join(parts, ""))
}

func array(p *guest.Process, pointers ...guest.Pointer) guest.Pointer {
	object := p.NewObject("an array", uint64(8*(len(pointers)+1)))
	storePointers(p, object, pointers...)
	return object
}
