package page

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// A heapState is what the engine holds at one moment. Offsets count from the start of the heap.
type heapState struct {
	Top       uint64
	Footprint uint64
	Stretches []heapStretch // in order of address
}

type heapStretch struct {
	Start, End uint64
	What       string // a block's name, such as "#3"; or "hole", "quick", "reserved" or "dead"
}

func moduleOfSource(t *testing.T, path string) *ir.Module {
	t.Helper()
	text, err := toolchain.Toolchain{}.ToIR(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	module, err := ir.Parse(path+" (as IR)", text)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// heapStates runs a program that has one thread, and returns the heap at each moment. It uses neither
// the recorder nor the allocator's reports: it reads the object table and the allocator's private fields.
func heapStates(t *testing.T, module *ir.Module, options vm.Options) (states []heapState) {
	t.Helper()
	machine, err := inspector.New(inspector.Subject{Module: module}, options)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { must(t, machine.Close()) }()
	if err := machine.StartMain([]string{"program"}); err != nil {
		t.Fatal(err)
	}
	machine.SetAlarm(0)
	outcome, _ := machine.Resume(func() bool {
		in, _ := machine.Current()
		frames := machine.FramesOf(in.Block().Function().Blocks()[0].Instructions()[0])
		if !frames[len(frames)-1].Library {
			states = append(states, peekAtHeap(machine.Space()))
		}
		return false
	})
	if outcome.Err != nil {
		t.Fatal(outcome.Err)
	}
	return append(states, peekAtHeap(machine.Space()))
}

// privateField follows a path of field names, through pointers and interfaces.
func privateField(value reflect.Value, path string) reflect.Value {
	for name := range strings.SplitSeq(path, ".") {
		for value.Kind() != reflect.Struct {
			value = value.Elem()
		}
		value = value.FieldByName(name)
	}
	return value
}

func peekAtHeap(space *memory.Memory) heapState {
	whole := reflect.ValueOf(space)
	start := privateField(whole, "heap.span.Start").Uint()
	allocator := privateField(whole, "heap.allocator")
	state := heapState{Top: privateField(allocator, "top").Uint() - start, Footprint: space.HeapStats().Footprint}

	var known []heapStretch
	add := func(address, size uint64, what string) {
		offset := uint64(uint32(address)) - start
		known = append(known, heapStretch{offset, offset + size, what})
	}
	graph := space.Graph()
	for each := range graph.Blocks() {
		block := graph.Object(each)
		room := (max(block.Size, 1) + heap.Granule - 1) / heap.Granule * heap.Granule
		add(block.First.Address, room, fmt.Sprint("#", block.Number))
		if block.Family == memory.Break {
			add(block.First.Address+room, privateField(whole, "programBreak.room").Uint()-room, "reserved")
		}
	}
	peekAtHoles(allocator, add)
	peekAtHoles(privateField(whole, "heap.spare.allocator"), add)

	slices.SortFunc(known, func(a, b heapStretch) int { return cmp.Compare(a.Start, b.Start) })
	var reached uint64
	for _, each := range known {
		state.Stretches = append(state.Stretches, heapStretch{reached, min(each.Start, state.Top), "dead"}, each)
		reached = each.End
	}
	state.Stretches = append(state.Stretches, heapStretch{reached, state.Top, "dead"})
	state.Stretches = slices.DeleteFunc(state.Stretches, func(each heapStretch) bool { return each.Start >= each.End })
	return state
}

func peekAtHoles(allocator reflect.Value, add func(address, size uint64, what string)) {
	quick := privateField(allocator, "quick")
	if !quick.IsValid() { // it is an arena
		return
	}
	for granules := range quick.Len() {
		for _, address := range quick.Index(granules).Seq2() {
			add(address.Uint(), uint64(granules)*heap.Granule, "quick")
		}
	}
	for _, hole := range privateField(allocator, "holes.byStart").Seq2() {
		start := privateField(hole, "Start").Uint()
		add(start, privateField(hole, "End").Uint()-start, "hole")
	}
}

const randomHeapPrologue = `#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
size_t irrun_arena_mark(void);
void irrun_arena_release(size_t mark);
void *GC_malloc(size_t);
void GC_gcollect(void);
void *p[%d], *resized;
char *pages = MAP_FAILED;
size_t mark;
int main(void) {
  mark = irrun_arena_mark();
`

// randomHeapProgram returns C that uses the heap in every way, and is correct even if a request fails.
func randomHeapProgram(seed uint64) string {
	const slots, statements = 12, 120
	random := rand.New(rand.NewPCG(seed, 0))
	text := fmt.Appendf(nil, randomHeapPrologue, slots)
	say := func(format string, args ...any) { text = fmt.Appendf(text, "  "+format+"\n", args...) }
	var isSinceMark [slots]bool
	replace := func(slot int, format string, args ...any) {
		say("free(p[%d]); p[%[1]d] = NULL; p[%[1]d] = %s;", slot, fmt.Sprintf(format, args...))
		isSinceMark[slot] = true
	}
	for range statements {
		slot := random.IntN(slots)
		size := 1 + random.IntN([]int{32, 32, 100, 600, 3000, 12000}[random.IntN(6)])
		switch roll := random.IntN(100); {
		case roll < 28:
			replace(slot, "malloc(%d)", size-1)
		case roll < 36:
			align := 32 << random.IntN(6)
			replace(slot, "aligned_alloc(%d, %d)", align, align*(1+size%3))
		case roll < 40:
			replace(slot, "strdup(%q)", strings.Repeat("x", size%50))
		case roll < 60:
			say("if ((resized = realloc(p[%d], %d))) p[%[1]d] = resized;", slot, size)
			isSinceMark[slot] = true
		case roll < 76:
			replace(slot, "NULL")
		case roll < 81:
			say("p[%d] = resized = NULL;", slot)
		case roll < 85:
			say("GC_malloc(%d);", size)
		case roll < 87:
			say("GC_gcollect();")
		case roll < 90:
			say("mark = irrun_arena_mark();")
			clear(isSinceMark[:])
		case roll < 94:
			say("irrun_arena_release(mark);")
			for each, isReleased := range isSinceMark {
				if isReleased {
					say("p[%d] = NULL;", each)
				}
			}
			clear(isSinceMark[:])
		case roll < 96:
			say("if (pages != MAP_FAILED) munmap(pages + %d, 4096);", 4096*random.IntN(3))
			say("pages = mmap(NULL, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);")
		case roll < 98:
			say("if (pages != MAP_FAILED) munmap(pages, 3 * 4096);")
			say("pages = MAP_FAILED;")
		default:
			say("sbrk(%d);", size%300-50)
		}
	}
	return string(text) + "}\n"
}
