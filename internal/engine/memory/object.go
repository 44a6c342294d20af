package memory

// A Region is the part of the address space that an object lies in.
type Region uint8

// The regions. Zero marks an empty slot of the table.
const (
	Function Region = iota + 1
	Global
	Runtime // made by the library for its own use, such as a FILE
	Stack
	Heap
)

// A Family is a way of allocating, which has its own way of freeing.
type Family uint8

// The families.
const (
	Malloc Family = iota
	New
	NewArray
	Mapped          // by mmap
	Break           // by sbrk
	GC              // Boehm's GC_malloc
	GCAtomic        // holds no pointers
	GCUncollectable // is a root until it is freed
)

// isSystems reports whether blocks of the family belong to the system, and so to no region.
func (f Family) isSystems() bool { return f == Mapped || f == Break }

// Releaser returns the family whose way of freeing suits this one.
func (f Family) Releaser() Family { return min(f, GC) }

// A State says whether an object is alive, or else how it died.
type State uint8

// The states.
const (
	Live State = iota
	OutOfScope
	Returned
	Freed
	Reallocated
	Collected
	Released    // with its region
	ThreadEnded // it was thread-local
)

// An Object describes a function, global, alloca or heap block, alive or dead.
type Object struct {
	First    Pointer
	Size     uint64
	Number   uint64 // of a heap block, by order of allocation from 1
	Origin   uint32 // what made it
	End      uint32 // what ended it
	Region   Region
	Family   Family
	State    State
	ReadOnly bool
}

// Find returns the object that a pointer belongs to, even if it points outside
// it. Dead objects are found for as long as they are remembered.
func (m *Memory) Find(p Pointer) (Object, bool) {
	p = m.Resolve(p)
	if found := m.mappingAt(p); found != nil { // which may be several blocks by now
		if touched := m.blocksIn(found, p.low(), p.low()+1); len(touched) > 0 {
			return m.objectAt(m.slotOf(touched[0])), true
		}
	}
	if p.Tag == 0 {
		return m.findNear(p)
	}
	return m.findByTag(p.Tag)
}

func (m *Memory) findByTag(tag Tag) (Object, bool) {
	if slot, isLive := m.slotOfTag(tag); isLive {
		return m.objectAt(slot), true
	}
	return m.findDead(func(dead *Object) bool { return dead.First.Tag == tag })
}

// StartOf returns the pointer to the first byte of the object that has a tag, or false if that is not alive.
func (m *Memory) StartOf(tag Tag) (Pointer, bool) {
	slot, isLive := m.slotOfTag(tag)
	return m.firstOf(slot), isLive
}

// FindBlock returns the heap block of a number, if it is alive or still remembered. It looks at every block.
func (m *Memory) FindBlock(number uint64) (Object, bool) {
	graph := m.Graph()
	for block := range graph.Blocks() {
		if object := graph.Object(block); object.Number == number {
			return object, true
		}
	}
	return m.heap.dead.find(func(dead *Object) bool { return dead.Number == number })
}

// findNear serves a pointer with no tag that leads into no live object. Just past the end
// of a local is an overrun, whatever once lay there, since something always has.
func (m *Memory) findNear(p Pointer) (Object, bool) {
	dead, isInDead := m.findDead(func(dead *Object) bool { return dead.Region != 0 && distance(*dead, p) == 0 })
	slot, hasBefore := m.slotOfTag(m.tagAround(p.Address - 1))
	if hasBefore && distance(m.objectAt(slot), p) == 1 && dead.Region != Heap {
		return m.objectAt(slot), true
	}
	return dead, isInDead
}

func (m *Memory) findDead(matches func(*Object) bool) (Object, bool) {
	if object, ok := m.heap.dead.find(matches); ok {
		return object, true
	}
	if object, ok := m.stack.dead.find(matches); ok {
		return object, true
	}
	return m.runtime.dead.find(matches)
}

// distance returns 0 for a pointer into the object, and 1 for the byte on either side.
func distance(object Object, p Pointer) uint64 {
	switch end := object.First.After(max(object.Size, 1)); {
	case p.Address < object.First.Address:
		return object.First.Sub(p)
	case p.Address >= end.Address:
		return p.Sub(end) + 1
	}
	return 0
}

// A graveyard remembers the objects that died last, so that reports can describe them.
type graveyard struct {
	graves   []Object
	capacity uint64 // a power of two
	buried   *uint64
}

func newGraveyard(capacity uint64) graveyard {
	return graveyard{capacity: capacity, buried: new(uint64)}
}

// next returns the grave to fill, which is the oldest once all are taken.
func (g *graveyard) next() *Object {
	if uint64(len(g.graves)) < g.capacity {
		g.graves = append(g.graves, Object{})
	}
	*g.buried++
	return &g.graves[(*g.buried-1)&(g.capacity-1)]
}

func (g *graveyard) taken() []Object { return g.graves[:min(*g.buried, g.capacity)] }

func (g *graveyard) hasForgotten() bool { return *g.buried > g.capacity }

func (g *graveyard) find(matches func(*Object) bool) (Object, bool) {
	for age := range uint64(len(g.taken())) {
		if dead := &g.graves[(*g.buried-1-age)&(g.capacity-1)]; matches(dead) {
			return *dead, true
		}
	}
	return Object{}, false
}
