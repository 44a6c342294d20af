package memory

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/race"
)

// bounds is all that a check reads. An empty slot admits nothing.
type bounds struct {
	key uint64 // of the object's first byte; see [keyOf]
	// Each is the object's size, or 0 where that access is forbidden. But while
	// the object is not all written, readable is its watermark (written.go).
	readable, writable uint32
}

// keyOf lets one subtraction both compare two tags and find an offset. If the tags are the same, the difference
// of two keys is that of the addresses, however large. If they only share a slot, it is out by a multiple of 2⁴⁴.
func keyOf(address uint64, tag Tag) uint64 { return address + uint64(tag)<<32 }

// A record is the rest of what is known of a live object, kept off the fast path.
type record struct {
	size      uint32
	origin    uint32
	numberLow uint32 // of a heap block; for an alloca, what last ended its scope
	class
}

// A class stands apart because Go keeps only a struct of at most four fields in registers.
type class struct {
	numberHigh uint16
	region     Region
	family     Family
}

func (r *record) number() uint64 { return uint64(r.numberHigh)<<32 | uint64(r.numberLow) }

const (
	slotBytes = 16 // of a bounds, and of a record
	minSlots  = 1 << 10
	endOfTags = 1 << 31 // the top bit says that a word is undefined
	// maxSlots bounds the host memory that a program can take with tiny blocks.
	maxSlots = 1 << 26
)

// The table holds the live objects. It doubles when three quarters full, so its
// size follows the number of live objects, not of all that there ever were.
type table struct {
	base    unsafe.Pointer // of the address space
	bounds  *[1 << 32]bounds
	tagMask Tag // the bits of a tag that choose its slot
	mask    uint64
	window

	// Observer, if set, hears of every birth and death, and of the writes that go through [Memory.Write].
	Observer Observer
	// Races is nil until the program has a second thread. It is told only of births.
	Races      *race.Detector
	raceMemory hostmem.Array[byte]

	records      []record
	boundsMemory hostmem.Array[bounds]
	recordMemory hostmem.Array[record]
	index        *addressIndex // nil until an address is looked up
	ledger       *ledger
	ledgerMemory hostmem.Array[byte]
}

func (t *table) resize(slots uint64) bool {
	if !t.boundsMemory.Commit(slots) || !t.recordMemory.Commit(slots) {
		return false
	}
	t.mask = slots - 1
	t.records = t.recordMemory.Items[:slots]
	t.tagMask = Tag(t.mask * tagStep)
	t.setLiveLimit()
	return true
}

func (t *table) slotOf(p Pointer) uint64 { return uint64(p.Tag&t.tagMask) / tagStep }

func (t *table) boundsOf(tag Tag) *bounds {
	return (*bounds)(unsafe.Add(unsafe.Pointer(t.bounds), t.offsetOf(tag)))
}

func (t *table) recordOf(b *bounds) *record {
	return &t.records[(uintptr(unsafe.Pointer(b))-uintptr(unsafe.Pointer(t.bounds)))/slotBytes]
}

// offsetOf finds a tag's slot by its offset in bytes, which spares every check a shift.
func (t *table) offsetOf(tag Tag) uint64 { return uint64(tag&t.tagMask) * (slotBytes / tagStep) }

// firstOf returns the pointer to the first byte of a live object.
func (t *table) firstOf(slot uint64) Pointer {
	key := t.bounds[uint32(slot)].key
	address := t.widen(uint64(uint32(key)))
	return Pointer{Address: address, Tag: Tag((key - address) >> 32)}
}

// slotOfTag returns the slot of the object that has a tag, or false if that is not alive.
func (t *table) slotOfTag(tag Tag) (slot uint64, isLive bool) {
	slot = t.slotOf(Pointer{Tag: tag})
	return slot, t.bounds[slot].key != 0 && t.firstOf(slot).Tag == tag
}

