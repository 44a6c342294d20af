package machine

import "slices"

// Machine code may be freed whenever Go runs; see package native. A function that is still called goes on in the
// interpreter, and is compiled again once it is hot.

// FreeCode frees the machine code of the function that a symbol names, if it has any.
func (m *Machine) FreeCode(symbol int) {
	if start := m.entries[symbol].start; start != nil {
		m.discard(m.functionAround(m.indexOf(start)).record)
	}
}

// CodeBytes returns the size of all the machine code that the machine holds.
func (m *Machine) CodeBytes() uint64 {
	if m.tier == nil {
		return 0
	}
	return m.tier.CodeBytes()
}

// A deletionWatch has the functions that were compiled while their IR had a body.
// Nothing tells a machine that one is deleted, so it looks each time that their number has doubled.
type deletionWatch struct {
	records  []*record
	nextLook int
}

// watchForDeletion is told of a function that is about to be compiled.
func (m *Machine) watchForDeletion(r *record) {
	const leastLook = 16
	watch := &m.deletions
	if len(watch.records) >= watch.nextLook {
		watch.records = slices.DeleteFunc(watch.records, func(each *record) bool {
			if m.Program.HasLostBody(each.body.IR) {
				m.discard(each)
			}
			each.isWatched = each.unit != nil
			return !each.isWatched
		})
		watch.nextLook = leastLook + 2*len(watch.records)
	}
	if !r.isWatched && !m.Program.HasLostBody(r.body.IR) {
		r.isWatched, watch.records = true, append(watch.records, r)
	}
}
