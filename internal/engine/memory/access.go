package memory

import "unsafe"

// CanRead reports whether a load of size bytes is allowed. Size must be from 1 to 2³².
func (t *table) CanRead(p Pointer, size uint64) bool {
	b := t.boundsOf(p)
	return fits(uint64(p-b.first), size, uint64(b.readable))
}

// CanWrite reports whether a store of size bytes is allowed. Size must be from 1 to 2³².
func (t *table) CanWrite(p Pointer, size uint64) bool {
	b := t.boundsOf(p)
	return fits(uint64(p-b.first), size, uint64(b.writable))
}

func fits(offset, size, limit uint64) bool { return offset < limit && offset+size <= limit }

// At returns the host's address for a guest's pointer, without a check.
// Guests and hosts are all little-endian.
func (t *table) At(p Pointer) unsafe.Pointer { return unsafe.Add(t.base, uint32(p)) }

// Unchecked returns a view of memory that the caller knows to lie inside an object.
func (m *Memory) Unchecked(p Pointer, size uint64) []byte {
	return m.space.Items[p.Address():][:size:size]
}

// Overwrite is Unchecked for what the system itself writes, whatever the memory's protection.
func (m *Memory) Overwrite(p Pointer, size uint64) []byte {
	if m.Observer != nil {
		m.Observer.Writing(p, size)
	}
	return m.Unchecked(p, size)
}

// Read returns a view of bytes that the program may load.
func (m *Memory) Read(p Pointer, size uint64) ([]byte, *Violation) {
	switch {
	case size == 0:
		return nil, nil
	case size > spaceEnd || !m.CanRead(p, size) && m.permittedByPages(Reading, p, size) < size:
		return nil, m.Explain(Reading, p, size)
	}
	return m.Unchecked(p, size), nil
}

// Write returns a view of bytes that the program may store to.
func (m *Memory) Write(p Pointer, size uint64) ([]byte, *Violation) {
	switch {
	case size == 0:
		return nil, nil
	case size > spaceEnd || !m.CanWrite(p, size) && m.permittedByPages(Writing, p, size) < size:
		return nil, m.Explain(Writing, p, size)
	}
	return m.Overwrite(p, size), nil
}

// Rest returns a view from p to the end of its object, which is empty if p points
// at nothing readable. Unlike a load, it never admits a local that is out of scope.
func (m *Memory) Rest(p Pointer) []byte {
	b := m.boundsOf(p)
	offset := uint64(p - b.first)
	switch {
	case offset >= uint64(b.readable):
		return m.restOfMapping(p)
	case b.writable == 0 && contains(m.stack.span, p.Address()):
		return nil
	}
	return m.Unchecked(p, uint64(b.readable)-offset)
}

func (m *Memory) restOfMapping(p Pointer) []byte {
	if size := m.permittedByPages(Reading, p, spaceEnd); size > 0 {
		return m.Unchecked(p, size)
	}
	return nil
}

// FunctionAt returns the origin of the function that p points at.
func (t *table) FunctionAt(p Pointer) (origin uint32, ok bool) {
	r := (*record)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.records)), t.offsetOf(p)))
	return r.origin, t.boundsOf(p).first == p && r.region == Function
}
