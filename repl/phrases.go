package repl

import (
	"github.com/irrun/irrun/internal/debug"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/vm"
)

// The phrases about objects that several commands share.

func (s *session) nameOf(object memory.Object) string { return debug.NameOf(s.debugger.View, object) }

// birthOf returns a phrase such as "allocated in main at list.c:4".
func (s *session) birthOf(block memory.Object) string {
	return "allocated" + within(s.debugger.HistoryOf(block).Allocated)
}

// deathOf returns a phrase such as "was freed in main at list.c:9".
func (s *session) deathOf(object memory.Object) string {
	return deaths[object.State].past + within(s.debugger.HistoryOf(object).Freed)
}

// deaths has the end of a sentence about an object that has died, and of one that starts "it is about to".
var deaths = map[memory.State]struct{ past, coming string }{
	memory.OutOfScope:  {past: "went out of scope", coming: "go out of scope"},
	memory.Returned:    {past: "died at the return", coming: "die, as its function returns"},
	memory.Freed:       {past: "was freed", coming: "be freed"},
	memory.Reallocated: {past: "was replaced by realloc", coming: "be replaced by realloc"},
	memory.Collected:   {past: "was collected as garbage", coming: "be collected as garbage"},
	memory.Released:    {past: "was released with its region", coming: "be released with its region"},
	memory.ThreadEnded: {past: "died with its thread", coming: "die with its thread"},
}

// within returns a phrase such as " in main at list.c:4", which is empty if the place is not known.
func within(stack vm.Stack) string {
	lead, ok := stack.Lead()
	switch {
	case !ok:
		return ""
	case lead.Function == inspector.LineName:
		return " at the top level"
	}
	return " in " + report.Place(lead)
}

// amount returns a phrase such as "48 bytes in 3 blocks".
func amount(objects []memory.Object, noun string) string {
	var bytes uint64
	for _, object := range objects {
		bytes += object.Size
	}
	return bytesIn(bytes, uint64(len(objects)), noun)
}

func bytesIn(bytes, objects uint64, noun string) string {
	return byteCount(bytes) + " in " + count(objects, noun)
}

func byteCount(bytes uint64) string { return count(bytes, "byte") }

func count[N int | uint64](n N, noun string) string { return spell.Count(uint64(n), noun) }
