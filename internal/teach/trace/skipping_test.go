package trace

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// What a program may do in each round of a loop that is skipped. Each takes three steps.
const (
	printing = "call i32 (ptr, ...) @printf(ptr @line, i32 %i)\n freeze i32 0\n freeze i32 0"
	shouting = "call i32 (ptr, ...) @printf(ptr @wide, i32 %i)\n freeze i32 0\n freeze i32 0"
	churning = "%p = call ptr @malloc(i64 8)\n store ptr %p, ptr %p\n call void @free(ptr %p)"
	linking  = "%p = call ptr @malloc(i64 8)\n %old = atomicrmw xchg ptr @head, ptr %p seq_cst\n store ptr %old, ptr %p"
)

// readHook is an empty input that does something when it is read.
type readHook func()

func (h readHook) Read([]byte) (int, error) {
	h()
	return 0, io.EOF
}

// recordAfterLoop skips a loop. In the window the program reads, which calls inWindow, and then prints.
func recordAfterLoop(t testing.TB, body string, rounds int, inWindow func()) *Trace {
	module, err := ir.Parse("loop.ll", fmt.Appendf(nil, `
		@line = constant [9 x i8] c"line %%d\0A\00"
		@wide = constant [10 x i8] c"%%600000d\0A\00"
		@last = constant [8 x i8] c"the end\00"
		@head = global ptr null
		declare i32 @printf(ptr, ...)
		declare i32 @getchar()
		declare ptr @malloc(i64)
		declare void @free(ptr)
		define void @main() {
		entry:
		  br label %%loop
		loop:
		  %%i = phi i32 [ 1, %%entry ], [ %%j, %%loop ]
		  %s
		  %%j = add i32 %%i, 1
		  %%again = icmp ult i32 %%i, %d
		  br i1 %%again, label %%loop, label %%done
		done:
		  call i32 @getchar()
		  call i32 (ptr, ...) @printf(ptr @last)
		  ret void
		}`, body, rounds))
	if err != nil {
		t.Fatal(err)
	}
	const stepsPerRound = 7
	recorded, err := Record(t.Context(), inspector.Subject{Module: module}, Options{
		From: stepsPerRound * rounds, Sources: &report.Printer{}, Machine: vm.Options{Stdin: readHook(inWindow)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

func TestOnlyTheEndOfSkippedOutputIsKept(t *testing.T) {
	for body, rounds := range map[string]int{printing: 5000, shouting: 3} {
		var text strings.Builder
		for _, piece := range recordAfterLoop(t, body, rounds, func() {}).Output {
			text.WriteString(piece.Text)
		}
		got := text.String()
		if len(got) > maxEarlierOutput+100 {
			t.Fatalf("%d bytes of output are kept", len(got))
		}
		wantedEnd := fmt.Sprintf(" %d\nthe end", rounds)
		if !strings.HasPrefix(got, "[earlier output is left out]\n") || !strings.HasSuffix(got, wantedEnd) {
			t.Errorf("the output is %q", got)
		}
	}
}

func TestMemoryDoesNotGrowWithWhatIsSkipped(t *testing.T) {
	// Memory remembers so many freed blocks, which the shorter run must exceed.
	for body, fewRounds := range map[string]int{printing: 1_000, churning: 1 << 15} {
		liveBytes := func(rounds int) int64 {
			var stats runtime.MemStats
			recordAfterLoop(t, body, rounds, func() {
				runtime.GC()
				runtime.ReadMemStats(&stats)
			})
			return int64(stats.HeapAlloc)
		}
		const rounds, allowedPerRound = 10_000, 8
		few := liveBytes(fewRounds)
		if grown := liveBytes(fewRounds+rounds) - few; grown > rounds*allowedPerRound {
			t.Errorf("%d more rounds keep %d bytes, of\n%s", rounds, grown, body)
		}
	}
}

func BenchmarkSkipping(b *testing.B) {
	for _, loop := range [][2]string{{"printing", printing}, {"churning", churning}, {"linking", linking}} {
		for _, rounds := range []int{5_000, 50_000} {
			b.Run(fmt.Sprintf("%s=%d", loop[0], rounds), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					recordAfterLoop(b, loop[1], rounds, func() {})
				}
			})
		}
	}
}
