package race

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func newDetector() *Detector { return New(make([]byte, CellsOffset+4*pageBytes)) }

// A model is the definition of a race, with no thought for cost: it remembers every access, with its whole clock.
type model struct {
	clocks   []map[int]int // by thread
	accesses []pastAccess
}

type pastAccess struct {
	thread, time int
	start, end   uint32
	kind         Kind
}

func joinInto(to, from map[int]int) {
	for thread, time := range from {
		to[thread] = max(to[thread], time)
	}
}

func (m *model) release(thread int, to map[int]int) {
	joinInto(to, m.clocks[thread])
	m.clocks[thread][thread]++
}

// access returns the places, which are indices, of all that a new access races with.
func (m *model) access(thread int, start, end uint32, kind Kind) map[uint32]bool {
	rivals := map[uint32]bool{}
	for i, past := range m.accesses {
		conflicts := (past.kind|kind)&Write != 0 && past.kind&kind&Atomic == 0
		if conflicts && past.start < end && start < past.end && past.time > m.clocks[thread][past.thread] {
			rivals[uint32(i)] = true
		}
	}
	m.accesses = append(m.accesses, pastAccess{thread, m.clocks[thread][thread], start, end, kind})
	return rivals
}

// raceAtRandom runs threads until their first race, and returns whether there was one.
func raceAtRandom(t *testing.T, seed uint64) bool {
	const base = pageBytes - 12 // so that some accesses cross into the next page
	random := rand.New(rand.NewPCG(seed, 0))
	d, m := newDetector(), &model{clocks: []map[int]int{{0: 1}}}
	live := []*Thread{d.running}
	var locks [2]Clock
	modelLocks := [2]map[int]int{{}, {}}
	for range 80 {
		chosen := random.IntN(len(live))
		d.Run(live[chosen])
		thread, lock := d.running.number, random.IntN(len(locks))
		switch action := random.IntN(20); {
		case action == 0:
			number := len(m.clocks)
			live, m.clocks = append(live, d.Start(number)), append(m.clocks, maps.Clone(m.clocks[thread]))
			m.clocks[number][number] = 1
			m.clocks[thread][thread]++
		case action == 1 && len(live) > 1:
			d.Release(&locks[lock])
			m.release(thread, modelLocks[lock])
			d.End(d.running)
			live = append(live[:chosen], live[chosen+1:]...)
		case action < 7:
			d.Acquire(locks[lock])
			joinInto(m.clocks[thread], modelLocks[lock])
		case action < 12:
			d.Release(&locks[lock])
			m.release(thread, modelLocks[lock])
		default:
			start, size := base+random.Uint32N(24), 1+random.Uint32N(1+random.Uint32N(9))
			kind := []Kind{Read, Read, Read, Read, Write, Read | Atomic, Write | Atomic}[random.IntN(7)]
			place := uint32(len(m.accesses))
			rivals := m.access(thread, start, start+size, kind)
			var conflict Conflict
			isFound := false
			if !d.IsRepeat(start, uint64(size), kind) {
				conflict, isFound = d.Record(start, uint64(size), kind, place)
			}
			if isFound != (len(rivals) > 0) {
				t.Fatalf("seed %d: access %d races with %v, and the detector says %v", seed, place, rivals, isFound)
			}
			if isFound {
				if !rivals[conflict.Place] || m.accesses[conflict.Place].thread != conflict.Thread {
					t.Fatalf("seed %d: access %d races with %v, and not with %+v", seed, place, rivals, conflict)
				}
				return true
			}
		}
	}
	return false
}

func TestTheFirstRaceIsFoundAndNoneIsMadeUp(t *testing.T) {
	const seeds = 2_000
	raced := 0
	for seed := range uint64(seeds) {
		if raceAtRandom(t, seed) {
			raced++
		}
	}
	if raced < seeds/10 || raced > seeds*9/10 {
		t.Errorf("%d of %d runs race, so the test says little of the other kind", raced, seeds)
	}
}

func TestClocksDoNotGrowWithThreadsThatRunInTurn(t *testing.T) {
	d := newDetector()
	first := d.running
	for number := range 10_000 {
		var ended Clock
		d.Run(d.Start(number + 1))
		d.Release(&ended)
		d.End(d.running)
		d.Run(first)
		d.Acquire(ended)
	}
	if len(first.clock) != 2 {
		t.Errorf("the clock has %d slots", len(first.clock))
	}
}

func TestANewObjectHasNoPast(t *testing.T) {
	d := newDetector()
	second := d.Start(1)
	d.Record(64, 8, Write, 1)
	d.Run(second)
	if _, isFound := d.CheckEnd(64, 8); !isFound {
		t.Error("freeing does not race with the write")
	}
	d.Forget(64, 8)
	if conflict, isFound := d.Record(64, 8, Write, 2); isFound {
		t.Errorf("the new object's first write races with %+v", conflict)
	}
}
