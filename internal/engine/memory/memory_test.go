package memory

import (
	"encoding/binary"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/fault"
)

// open returns a memory with one global, a pointer-sized root.
func open(t testing.TB, config Config) (*Memory, Pointer) {
	plan := &Plan{}
	root, _ := plan.Add(Object{Size: 8, Region: Global}, 8)
	config.StackBytes, config.Allocator = 1<<20, new(heap.FreeList)
	config.Roots, config.Here = func(func(Root)) {}, func() uint32 { return 0 }
	if config.HeapBytes == 0 {
		config.HeapBytes = 2 << 30
	}
	m := new(Memory)
	if err := m.Open(plan, config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = m.Close() })
	return m, root
}

func (m *Memory) kindOfRead(p Pointer, size uint64) fault.Kind {
	if _, violation := m.Read(p, size); violation != nil {
		return violation.Kind
	}
	return ""
}

func (m *Memory) store(at, value Pointer) {
	m.Put(at, WordsOf(value.Word()).Contents())
}

func TestAMadeUpAddressBelongsToNoObject(t *testing.T) {
	m, first := open(t, Config{})
	if got := m.kindOfRead(Untagged(0xdeadbeef), 4); got != fault.InvalidPointer {
		t.Errorf("a read of 0xdeadbeef is %q", got)
	}
	if got := m.kindOfRead(first.Before(4_000_000), 4); got != fault.OutOfBounds {
		t.Errorf("a read far before the first global is %q", got)
	}
}

func TestBoundsAreExact(t *testing.T) {
	for _, isTagged := range []bool{true, false} {
		m, _ := open(t, Config{})
		m.Allocate(10, 1, Malloc, 0)
		p := m.Allocate(10, 1, Malloc, 0)
		m.Allocate(10, 1, Malloc, 0)
		if !isTagged {
			p = Untagged(p.Address)
		}
		for _, c := range []struct {
			offset int
			size   uint64
			want   fault.Kind
		}{
			{0, 10, ""}, {9, 1, ""}, {99, 0, ""},
			{7, 4, fault.OutOfBounds}, {10, 1, fault.OutOfBounds},
			{-1, 2, fault.OutOfBounds}, {1, ^uint64(0), fault.OutOfBounds},
		} {
			if got := m.kindOfRead(p.Plus(c.offset), c.size); got != c.want {
				t.Errorf("tagged=%v: %d bytes at %d: got %q, want %q", isTagged, c.size, c.offset, got, c.want)
			}
		}
	}
}

func TestWildIndexIsBlamedOnItsOwnBlock(t *testing.T) {
	m, _ := open(t, Config{})
	m.Allocate(16, 1, Malloc, 0)
	p := m.Allocate(16, 1, Malloc, 0)
	m.Allocate(16, 1, Malloc, 0)
	for _, offset := range []int{-16, 16, 1 << 30, -1 << 30, 1<<32 - 16, 1 << 34, -1 << 44, 1 << 48, -1 << 63} {
		_, v := m.Read(p.Plus(offset), 1)
		if v == nil || v.Kind != fault.OutOfBounds || !v.Object.First.Equal(p) {
			t.Errorf("offset %d: got %+v", offset, v)
		}
	}
}

func TestStalePointerFailsHoweverLongAgo(t *testing.T) {
	m, _ := open(t, Config{})
	stale := m.Allocate(16, 1, Malloc, 0)
	_ = m.Free(stale, Malloc, 0)
	for range 100_000 {
		p := m.Allocate(16, 1, Malloc, 0)
		if !p.Equal(stale) || m.CanRead(stale.Address, stale.Tag, 1) {
			t.Fatalf("%#x should reuse the address of %#x, and leave that dead", p.Address, stale.Address)
		}
		_ = m.Free(p, Malloc, 0)
	}
	if got := m.kindOfRead(stale, 1); got != fault.UseAfterFree {
		t.Errorf("got %q", got)
	}
	if len(m.records) != minSlots {
		t.Errorf("the table has grown to %d slots for one live block", len(m.records))
	}
}

func TestTagsWrapAroundLiveObjects(t *testing.T) {
	m, root := open(t, Config{})
	m.ledger.lastTag = 1<<32 - 2000*tagStep
	blocks := make([]Pointer, 5000)
	for i := range blocks {
		blocks[i] = m.Allocate(uint64(i%50+1), 1, Malloc, 0)
	}
	for i, p := range blocks {
		size := uint64(i%50 + 1)
		if p.Tag == 0 || !m.CanWrite(p.Address, p.Tag, size) || m.CanRead(p.Address, p.Tag, size+1) {
			t.Fatalf("block %d, %v, has lost its bounds", i, p)
		}
	}
	if !m.CanWrite(root.Address, root.Tag, 8) {
		t.Error("the global has lost its slot")
	}
}

func TestReusedMemoryIsZero(t *testing.T) {
	m, _ := open(t, Config{})
	p := m.Allocate(64, 1, Malloc, 0)
	m.store(p.Plus(56), p)
	p, _ = m.Reallocate(p, 8, Malloc, 0)
	p, _ = m.Reallocate(p, 64, Malloc, 0)
	if got := binary.LittleEndian.Uint64(m.Unchecked(p.Plus(56), 8)); got != 0 || m.TagAt(p.Plus(56)) != 0 {
		t.Errorf("the new part of a block holds %#x", got)
	}
}

func TestCollectsBeforeFailing(t *testing.T) {
	m, root := open(t, Config{HeapBytes: 4096, CollectAll: true})
	kept := m.Allocate(1024, 1, Malloc, 0)
	m.store(root, kept.Plus(1024))
	for range 100 {
		m.Fresh = nil
		if m.Allocate(2048, 1, Malloc, 0).IsNull() {
			t.Fatal("garbage has filled the heap")
		}
	}
	if !m.CanRead(kept.Address, kept.Tag, 1024) {
		t.Error("a pointer just past the end should keep its block")
	}
}

func TestRegionLogStaysSmall(t *testing.T) {
	m, _ := open(t, Config{})
	mark := m.Mark()
	kept := m.Allocate(8, 1, Malloc, 0)
	for i := range uint64(100_000) {
		_ = m.Free(m.Allocate(16+i%2*16, 1, Malloc, 0), Malloc, 0)
	}
	if n := len(m.heap.log.blocks); n > 2000 {
		t.Errorf("the log has %d entries for one live block", n)
	}
	if !m.Release(mark, 0) || m.CanRead(kept.Address, kept.Tag, 1) || m.Release(1<<40, 0) {
		t.Error("a real mark should release its blocks, and a made-up one nothing")
	}
}

func TestAFullTableKeepsRoomForOtherObjects(t *testing.T) {
	m, _ := open(t, Config{})
	m.boundsMemory.Items = m.boundsMemory.Items[:minSlots] // so that it cannot double
	blocks := 0
	for !m.Allocate(1, 1, Malloc, 0).IsNull() {
		blocks++
	}
	_, hasLocal := m.MainStack().Push(4, 4, 0, Frame{})
	_, hasOwn := m.NewRuntimeObject(4, 0)
	if blocks >= minSlots || !hasLocal || !hasOwn {
		t.Errorf("after %d blocks there is room for a local: %v, and for the library: %v", blocks, hasLocal, hasOwn)
	}
}
