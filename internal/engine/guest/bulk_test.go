package guest_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

// long is enough bytes for several polls, and a few over.
const long = 5<<20 + 3

func TestLongMovesMayOverlap(t *testing.T) {
	p := newProcess(t)
	before := make([]byte, 2*long)
	_, _ = rand.NewChaCha8([32]byte{}).Read(before) // it cannot fail
	at := newObject(p, string(before))
	for _, shift := range []int{1, 1 << 20, 3<<20 + 1, long} {
		for _, ends := range [][2]int{{0, shift}, {shift, 0}} {
			to, from := ends[0], ends[1]
			want := bytes.Clone(before)
			copy(want[to:][:long], want[from:])
			p.Store(at, before)
			p.Move(at.Plus(to), at.Plus(from), long)
			if !bytes.Equal(p.Read(at, 2*long), want) {
				t.Errorf("a move from %d to %d is wrong", from, to)
			}
		}
	}
}

func TestLongFillsKeepTheirPattern(t *testing.T) {
	p := newProcess(t)
	at := p.NewObject("an array", long)
	for _, pattern := range []string{"a", "\x00", "wide", "sixteen in a row"} {
		p.StorePattern(at, long, []byte(pattern))
		want := bytes.Repeat([]byte(pattern), long/len(pattern)+1)[:long]
		if !bytes.Equal(p.Read(at, long), want) {
			t.Errorf("a fill with %q is wrong", pattern)
		}
	}
}

func TestTimeEndsLongWorkHalfway(t *testing.T) {
	p := newProcess(t)
	one := []byte{1}
	ones, room := p.NewObject("an array", long), p.NewObject("an array", long)
	p.StorePattern(ones, long, one)
	for name, work := range map[string]func(){
		"Move":         func() { p.Move(room, ones, long) },
		"MoveDisjoint": func() { p.MoveDisjoint(room, ones, long) },
		"MovePattern":  func() { p.MovePattern(room, long, ones, 4) },
		"StorePattern": func() { p.StorePattern(room, long, one) },
	} {
		p.Zero(room, long)
		libctest.Limit(p, 2)
		end := libctest.Ending(work)
		stored := bytes.Count(p.Read(room, long), one)
		if end != any(libctest.ErrTimeUp) || stored == long {
			t.Errorf("%s ends with %v, having stored %d bytes", name, end, stored)
		}
	}
}

func TestTimeEndsALongPermutation(t *testing.T) {
	const count = 4 * guest.PollInterval
	p := newProcess(t)
	rotation := make([]uint32, count)
	for i := range rotation {
		rotation[i] = uint32(i+1) % count
	}
	at := p.NewObject("an array", count)
	libctest.Limit(p, 2)
	if end := libctest.Ending(func() { p.Permute(at, 1, rotation) }); end != any(libctest.ErrTimeUp) {
		t.Errorf("it ends with %v, want the end of its time", end)
	}
}
