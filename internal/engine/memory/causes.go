package memory

// A Cause says where undefined bits came from, or what has happened to them since.
// A Place is a call stack, as [Config.Here] numbers it.
type Cause struct {
	Kind     CauseKind
	Region   Region  // of the object, for NeverWritten and Overrun
	Previous CauseID // for a step on the way
	Place    uint32
	Origin   uint32 // of the object
	Size     uint32 // of the object, or 0 if that is not known
	Number   uint64 // of a heap block, or 0 if that is not known
}

// A CauseID numbers a [Cause]. Zero is one that is not known.
type CauseID uint32

// A CauseKind tells causes apart.
type CauseKind uint8

// The kinds. The first few are roots.
const (
	NeverWritten  CauseKind = iota + 1
	Undef                   // the constant
	MissingResult           // of a call to a function that returns none
	Overrun                 // an aligned load has run past the end of an object
	Poison                  // the constant, or the result of undefined arithmetic

	Loaded
	Stored
	Copied // from memory to memory
)

// Object returns as much as the cause knows of its object.
func (c Cause) Object() Object {
	return Object{Region: c.Region, Origin: c.Origin, Size: uint64(c.Size), Number: c.Number}
}

// CauseIn returns a cause that concerns an object.
func CauseIn(kind CauseKind, object Object) Cause {
	return Cause{
		Kind: kind, Region: object.Region, Origin: object.Origin, Size: uint32(object.Size), Number: object.Number,
	}
}

// A correct program may copy padding out of any number of blocks. So as the table fills, causes lose their details:
// first the number of the block, then its size and the steps on the way.
const (
	maxNumberedCauses = 1 << 12
	maxDetailedCauses = 1 << (causeBits - 1)
	maxCauses         = 1 << causeBits
	maxSteps          = 32
	recentCauseBits   = 8
)

// The causeTable holds each cause once.
type causeTable struct {
	causes   []knownCause // by CauseID
	ids      map[Cause]CauseID
	recent   [1 << recentCauseBits]CauseID // by a hash
	numbered int
}

type knownCause struct {
	Cause
	root      CauseID
	steps     uint8
	isExcused bool
}

func (t *causeTable) openCauses() { t.causes, t.ids = make([]knownCause, 1), map[Cause]CauseID{} }

// Intern returns the number of a cause.
func (t *causeTable) Intern(c Cause) CauseID {
	if t.numbered == maxNumberedCauses {
		c.Number = 0
	}
	if len(t.causes) >= maxDetailedCauses && c.Previous == 0 {
		c.Size = 0
	}
	hash := (uint32(c.Previous)*0x9e3779b1 + c.Place + c.Origin + c.Size<<12 + uint32(c.Kind)<<24) * 0x85ebca6b
	recent := &t.recent[hash>>(32-recentCauseBits)]
	if t.causes[*recent].Cause != c {
		*recent = t.find(c)
	}
	return *recent
}

func (t *causeTable) find(c Cause) CauseID {
	if id, isKnown := t.ids[c]; isKnown {
		return id
	}
	if len(t.causes) == maxCauses || c.Previous != 0 && len(t.causes) >= maxDetailedCauses {
		return c.Previous
	}
	id := CauseID(len(t.causes))
	known := knownCause{Cause: c, root: id}
	if c.Previous != 0 {
		known.root, known.steps = t.causes[c.Previous].root, t.causes[c.Previous].steps+1
	}
	if c.Number != 0 {
		t.numbered++
	}
	t.causes, t.ids[c] = append(t.causes, known), id
	return id
}

func (t *causeTable) blame(r *record) CauseID {
	c := Cause{Kind: NeverWritten, Region: r.region, Origin: r.origin, Size: r.size}
	if r.region == Heap {
		c.Number = r.number()
	}
	return t.Intern(c)
}

// Extend returns a cause with one more step. A loop is folded away, and past a few steps the last is replaced.
func (t *causeTable) Extend(id CauseID, kind CauseKind, place uint32) CauseID {
	if id == 0 {
		return 0
	}
	for earlier := id; earlier != 0; earlier = t.causes[earlier].Previous {
		if step := &t.causes[earlier]; step.Kind == kind && step.Place == place {
			return earlier
		}
	}
	if t.causes[id].steps == maxSteps {
		id = t.causes[id].Previous
	}
	return t.Intern(Cause{Kind: kind, Previous: id, Place: place})
}

// Cause is the reverse of Intern.
func (t *causeTable) Cause(id CauseID) Cause { return t.causes[id].Cause }

// RootOf returns the cause that a chain of steps began with.
func (t *causeTable) RootOf(id CauseID) CauseID { return t.causes[id].root }

// Excuse makes all bits that have the same root as a cause count as defined.
func (t *causeTable) Excuse(id CauseID) { t.causes[t.RootOf(id)].isExcused = id != 0 }

func (t *causeTable) isExcused(id CauseID) bool { return t.causes[t.RootOf(id)].isExcused }

// forgetCausesIn makes the causes unknown whose local was made by code that is about to go.
func (t *causeTable) forgetCausesIn(isGoing func(origin uint32) bool) {
	for id := range t.causes {
		if known := &t.causes[id]; known.Region == Stack && isGoing(known.Origin) {
			delete(t.ids, known.Cause)
			known.Cause = Cause{}
		}
	}
}
