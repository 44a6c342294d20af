package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// bytesPerColumn is the same in all maps, so that two runs can be compared by eye. About 280 bytes fit.
const bytesPerColumn = 4

// A stretch is a range of the heap, counted from its start.
type stretch struct {
	name       string // of a block, or else the kind of a gap
	isBlock    bool
	start, end uint64
}

// drawMap shows the heap as the allocator has reported it: blocks and gaps, by address.
func (m moment) drawMap() []string {
	var bar, scale string
	var used uint64
	top := m.top()
	for _, each := range m.stretches(top) {
		columns := int((each.end - each.start) / bytesPerColumn)
		if each.isBlock {
			bar += "[" + centred(each.name, " ", columns-len("[]")) + "]"
			used += each.end - each.start
		} else {
			bar += centred(each.name[:min(len(each.name), columns)], ".", columns)
		}
		scale += fmt.Sprintf("%-*d", columns, each.start)
	}
	return []string{
		fmt.Sprintf("THE ALLOCATOR'S MAP: %d bytes taken, %d of them in use", top, used),
		bar + " top", fmt.Sprint(scale, top),
	}
}

// top is known, as each allocator that a lesson can choose reports it.
func (m moment) top() (top uint64) {
	for _, level := range m.Levels {
		if level.Step <= m.step {
			top = uint64(level.Top)
		}
	}
	return top
}

// stretches covers all the addresses below the top.
func (m moment) stretches(top uint64) []stretch {
	var known, all []stretch
	for _, index := range m.blocks() {
		block := m.Objects[index]
		start := block.Address - m.HeapStart
		known = append(known, stretch{block.Name, true, start, start + block.Room})
	}
	for _, gap := range m.Gaps {
		if gap.IsAliveAt(m.step) {
			known = append(known, stretch{gap.Kind, false, gap.Start, gap.End})
		}
	}
	slices.SortFunc(known, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	var reached uint64
	for _, each := range known {
		all = append(all, stretch{"dead", false, reached, each.start}, each)
		reached = each.end
	}
	all = append(all, stretch{"dead", false, reached, top})
	return slices.DeleteFunc(all, func(s stretch) bool { return s.start == s.end })
}

func centred(text, filler string, columns int) string {
	spare := max(columns-len(text), 0)
	return strings.Repeat(filler, spare/2) + text + strings.Repeat(filler, spare-spare/2)
}
