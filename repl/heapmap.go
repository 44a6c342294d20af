package repl

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A row fits in 80 columns, with its address.
const mapColumns, mapRows = 48, 12

// finestScale is the fewest bytes that a character of the map stands for. At it the smallest block can be labelled.
const finestScale = uint64(heap.Granule / len("[#1]"))

// showMap draws the heap as rows of characters, each of which stands for the same number of bytes:
//
//	[#1]....[#3====]
func (x *examiner) showMap(span heap.Span, blocks []memory.Object) {
	slices.SortFunc(blocks, func(a, b memory.Object) int { return cmp.Compare(a.First.Address, b.First.Address) })
	rooms := make([]heap.Span, len(blocks)) // what each block takes up, counted from the start of the heap
	for i, block := range blocks {
		start := block.First.Address - span.Start
		rooms[i] = heap.Span{Start: start, End: start + x.space.Extent(block.Size)}
	}
	size := span.End - span.Start
	scale := finestScale
	for size > scale*mapColumns*mapRows {
		scale *= 2
	}
	cells := shade(rooms, size, scale)
	for i, room := range rooms {
		first, end := (room.Start+scale-1)/scale, room.End/scale // the cells that it fills
		if first < end {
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
	if scale > finestScale {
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
	endOfHeap := heap.Span{Start: size}
	for _, room := range append(rooms, endOfHeap) {
		if room.Start > end {
			holes++
			free += room.Start - end
			largest = max(largest, room.Start-end)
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
