package race

// A clockTable has what has been released to each lock and each atomic variable.
type clockTable struct {
	pages   []*clockPage // nil for one that has none
	nothing Clock        // which stays empty
}

// A clockPage has a list for each so many bytes.
type clockPage [pageBytes / listBytes]*placedClock

const listBytes = 16

type placedClock struct {
	Clock
	address uint32
	next    *placedClock
}

func newClockTable(spaceBytes int) clockTable {
	return clockTable{pages: make([]*clockPage, spaceBytes/pageBytes+1)}
}

func (t *clockTable) findClock(address uint32) *placedClock {
	page := t.pages[address/pageBytes]
	if page == nil {
		return nil
	}
	found := page[address%pageBytes/listBytes]
	for found != nil && found.address != address {
		found = found.next
	}
	return found
}

// ClockAt returns the clock of the lock or the atomic variable at an address.
func (t *clockTable) ClockAt(address uint32) *Clock {
	if found := t.findClock(address); found != nil {
		return &found.Clock
	}
	page := &t.pages[address/pageBytes]
	if *page == nil {
		*page = new(clockPage)
	}
	list := &(*page)[address%pageBytes/listBytes]
	*list = &placedClock{address: address, next: *list}
	return &(*list).Clock
}

// ClockIfAnyAt is ClockAt for a reader, which need not make one where nothing has been released.
func (t *clockTable) ClockIfAnyAt(address uint32) *Clock {
	if found := t.findClock(address); found != nil {
		return &found.Clock
	}
	return &t.nothing
}

func (t *clockTable) forgetClocks(start uint32, size uint64) {
	for at, end := uint64(start)&^(listBytes-1), uint64(start)+size; at < end; at += listBytes {
		page := t.pages[at/pageBytes]
		if page == nil {
			at |= pageBytes - listBytes
			continue
		}
		for link := &page[at%pageBytes/listBytes]; *link != nil; {
			if uint64((*link).address-start) < size {
				*link = (*link).next
			} else {
				link = &(*link).next
			}
		}
	}
}
