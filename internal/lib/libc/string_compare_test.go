package libc

import (
	"cmp"
	"testing"
)

func TestCompareVersions(t *testing.T) {
	ascending := []string{
		"", "000", "00", "01", "010", "09", "0", "1", "9", "10", "a", "a1.9", "a1.10", "a2", "a10", "b",
	}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := compareVersions([]byte(a), []byte(b)); cmp.Compare(got, 0) != cmp.Compare(i, j) {
				t.Errorf("%q against %q gives %d", a, b, got)
			}
		}
	}
}
