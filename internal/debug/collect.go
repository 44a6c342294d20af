package debug

import (
	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/memory"
)

// HasCollector reports whether the heap is a collected one, or has a block that is.
func HasCollector(space *memory.Memory) bool {
	if space.IsCollectable(memory.Malloc) {
		return true
	}
	graph := space.Graph()
	for block := range graph.Blocks() {
		if space.IsCollectable(graph.Object(block).Family) {
			return true
		}
	}
	return false
}

// A Collection is what one run of the collector has found.
type Collection struct{ Marked, Swept []memory.Object }

// Collect runs the collector. It returns nil if the program has disabled it.
func (d *Debugger) Collect() (*Collection, error) {
	recorder := &collectionRecorder{}
	err := d.act(func() {
		d.leaveLine()
		space := d.Space()
		before := space.Observer
		space.Observer = recorder
		recorder.found = nil
		d.machine.Collect()
		space.Observer = before
	})
	return recorder.found, err
}

type collectionRecorder struct {
	nopObserver
	found *Collection // nil until the collector has marked
}

func (r *collectionRecorder) Marked(graph *memory.Graph, marks gc.Marks) {
	r.found = &Collection{}
	for block := range graph.Blocks() {
		if marks.Has(block) {
			r.found.Marked = append(r.found.Marked, graph.Object(block))
		}
	}
}

func (r *collectionRecorder) Died(object memory.Object) {
	r.found.Swept = append(r.found.Swept, object)
}

// nopObserver is a [memory.Observer] that does nothing, for others to embed.
type nopObserver struct{}

func (nopObserver) Born(memory.Object)             {}
func (nopObserver) Died(memory.Object)             {}
func (nopObserver) Scoped(memory.Object)           {}
func (nopObserver) Writing(memory.Pointer, uint64) {}
func (nopObserver) Marked(*memory.Graph, gc.Marks) {}
