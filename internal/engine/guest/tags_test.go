package guest_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A taggedArea is memory that holds pointers at every alignment, each with a tag of its own.
type taggedArea struct {
	*guest.Process
	start   guest.Pointer
	targets []guest.Pointer
}

const (
	areaSize = 3 * memory.PageSize
	// pointerStride is odd, so that pointers lie at every alignment, and some across the ends of pages.
	pointerStride = 23
)

func newTaggedArea(t *testing.T) taggedArea {
	p := newProcess(t)
	area := taggedArea{Process: p, start: p.Heap().Map(areaSize, memory.Readable|memory.Writable, p.Here())}
	for range areaSize / pointerStride {
		area.targets = append(area.targets, p.Malloc(1))
	}
	return area
}

func (a taggedArea) at(offset int) guest.Pointer { return a.start.Plus(offset) }

// refill stores the pointers afresh, and returns the tag that each byte should then have.
func (a taggedArea) refill() []memory.Tag {
	a.Zero(a.start, areaSize)
	tags := make([]memory.Tag, areaSize)
	for i, target := range a.targets {
		a.StorePointer(a.at(i*pointerStride), target)
		tags[i*pointerStride] = target.Tag
	}
	return tags
}

// firstWrongTag returns the offset of a byte that has another tag than is wanted, or -1.
// Four aligned bytes have room for one tag. Where the remains of pointers ask for two, either will do.
func (a taggedArea) firstWrongTag(want []memory.Tag) int {
	for offset, wanted := range want {
		got := a.Heap().TagAt(a.at(offset))
		if got == wanted {
			continue
		}
		isCrowdedOut := false
		for other := offset &^ 3; other <= offset|3; other++ {
			isCrowdedOut = isCrowdedOut || want[other] != 0 && a.Heap().TagAt(a.at(other)) == want[other]
		}
		if got != 0 || !isCrowdedOut {
			return offset
		}
	}
	return -1
}

// A transfer is the offsets of two ranges in an area, and their size.
type transfer struct{ to, from, size int }

func (r transfer) overlaps() bool { return max(r.to, r.from)-min(r.to, r.from) < r.size }

// transfers are aligned and misaligned, apart and overlapping in both directions, short and longer than a page.
func transfers() (all []transfer) {
	ends := []int{0, 1, 8, 22, 24, 46, 160, 187, memory.PageSize + 512, memory.PageSize + 603}
	for _, to := range ends {
		for _, from := range ends {
			for _, size := range []int{0, 1, 8, 24, 47, 136, memory.PageSize + 64} {
				all = append(all, transfer{to: to, from: from, size: size})
			}
		}
	}
	return all
}

func TestMovesCarryTags(t *testing.T) {
	a := newTaggedArea(t)
	for _, test := range []struct {
		name       string
		mayOverlap bool
		move       func(to, from guest.Pointer, size uint64)
	}{
		{"Move", true, a.Move},
		{"MoveDisjoint", false, a.MoveDisjoint},
		{"MovePages", true, a.MovePages},
		{"MoveLoaded", true, func(to, from guest.Pointer, size uint64) { a.MoveLoaded(to, from, size, true) }},
		{"Save and Restore", true, func(to, from guest.Pointer, size uint64) {
			saved := a.Save(from, size)
			a.Zero(to, size)
			a.Restore(to, saved)
		}},
		{"LoadContents and StoreContents", false, func(to, from guest.Pointer, size uint64) {
			a.StoreContents(to, a.LoadContents(from, size))
		}},
	} {
		for _, r := range transfers() {
			if r.overlaps() && !test.mayOverlap {
				continue
			}
			want := a.refill()
			copy(want[r.to:][:r.size], want[r.from:])
			test.move(a.at(r.to), a.at(r.from), uint64(r.size))
			if offset := a.firstWrongTag(want); offset >= 0 {
				t.Errorf("%s %+v leaves the wrong tag at %d", test.name, r, offset)
			}
		}
	}
}

func TestSwapCarriesTags(t *testing.T) {
	a := newTaggedArea(t)
	for _, r := range slices.DeleteFunc(transfers(), transfer.overlaps) {
		want := a.refill()
		for i := range r.size {
			want[r.to+i], want[r.from+i] = want[r.from+i], want[r.to+i]
		}
		a.Swap(a.at(r.to), a.at(r.from), uint64(r.size))
		if offset := a.firstWrongTag(want); offset >= 0 {
			t.Errorf("%+v leaves the wrong tag at %d", r, offset)
		}
	}
}

