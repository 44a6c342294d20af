package memory

import (
	"iter"
	"sort"
)

// LocalsAbove yields the allocas of the frames that are deeper than one, oldest first.
func (m *Memory) LocalsAbove(frame uint32) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		locals := m.stack.locals
		first := sort.Search(len(locals), func(i int) bool { return locals[i].frame > frame })
		for _, each := range locals[first:] {
			if !yield(m.objectAt(m.slotOf(each.first))) {
				return
			}
		}
	}
}
