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
	err := d.do(func() {
		d.leaveLine()
		space := d.Space()
		before := space.Observer
		space.Observer, recorder.Collection = recorder, nil
		d.machine.Collect()
		space.Observer = before
	})
	return recorder.Collection, err
}

type collectionRecorder struct {
	deaf
	*Collection
}

func (r *collectionRecorder) Marked(graph *memory.Graph, marks gc.Marks) {
	r.Collection = &Collection{}
	for block := range graph.Blocks() {
		if marks.Has(block) {
			r.Collection.Marked = append(r.Collection.Marked, graph.Object(block))
		}
	}
}

func (r *collectionRecorder) Died(object memory.Object) { r.Swept = append(r.Swept, object) }

// deaf is a [memory.Observer] that hears nothing, for others to build on.
type deaf struct{}

func (deaf) Born(memory.Object)             {}
func (deaf) Died(memory.Object)             {}
func (deaf) Scoped(memory.Object)           {}
func (deaf) Writing(memory.Pointer, uint64) {}
func (deaf) Marked(*memory.Graph, gc.Marks) {}
