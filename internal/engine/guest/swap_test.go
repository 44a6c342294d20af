package guest_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

func TestSwapSwapsJustItsRanges(t *testing.T) {
	p := libctest.NewProcess(t, "x86_64-linux-gnu", nil)
	first, second := strings.Repeat("abc", 50), strings.Repeat("VWXYZ", 30)
	for _, size := range []int{0, 1, 64, 65, len(first)} {
		a, b := p.NewCString("the first", first), p.NewCString("the second", second)
		p.Swap(a, b, uint64(size))
		gotA, gotB := string(p.CString(a)), string(p.CString(b))
		if gotA != second[:size]+first[size:] || gotB != first[:size]+second[size:] {
			t.Errorf("exchanging %d bytes leaves %q and %q", size, gotA, gotB)
		}
	}
}
