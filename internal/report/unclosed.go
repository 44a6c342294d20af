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
	for _, group := range byPlace(unclosed) {
		p.section(group[0].Stack, blue, "still open", describeFiles(group)+", opened here")
		p.line()
	}
	p.Leaks(leaks, true)
	if len(unclosed) > 0 {
		p.heading("", yellow, "never closed", spell.Count(len(unclosed), "file"))
	}
}

// byPlace groups the files that were opened with the same stack, and keeps their order.
func byPlace(files []vm.OpenFile) (groups [][]vm.OpenFile) {
	for _, file := range files {
		isItsGroup := func(group []vm.OpenFile) bool { return slices.Equal(group[0].Stack, file.Stack) }
		i := slices.IndexFunc(groups, isItsGroup)
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], file)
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