func TestMovePatternRepeatsTags(t *testing.T) {
	const length = 16
	a := newTaggedArea(t)
	for _, r := range transfers() {
		want := a.refill()
		pattern := slices.Clone(want[r.from:][:length])
		for i := range r.size {
			want[r.to+i] = pattern[i%length]
		}
		a.MovePattern(a.at(r.to), uint64(r.size), a.at(r.from), length)
		if offset := a.firstWrongTag(want); offset >= 0 {
			t.Errorf("%+v leaves the wrong tag at %d", r, offset)
		}
	}
}

func TestPermuteCarriesTags(t *testing.T) {
	a := newTaggedArea(t)
	order := []uint32{3, 0, 2, 1, 6, 5, 4} // two cycles, and two elements that stay
	for _, start := range []int{0, 1, 46, memory.PageSize - 50} {
		for _, size := range []int{8, pointerStride, 24, 3 * pointerStride} {
			before := a.refill()
			want := slices.Clone(before)
			for to, from := range order {
				copy(want[start+to*size:][:size], before[start+int(from)*size:])
			}
			a.Permute(a.at(start), uint64(size), slices.Clone(order))
			if offset := a.firstWrongTag(want); offset >= 0 {
				t.Errorf("elements of %d bytes from %d on leave the wrong tag at %d", size, start, offset)
			}
		}
	}
}

func TestStoresEndJustTheTagsThatTheyOverwrite(t *testing.T) {
	a := newTaggedArea(t)
	ones := func(size int) []byte { return bytes.Repeat([]byte{1}, size) }
	text := a.NewCString("a string", "ab")
	const short, long = 8, memory.PageSize + 5
	for _, test := range []struct {
		name  string
		size  int
		store func(at guest.Pointer)
	}{
		{"Store", long, func(at guest.Pointer) { a.Store(at, ones(long)) }},
		{"Store of nothing", 0, func(at guest.Pointer) { a.Store(at, nil) }},
		{"StoreUint", 1, func(at guest.Pointer) { a.StoreUint(at, 1, 1) }},
		{"StoreInt", short, func(at guest.Pointer) { a.StoreInt(at, short, -1) }},
		{"StorePointer", short, func(at guest.Pointer) { a.StorePointer(at, guest.Untagged(1)) }},
		{"StoreFloat", 10, func(at guest.Pointer) { a.StoreFloat(at, softfloat.NaN(softfloat.X87)) }},
		{"StoreCString", 3, func(at guest.Pointer) { a.StoreCString(at, ones(2)) }},
		{"StorePattern", long, func(at guest.Pointer) { a.StorePattern(at, long, ones(2)) }},
		{"StorePiece", 5, func(at guest.Pointer) { a.StorePiece(a.start, at.Sub(a.start), ones(2), 3) }},
		{"MovePadded", short, func(at guest.Pointer) { a.MovePadded(at, short, text, 2) }},
		{"Zero", long, func(at guest.Pointer) { a.Zero(at, long) }},
		{"TryZero", short, func(at guest.Pointer) { a.TryZero(at, short) }},
		{"TryZero past the end", 0, func(at guest.Pointer) { a.TryZero(at, areaSize+1) }},
		{"Update", short, func(at guest.Pointer) { a.Update(at, short, func(view []byte) { clear(view) }) }},
		{"Receive", 3, func(at guest.Pointer) {
			a.Receive(at, long, func(room []byte) int { return copy(room, "abc") })
		}},
		{"CheckWritable", 0, func(at guest.Pointer) { a.CheckWritable(at, long) }},
		{"ZeroPages", long, func(at guest.Pointer) { a.ZeroPages(at, long) }},
		{"ReplacePages", long, func(at guest.Pointer) { a.ReplacePages(at, long, func(view []byte) { clear(view) }) }},
	} {
		for start := range 2 * pointerStride {
			want := a.refill()
			clear(want[start:][:test.size])
			test.store(a.at(start))
			if offset := a.firstWrongTag(want); offset >= 0 {
				t.Errorf("%s at %d leaves the wrong tag at %d", test.name, start, offset)
			}
		}
	}
}
