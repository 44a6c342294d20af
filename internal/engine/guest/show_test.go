package guest_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

// newWithGaps returns a block that holds a text, but is unwritten wherever that has a question mark.
func newWithGaps(p *guest.Process, text string) guest.Pointer {
	at := p.MallocUnwritten(uint64(len(text)))
	for i, c := range []byte(text) {
		if c != '?' {
			p.StoreUint(at.Plus(i), 1, uint64(c))
		}
	}
	return at
}

func TestShowReportsTextAndSparesRecords(t *testing.T) {
	p := newProcess(t)
	for text, isReported := range map[string]bool{
		"":                           false,
		"all written\n":              false,
		"?":                          true,
		"hi??":                       true,
		"ab?d":                       true,
		"héllo\n????????????":        true,
		"A???DCBA":                   false, // a char and an int
		"HGFEDCBAA???????":           false, // a long and a char
		"Ada\x00????????????":        false, // a half-filled name
		"\xcd\xcc\x8c\xbf??????????": false,
		"sixteen letters." + strings.Repeat("?", 48): true,
	} {
		at := newWithGaps(p, text)
		end := libctest.Ending(func() { p.Show(at, uint64(len(text))) })
		if _, isUse := end.(ending.UndefinedUse); isUse != isReported || !isUse && end != nil {
			t.Errorf("%q ends with %v; want a report: %v", text, end, isReported)
		}
	}
}

func TestSwapPairsCarriesGaps(t *testing.T) {
	p := newProcess(t)
	at := newWithGaps(p, "a??d")
	p.SwapPairs(at, 4)
	if got := string(p.Read(at.Plus(1), 2)); got != "ad" || p.IsWritten(at, 1) || p.IsWritten(at.Plus(3), 1) {
		t.Errorf("the middle is %q, or an end is written; want \"ad\" between two gaps", got)
	}
}
