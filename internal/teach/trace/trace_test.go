package trace

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func record(t *testing.T, path string, options Options) *Trace {
	t.Helper()
	text, err := os.ReadFile(path)
	name := path
	if toolchain.Handles(path) {
		if len(slices.Collect(toolchain.Installed("clang"))) == 0 {
			testtool.Missing(t, "clang")
		}
		text, err = toolchain.Toolchain{}.ToIR(t.Context(), path)
		name += " (as IR)"
	}
	if err != nil {
		t.Fatal(err)
	}
	module, err := ir.Parse(name, text)
	if err != nil {
		t.Fatal(err)
	}
	options.Sources, options.Machine.Args = &report.Printer{}, []string{path}
	recorded, err := Record(t.Context(), inspector.Subject{Module: module}, options)
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

func (t *Trace) textOf(step int) string {
	place := t.Places[t.Steps[step]]
	if place.File == None {
		return t.IR[place.IR].Text
	}
	return t.Files[place.File].Lines[place.Line-1]
}

// state describes what is drawn at a step, but for where it is.
func (t *Trace) state(step int) (boxes []string) {
	values := map[[2]int]string{}
	for _, change := range t.Changes {
		if change.Step > step {
			break
		}
		values[[2]int{change.Object, change.Cell}] = change.Text
		if change.Target != None && t.Objects[change.Target].IsAliveAt(step) {
			values[[2]int{change.Object, change.Cell}] = "→" + t.Objects[change.Target].Name
		} else if change.Target != None || strings.Contains(change.Text, "freed") {
			values[[2]int{change.Object, change.Cell}] = "dangling"
		}
	}
	for i, object := range t.Objects {
		if !object.IsAliveAt(step) {
			continue
		}
		box := object.Name + ": " + t.Layouts[object.Layout].Type
		for j, cell := range t.Layouts[object.Layout].Cells {
			if value, isSet := values[[2]int{i, j}]; isSet {
				box += fmt.Sprintf(" %s=%s", cell.Label, value)
			}
		}
		if object.Lost != None && object.Lost <= step {
			box += " lost"
		}
		boxes = append(boxes, box)
	}
	return boxes
}

// A line that loses blocks says which, as in "loses #1 #2".
func TestBlocksAreLostOnTheLineThatLosesThem(t *testing.T) {
	paths, _ := filepath.Glob("testdata/losses.*")
	for _, path := range paths {
		recorded := record(t, path, Options{})
		text, _ := os.ReadFile(path)
		for _, object := range recorded.Objects {
			if object.Region != Heap {
				continue
			}
			isExpected := strings.Contains(string(text), object.Name+" ") ||
				strings.Contains(string(text), object.Name+"\n")
			if isExpected != (object.Lost != None) {
				t.Errorf("%s: %s is lost at step %d", path, object.Name, object.Lost)
			} else if isExpected && !strings.Contains(recorded.textOf(object.Lost-1)+" ", object.Name+" ") {
				t.Errorf("%s: %s is lost by %q", path, object.Name, recorded.textOf(object.Lost-1))
			}
		}
	}
}

func TestBoxesHaveTypesAndArrows(t *testing.T) {
	recorded := record(t, "testdata/boxes.c", Options{Machine: vm.Options{Stdin: strings.NewReader("7")}})
	want := []string{
		"total: int =7",
		`string literal: char[3] ="hi"`,
		"head: struct node * =→#1",
		"#1: struct node value=7 label=→string literal next=→#2",
		"#2: struct node next=null",
		"gone: int * =dangling",
		"many: long[100] [1]=5",
	}
	if diff := cmp.Diff(want, recorded.state(len(recorded.Steps)-1)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	end := recorded.End
	if end.Kind != Faulted || recorded.Objects[end.Culprit].Name != "#3" ||
		!strings.Contains(end.Report, "it was freed here") {
		t.Errorf("it ends with %+v", end)
	}
	output := recorded.Output
	if len(output) != 2 || output[0].Stream != StandardInput || output[1].Text != "read 7\n" ||
		!strings.Contains(recorded.textOf(output[1].Step-1), "printf") {
		t.Errorf("its output is %+v", output)
	}
}

func TestUnwrittenCellsHaveNoValue(t *testing.T) {
	recorded := record(t, "testdata/unwritten.c", Options{})
	var got []string
	for _, change := range recorded.Changes {
		object := recorded.Objects[change.Object]
		if change.Target == None {
			got = append(got, object.Name+recorded.Layouts[object.Layout].Cells[change.Cell].Label+"="+change.Text)
		}
	}
	want := []string{
		"#1[0]=0", "#2[0]=0", "#2[3]=4", // realloc's tail is unwritten, and so is the gap before [3]
		"firstvalue=0", "copyvalue=0", // and no null for next
		"copynext=null", "copynext=?",
		"flagsready=1", `name=["hi\0", ? <5 times>]`, "most=2147483647", "most=-2147483648",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestArrowsLeadToTheBlockThatAPointerWasMadeFrom(t *testing.T) {
	recorded := record(t, "testdata/tags.c", Options{})
	want := []string{
		"stale: int * =dangling",
		"fresh: int * =→#2",
		"#2: int =7",
		"vector: int * =→#3",
		"#3: int[2] [0]=5",
		"boxed: void * =→#4",
		"#4: 8 bytes",
	}
	if diff := cmp.Diff(want, recorded.state(len(recorded.Steps)-1)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	addresses := map[string]uint64{}
	for _, object := range recorded.Objects {
		addresses[object.Name] = object.Address
	}
	drawn := fmt.Sprintf("%#x %#x %#x\n", addresses["#1"], addresses["#2"], addresses["fresh"])
	if printed := recorded.Output[0].Text; printed != drawn || addresses["#1"] != addresses["#2"] {
		t.Errorf("the program prints %q, and the trace has %q", printed, drawn)
	}
}

func TestAWindowShowsWhatTheWholeTraceDoes(t *testing.T) {
	whole := record(t, "testdata/losses.c", Options{})
	const length = 5
	for from := 1; from+length < len(whole.Steps)-1; from += 37 {
		window := record(t, "testdata/losses.c", Options{From: from, Steps: length})
		if window.End.Kind != Cut || !strings.Contains(window.End.Message, fmt.Sprint("--from=", from+length)) {
			t.Fatalf("from %d: it ends with %+v", from, window.End)
		}
		for step := range length + 1 {
			if diff := cmp.Diff(whole.state(from+step), window.state(step)); diff != "" {
				t.Fatalf("from %d, at %d (-whole +window):\n%s", from, step, diff)
			}
		}
	}
}

func TestACollectionSweepsWhatWasLost(t *testing.T) {
	recorded := record(t, "testdata/losses.c", Options{Machine: vm.Options{Collect: true, CollectAlways: true}})
	swept := 0
	for _, collection := range recorded.Collections {
		for _, index := range collection.Swept {
			block := recorded.Objects[index]
			if block.Lost == None || block.Died != collection.Step || block.Fate != "collected" {
				t.Errorf("%+v is swept at step %d", block, collection.Step)
			}
			swept++
		}
		for _, index := range collection.Marked {
			if block := recorded.Objects[index]; block.Lost != None && block.Lost < collection.Step {
				t.Errorf("%+v is marked at step %d", block, collection.Step)
			}
		}
	}
	if swept == 0 {
		t.Error("nothing is swept")
	}
}

func TestATraceIsCutBeforeItGrowsTooLarge(t *testing.T) {
	recorded := record(t, "testdata/churn.ll", Options{})
	text, err := json.Marshal(recorded)
	if err != nil || len(text) > 10_000_000 || recorded.End.Kind != Cut {
		t.Errorf("%d steps take %d bytes, and end with %+v (%v)", len(recorded.Steps), len(text), recorded.End, err)
	}
}

// clang ends the scope of each local before it returns, but a reader sees only the return.
func TestALocalThatEndsWithItsFunctionHasReturned(t *testing.T) {
	fates := map[string]string{}
	for _, object := range record(t, "testdata/fates.c", Options{}).Objects {
		fates[object.Name] = object.Fate
	}
	diff := cmp.Diff(map[string]string{"n": "returned", "inner": "out of scope", "result": "returned"}, fates)
	if diff != "" {
		t.Error(diff)
	}
}

func TestNoCollectionIsLoggedWithoutACollector(t *testing.T) {
	for collects, want := range map[bool]int{false: 0, true: 1} {
		got := record(
			t,
			"../../../examples/lessons/cycle.ll",
			Options{Machine: vm.Options{Collect: collects}},
		).Collections
		if len(got) != want {
			t.Errorf("with Collect %v, the collections are %+v", collects, got)
		}
	}
}
