package memory

import (
	"iter"
	"slices"
	"sort"
)

// PageSize is the unit in which memory is mapped and protected.
const (
	PageSize  = 1 << PageShift
	PageShift = 12
)

// A PageState says what may be done with a page of a mapping, and what lies behind it.
type PageState uint8

// The bits of a page's state. The first three are mmap's PROT_READ, PROT_WRITE and PROT_EXEC.
const (
	Readable PageState = 1 << iota
	Writable
	Executable
	Shared
	FromFile
	BeyondFile // its file ends before it begins
	Unmapped

	Protection = Readable | Writable | Executable
)

// permits follows x86-64, where any access implies reading.
func (s PageState) permits(action Action) bool {
	switch {
	case s&(Unmapped|BeyondFile) != 0:
		return false
	case action == Writing:
		return s&Writable != 0
	}
	return s&Protection != 0
}

// A run is the addresses from start up to end, whose pages are all in one state.
type run struct {
	start, end uint64
	state      PageState
}

// A runList covers a range of addresses, in order and with no gap. Neighbours differ in state.
type runList []run

// indexOf returns the run that holds an address, or the length if that lies past them all.
func (l runList) indexOf(address uint64) int {
	return sort.Search(len(l), func(i int) bool { return address < l[i].end })
}

// within yields the parts of the runs that lie in a range.
func (l runList) within(start, end uint64) iter.Seq[run] {
	return func(yield func(run) bool) {
		for _, each := range l[l.indexOf(start):] {
			if each.start >= end || !yield(run{max(each.start, start), min(each.end, end), each.state}) {
				return
			}
		}
	}
}

// permittedEnd returns how far an action is allowed without a break, from an address up to a limit.
func (l runList) permittedEnd(action Action, start, limit uint64) uint64 {
	end := start
	for each := range l.within(start, limit) {
		if each.start != end || !each.state.permits(action) {
			break
		}
		end = each.end
	}
	return end
}

// set gives some bits of the state new values, in a range that lies inside the list.
func (l *runList) set(start, end uint64, mask, bits PageState) {
	if start >= end {
		return
	}
	// The neighbours are taken too, since the changed runs may merge with them.
	first, last := max(l.indexOf(start)-1, 0), min(l.indexOf(end-1)+2, len(*l))
	old := (*l)[first:last]
	var changed runList
	add := func(part run) {
		if n := len(changed); n > 0 && changed[n-1].state == part.state {
			changed[n-1].end = part.end
		} else if part.start < part.end {
			changed = append(changed, part)
		}
	}
	for part := range old.within(0, start) {
		add(part)
	}
	for part := range old.within(start, end) {
		add(run{part.start, part.end, part.state&^mask | bits})
	}
	for part := range old.within(end, spaceEnd) {
		add(part)
	}
	*l = slices.Replace(*l, first, last, changed...)
}
