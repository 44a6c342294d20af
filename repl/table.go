package repl

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// A table is rows of cells, to be shown in columns.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

func (s *session) showTable(indent string, rows table) {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")) // a Builder cannot fail
	}
	_ = columns.Flush()
	for line := range strings.Lines(text.String()) {
		s.out.Say("%s%s", indent, strings.TrimRight(line, " \n"))
	}
}

func shortened(typeName string) string {
	const widest = 36
	if letters := []rune(typeName); len(letters) > widest {
		return string(letters[:widest-3]) + "..."
	}
	return typeName
}
