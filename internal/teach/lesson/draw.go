package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/teach/trace"
)

const (
	pageWidth = 80
	margin    = "  "
	boxWidth  = pageWidth/2 - len(margin)
	rowWidth  = boxWidth - len("|  |")
)

// draw returns the lines of a picture: the stack and the heap side by side, and any details below.
func (m moment) draw() []string {
	if m.detail == withColumn {
		return m.drawColumn()
	}
	stack, heap := m.drawStacks(), []string{"HEAP"}
	for _, block := range m.blocks() {
		heap = append(heap, box(m.titleOf(m.Objects[block]), m.rows(m.fields(block)), m.statusOf(block))...)
	}
	if len(heap) == 1 {
		heap = append(heap, "(empty)")
	}
	picture := sideBySide(stack, heap)
	if m.detail == withMap {
		picture = append(picture, below(m.drawMap())...)
	}
	if m.collection != nil {
		picture = append(picture, below(m.drawCollection())...)
	}
	return picture
}

// drawStacks says whose each stack is, if the program has threads.
func (m moment) drawStacks() (lines []string) {
	for index, stack := range m.Stacks {
		if !stack.IsAliveAt(m.step) {
			continue
		}
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		if state := m.stateOf(index); len(m.Stacks) > 1 {
			lines = append(lines, "STACK of "+state.Owner+", which", state.Activity)
		} else {
			lines = append(lines, "STACK")
		}
		for _, frame := range m.framesOf(index) {
			lines = append(lines, box(m.Frames[frame].Function, m.rows(m.variables(frame)), "")...)
		}
	}
	return lines
}

func (m moment) titleOf(block trace.Object) string {
	return fmt.Sprintf("%s: %d bytes", m.nameOf(block), block.Size)
}

func (m moment) nameOf(object trace.Object) string {
	if m.detail == withAddresses && object.Region == trace.Heap {
		return fmt.Sprintf("%s at %#x", object.Name, object.Address)
	}
	return object.Name
}

func (m moment) statusOf(index int) string {
	switch block := m.Objects[index]; {
	case m.collection != nil && slices.Contains(m.collection.Marked, index):
		return "marked"
	case m.collection != nil && slices.Contains(m.collection.Swept, index):
		return "not marked: SWEPT"
	case block.Lost == trace.None || m.step < block.Lost:
		return ""
	case block.IsCollectable:
		return "GARBAGE"
	}
	return "LEAKED"
}

// dangling follows a pointer to a dead object, on a row of its own if need be.
const dangling = "  DANGLING"

func (m moment) rows(fields []field) (rows []string) {
	labelWidth := labelWidthOf(fields)
	for _, each := range fields {
		rows = append(rows, m.rowsOf(each, labelWidth)...)
	}
	return rows
}

func labelWidthOf(fields []field) (width int) {
	for _, each := range fields {
		width = max(width, utf8.RuneCountInString(each.label))
	}
	return width
}

func (m moment) rowsOf(f field, labelWidth int) []string {
	row := strings.TrimSpace(fmt.Sprintf("%-*s  %s", labelWidth, f.label, m.spell(f.value)))
	if pointer, dangles := strings.CutSuffix(row, dangling); dangles && utf8.RuneCountInString(row) > rowWidth {
		return []string{pointer, strings.Repeat(" ", labelWidth) + dangling}
	}
	return []string{row}
}

func (m moment) spell(value *trace.Change) string {
	if value == nil {
		return "?"
	}
	if value.Target == trace.None {
		return value.Text
	}
	target := m.Objects[value.Target]
	text := "→ " + m.nameOf(target)
	if value.Offset != 0 {
		text += fmt.Sprintf(" %+d", value.Offset)
	}
	if !target.IsAliveAt(m.step) {
		text += dangling
	}
	return text
}

func (m moment) drawCollection() []string {
	var roots []string
	for _, frame := range m.frames() {
		for _, each := range m.variables(frame) {
			if each.value != nil && slices.Contains(m.collection.Roots, each.value.Target) {
				roots = append(roots, each.label+" "+m.spell(each.value))
			}
		}
	}
	return []string{
		"ROOTS  " + listed(roots),
		"MARK   " + listed(m.namesOf(m.collection.Marked)),
		"SWEEP  " + listed(m.namesOf(m.collection.Swept)),
	}
}

func (m moment) namesOf(objects []int) (names []string) {
	for _, index := range objects {
		names = append(names, m.Objects[index].Name)
	}
	return names
}

func listed(words []string) string { return cmp.Or(strings.Join(words, ", "), "none") }

// box frames some rows, with a title in its top edge and a status in its bottom edge.
func box(title string, rows []string, status string) []string {
	lines := []string{"┌" + edge(title) + "┐"}
	for _, row := range rows {
		lines = append(lines, fmt.Sprintf("│ %-*.*s │", rowWidth, rowWidth, row))
	}
	return append(lines, "└"+edge(status)+"┘")
}

func edge(label string) string {
	if label != "" {
		label = "─ " + label + " "
	}
	return fmt.Sprintf("%.*s", boxWidth-len("++"), label+strings.Repeat("─", boxWidth))
}

func sideBySide(left, right []string) []string {
	lines := make([]string, max(len(left), len(right)))
	left, right = append(left, lines...), append(right, lines...) // blanks, for the shorter
	for i := range lines {
		lines[i] = strings.TrimRight(fmt.Sprintf("%s%-*s%s%s", margin, boxWidth, left[i], margin, right[i]), " ")
	}
	return lines
}

func below(lines []string) []string {
	indented := []string{""}
	for _, line := range lines {
		indented = append(indented, margin+line)
	}
	return indented
}
