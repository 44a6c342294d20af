package page

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/teach/page"
	"github.com/irrun/irrun/internal/teach/trace"
	"github.com/irrun/irrun/tests/internal/harness"
	"github.com/irrun/irrun/vm"
)

var heapSeeds = flag.Uint64("heaps.seeds", 2, "how many random programs TestPageHeapModel runs")

// roomForCharts is a screen on which both charts are open at first.
var roomForCharts = screen{1600, 1200}

// TestPageAllocator checks the allocator's panel and the lifetime chart.
func TestPageAllocator(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	for _, test := range []struct {
		name, command string
		play          func(*tab)
	}{
		{"quick lists", "quick.c", playQuickLists},
		{"system memory", "system.c", playSystemMemory},
		{"many holes", "released.ll --from=500003", playManyHoles},
		{"tips of crowds", "crowd.c --from=200", playTipsOfCrowds},
		{"stacks of threads", "workers.c", playStacksOfThreads},
	} {
		t.Run(test.name, func(t *testing.T) {
			words := strings.Fields(test.command)
			file := writeTrace(t, words[0], words[1:]...)
			p := openPage(browser, t, fileURL(file), roomForCharts)
			p.file = file
			test.play(p)
		})
	}
	t.Run("silent allocator", func(t *testing.T) {
		playSilentAllocator(openOnAllocator(browser, t, silentAllocator{new(heap.FreeList)}))
	})
	t.Run("wrapped allocator", func(t *testing.T) {
		playWrappedAllocator(openOnAllocator(browser, t, guardedList{new(heap.FreeList)}))
	})
	t.Run("shown late", func(t *testing.T) {
		playChartsShownLate(openPage(browser, t, fileURL(writeTrace(t, "list.c")), projector))
	})
}

// TestPageHeapModel holds what the page says of the heap against the engine, at every moment.
func TestPageHeapModel(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	for _, program := range []string{"quick.c", "regions.c", "cycle.c", "system.c", "temporaries.cpp"} {
		t.Run(program, func(t *testing.T) { compareHeaps(browser, t, program, 0) })
	}
	const smallHeap = 24 << 10 // so that requests fail, and realloc goes above the allocator's span
	t.Run("spare.c", func(t *testing.T) { compareHeaps(browser, t, "spare.c", smallHeap) })
	for seed := range *heapSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			compareHeaps(browser, t, writePageProgram(t, randomHeapProgram(seed)), seed%2*smallHeap)
		})
	}
}

// writePageProgram returns a name for some C that openTrace can take.
func writePageProgram(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.c")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	programs, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	name, err := filepath.Rel(programs, path)
	if err != nil {
		t.Skip(err) // they are on different drives
	}
	return name
}

// compareHeaps holds a program's page against the engine on each heap, both whole and from the middle of the run.
func compareHeaps(browser context.Context, t *testing.T, program string, maxHeap uint64) {
	module := moduleOfSource(t, filepath.Join("testdata", program))
	for heapFlag, options := range map[string]vm.Options{
		"--heap=freelist": {},
		"--heap=arena":    {Allocator: new(heap.Arena)},
		"--gc-stress":     {Collect: true, CollectAlways: true},
	} {
		flags := []string{heapFlag}
		if maxHeap > 0 {
			options.MaxHeap, flags = maxHeap, append(flags, fmt.Sprint("--max-heap=", maxHeap))
		}
		states := heapStates(t, module, options)
		for _, from := range []int{0, len(states) * 2 / 3} {
			flags := slices.Concat(flags, []string{fmt.Sprint("--from=", from)})
			t.Run(strings.Join(flags, " "), func(t *testing.T) {
				openTrace(browser, t, program, flags...).wantHeapStates(states[from:])
			})
		}
	}
}

func (p *tab) wantHeapStates(states []heapState) {
	p.Helper()
	changes := make([]*heapState, len(states))
	for i := range states {
		if i == 0 || !reflect.DeepEqual(states[i], states[i-1]) {
			changes[i] = &states[i]
		}
	}
	text, err := json.Marshal(changes)
	p.check(err)
	compare, err := os.ReadFile(filepath.Join("testdata", "compare_heap.js"))
	p.check(err)
	if difference := evaluate[string](p, "(%s)(%s)", compare, text); difference != "" {
		p.Error(difference)
	}
}

