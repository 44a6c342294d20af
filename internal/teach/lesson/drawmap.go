package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/teach/trace"
)

// bytesPerColumn is the same in all maps, so that two runs can be compared by eye. About 280 bytes fit.
const bytesPerColumn = 4

// A stretch is a range of the heap, counted from its start: a block, or a gap if it has no name.
type stretch struct {
	name       string
	start, end uint64
}

// drawMap shows the heap as the allocator sees it: blocks and gaps, by address.
func (m moment) drawMap() []string {
	gap := "hole"
	if m.Heap == "arena" {
		gap = "dead"
	}
	var bar, scale string
	var used, top uint64
	for _, each := range m.stretches() {
		columns := int((each.end - each.start) / bytesPerColumn)
		if each.name == "" {
			bar += centred(gap, ".", columns)
		} else {
			bar += "[" + centred(each.name, " ", columns-len("[]")) + "]"
			used += each.end - each.start
		}
		scale += fmt.Sprintf("%-*d", columns, each.start)
		top = each.end
	}
	return []string{
		fmt.Sprintf("THE ALLOCATOR'S MAP: %d bytes taken, %d of them in use", top, used),
		bar + " top", fmt.Sprint(scale, top),
	}
}

// stretches covers all the addresses that the heap has used so far.
func (m moment) stretches() []stretch {
	var blocks, all []stretch
	var reached, top uint64
	for _, each := range m.Objects {
		if each.Region != trace.Heap || each.Born > m.step {
			continue
		}
		start := each.Address - m.HeapStart
		top = max(top, start+each.Room)
		if each.IsAliveAt(m.step) {
			blocks = append(blocks, stretch{each.Name, start, start + each.Room})
		}
	}
	slices.SortFunc(blocks, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	for _, block := range blocks {
		gap := stretch{start: reached, end: block.start}
		all = append(all, gap, block)
		reached = block.end
	}
	all = append(all, stretch{start: reached, end: top})
	return slices.DeleteFunc(all, func(s stretch) bool { return s.start == s.end })
}

func centred(text, filler string, columns int) string {
	spare := max(columns-len(text), 0)
	return strings.Repeat(filler, spare/2) + text + strings.Repeat(filler, spare-spare/2)
}
