package guest

import (
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/engine/sched"
)

// This file tells package race of accesses and of synchronisation, for the library and for the engine.
// All of it does nothing until the program has a second thread.

// racing numbers the places at which accesses are made.
type racing struct {
	places  []accessPlace // the first is unknown
	numbers map[accessPlace]uint32
	recent  [1 << recentPlaceBits]numberedPlace

	declaredObjects map[memory.Tag]bool   // the library's variables, where the module has made room for them
	unguarded       map[memory.Tag]string // the library's objects on which races count, each with a hint
	isUntracked     bool
}

const recentPlaceBits = 11

type accessPlace struct {
	stack uint32
	locks sched.LockSet
}

type numberedPlace struct {
	accessPlace
	number uint32
}

func (r *racing) numberOf(place accessPlace) uint32 {
	hash := place.stack + uint32(place.locks)*0x9e3779b1>>(32-recentPlaceBits)
	cached := &r.recent[hash%(1<<recentPlaceBits)]
	if cached.accessPlace != place || cached.number == 0 {
		*cached = numberedPlace{place, r.intern(place)}
	}
	return cached.number
}

func (r *racing) intern(place accessPlace) uint32 {
	if r.numbers == nil {
		r.places, r.numbers = []accessPlace{{locks: sched.UnknownLocks}}, map[accessPlace]uint32{}
	}
	if _, isKnown := r.numbers[place]; !isKnown && len(r.places) >= race.MaxPlaces/2 {
		place.locks = sched.UnknownLocks // there are fewer stacks than the other half
	}
	if _, isKnown := r.numbers[place]; !isKnown && len(r.places) < race.MaxPlaces {
		r.numbers[place] = uint32(len(r.places))
		r.places = append(r.places, place)
	}
	return r.numbers[place]
}

// track follows an access by the library to a range that has been checked.
func (p *Process) track(at Pointer, size uint64, kind race.Kind) {
	if p.memory.Races != nil {
		p.trackAmongThreads(at, size, kind)
	}
}

func (p *Process) trackAmongThreads(at Pointer, size uint64, kind race.Kind) {
	if !p.isUntracked && !p.memory.Races.IsRepeat(uint32(at.Address), size, kind) {
		p.Record(at, size, kind)
	}
}

// PlaceOfAccess numbers the current call stack together with the locks that the running thread has.
func (p *Process) PlaceOfAccess() uint32 {
	return p.numberOf(accessPlace{p.Here(), p.Threads.LockSet()})
}

// Record notes an access to a range that has been checked, and reports whether it is in a race.
func (p *Process) Record(at Pointer, size uint64, kind race.Kind) (isRace bool) {
	place := p.PlaceOfAccess()
	conflict, isFound := p.memory.Races.Record(uint32(at.Address), size, kind, place)
	return isFound && p.raiseRace(at, kind, place, conflict)
}

// Unguard has races on one of the library's objects reported with a hint, since natively nothing protects it.
// The object must last as long as the process.
func (p *Process) Unguard(object Pointer, hint string) {
	if p.unguarded == nil {
		p.unguarded = map[memory.Tag]string{}
	}
	p.unguarded[object.Tag] = hint
}

// raiseRace passes over the library's other objects, such as a FILE or std::cout, which it natively guards by itself.
func (p *Process) raiseRace(at Pointer, kind race.Kind, place uint32, earlier race.Conflict) (isRace bool) {
	object, _ := p.Find(at)
	hint, isUnguarded := p.unguarded[object.First.Tag]
	if !isUnguarded && (object.Region == memory.Runtime || p.declaredObjects[object.First.Tag]) {
		return false
	}
	now, before := p.places[place], p.places[earlier.Place]
	p.RaiseOnce(fault.ForDataRace, uint64(now.stack)<<32|uint64(before.stack), func() ending.Ending {
		running := p.Threads.Running.Number
		return ending.Race{
			At:     at.After(uint64(earlier.Address - uint32(at.Address))),
			Access: ending.RacingAccess{Thread: running, Kind: kind, Place: now.stack, Locks: now.locks},
			Before: ending.RacingAccess{
				Thread: earlier.Thread, Kind: earlier.Kind, Place: before.stack, Locks: before.locks,
			},
			Hint: hint,
		}
	})
	return true
}

// beforeFreeing reports a block that another thread may still be using.
func (p *Process) beforeFreeing(block Pointer) {
	if p.memory.Races != nil || p.Threads.IsAnyInUse() {
		p.checkFreeing(block)
	}
}

func (p *Process) checkFreeing(block Pointer) {
	object, isFound := p.Find(block)
	if !isFound || object.Region != memory.Heap || object.State != memory.Live || !object.First.Equal(block) {
		return // freeing it is a fault
	}
	if p.Threads.IsAnyInUse() && p.CheckUnused(object.First, object.Size, "frees") || p.memory.Races == nil {
		return
	}
	if conflict, isFound := p.memory.Races.CheckEnd(uint32(block.Address), object.Size); isFound {
		p.raiseRace(object.First, race.Write, p.PlaceOfAccess(), conflict)
	}
}

