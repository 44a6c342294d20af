package heap

// Arena hands out memory by moving one pointer up, which makes it the fastest
// allocator and the simplest. Freeing a block gives nothing back: memory returns
// only by [Arena.Rewind], a whole region at a time.
//
// The zero value is ready for [Arena.Reset].
type Arena struct {
	span Span
	top  uint64
}

// Name returns "arena".
func (*Arena) Name() string { return "arena" }

// Reset forgets all blocks and sets the span to manage.
func (a *Arena) Reset(span Span) { *a = Arena{span: span, top: span.Start} }

// Allocate places a block just above the last one.
func (a *Arena) Allocate(size, align uint64) (uint64, bool) {
	address := alignUp(a.top, align)
	if address+size > a.span.End {
		return 0, false
	}
	a.top = address + size
	return address, true
}

// Free does nothing.
func (*Arena) Free(_, _ uint64) {}

// Resize succeeds only for the last block, which is the only one with room above it.
func (a *Arena) Resize(address, oldSize, newSize uint64) bool {
	if address+oldSize != a.top || address+newSize > a.span.End {
		return false
	}
	a.top = address + newSize
	return true
}

// Top returns where the next block will go, unless that needs aligning.
func (a *Arena) Top() uint64 { return a.top }

// WatchHoles tells of none, since an arena never looks below its top.
func (*Arena) WatchHoles(func(hole Hole, exists bool)) {}

// Rewind takes back the block at an address, and every block allocated after it.
func (a *Arena) Rewind(address uint64) { a.top = address }
