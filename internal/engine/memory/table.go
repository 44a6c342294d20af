package memory

import (
	"errors"
	"math/bits"
	"unsafe"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/hostmem"
)

// bounds is all that a check reads. An empty slot admits nothing.
type bounds struct {
	first              Pointer
	readable, writable uint32 // the object's size, or 0 where that access is forbidden
}

// A record is the rest of what is known of a live object, kept off the fast path.
type record struct {
	size       uint32
	origin     uint32
	numberLow  uint32 // of a heap block; for an alloca, what last ended its scope
	numberHigh uint16
	region     Region
	family     Family
}

func (r *record) number() uint64 { return uint64(r.numberHigh)<<32 | uint64(r.numberLow) }

const (
	tagShift     = 32
	granuleShift = 4
	slotShift    = 4 // a bounds and a record each take 16 bytes
	// Tags stay below 2³¹, so that a pointer cast to a signed integer is positive.
	tagMask  = 1<<31 - 1
	minSlots = 1 << 10
	// maxSlots bounds the host memory that a program can take with tiny blocks.
	maxSlots = 1 << 26
)

// The table holds the live objects. With tags it doubles when three quarters full,
// so its size follows the number of live objects, not of all that there ever were.
type table struct {
	base   unsafe.Pointer // of the address space
	bounds *[1 << 32]bounds
	shift  uint64
	mask   uint64
	// These two find a slot by its offset in bytes, which spares every check two instructions.
	offsetShift, offsetMask uint64

	// Observer, if set, hears of every birth and death, and of the writes that go through [Memory.Write].
	Observer Observer

	records      []record
	boundsMemory hostmem.Array[bounds]
	recordMemory hostmem.Array[record]
	plain        bool
	live         uint64
	lastTag      uint32
	tagsWrapped  bool
}

func (t *table) openTable(space []byte, plain bool, end, room uint64) error {
	slots := uint64(1) << bits.Len64(end/heap.Granule)
	t.base = unsafe.Pointer(&space[0])
	t.plain = plain
	t.shift = granuleShift
	if !plain {
		t.shift = tagShift
		slots = min(slots, maxSlots, max(room>>slotShift/2, minSlots))
	}
	var err error
	t.boundsMemory, err = hostmem.Reserve[bounds](slots)
	if err != nil {
		return err
	}
	t.recordMemory, err = hostmem.Reserve[record](slots)
	if err != nil {
		return err
	}
	t.bounds = (*[1 << 32]bounds)(unsafe.Pointer(&t.boundsMemory.Items[0]))
	if !t.resize(minSlots) {
		return errors.New("the system has too little memory for the object table")
	}
	return nil
}

func (t *table) closeTable() error {
	return errors.Join(t.boundsMemory.Release(), t.recordMemory.Release())
}

func (t *table) resize(slots uint64) bool {
	if !t.boundsMemory.Commit(slots) || !t.recordMemory.Commit(slots) {
		return false
	}
	t.mask = slots - 1
	t.records = t.recordMemory.Items[:slots]
	t.offsetShift, t.offsetMask = t.shift-slotShift, t.mask<<slotShift
	return true
}

func (t *table) slotOf(p Pointer) uint64 { return uint64(p) >> (t.shift & 63) & t.mask }

func (t *table) boundsOf(p Pointer) *bounds {
	return (*bounds)(unsafe.Add(unsafe.Pointer(t.bounds), t.offsetOf(p)))
}

func (t *table) offsetOf(p Pointer) uint64 { return uint64(p) >> (t.offsetShift & 63) & t.offsetMask }

// coverAddresses grows a table of plain pointers to have a slot for each granule below end.
func (t *table) coverAddresses(end uint64) bool {
	return t.resize(max(t.mask+1, 1<<bits.Len64((end-1)>>granuleShift)))
}

