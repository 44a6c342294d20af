package debug

import (
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func TestBreakpoints(t *testing.T) {
	for _, test := range []struct {
		name, program string
		place         Place
		want          string // after the first line
	}{
		{"in a function", twoCalls, InFunction("double"), "main:6 double:2 double:2"},
		{"at a line of two instructions", twoCalls, AtLine("test.ll", 8), "main:6 main:8"},
		{"in another file", twoCalls, AtLine("st.ll", 8), "main:6"},
		{"at a line of the source", withDebugInfo, AtLine("test.c", 23), "main:20 main:23"},
		{"at a line of its IR", withDebugInfo, AtIRLine("test.ll", 4), "main:20 main:21"},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := start(t, test.program, vm.Options{})
			b.points.Break("", test.place)
			if got := b.walk(b.Continue); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestABreakpointStopsNextUntilItIsDeleted(t *testing.T) {
	b := start(t, twoCalls, vm.Options{})
	point := b.points.Break("", InFunction("double"))
	stop := b.must(b.Next(0))
	b.wantStop(stop, AtPoint, "double:2")
	if stop.Point != point {
		t.Errorf("the stop is at %v", stop.Point)
	}
	b.points.Delete(point.ID)
	b.wantExit(b.must(b.Continue()), 6)
}

const twoWrites = `
@pair = global [2 x i8] c"\01\02"
define i32 @main() {
  store i8 7, ptr getelementptr (i8, ptr @pair, i64 1)
  call ptr @memset(ptr @pair, i32 1, i64 1)
  store i8 9, ptr @pair
  ret i32 0
}
declare ptr @memset(ptr, i32, i64)`

// The first store misses the watched byte, and the library's write leaves it as it was.
func TestAWatchStopsAfterAWriteOrBackwardsBeforeIt(t *testing.T) {
	b := start(t, twoWrites, vm.Options{})
	pair := b.global("pair")
	b.points.Watch("", pair, pair.First, 1)

	stop := b.must(b.Continue())
	b.wantStop(stop, AtPoint, "main:6")
	event := stop.Event
	if string(event.Before.Bytes) != "\x01" || string(event.After.Bytes) != "\x09" || event.By.Pos().Line != 5 {
		t.Errorf("the event is %+v", event)
	}
	b.wantExit(b.must(b.Continue()), 0)

	stop = b.must(b.ReverseContinue())
	b.wantStop(stop, AtPoint, "main:5")
	if !stop.IsEarly || b.byteOf("pair") != 1 {
		t.Errorf("backwards, IsEarly is %v and the byte is %d", stop.IsEarly, b.byteOf("pair"))
	}
}

const useAfterFree = `
define i32 @main() {
  %first = call ptr @malloc(i64 4)
  %second = call ptr @malloc(i64 4)
  call void @free(ptr %second)
  call void @free(ptr %first)
  %n = load i32, ptr %second
  ret i32 %n
}
declare ptr @malloc(i64)
declare void @free(ptr)`

func TestPointsAtABlocksAllocationAndDeath(t *testing.T) {
	b := start(t, useAfterFree, vm.Options{})
	b.points.BreakAtAllocation(2)
	stop := b.must(b.Continue())
	b.wantStop(stop, AtPoint, "main:4")
	block := stop.Event.Object
	if !stop.Event.IsNew || block.Number != 2 {
		t.Fatalf("the event is %+v", stop.Event)
	}

	b.points.Watch("", block, block.First, block.Size)
	stop = b.must(b.Continue())
	b.wantStop(stop, AtPoint, "main:5")
	if stop.Event.IsWrite() || stop.Event.Object.State != memory.Freed {
		t.Errorf("the event is %+v", stop.Event)
	}
}

func TestOnlyBreakpointsOutlastAMachine(t *testing.T) {
	b := start(t, twoWrites, vm.Options{})
	pair := b.global("pair")
	b.points.Watch("", pair, pair.First, 1)
	breakpoint := b.points.Break("", InFunction("main"))

	empty, err := ir.Parse("empty.ll", nil)
	b.check(err)
	fresh, err := New(inspector.Subject{Module: empty}, vm.Options{}, &b.points)
	b.check(err)
	b.check(fresh.Close())
	if !slices.Equal(b.points.All, []*Point{breakpoint}) {
		t.Errorf("the points are %v", b.points.All)
	}
}
