package guest_test

import (
	"math"
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

func newProcess(t *testing.T) *guest.Process { return libctest.NewProcess(t, "x86_64-linux-gnu", nil) }

// newObject returns an object that holds a text, with no terminator.
func newObject(p *guest.Process, text string) guest.Pointer {
	at := p.NewObject("an array", uint64(len(text)))
	p.Store(at, []byte(text))
	return at
}

func TestWhatAccessorsLeaveInMemory(t *testing.T) {
	p := newProcess(t)
	other := newObject(p, "wxyz")
	for _, test := range []struct {
		name, want string // from "abcdef"
		access     func(at guest.Pointer)
	}{
		{"Store", "a12def", func(at guest.Pointer) { p.Store(at.Plus(1), []byte("12")) }},
		{"Zero", "a\x00\x00def", func(at guest.Pointer) { p.Zero(at.Plus(1), 2) }},
		{"TryZero", "abcd\x00\x00", func(at guest.Pointer) { p.TryZero(at.Plus(4), 2) }},
		{"TryZero past the end", "abcdef", func(at guest.Pointer) { p.TryZero(at.Plus(4), 3) }},
		{"StorePattern", "12121f", func(at guest.Pointer) { p.StorePattern(at, 5, []byte("12")) }},
		{"Update", "bbcdef", func(at guest.Pointer) { p.Update(at, 1, func(view []byte) { view[0]++ }) }},
		{"Receive", "12cdef", func(at guest.Pointer) {
			p.Receive(at, 6, func(room []byte) int { return copy(room, "12") })
		}},
		{"CheckWritable", "abcdef", func(at guest.Pointer) { p.CheckWritable(at, 6) }},
		{"Move", "aabcdf", func(at guest.Pointer) { p.Move(at.Plus(1), at, 4) }},
		{"MoveDisjoint", "abcabc", func(at guest.Pointer) { p.MoveDisjoint(at.Plus(3), at, 3) }},
		{"MoveDisjoint onto itself", "abcdef", func(at guest.Pointer) { p.MoveDisjoint(at, at, 6) }},
		{"MovePadded", "wx\x00\x00\x00f", func(at guest.Pointer) { p.MovePadded(at, 5, other, 2) }},
		{"MovePattern", "wxyzwx", func(at guest.Pointer) { p.MovePattern(at, 6, other, 4) }},
		{"MovePattern, cut short", "wxydef", func(at guest.Pointer) { p.MovePattern(at, 3, other, 16) }},
		{"Swap", "efcdab", func(at guest.Pointer) { p.Swap(at, at.Plus(4), 2) }},
		{"SwapPairs", "badcef", func(at guest.Pointer) { p.SwapPairs(at, 5) }},
		{"Permute", "efabcd", func(at guest.Pointer) { p.Permute(at, 2, []uint32{2, 0, 1}) }},
		{"Permute, two cycles", "bacfde", func(at guest.Pointer) { p.Permute(at, 1, []uint32{1, 0, 2, 5, 3, 4}) }},
		{"Save and Restore", "cdefab", func(at guest.Pointer) {
			saved := p.Save(at, 2)
			p.Move(at, at.Plus(2), 4)
			p.Restore(at.Plus(4), saved)
		}},
	} {
		at := newObject(p, "abcdef")
		test.access(at)
		if got := string(p.Read(at, 6)); got != test.want {
			t.Errorf("%s leaves %q, want %q", test.name, got, test.want)
		}
	}
}

func TestWhichAccessFaults(t *testing.T) {
	const read, write = memory.Reading, memory.Writing
	p := newProcess(t)
	a, b, ample := newObject(p, "abcd"), newObject(p, "abcd"), newObject(p, "abcdefgh")
	wide := p.Chars(a, 2)
	for _, test := range []struct {
		name   string
		action memory.Action
		at     guest.Pointer
		size   uint64
		access func()
	}{
		{"CheckReadable", read, a, 5, func() { p.CheckReadable(a, 5) }},
		{"CheckWritable", write, a, 5, func() { p.CheckWritable(a, 5) }},
		{"Scan", read, a, 5, func() { p.Scan(a, func([]byte) int { return 9 }) }},
		{"ReadUntil", read, a, 5, func() { p.ReadUntil(a, 'e', 9) }},
		{"ScanBack", read, a, 5, func() { p.ScanBack(a, 5, nil) }},
		{"Receive", write, a, 5, func() { p.Receive(a, 5, nil) }},
		{"Update", write, a, 5, func() { p.Update(a, 5, nil) }},
		{"Char", read, a, 6, func() { wide.Char(2) }},
		{"CompareBytes", read, b, 5, func() { p.CompareBytes(ample.Plus(1), b, 5) }},
		{"CompareStrings, left", read, a, 5, func() { p.CompareStrings(a, b, 5) }},
		{"CompareStrings, right", read, b, 5, func() { p.CompareStrings(ample, b, 9) }},
		{"Move", read, b, 5, func() { p.Move(a, b, 5) }},
		{"MoveDisjoint", read, b, 5, func() { p.MoveDisjoint(a, b, 5) }},
		{"MoveDisjoint, overlapping", write, a.Plus(1), 4, func() { p.MoveDisjoint(a.Plus(1), a, 4) }},
		{"MovePadded", write, a, 5, func() { p.MovePadded(a, 5, b, 1) }},
		{"MovePattern", write, a, 5, func() { p.MovePattern(a, 5, b, 8) }},
		{"Swap", write, b, 5, func() { p.Swap(ample, b, 5) }},
		{"Permute", write, a, 6, func() { p.Permute(a, 3, []uint32{0, 1}) }},
		{"Restore", write, a, 8, func() { p.Restore(a, p.Save(ample, 8)) }},
	} {
		got, isViolation := libctest.Ending(test.access).(ending.BadAccess)
		if !isViolation || got.Action != test.action || got.Pointer.Identity() != test.at.Identity() ||
			got.Size != test.size {
			t.Errorf("%s ends with %+v, want action %v of %d bytes at %#x",
				test.name, got, test.action, test.size, test.at.Address)
		}
	}
}

func TestMoveDisjointForbidsOverlap(t *testing.T) {
	p := newProcess(t)
	at := newObject(p, "abcdef")
	end := libctest.Ending(func() { p.MoveDisjoint(at.Plus(2), at, 3) })
	if got, _ := end.(ending.Fault); got.Kind != fault.Overlap {
		t.Errorf("it ends with %v, want an overlap", end)
	}
}

func TestComparisonsStopAtTheirAnswer(t *testing.T) {
	p := newProcess(t)
	for _, test := range []struct {
		left, right            string
		limit                  uint64
		wantBytes, wantStrings int32
	}{
		{"abc", "abe", 3, -2, -2},
		{"abc", "abe", 2, 0, 0},
		{"a\x00d", "a\x00c", 3, 1, 0},
		{"\xff", "\x01", 1, 254, 254},
	} {
		left, right := newObject(p, test.left), newObject(p, test.right)
		asBytes, asStrings := p.CompareBytes(left, right, test.limit), p.CompareStrings(left, right, test.limit)
		if asBytes != test.wantBytes || asStrings != test.wantStrings {
			t.Errorf("%+v: got %d and %d", test, asBytes, asStrings)
		}
	}
}

func TestCharsOfEachSize(t *testing.T) {
	p := newProcess(t)
	at := newObject(p, "\x01\x02\x03\x04\x05\x06\x07\x08")
	for size, want := range map[uint64]uint32{1: 0x02, 2: 0x0403, 4: 0x08070605} {
		chars := p.Chars(at, size)
		got, gotAt := chars.Char(1), chars.Pointer(1)
		if got != want || gotAt.Identity() != at.After(size).Identity() {
			t.Errorf("the second character of %d bytes is %#x at %#x, want %#x", size, got, gotAt.Address, want)
		}
	}
}

func TestEachPointerInStaysWithinItsObject(t *testing.T) {
	p := newProcess(t)
	block, roots := p.Malloc(1), p.NewObject("an array", 24)
	p.StorePointer(roots, block)
	p.StorePointer(roots.Plus(16), block)
	for size, want := range map[uint64][]int{16: {0}, 24: {0, 16}, math.MaxUint32: {0, 16}} {
		var offsets []int
		p.EachPointerIn(roots, size, func(offset int, _ guest.Pointer) { offsets = append(offsets, offset) })
		if !slices.Equal(offsets, want) {
			t.Errorf("%d bytes have pointers at %v, want %v", size, offsets, want)
		}
	}
}
