package memory

import "unsafe"

// CanRead reports whether a pointer's own tag allows a load of size bytes, which all lie below
// their object's watermark. Size must be from 1 to 2³².
func (t *table) CanRead(address uint64, tag Tag, size uint64) bool {
	b := t.boundsOf(tag)
	return fits(keyOf(address, tag)-b.key, size, uint64(b.readable))
}

// CanWrite is CanRead for a store. What it allows may also be loaded, though it may not be written yet.
func (t *table) CanWrite(address uint64, tag Tag, size uint64) bool {
	b := t.boundsOf(tag)
	return fits(keyOf(address, tag)-b.key, size, uint64(b.writable))
}

func (t *table) canLoad(p Pointer, size uint64) bool {
	b := t.boundsOf(p.Tag)
	return fits(keyOf(p.Address, p.Tag)-b.key, size, uint64(max(b.readable, b.writable)))
}

func fits(offset, size, limit uint64) bool { return offset < limit && offset+size <= limit }

// At returns the host's address for a guest's, without a check.
// Guests and hosts are all little-endian.
func (t *table) At(address uint64) unsafe.Pointer { return unsafe.Add(t.base, uint32(address)) }

// Unchecked returns a view of memory that the caller knows to lie inside an object.
// One who writes to it calls [Memory.Overwritten].
func (m *Memory) Unchecked(p Pointer, size uint64) []byte {
	return m.space.Items[p.low():][:size:size]
}

// ContentsOf is Unchecked with the tags and what is written, to read.
func (m *Memory) ContentsOf(p Pointer, size uint64) Contents {
	return Contents{m.Unchecked(p, size), m.ShadowOf(p, size), m.WrittenOf(p, size)}
}

// Overwritten notes that a range inside an object has been filled with numbers.
func (m *Memory) Overwritten(p Pointer, size uint64) {
	m.eraseTags(p, size)
	m.NoteWritten(p, size)
}

// Move copies bytes and all that is known of them, as memmove does, between two ranges that lie inside objects.
func (m *Memory) Move(to, from Pointer, size uint64) {
	m.moveWithTags(to, from, size)
	m.moveUndefined(to, from, size)
}

func (m *Memory) moveWithTags(to, from Pointer, size uint64) {
	copy(m.Unchecked(to, size), m.Unchecked(from, size))
	if size > shortRange || m.isNearATag(from, size) || m.isNearATag(to, size) {
		m.moveTags(to, from, size)
	}
}

// Put copies contents to a place that is known to lie inside an object.
func (m *Memory) Put(to Pointer, contents Contents) {
	copy(m.Unchecked(to, contents.Size()), contents.Bytes)
	m.setTags(to, contents.Size(), contents.Shadow)
	m.NoteWritten(to, contents.Size())
	contents.Written.eachGap(func(offset, mask uint64) { m.SetUndefined(to.After(offset), Undefined{Mask: mask}) })
}

// Overwrite is [Memory.Write] for what the system itself writes, whatever the memory's protection.
func (m *Memory) Overwrite(p Pointer, size uint64) []byte {
	if m.Observer != nil {
		m.Observer.Writing(m.Resolve(p), size)
	}
	return m.Unchecked(p, size)
}

// Read returns a view of bytes that the program may load.
func (m *Memory) Read(p Pointer, size uint64) ([]byte, *Violation) {
	switch {
	case size == 0:
		return nil, nil
	case size > spaceEnd || !m.canLoad(p, size) && !m.permitsSlowly(Reading, p, size):
		return nil, m.Explain(Reading, p, size)
	}
	return m.Unchecked(p, size), nil
}

// Write returns a view of bytes that the program may store to. The caller says which it has [Memory.Overwritten].
func (m *Memory) Write(p Pointer, size uint64) ([]byte, *Violation) {
	switch {
	case size == 0:
		return nil, nil
	case size > spaceEnd || !m.CanWrite(p.Address, p.Tag, size) && !m.permitsSlowly(Writing, p, size):
		return nil, m.Explain(Writing, p, size)
	}
	if m.Observer != nil {
		return m.Overwrite(p, size), nil
	}
	return m.Unchecked(p, size), nil
}

// permitsSlowly judges an access that has failed the quick check: by its address, or by the pages of a mapping.
func (m *Memory) permitsSlowly(action Action, p Pointer, size uint64) bool {
	p = m.Resolve(p)
	if action == Reading && m.canLoad(p, size) || m.CanWrite(p.Address, p.Tag, size) {
		return true
	}
	return m.permittedByPages(action, p, size) == size
}

// Rest returns a view from p to the end of its object, which is empty if p points
// at nothing readable. Unlike a load, it never admits a local that is out of scope.
func (m *Memory) Rest(p Pointer) []byte {
	b := m.boundsOf(p.Tag)
	offset, size := keyOf(p.Address, p.Tag)-b.key, max(b.readable, b.writable)
	switch {
	case offset >= uint64(size):
		return m.restByAddress(p)
	case b.writable == 0 && p.low() >= m.stackStart:
		return nil
	}
	return unsafe.Slice((*byte)(m.At(p.Address)), size-uint32(offset))
}

// RestWithTags is Rest with the tags, and with what is written.
func (m *Memory) RestWithTags(p Pointer) Contents {
	rest := m.Rest(p)
	return Contents{rest, m.ShadowOf(p, uint64(len(rest))), m.WrittenOf(p, uint64(len(rest)))}
}

func (m *Memory) restByAddress(p Pointer) []byte {
	p = m.Resolve(p)
	if m.canLoad(p, 1) {
		return m.Rest(p)
	}
	if size := m.permittedByPages(Reading, p, spaceEnd); size > 0 {
		return m.Unchecked(p, size)
	}
	return nil
}

// FunctionByTag is [Memory.FunctionAt] for a pointer that has its own tag. It returns false for any other.
func (t *table) FunctionByTag(address uint64, tag Tag) (origin uint32, ok bool) {
	r := (*record)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.records)), t.offsetOf(tag)))
	return r.origin, t.boundsOf(tag).key == keyOf(address, tag) && r.region == Function
}

// FunctionAt returns the origin of the function that p points at.
func (m *Memory) FunctionAt(p Pointer) (origin uint32, ok bool) {
	p = m.Resolve(p)
	return m.FunctionByTag(p.Address, p.Tag)
}
