package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/vm"
)

// maxNames is how many different names an entry shows.
const maxNames = 3

// AllLeftBehind lists the blocks of every kind and the open files, and then their totals.
// It says nothing if there are none.
func (p *Printer) AllLeftBehind(leaks []vm.Leak, unclosed []vm.OpenFile) {
	for _, group := range byPlace(unclosed, func(file vm.OpenFile) vm.Stack { return file.Stack }) {
		p.section(group[0].Stack, blue, "still open", describeFiles(group)+", opened here")
		p.line()
	}
	p.Leaks(leaks, true)
	if len(unclosed) > 0 {
		p.heading("", yellow, "never closed", spell.Count(len(unclosed), "file"))
	}
}

// byPlace groups the items that have the same stack, and keeps their order.
func byPlace[T any](items []T, stackOf func(T) vm.Stack) (groups [][]T) {
	for _, item := range items {
		isItsGroup := func(group []T) bool { return slices.Equal(stackOf(group[0]), stackOf(item)) }
		i := slices.IndexFunc(groups, isItsGroup)
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// describeFiles returns a phrase such as `"a.txt"` or `9 files ("a.txt", "b.txt", "c.txt", ...)`.
func describeFiles(files []vm.OpenFile) string {
	var names []string
	for _, file := range files {
		name := `"` + file.Name + `"`
		if slices.Contains(names, name) {
			continue
		}
		if len(names) == maxNames {
			names = append(names, "...")
			break
		}
		names = append(names, name)
	}
	if len(files) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%d files (%s)", len(files), strings.Join(names, ", "))
}
