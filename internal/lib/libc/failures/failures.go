// Package failures remembers why calls such as fopen and malloc have returned null, for the report if that is used.
package failures

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A Failure is a call that has returned null.
type Failure struct {
	Stack uint32     // as [guest.Engine.Here] numbers it
	Code  errno.Code // 0 if the call sets none
	Name  string     // of the file or the variable
	Sizes []uint64   // of an allocation: its size, or the two factors of that

	order uint64
}

// A log has the last failure of each stack, so it grows with the program and not with the run.
type log struct {
	byStack map[uint32]Failure
	count   uint64
}

var logs = guest.NewState(func(*guest.Process) *log { return &log{byStack: map[uint32]Failure{}} })

func record(p *guest.Process, failure Failure) {
	l := logs.Of(p)
	l.count++
	failure.Stack, failure.order = p.Here(), l.count
	l.byStack[failure.Stack] = failure
}

// Refuse remembers that an allocation returns null. It does nothing if the sizes are not known.
func Refuse(p *guest.Process, sizes []uint64) {
	if len(sizes) > 0 {
		record(p, Failure{Sizes: slices.Clone(sizes)})
	}
}

// Opening passes on the result of a call that takes a file's name and sets errno, and remembers it if it is null.
func Opening(p *guest.Process, opened, name guest.Pointer) guest.Pointer {
	if opened.IsNull() {
		record(p, Failure{Code: errno.Get(p), Name: startOf(p, name)})
	}
	return opened
}

// LookingUp is like [Opening], for a call that searches for a name.
func LookingUp(p *guest.Process, found, name guest.Pointer) guest.Pointer {
	if found.IsNull() {
		record(p, Failure{Name: startOf(p, name)})
	}
	return found
}

// startOf never faults, since the call may have failed before it read the name.
func startOf(p *guest.Process, name guest.Pointer) string {
	const longest = 200
	text := p.Heap().Rest(name)
	text = text[:min(len(text), longest+1)]
	if end := slices.Index(text, 0); end >= 0 {
		return string(text[:end])
	}
	return string(text[:min(len(text), longest)]) + "..."
}

// Of returns a process's failures, the latest first.
func Of(p *guest.Process) []Failure {
	latestFirst := func(a, b Failure) int { return cmp.Compare(b.order, a.order) }
	return slices.SortedFunc(maps.Values(logs.Of(p).byStack), latestFirst)
}
