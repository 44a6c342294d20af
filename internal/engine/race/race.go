// Package race finds data races by vector clocks, as FastTrack does.
//
// Each thread has a clock of its own, which moves on whenever it releases, and a vector with the latest time of each
// other thread that it has synchronised with (clocks.go). Memory remembers who last wrote and read each byte, and
// when (shadow.go). Two accesses race if one is a write, one is not atomic, and the earlier is later than what the
// other's thread knows. So a race is found even if this run happened to put the two far apart.
//
// The package knows nothing of objects or code. An address is a place in a 4 GiB space, and where an access was made
// is a number that the user chooses and interprets.
package race

import "math/bits"

// A Kind says what an access does.
type Kind uint8

// The kinds. Atomic may be added to either of the others.
const (
	Read   Kind = 0
	Write  Kind = 1 << 4
	Atomic Kind = 1 << 5
)

// MaxPlaces bounds the numbers that say where an access was made.
const MaxPlaces = 1 << placeBits

// An Access is one side of a race.
type Access struct {
	Thread int
	Kind   Kind
	Place  uint32
}

// A Conflict is an earlier access that races with the present one.
type Conflict struct {
	Access
	Address uint32 // of the first byte that both touch
}

// A Detector watches one address space.
type Detector struct {
	// Running is the thread that makes the accesses.
	Running *Thread
	shadow
	slots
	// A loop over an array meets cells that have one of a few pasts, and gives those the same future.
	changes [1 << changeBits]change
}

const changeBits = 8

type change struct {
	access        record
	before, after cell
}

// New returns a detector whose first thread, number 0, is running.
func New() *Detector {
	d := &Detector{shadow: newShadow()}
	d.Running = d.newThread(0, nil)
	return d
}

// A record is an access to one cell. From the low bits up, it has a bit for each of the cell's bytes that it
// covers, its kind, its place, and its epoch: the thread's time and slot.
type record uint64

const (
	allBytes   record = 1<<cellBytes - 1
	placeShift        = 6
	placeBits         = 22
	timeShift         = placeShift + placeBits
	timeBits          = 23
	slotShift         = timeShift + timeBits
	epochBits         = ^record(1<<timeShift - 1)
)

func (r record) slot() int     { return int(r >> slotShift) }
func (r record) time() uint32  { return uint32(r>>timeShift) & (1<<timeBits - 1) }
func (r record) place() uint32 { return uint32(r>>placeShift) & (MaxPlaces - 1) }
func (r record) kind() Kind    { return Kind(r) & (Write | Atomic) }

// covers reports whether a record makes another of the same thread and time needless.
func (r record) covers(other record) bool {
	return (r^other)&other.essence() == 0
}

// essence has the bits in which a record that covers this one agrees with it.
func (r record) essence() record { return epochBits | r&(allBytes|record(Write)) | ^r&record(Atomic) }

func (r record) conflictsWith(other record) bool {
	return (r|other)&record(Write) != 0 && r&other&record(Atomic) == 0
}

// supersedes reports whether whatever would race with an access that came before this one races with this one too.
func (r record) supersedes(earlier record) bool {
	return earlier&^r&record(Write) == 0 && r&^earlier&record(Atomic) == 0
}

// IsRepeat reports whether the running thread has made such an access since it last released, so that there is
// nothing to check or to record. It is a shortcut, and may miss some.
func (d *Detector) IsRepeat(address uint32, size uint64, kind Kind) bool {
	found, offset := d.pages[address/pageBytes], uint64(address%pageBytes)
	if found == nil || size-1 >= pageBytes-offset {
		return size == 0
	}
	access := d.Running.epoch | record(kind) | allBytes
	if offset%cellBytes+size <= cellBytes {
		access = access&^allBytes | bytesOf(offset, offset+size)
	}
	essence := access.essence()
	for i := offset / cellBytes; i <= (offset+size-1)/cellBytes; i++ {
		if c := &found.cells[i]; (c[0]^access)&essence != 0 && (c[1]^access)&essence != 0 {
			return false
		}
	}
	return true
}

