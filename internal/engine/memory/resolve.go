package memory

import "github.com/irrun/irrun/heap"

// Most pointers are judged by their tag. Two kinds are judged by the address that they reach:
//
//   - One that has no tag, as when it went through text or was divided by ten.
//   - One that the program has led from its own object into another (relations.go).
//
// The object found in this way serves one access. Its tag is not kept, so a wrong guess never leads to a fault.

// Resolve returns the pointer with the tag of the object that it is to be judged against, if there is one.
func (m *Memory) Resolve(p Pointer) Pointer {
	if len(m.heirs) > 0 {
		p.Tag = m.heirOf(p.Tag)
	}
	if p.Tag != 0 && (!m.related.has(p.Tag) || m.isAround(p.Tag, p.Address)) {
		return p
	}
	if found := m.tagAround(p.Address); p.Tag == 0 || m.mayHaveBeenLed(p, found) {
		p.Tag = found
	}
	return p
}

// Identify returns the key of any pointer.
func (m *Memory) Identify(p Pointer) Identity { return m.Resolve(p).Identity() }

// HasForeignTag reports whether a value leads to a live object, and its tag is not known to be of one that lies
// or once lay there. It ignores the bits above an address's.
func (m *Memory) HasForeignTag(p Pointer) bool {
	p.Address &= 1<<AddressBits - 1
	if m.tagAround(p.Address) == 0 && m.tagAround(p.Address-1) == 0 {
		return false
	}
	owner, isKnown := m.findByTag(p.Tag)
	return !isKnown || p.Sub(owner.First) >= owner.Size
}

// An addressIndex leads from an address to the tag of the object around it. Most programs never need one, so it
// is built at the first question. Nothing is ever removed from it: what it says is checked against the table.
// It leaves out the main stack, whose allocas lie in order, and which native code makes without telling anything.
type addressIndex struct {
	pages    []indexedPage
	granules []Tag // in runs of one page's worth
}

type indexedPage struct {
	whole      Tag    // of an object that covers all the page
	runPlusOne uint32 // which run of granules has the objects that cover a part of it, or 0
}

const granulesPerPage = PageSize / heap.Granule

// add records an object, at a cost that follows its pages and not its bytes.
func (x *addressIndex) add(first Pointer, size uint64) {
	for start, end := first.low(), first.low()+extent(size); start < end; {
		page := &x.pages[start/PageSize]
		part := min(end-start, PageSize-start%PageSize)
		if part == PageSize {
			page.whole = first.Tag
		} else {
			run := x.runOf(page)[start%PageSize/heap.Granule:]
			for i := range part / heap.Granule {
				run[i] = first.Tag
			}
		}
		start += part
	}
}

// runOf returns the granules of a page, and makes them if need be.
func (x *addressIndex) runOf(page *indexedPage) []Tag {
	if page.runPlusOne == 0 {
		x.granules = append(x.granules, make([]Tag, granulesPerPage)...)
		page.runPlusOne = uint32(len(x.granules) / granulesPerPage)
	}
	return x.granules[uint64(page.runPlusOne-1)*granulesPerPage:]
}

// tagAround returns the tag of the live object in whose extent an address lies, or none.
func (m *Memory) tagAround(address uint64) Tag {
	if !m.HasAddress(address) {
		return 0
	}
	low := Untagged(address).low()
	if m.isInMainStack(low) {
		if tag := m.MainStack().tagAtOrBelow(low); m.isAround(tag, address) {
			return tag
		}
		return 0
	}
	if m.index == nil {
		m.buildIndex()
	}
	page := &m.index.pages[low/PageSize]
	if page.runPlusOne != 0 {
		if tag := m.index.runOf(page)[low%PageSize/heap.Granule]; m.isAround(tag, address) {
			return tag
		}
	}
	if m.isAround(page.whole, address) {
		return page.whole
	}
	return 0
}

func (m *Memory) buildIndex() {
	m.index = &addressIndex{pages: make([]indexedPage, m.stack.span.End/PageSize+1)}
	for slot := range m.mask + 1 {
		if r := &m.records[slot]; r.region != 0 {
			m.addToIndex(m.firstOf(slot), uint64(r.size))
		}
	}
}

func (t *table) isInMainStack(low uint64) bool { return low >= t.ledger.stackStart }

func (t *table) addToIndex(first Pointer, size uint64) {
	if !t.isInMainStack(first.low()) {
		t.index.add(first, size)
	}
}
