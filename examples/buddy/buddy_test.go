package main

import (
	"testing"

	"github.com/irrun/irrun/heap/heaptest"
)

func TestBuddyConforms(t *testing.T) {
	for seed := range uint64(5) {
		if err := heaptest.Check(new(Buddy), heaptest.Options{Seed: seed}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestProgramRunsOnBuddy(t *testing.T) {
	result, err := run([]string{"../squares.ll"})
	if err != nil || result.Heap.Allocator != "buddy" || result.Heap.Frees != 1 {
		t.Fatalf("got %+v, %v", result, err)
	}
}
