package libc

import "testing"

func TestPermute(t *testing.T) {
	array := []byte("aAbBcCdDeEfF")
	permute(array, 2, []uint32{2, 0, 1, 3, 5, 4})
	if want := "cCaAbBdDfFeE"; string(array) != want {
		t.Errorf("got %s, want %s", array, want)
	}
}