// CheckUnused reports a lock or the like, in a range that the running thread frees or destroys, that is in use.
func (p *Process) CheckUnused(start Pointer, size uint64, verb string) (isInUse bool) {
	user, used := p.Threads.UserWithin(p.memory.Resolve(start), size)
	if user == nil {
		return false
	}
	misuse := ending.Misuse{Message: p.Threads.Running.String() + " " + verb + " %s, which ", Object: used}
	switch {
	case used.Place == 0:
		misuse.Message += user.String() + " is waiting for"
		misuse.Hint = "wake or cancel the threads that use it, and join them first"
		p.InThread(user, func() { used.Place = p.Here() })
		misuse.Notes = []ending.Note{{Message: user.String() + " waits here", Place: used.Place}}
	case user == p.Threads.Running:
		misuse.Message, misuse.Hint = misuse.Message+"it still holds", "unlock it first"
		misuse.Notes = []ending.Note{{Message: "it was locked here", Place: used.Place}}
	default:
		misuse.Message, misuse.Hint = misuse.Message+user.String()+" holds", "join the threads that use it first"
		misuse.Notes = []ending.Note{{Message: user.String() + " locked it here", Place: used.Place}}
	}
	p.Raise(fault.ForThreadMisuse, misuse)
	return true
}

// Synchronizer returns a view of the state of a lock or the like, to read and to change. That must have been written.
// Threads that use it do not race with each other, but do with one that makes or frees it meanwhile.
// The view is good until another thread runs, and holds no pointers.
func (p *Process) Synchronizer(at Pointer, size uint64) []byte {
	view := p.room(at, size)
	if !p.memory.CanRead(at.Address, at.Tag, size) {
		p.decideUnwritten(at, size)
	}
	p.track(at, 1, race.Read|race.Atomic)
	return view
}

// A Clock carries the order of events from the threads that release to it to those that acquire it.
// The zero value carries none.
type Clock = race.Clock

// ClockAt returns the clock of a lock or the like in the program's memory. It lasts as long as that object.
func (p *Process) ClockAt(at Pointer) *Clock {
	if p.memory.Races == nil {
		return nil
	}
	return p.memory.Races.ClockAt(uint32(at.Address))
}

// Acquire makes all that has been released to a clock happen before what the running thread does next.
func (p *Process) Acquire(from *Clock) {
	if p.memory.Races != nil {
		p.memory.Races.Acquire(*from)
	}
}

// Release adds to a clock all that has happened before now in the running thread.
func (p *Process) Release(to *Clock) {
	if p.memory.Races != nil {
		p.memory.Races.Release(to)
	}
}

// StopTheWorld adds to a clock all that every thread has done so far, even one that has ended.
func (p *Process) StopTheWorld(to *Clock) {
	races := p.memory.Races
	if races == nil {
		return
	}
	races.ReleaseEnded(to)
	for _, thread := range p.Threads.Threads() {
		races.Run(p.parts[thread].clocks)
		races.Release(to)
	}
	races.Run(p.thread.clocks)
}

// The rest follow an atomic access to a range that has been checked. It comes after what it
// acquires and before what it releases, so it is recorded between the two.

// NoteAtomicLoad follows a load.
func (p *Process) NoteAtomicLoad(at Pointer, size uint64, order race.Order) {
	if races := p.memory.Races; races != nil {
		races.Load(races.ClockIfAnyAt(uint32(at.Address)), order)
		if size == 8 { // a shared_ptr loads both of its counts at once
			races.Load(races.ClockIfAnyAt(uint32(at.Address)+4), order)
		}
		p.trackAmongThreads(at, size, race.Read|race.Atomic)
	}
}

// NoteAtomicStore follows a store.
func (p *Process) NoteAtomicStore(at Pointer, size uint64, order race.Order) {
	if races := p.memory.Races; races != nil {
		p.trackAmongThreads(at, size, race.Write|race.Atomic)
		races.Store(p.ClockAt(at), order, false)
	}
}

// NoteAtomicUpdate follows a load and a store that are one operation.
func (p *Process) NoteAtomicUpdate(at Pointer, size uint64, order race.Order) {
	if races := p.memory.Races; races != nil {
		clock := p.ClockAt(at)
		races.Load(clock, order)
		p.trackAmongThreads(at, size, race.Write|race.Atomic)
		races.Store(clock, order, true)
	}
}

// Untracked makes accesses that are in no race: those that the library natively makes under a lock of its own,
// or atomically. They must not wait, or run the program's code.
func (p *Process) Untracked(access func()) {
	defer func(before bool) { p.isUntracked = before }(p.isUntracked)
	p.isUntracked = true
	access()
}
