package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
)

// blocks returns the live ones, oldest first.
func (x *examiner) blocks() (blocks []memory.Object) {
	graph := x.space.Graph()
	for block := range graph.Blocks() {
		blocks = append(blocks, graph.Object(block))
	}
	slices.SortFunc(blocks, byNumber)
	return blocks
}

func byNumber(a, b memory.Object) int { return cmp.Compare(a.Number, b.Number) }

func (x *examiner) showHeap(argument string) error {
	const usual = 20
	most, err := countIn(argument, usual)
	if err != nil {
		return err
	}
	blocks, allocator := x.blocks(), x.debugger.Summary(false).Heap.Allocator
	if len(blocks) == 0 {
		x.out.Say("The %s heap has no blocks.", allocator)
	} else {
		x.out.Say("The %s heap has %s.", allocator, amount(blocks, "block"))
	}
	if len(blocks) <= most {
		x.listBlocks(blocks)
	} else {
		x.listOrigins(blocks, max(most, usual))
		x.out.Say("  :heap %d lists them one by one.", len(blocks))
	}
	if span := x.space.HeapSpan(); span.End > span.Start {
		x.showMap(span, blocks)
	}
	return nil
}

func (x *examiner) listBlocks(blocks []memory.Object) {
	var rows table
	for _, block := range blocks {
		typeName := ""
		if o := x.whole(block); !o.isGuess {
			typeName = shortened(o.Shape.Name)
		}
		rows.add(fmt.Sprintf("#%d", block.Number), count(block.Size, "byte"), fmt.Sprintf("at %#x", block.First.Address()), x.birthOf(block), typeName)
	}
	x.showTable("  ", rows)
}

func (x *examiner) birthOf(block memory.Object) string {
	return "allocated" + within(x.debugger.HistoryOf(block).Allocated)
}

// listOrigins gives a row to each line that has allocated.
func (x *examiner) listOrigins(blocks []memory.Object, most int) {
	var places []string
	placeOf, byPlace := map[uint32]string{}, map[string][]memory.Object{}
	for _, block := range blocks {
		if placeOf[block.Origin] == "" {
			placeOf[block.Origin] = x.birthOf(block)
		}
		place := placeOf[block.Origin]
		if byPlace[place] = append(byPlace[place], block); len(byPlace[place]) == 1 {
			places = append(places, place)
		}
	}
	var rows table
	for _, place := range places[:min(len(places), most)] {
		rows.add(amount(byPlace[place], "block"), place, numbersOf(byPlace[place]))
	}
	if x.showTable("  ", rows); len(places) > most {
		x.out.Say("  ... and those of %s", count(len(places)-most, "other line"))
	}
}

// numbersOf lists blocks that are in order, as in "#1, #3 to #9".
func numbersOf(blocks []memory.Object) string {
	const mostRuns = 6
	var runs []string
	for len(blocks) > 0 && len(runs) < mostRuns {
		length := 1
		for length < len(blocks) && blocks[length].Number == blocks[0].Number+uint64(length) {
			length++
		}
		run := fmt.Sprintf("#%d to #%d", blocks[0].Number, blocks[length-1].Number)
		if length < 3 {
			run, length = fmt.Sprintf("#%d", blocks[0].Number), 1
		}
		runs, blocks = append(runs, run), blocks[length:]
	}
	if len(blocks) > 0 {
		runs = append(runs, "...")
	}
	return strings.Join(runs, ", ")
}
