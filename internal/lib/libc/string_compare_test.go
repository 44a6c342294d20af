package libc

import (
	"bytes"
	"cmp"
	"testing"
)

func TestMismatchAtEveryPosition(t *testing.T) {
	const length = 20
	same := bytes.Repeat([]byte{0x01, 0x80, 0xff, 'a'}, length/4)
	if got := mismatch(same, same, true); got != length {
		t.Errorf("equal bytes differ at %d", got)
	}
	for at := range length {
		ended := bytes.Clone(same)
		ended[at] = 0
		got := [...]int{mismatch(same, ended, false), mismatch(ended, same, true), mismatch(ended, ended, true), mismatch(ended, ended, false)}
		if want := [...]int{at, at, at, length}; got != want {
			t.Errorf("with a NUL at %d: got %v, want %v", at, got, want)
		}
	}
}

func TestCompareVersions(t *testing.T) {
	ascending := []string{"", "000", "00", "01", "010", "09", "0", "1", "9", "10", "a", "a1.9", "a1.10", "a2", "a10", "b"}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := compareVersions([]byte(a), []byte(b)); cmp.Compare(got, 0) != cmp.Compare(i, j) {
				t.Errorf("%q against %q gives %d", a, b, got)
			}
		}
	}
}
