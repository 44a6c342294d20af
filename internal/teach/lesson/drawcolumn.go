package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const addressWidth = len("0x7ffc00000000")

// drawColumn shows the running stack above the heap, with the address of each row. The highest is at the top.
func (m moment) drawColumn() []string {
	lines := []string{beside("ADDRESS", "STACK")}
	for _, frame := range m.framesOf(m.runningStack()) {
		lines = append(lines, m.addressedBox(m.Frames[frame].Function, m.variables(frame), "")...)
	}
	for _, row := range []string{"↓ the stack grows down", "  (unused addresses)", "↑ the heap grows up"} {
		lines = append(lines, beside("", "  "+row))
	}
	blocks := m.blocks()
	slices.SortFunc(blocks, func(a, b int) int { return cmp.Compare(m.Objects[b].Address, m.Objects[a].Address) })
	for _, block := range blocks {
		lines = append(lines, m.addressedBox(m.titleOf(m.Objects[block]), m.fields(block), m.statusOf(block))...)
	}
	if len(blocks) == 0 {
		return append(lines, beside("", "HEAP (empty)"))
	}
	return append(lines, beside("", "HEAP"))
}

func (m moment) addressedBox(title string, fields []field, status string) []string {
	slices.SortFunc(fields, func(a, b field) int { return cmp.Compare(b.address, a.address) })
	var rows []string
	addresses := []string{""} // for the top edge
	for _, each := range fields {
		ofField := m.rowsOf(each, labelWidthOf(fields))
		rows = append(rows, ofField...)
		addresses = append(addresses, fmt.Sprintf("%#x", each.address))
		addresses = append(addresses, make([]string, len(ofField)-1)...)
	}
	lines := box(title, rows, status)
	for i, address := range append(addresses, "") {
		lines[i] = beside(address, lines[i])
	}
	return lines
}

func beside(address, text string) string {
	return strings.TrimRight(fmt.Sprintf("%s%-*s%s%s", margin, addressWidth, address, margin, text), " ")
}