// goToHeapEvent shows the nth allocation or free, counted from 1.
func (p *tab) goToHeapEvent(kind string, n int) {
	p.Helper()
	evaluate[bool](p, `Promise.all([import("model"), import("player")]).then(([{ events }, { player }]) => {
		player.goTo(events[%q][%d]);
		return true;
	})`, kind, n-1)
}

func stretchesThatLook(look string) string {
	return ".stretch.look-" + look + ":not([data-from-above])"
}

func playQuickLists(p *tab) {
	p.goToHeapEvent("allocation", 5) // it is smaller than the two blocks that wait side by side, yet goes to the top
	p.wantHeap(816, "64 B", "64 B", "#3", "#4", "#5")
	p.want(stretchesThatLook("quick"), "64 B", "64 B")
	p.want("#quick", "128 B")
	p.want("#holes", "0 B")
	p.hover(stretchesThatLook("quick"))
	p.want(".chart-tip b", "on a quick list")

	p.goToHeapEvent("free", 3)
	p.want(stretchesThatLook("hole"), "640 B")
	p.goToHeapEvent("free", 6) // a large block merges with the top, which comes down
	p.wantHeap(816, "64 B", "64 B", "640 B", "16 B", "32 B")
	p.want("#footprint", "1,520 B")
}

func playSystemMemory(p *tab) {
	p.goToHeapEvent("allocation", 5)
	p.want(stretchesThatLook("used"), "#1", "#5")
	p.want(stretchesThatLook("library"), "#2")
	p.want(stretchesThatLook("mapped"), "#3: 12 KiB")
	p.want(stretchesThatLook("break"), "#4")
	p.wantCount(stretchesThatLook("reserved"), 1)
	p.wantWithin("#allocator", "not to scale")
	p.hover(stretchesThatLook("library"))
	p.wantWithin(".chart-tip", "allocated by strdup")
	if width := p.boxOf(stretchesThatLook("used")).Width; width < 20 {
		p.Errorf("beside the room for sbrk, a small block is %.1f pixels wide", width)
	}
	p.hover(`.life[data-name="#3"]`)
	p.wantWithin(".chart-tip", "resized at step")
}

func playManyHoles(p *tab) {
	file, err := os.Stat(p.file)
	p.check(err)
	if file.Size() > 1_000_000 {
		p.Errorf("the page has %d bytes", file.Size())
	}
	p.wantHeap(1_600_000, "1.53 MiB")
	p.want("#quick", "1.53 MiB")
	p.goToHeapEvent("allocation", 1)
	p.wantHeap(1_600_000, "#100001", "1.53 MiB")
	p.wantCount(stretchesThatLook("holes"), 1)
	p.goToHeapEvent("allocation", 2) // it has all the others merged, and they reach the top
	p.wantHeap(48, "#100001", "#100002")
}

// A silentAllocator has only the methods that every allocator must have.
type silentAllocator struct{ heap.Allocator }

func (silentAllocator) Name() string { return "silent" }

// A guardedList leaves a guard after each block, and has the reports of the free list that it is built on.
type guardedList struct{ heap.Reporter }

func (guardedList) Name() string { return "guarded" }

func (g guardedList) Allocate(size, align uint64) (uint64, bool) {
	return g.Reporter.Allocate(size+heap.Granule, align)
}

func (g guardedList) Free(address, size uint64) { g.Reporter.Free(address, size+heap.Granule) }

// openOnAllocator opens the page of holes.c on an allocator that the command does not offer.
func openOnAllocator(browser context.Context, t *testing.T, allocator heap.Allocator) *tab {
	t.Helper()
	subject := inspector.Subject{Module: moduleOfSource(t, filepath.Join("testdata", "holes.c"))}
	options := trace.Options{Machine: vm.Options{Allocator: allocator}, Sources: &report.Printer{}}
	recorded, err := trace.Record(t.Context(), subject, options)
	must(t, err)
	var text bytes.Buffer
	must(t, page.Write(&text, recorded))
	file := filepath.Join(t.TempDir(), "run.html")
	must(t, os.WriteFile(file, text.Bytes(), 0o600))
	return openPage(browser, t, fileURL(file), roomForCharts)
}

