package guest

import (
	"bytes"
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
		got := [...]int{
			mismatch(same, ended, false),
			mismatch(ended, same, true),
			mismatch(ended, ended, true),
			mismatch(ended, ended, false),
		}
		if want := [...]int{at, at, at, length}; got != want {
			t.Errorf("with a NUL at %d: got %v, want %v", at, got, want)
		}
	}
}
