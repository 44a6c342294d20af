package guest_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

const long = 5<<20 + 3

func TestLongCopiesMayOverlap(t *testing.T) {
	p := libctest.NewProcess(t, "x86_64-linux-gnu", nil)
	for _, shift := range []int{1, 1 << 20, 3<<20 + 1, long} {
		for _, ends := range [][2]int{{0, shift}, {shift, 0}} {
			to, from := ends[0], ends[1]
			got := make([]byte, long+shift)
			_, _ = rand.NewChaCha8([32]byte{}).Read(got)
			want := bytes.Clone(got)
			copy(want[to:][:long], want[from:])
			if p.Copy(got[to:][:long], got[from:][:long], to > from); !bytes.Equal(got, want) {
				t.Errorf("a copy from %d to %d is wrong", from, to)
			}
		}
	}
}

func TestLongFillsKeepTheirPattern(t *testing.T) {
	p := libctest.NewProcess(t, "x86_64-linux-gnu", nil)
	got := bytes.Repeat([]byte{1}, long)
	for _, pattern := range []string{"\x00", "a", "wide", "sixteen in a row"} {
		if p.Fill(got, []byte(pattern)); !bytes.Equal(got, bytes.Repeat([]byte(pattern), long)[:long]) {
			t.Errorf("a fill with %q is wrong", pattern)
		}
	}
}

func TestTimeEndsLongWorkHalfway(t *testing.T) {
	p := libctest.NewProcess(t, "x86_64-linux-gnu", nil)
	ones := bytes.Repeat([]byte{1}, long)
	for name, work := range map[string]func([]byte){
		"Copy": func(room []byte) { p.Copy(room, ones, false) },
		"Fill": func(room []byte) { p.Fill(room, ones[:1]) },
	} {
		room := make([]byte, long)
		libctest.Limit(p, 2)
		if ending := libctest.Ending(func() { work(room) }); ending != any(libctest.ErrTimeUp) || bytes.Equal(room, ones) {
			t.Errorf("%s ends with %v, having stored %d bytes", name, ending, bytes.Count(room, ones[:1]))
		}
	}
}
