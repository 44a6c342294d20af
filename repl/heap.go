package repl

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/memory"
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

const mapColumns, mapRows = 64, 8

func (x *examiner) showMap(span heap.Span, blocks []memory.Object) {
	slices.SortFunc(blocks, func(a, b memory.Object) int { return cmp.Compare(a.First.Address(), b.First.Address()) })
	rooms := make([]heap.Span, len(blocks))
	for i, block := range blocks {
		start := block.First.Address() - span.Start
		rooms[i] = heap.Span{Start: start, End: start + x.space.Extent(block.Size)}
	}
	size, scale := span.End-span.Start, uint64(heap.Granule/len("[#1]"))
	for size > scale*mapColumns*mapRows {
		scale *= 2
	}
	cells := shade(rooms, size, scale)
	for i, room := range rooms {
		if first, end := (room.Start+scale-1)/scale, room.End/scale; first < end {
			outline(cells[first:end], blocks[i].Number)
		}
	}
	x.out.Say("")
	address := span.Start
	for row := range slices.Chunk(cells, mapColumns) {
		x.out.Say("  %#x  %s", address, row)
		address += mapColumns * scale
	}
	key := "[=] a block, . free"
	if scale > heap.Granule/4 {
		key = "[=] a block, = used, - partly used, . free"
	}
	x.out.Say("  A character is %d bytes: %s. %s", scale, key, holesAmong(rooms, size))
}

// shade returns a character for every so many bytes, which says how many of them are used.
func shade(rooms []heap.Span, size, scale uint64) []byte {
	used := make([]uint64, (size+scale-1)/scale)
	for _, room := range rooms {
		for cell := room.Start / scale; cell*scale < room.End; cell++ {
			used[cell] += min(room.End, (cell+1)*scale) - max(room.Start, cell*scale)
		}
	}
	cells := bytes.Repeat([]byte{'.'}, len(used))
	for i, n := range used {
		if n == min(scale, size-uint64(i)*scale) {
			cells[i] = '='
		} else if n > 0 {
			cells[i] = '-'
		}
	}
	return cells
}

// outline gives a block as much of its brackets and its number as there is room for.
func outline(cells []byte, number uint64) {
	if len(cells) < 2 {
		return
	}
	cells[0], cells[len(cells)-1] = '[', ']'
	for _, label := range []string{fmt.Sprintf("#%d", number), fmt.Sprint(number)} {
		if len(label) <= len(cells)-2 {
			copy(cells[1:], label)
			return
		}
	}
}

func holesAmong(rooms []heap.Span, size uint64) string {
	var holes, free, largest, end uint64
	for _, room := range append(rooms, heap.Span{Start: size}) {
		if room.Start > end {
			holes, free, largest = holes+1, free+room.Start-end, max(largest, room.Start-end)
		}
		end = room.End
	}
	switch holes {
	case 0:
		return "There are no holes."
	case 1:
		return fmt.Sprintf("There is one hole, of %d bytes.", free)
	}
	return fmt.Sprintf("There are %d bytes in %d holes, and the largest has %d.", free, holes, largest)
}
