package race

import (
	"maps"
	"math/rand/v2"
	"slices"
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
			if random.IntN(64) == 0 {
				d.collect()
			}
			isTried := kind&Atomic == 0 && random.IntN(2) == 0 // as native code would
			switch {
			case isTried && d.TryRecord(start, uint64(size), kind, place, Origin{}):
			case !d.IsRepeat(start, uint64(size), kind):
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

func TestReadersInAnyOrderLeaveATableFewHistories(t *testing.T) {
	const threads, cells = 8, 2 * pageBytes / CellBytes
	d, random := newDetector(), rand.New(rand.NewPCG(1, 0))
	var readers []*Thread
	for number := range threads {
		readers = append(readers, d.Start(number+1))
	}
	for cell := range uint32(cells) {
		for _, chosen := range random.Perm(threads) {
			d.Run(readers[chosen])
			d.Record(CellBytes*cell, CellBytes, Read, 1)
		}
	}
	if d.collect(); len(d.words) > cells/4 {
		t.Errorf("%d cells take %d words", cells, len(d.words))
	}
}

func TestHistoriesDoNotPileUpWithEpochs(t *testing.T) {
	d := newDetector()
	other := d.Start(1)
	d.Record(0, 4, Write, 7)
	var lock Clock
	for range 10 * leastGarbage {
		d.Record(64, 8, Write, 1)
		d.Release(&lock)
	}
	if len(d.words) > 2*leastGarbage {
		t.Errorf("three cells take %d words", len(d.words))
	}
	d.Run(other)
	if conflict, _ := d.Record(0, 4, Read, 2); conflict.Place != 7 {
		t.Errorf("the first write has become %+v", conflict)
	}
}

func TestTheLatestOfManyReadersAreRemembered(t *testing.T) {
	d := newDetector()
	var readers []*Thread
	for number := range 3 * maxRecords {
		readers = append(readers, d.Start(number+1))
	}
	writer := d.Start(len(readers) + 1)
	var others Clock
	for i, reader := range slices.Backward(readers) {
		d.Run(reader)
		if d.Record(0, 4, Read, 1); i != 2 {
			d.Release(&others)
		}
	}
	d.Run(writer)
	d.Acquire(others)
	if conflict, _ := d.Record(0, 4, Write, 2); conflict.Thread != readers[2].number {
		t.Errorf("the write races with %+v", conflict)
	}
}

func TestANewObjectHasNoClocksAndItsNeighboursKeepTheirs(t *testing.T) {
	d := newDetector()
	for address := range uint32(2 * pageBytes) {
		d.Release(d.ClockAt(address))
	}
	const start, size = pageBytes - 20, 44
	d.Forget(start, size)
	for address := range uint32(2 * pageBytes) {
		if isEmpty := len(*d.ClockIfAnyAt(address)) == 0; isEmpty != (address-start < size) {
			t.Errorf("the clock at %d is %v", address, *d.ClockIfAnyAt(address))
		}
	}
}
