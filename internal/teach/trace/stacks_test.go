package trace

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/vm"
)

// stacksAt describes each stack with its frames and their locals, in order of owner.
func (t *Trace) stacksAt(step int) (described []string) {
	for index, stack := range t.Stacks {
		if !stack.IsAliveAt(step) {
			continue
		}
		var text string
		for _, state := range stack.States {
			if state.Step <= step {
				text = state.Owner + " " + state.Activity + ":"
			}
		}
		for _, local := range t.Objects {
			if local.IsAliveAt(step) && local.Frame != None && t.Frames[local.Frame].Stack == index {
				text += " " + t.Frames[local.Frame].Function + "." + local.Name
			}
		}
		described = append(described, text)
	}
	slices.Sort(described)
	return described
}

func TestEachThreadHasItsOwnStack(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			run := record(t, "testdata/threads.c", Options{Machine: vm.Options{Seed: seed}})
			if len(run.Stacks) != 4 || len(run.Frames) != 4 {
				t.Fatalf("there are %d stacks and %d frames, want 4 of each", len(run.Stacks), len(run.Frames))
			}
			for _, frame := range run.Frames[1:] {
				if stack := run.Stacks[frame.Stack]; frame.Died == None || frame.Died != stack.Died {
					t.Errorf("a frame ends at step %d, and its thread at %d", frame.Died, stack.Died)
				}
			}
			checkBlame(t, run)
			checkWaits(t, run)
		})
	}
}

// checkBlame wants the step before each event to be its cause, though a thread may lose its turn within a call.
func checkBlame(t *testing.T, run *Trace) {
	t.Helper()
	for _, block := range run.Objects {
		if block.Region != Heap {
			continue
		}
		born, died := run.textOf(block.Born-1), run.textOf(block.Died-1)
		if !strings.Contains(born, "malloc") || !strings.Contains(died, "free") || block.Lost != None {
			t.Errorf("%s is made by %q, freed by %q and lost at %d", block.Name, born, died, block.Lost)
		}
	}
}

// checkWaits wants just one thread to run at each step, and one to wait for the mutex at some.
// The mutex must then be drawn with the same holder.
func checkWaits(t *testing.T, run *Trace) {
	t.Helper()
	hasWaited := false
	for step := range len(run.Steps) - 1 {
		stacks := strings.Join(run.stacksAt(step), "\n")
		if strings.Count(stacks, "is running") != 1 {
			t.Fatalf("step %d has\n%s", step, stacks)
		}
		if _, rest, waits := strings.Cut(stacks, "waits for the mutex `lock`, which "); waits {
			holder, _, _ := strings.Cut(rest, " holds")
			if boxes := strings.Join(run.state(step), "\n"); !strings.Contains(boxes, "held by "+holder) {
				t.Fatalf("step %d has\n%s\n%s", step, stacks, boxes)
			}
			hasWaited = true
		}
	}
	if !hasWaited {
		t.Error("no thread waits for the mutex")
	}
}

func TestAWindowHasTheStacksOfTheWholeRun(t *testing.T) {
	whole := record(t, "testdata/threads.c", Options{})
	for _, turn := range whole.Turns[1:] {
		window := record(t, "testdata/threads.c", Options{From: turn.Step, Steps: 3})
		for step := range window.Steps {
			if diff := cmp.Diff(whole.stacksAt(turn.Step+step), window.stacksAt(step)); diff != "" {
				t.Fatalf("step %d from %d (-whole +window):\n%s", step, turn.Step, diff)
			}
		}
	}
}
