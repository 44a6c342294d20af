package trace

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// What a string or a vector shows depends on bytes in other objects. So each object knows the values that have been
// read from it, and those are read again when it is written or dies.

// A dependent is a value that has been worked out from more than its own bytes.
type dependent struct {
	holder *object
	span
}

// A watchedMemory is the program's, and notes what is read for a dependent.
type watchedMemory struct {
	shape.Memory
	r       *recorder
	current dependent // has no holder if none is being read
	reads   int
}

// readFor does some reading for the value in some bytes of an object. It reports whether that looked any further.
func (m *watchedMemory) readFor(holder *object, bytes span, read func()) (isDependent bool) {
	outer, readsBefore := m.current, m.reads
	m.current = dependent{holder, bytes}
	read()
	m.current = outer
	return m.reads > readsBefore
}

// Room depends on no bytes, only on the object's being alive.
func (m *watchedMemory) Room(p memory.Pointer) uint64 {
	m.note(p, 0)
	return m.Memory.Room(p)
}

func (m *watchedMemory) Read(p memory.Pointer, size uint64) memory.Contents {
	data := m.Memory.Read(p, size)
	m.note(p, data.Size())
	return data
}

func (m *watchedMemory) note(p memory.Pointer, size uint64) {
	if m.current.holder == nil || p.IsNull() {
		return
	}
	source := m.r.objectAt(p)
	if source == nil || source.isDead || source.ReadOnly {
		return
	}
	m.reads++
	if source.dependents == nil {
		source.dependents = map[dependent]span{}
	}
	read := source.dependents[m.current]
	if from := p.Sub(source.First); size > 0 {
		read.add(span{from, from + size})
	}
	source.dependents[m.current] = read
}

// objectAt returns the object that a pointer belongs to, or nil if that is not followed.
func (r *recorder) objectAt(p memory.Pointer) *object {
	found, ok := r.Space().Find(p)
	if !ok {
		return nil
	}
	return r.byFirst[found.First.Identity()]
}

// staleValues returns those that depend on what has been written or has died since the last step.
func (r *recorder) staleValues() []dependent {
	stale := map[dependent]bool{}
	for _, o := range slices.Concat(r.written, r.died) {
		for each, read := range o.dependents {
			if o.isDead || read.overlaps(o.dirty) {
				stale[each] = true
				delete(o.dependents, each)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(stale), func(a, b dependent) int {
		byBirth := cmp.Compare(a.holder.serial, b.holder.serial)
		return cmp.Or(byBirth, cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
}
