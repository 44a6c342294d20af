package race

// A record is an access to one cell. From the low bits up, it has a bit for each of the cell's bytes that it
// covers, its kind, its place, and its epoch: the thread's time and slot.
type record uint64

const (
	allBytes   record = 1<<CellBytes - 1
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

// essence has the bits in which an earlier record must agree with this one to make it needless.
func (r record) essence() record { return epochBits | r&(allBytes|record(Write)) | ^r&record(Atomic) }

func (r record) conflictsWith(other record) bool {
	return (r|other)&record(Write) != 0 && r&other&record(Atomic) == 0
}

// supersedes reports whether whatever would race with an access that came before this one races with this one too.
func (r record) supersedes(earlier record) bool {
	return earlier&^r&record(Write) == 0 && r&^earlier&record(Atomic) == 0
}