func playSilentAllocator(p *tab) {
	p.want("#allocator-name", "silent")
	p.goToHeapEvent("free", 1)
	p.want(stretchesThatLook("unknown"), "32 B")
	p.want(stretchesThatLook("used"), "#2")
	p.want(".heap-top, #holes, #quick, #dead")
}

func playWrappedAllocator(p *tab) {
	p.goToHeapEvent("free", 1)
	p.wantHeap(96, "48 B", "#2", "16 B")
	p.want("#quick", "48 B")
	p.want("#dead", "16 B")
}

// wantTip returns the numbers that the pattern's groups match.
func (p *tab) wantTip(pattern string) (numbers []int) {
	p.Helper()
	got := strings.Join(p.texts(".chart-tip"), "")
	match := regexp.MustCompile(pattern).FindStringSubmatch(got)
	if match == nil {
		p.Fatalf("the tip is %q, want %q", got, pattern)
	}
	for _, group := range match[1:] {
		number, err := strconv.Atoi(strings.ReplaceAll(group, ",", ""))
		p.check(err)
		numbers = append(numbers, number)
	}
	return numbers
}

func playTipsOfCrowds(p *tab) {
	const bar = ".band-heap .life-crowd" // the first has the oldest blocks, and is as long as the page
	p.hover(bar)
	counts := p.wantTip(`^(\d+) objects: #2, #4, #6, …the first born before this page begins, the last at .*\n` +
		`at step (?:49|50),\d{3}: (\d+) alive, ([\d,]+) B\n(\d+) still alive where the page is cut, (\d+) freed$`)
	all, alive, size, kept, freed := counts[0], counts[1], counts[2], counts[3], counts[4]
	if all != kept+freed || alive != kept || size != 8*alive {
		p.Errorf("the tip's figures do not add up: %v", counts)
	}
	p.click(bar)
	if moment := p.moment(); moment < 49_000 || moment > 51_000 {
		p.Errorf("the middle of a crowd leads to moment %d", moment)
	}
	p.hover(".band-stack .life-crowd")
	p.wantTip(`^4,3\d\d objects: nodethe first born .*, the last at step 99,9\d\d\n.*\n4,3\d\d out of scope`)
	p.hover(`.life[data-name="head"]`)
	p.wantTip(`a local of main\nborn before this page begins\nstill alive where the page is cut$`)
}

func playStacksOfThreads(p *tab) {
	p.want(".plot h3", "Heap", "The stack of the main thread", "The stack of thread 1", "The stack of thread 2")
	p.want(".band-stack:nth-child(1 of .band.band-stack) .life span", "threads", "inputs", "i", "result", "result")
	const second = ".band-stack:nth-child(3 of .band.band-stack) "
	p.want(second+".life span", "argument", "mine", "result")
	p.hover(second + `[data-name="mine"]`)
	p.wantTip(`a local of work, on the stack of thread 2\nborn at .*line 6, in thread 2\n.*line 10, in thread 2$`)
	p.hover(`.life[data-name="#1"]`)
	p.wantTip(`born at .*line 7, in thread [12]\nfreed at .*line 21, in the main thread$`)
}

func playChartsShownLate(p *tab) {
	p.want(".life, .stretch")
	p.press("aaa")
	p.click(button("fold-lifetimes"))
	p.click(button("fold-allocator"))
	for _, size := range []screen{projector, phone, roomForCharts} {
		p.resize(size)
		p.want(".band-heap .life span", "#1", "#2", "#3")
		p.wantHeap(48, "#1", "#2", "#3")
		faults := evaluate[[]string](p, `[...document.querySelectorAll(
			"#charts :is(.band-heap .life span, .stretch span, .range-base, .figures *, p span, h3)"
		)].filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12 ||
			each.getBoundingClientRect().right > each.closest(".panel").getBoundingClientRect().right
		).map((each) => each.textContent)`)
		if len(faults) > 0 {
			p.Errorf("at %v, these are too small or out of sight: %q", size, faults)
		}
	}
}
