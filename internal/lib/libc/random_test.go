package libc

import "testing"

// Park and Miller give this number as the test of an implementation.
func TestDarwinRandIsTheMinimalStandard(t *testing.T) {
	seed := uint32(1)
	for range 9999 {
		darwinRand(&seed)
	}
	if got, want := darwinRand(&seed), uint32(1043618065); got != want {
		t.Errorf("the 10000th number is %d, want %d", got, want)
	}
}