// Record notes an access by the running thread, and returns the first that it races with.
func (d *Detector) Record(address uint32, size uint64, kind Kind, place uint32) (first Conflict, isFound bool) {
	access := d.Running.epoch | record(place)<<placeShift | record(kind)
	for at, end := uint64(address), uint64(address)+size; at < end; at = nextCell(at) {
		if at = d.repeatChanges(at, end, access); at >= end {
			break
		}
		c, part := &d.pageAt(uint32(at)).cells[at%pageBytes/cellBytes], access|bytesOf(at, end)
		before := *c
		rival := d.update(c, part)
		if !before.isCrowded() && !c.isCrowded() {
			*d.changeFor(&before, part) = change{part, before, *c}
		}
		if rival != 0 && !isFound {
			first, isFound = d.conflictAt(at, rival&(part|^allBytes)), true
		}
	}
	return first, isFound
}

// repeatChanges records an access in one cell after another, for as long as the change is a known one.
// It returns the address at which it has stopped.
func (d *Detector) repeatChanges(at, end uint64, access record) uint64 {
	found := d.pages[uint32(at)/pageBytes]
	if found == nil {
		return at
	}
	for stop := min(end, at|(pageBytes-1)+1); at < stop; at = nextCell(at) {
		c, part := &found.cells[at%pageBytes/cellBytes], access|allBytes
		if at%cellBytes != 0 || end-at < cellBytes {
			part = access | bytesOf(at, end)
		}
		known := d.changeFor(c, part)
		if (part^known.access)|(c[0]^known.before[0])|(c[1]^known.before[1]) != 0 {
			break
		}
		c[0], c[1] = known.after[0], known.after[1]
	}
	return at
}

func (d *Detector) changeFor(c *cell, access record) *change {
	const goldenRatio = 0x9e3779b97f4a7c15
	return &d.changes[(access+c[0]<<7+c[1]<<14)*goldenRatio>>(64-changeBits)]
}

// CheckEnd is Record for a write that ends the bytes' life, and so need not be remembered.
func (d *Detector) CheckEnd(address uint32, size uint64) (Conflict, bool) {
	for start, cells := range d.cellsIn(address, size) {
		for i := range cells {
			for _, r := range d.recordsOf(&cells[i]) {
				if r != 0 && !d.Running.follows(r) {
					return d.conflictAt(start+uint64(i)*cellBytes, r), true
				}
			}
		}
	}
	return Conflict{}, false
}

func (d *Detector) conflictAt(inCell uint64, rival record) Conflict {
	address := inCell&^(cellBytes-1) + uint64(bits.TrailingZeros64(uint64(rival)))
	return Conflict{Access{d.threadOf(rival), rival.kind(), rival.place()}, uint32(address)}
}

// update adds an access to a cell, and returns one that it races with, or 0.
func (d *Detector) update(c *cell, access record) (rival record) {
	if c.isCrowded() {
		return d.updateCrowd(c, access)
	}
	if c[0].covers(access) || c[1].covers(access) {
		return 0
	}
	room := [len(cell{}) + 1]record{c[0], c[1]}
	records, rival := d.Running.add(room[:len(c)], access)
	if rival != 0 || len(records) > len(c) {
		d.spill(c, records, rival != 0)
	} else {
		c.set(records)
	}
	return rival
}

func (d *Detector) updateCrowd(c *cell, access record) (rival record) {
	crowd := d.crowdOf(c)
	if !crowd.hasRaced && crowd.records[len(crowd.records)-1].covers(access) {
		return 0
	}
	crowd.records, rival = d.Running.add(crowd.records, access)
	crowd.hasRaced = rival != 0 || crowd.hasRaced && len(crowd.records) > 1
	switch records := crowd.records; {
	case len(records) > maxCrowd:
		crowd.dropOldestRead()
	case len(records) <= len(c) && !crowd.hasRaced:
		d.disband(c)
		c.set(records)
	}
	return rival
}

// add puts an access last in a list of records, in place of those that it supersedes. It
// returns one that races with it.
func (t *Thread) add(records []record, access record) (updated []record, rival record) {
	updated, covered := records[:0], access&allBytes
	for _, r := range records {
		switch {
		case (r^access)&^allBytes == 0:
			access |= r
			continue
		case r&covered == 0:
		case !t.follows(r):
			if r.conflictsWith(access) && rival&record(Write) == 0 { // a write tells more than a read
				rival = r
			}
		case access.supersedes(r):
			r &^= covered
		}
		if r&allBytes != 0 {
			updated = append(updated, r)
		}
	}
	return append(updated, access), rival
}
