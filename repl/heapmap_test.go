package repl

import (
	"testing"

	"github.com/irrun/irrun/heap"
)

func TestACoarseMapShowsHoles(t *testing.T) {
	rooms := []heap.Span{{Start: 0, End: 80}, {Start: 192, End: 256}, {Start: 272, End: 336}}
	if got, want := string(shade(rooms, 336, 64)), "=-.=-="; got != want {
		t.Errorf("the map is %s, want %s", got, want)
	}
	if got, want := holesAmong(rooms, 336), "There are 128 bytes in 2 holes, and the largest has 112."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