// hasRoomForBlock reports whether one more heap block fits, after doubling the table if need be.
func (t *table) hasRoomForBlock() bool { return t.plain || t.live < t.mask-t.mask/4 || t.double() }

// hasRoom is for any other object. Some slots are kept for those, since a program
// whose malloc has failed still needs its locals, errno and an exception to throw.
func (t *table) hasRoom() bool { return t.plain || t.live < t.mask-t.mask/4 || t.doubleOrCrowd() }

// doubleOrCrowd stands apart so that hasRoom, which every alloca calls, can be inlined.
//
//go:noinline
func (t *table) doubleOrCrowd() bool { return t.double() || t.live < t.mask-t.mask/8 }

// double works in place: an object whose tag has the new bit moves to the new half.
func (t *table) double() bool {
	half := t.mask + 1
	if !t.resize(2 * half) {
		return false
	}
	for slot := range half {
		if uint64(t.bounds[slot].first.tag())&half != 0 {
			t.bounds[slot+half], t.bounds[slot] = t.bounds[slot], bounds{}
			t.records[slot+half], t.records[slot] = t.records[slot], record{}
		}
	}
	return true
}

// insert adds a readable and writable object. There must be room for it.
func (t *table) insert(address uint64, r record) Pointer {
	first := t.occupy(address, r)
	if t.Observer != nil {
		t.Observer.Born(t.objectAt(t.slotOf(first)))
	}
	return first
}

func (t *table) occupy(address uint64, r record) Pointer {
	t.live++
	if t.plain {
		t.records[address>>granuleShift] = r
		t.fill(Pointer(address), r.size, bounds{Pointer(address), r.size, r.size})
		return Pointer(address)
	}
	tag := t.lastTag
	for {
		tag = (tag + 1) & tagMask
		if tag == 0 {
			t.tagsWrapped = true
		} else if t.bounds[tag&uint32(t.mask)].first == 0 {
			break
		}
	}
	t.lastTag = tag
	first, slot := Pointer(tag)<<tagShift|Pointer(address), tag&uint32(t.mask)
	t.bounds[slot], t.records[slot] = bounds{first, r.size, r.size}, r
	return first
}

// remove ends a live object's life, and describes it in its grave.
func (t *table) remove(slot uint64, grave *Object, state State, end uint32) {
	t.describe(slot, grave)
	grave.State, grave.End = state, end
	t.set(slot, bounds{})
	t.records[slot].region = 0
	t.live--
	if t.Observer != nil {
		t.Observer.Died(*grave)
	}
}

func (t *table) set(slot uint64, b bounds) {
	if t.plain {
		t.fill(t.bounds[slot].first, t.records[slot].size, b)
		return
	}
	t.bounds[uint32(slot)] = b
}

func (t *table) fill(first Pointer, size uint32, b bounds) {
	granules := t.bounds[first>>granuleShift:][:extent(uint64(size), true)>>granuleShift]
	for i := range granules {
		granules[i] = b
	}
}

// slotStartingAt returns the slot of the live object of a region whose first byte p points at.
func (t *table) slotStartingAt(p Pointer, region Region) (uint64, bool) {
	slot := t.slotOf(p)
	return slot, t.bounds[uint32(slot)].first == p && t.records[slot].region == region
}

func (t *table) describe(slot uint64, object *Object) {
	r := &t.records[slot]
	*object = Object{
		First:  t.bounds[uint32(slot)].first,
		Size:   uint64(r.size),
		Origin: r.origin,
		Region: r.region,
		Family: r.family,
	}
	if r.region == Heap {
		object.Number = r.number()
	}
}

func (t *table) objectAt(slot uint64) Object {
	var object Object
	t.describe(slot, &object)
	if uint64(t.bounds[slot].writable) < object.Size {
		if object.Region == Stack {
			object.State, object.End = OutOfScope, t.records[slot].numberLow
		} else if object.Region != Heap { // whose pages have protections of their own
			object.ReadOnly = true
		}
	}
	return object
}
