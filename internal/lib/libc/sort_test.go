package libc

import (
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
)

func TestQsortIsStableWithIndicesOrWithout(t *testing.T) {
	for _, spare := range []uint64{6, 5} {
		p := newProcess(t)
		p.Engine = callingEngine{p.Engine, func(args ...guest.Word) guest.Word {
			return guest.Number(p.LoadUint(args[0].Pointer(), 1) - p.LoadUint(args[1].Pointer(), 1))
		}}
		*spareIndices.Of(p) = spare
		elements := text(p, "c1a2b3c4a5b6")
		qsort(p, elements, 6, 2, guest.Null)
		if got, want := string(p.CString(elements)), "a2a5b3b6c1c4"; got != want || *spareIndices.Of(p) != spare {
			t.Errorf("with %d indices: got %s and %d left, want %s", spare, got, *spareIndices.Of(p), want)
		}
	}
}
