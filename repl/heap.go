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
	blocks, allocator := x.blocks(), x.allocatorName()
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
		if o := x.values.OfObject(block); !o.IsGuess {
			typeName = shortened(o.Shape.Name)
		}
		address := fmt.Sprintf("at %#x", block.First.Address)
		rows.add(fmt.Sprintf("#%d", block.Number), byteCount(block.Size), address, x.birthOf(block), typeName)
	}
	x.showTable("  ", rows)
}

// listOrigins gives a row to each line that has allocated.
func (x *examiner) listOrigins(blocks []memory.Object, most int) {
	var places []string
	placeOf := map[uint32]string{} // by origin, of which one line may have several
	byPlace := map[string][]memory.Object{}
	for _, block := range blocks {
		if placeOf[block.Origin] == "" {
			placeOf[block.Origin] = x.birthOf(block)
		}
		place := placeOf[block.Origin]
		if byPlace[place] == nil {
			places = append(places, place)
		}
		byPlace[place] = append(byPlace[place], block)
	}
	var rows table
	for _, place := range places[:min(len(places), most)] {
		rows.add(amount(byPlace[place], "block"), place, numbersOf(byPlace[place]))
	}
	x.showTable("  ", rows)
	if len(places) > most {
		x.out.Say("  ... and those of %s", count(len(places)-most, "other line"))
	}
}

// numbersOf lists blocks that are in order, as in "#1, #3 to #9".
func numbersOf(blocks []memory.Object) string {
	const mostItems, shortestRange = 6, 3
	var items []string
	for len(blocks) > 0 && len(items) < mostItems {
		first := blocks[0].Number
		length := 1
		for length < len(blocks) && blocks[length].Number == first+uint64(length) {
			length++
		}
		if length >= shortestRange {
			items = append(items, fmt.Sprintf("#%d to #%d", first, blocks[length-1].Number))
			blocks = blocks[length:]
		} else {
			items = append(items, fmt.Sprintf("#%d", first))
			blocks = blocks[1:]
		}
	}
	if len(blocks) > 0 {
		items = append(items, "...")
	}
	return strings.Join(items, ", ")
}