// isAround reports whether the object that has a tag is alive, and has an address in its extent.
func (t *table) isAround(tag Tag, address uint64) bool {
	key, size := t.boundsOf(tag).key, t.records[t.slotOf(Pointer{Tag: tag})].size
	return key != 0 && keyOf(address, tag)-key < extent(uint64(size))
}

// comfortableLoad returns how many objects the table holds before it doubles.
func (t *table) comfortableLoad() uint64 { return t.mask - t.mask/4 }

// hasRoomForBlock reports whether one more heap block fits, after doubling the table if need be.
func (t *table) hasRoomForBlock() bool { return t.ledger.live < t.comfortableLoad() || t.double() }

// hasRoom is for any other object. Some slots are kept for those, since a program
// whose malloc has failed still needs its locals, errno and an exception to throw.
func (t *table) hasRoom() bool { return t.ledger.live < t.comfortableLoad() || t.doubleOrCrowd() }

// doubleOrCrowd stands apart so that hasRoom, which every alloca calls, can be inlined.
//
//go:noinline
func (t *table) doubleOrCrowd() bool { return t.double() || t.ledger.live < t.mask-t.mask/8 }

// double works in place: an object whose tag has the new bit moves to the new half.
func (t *table) double() bool {
	half := t.mask + 1
	if !t.resize(2 * half) {
		return false
	}
	for slot := range half {
		if t.bounds[slot].key != 0 && t.slotOf(t.firstOf(slot)) != slot {
			t.bounds[slot+half], t.bounds[slot] = t.bounds[slot], bounds{}
			t.records[slot+half], t.records[slot] = t.records[slot], record{}
		}
	}
	return true
}

// insert adds a readable and writable object at a low address. There must be room for it.
func (t *table) insert(low uint64, r record) Pointer {
	first := Pointer{Address: t.widen(low), Tag: t.nextTag()}
	t.occupy(first, r)
	return first
}

func (t *table) nextTag() Tag {
	for tag := t.ledger.lastTag; ; {
		if tag = (tag + tagStep) % endOfTags; tag != 0 && t.boundsOf(tag).key == 0 {
			t.ledger.lastTag = tag
			return tag
		}
	}
}

// occupy fills the empty slot of a tag.
func (t *table) occupy(first Pointer, r record) {
	slot := t.slotOf(first)
	t.ledger.live++
	t.bounds[slot], t.records[slot] = bounds{keyOf(first.Address, first.Tag), r.size, r.size}, r
	if t.index != nil {
		t.addToIndex(first, uint64(r.size))
	}
	if t.Races != nil {
		t.Races.Forget(uint32(first.Address), uint64(r.size))
	}
	if t.Observer != nil {
		t.Observer.Born(t.objectAt(slot))
	}
}

// remove ends a live object's life, and describes it in its grave.
func (t *table) remove(slot uint64, grave *Object, state State, end uint32) {
	t.describe(slot, grave)
	grave.State, grave.End = state, end
	t.bounds[uint32(slot)] = bounds{}
	t.records[slot].region = 0
	t.ledger.live--
	if t.Observer != nil {
		t.Observer.Died(*grave)
	}
}

// permit sets how many of a live object's first bytes may be read, and how many written.
func (t *table) permit(slot uint64, readable, writable uint32) {
	b := &t.bounds[uint32(slot)]
	b.readable, b.writable = readable, writable
}

// slotStartingAt returns the slot of the live object of a region whose first byte p points at.
func (t *table) slotStartingAt(p Pointer, region Region) (uint64, bool) {
	slot := t.slotOf(p)
	return slot, t.bounds[uint32(slot)].key == keyOf(p.Address, p.Tag) && t.records[slot].region == region
}

func (t *table) describe(slot uint64, object *Object) {
	r := &t.records[slot]
	*object = Object{} // and the rest in place, since copying what has just been written in pieces stalls the processor
	object.First, object.Size, object.Origin = t.firstOf(slot), uint64(r.size), r.origin
	object.Region, object.Family = r.region, r.family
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
