package report

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/vm"
)

// maxLeaks bounds the entries shown unless all are asked for. The totals and the JSON report count every one.
const maxLeaks = 20

// Leaks lists the lost blocks and what they drag along, or all kinds of block.
// It says nothing if there are none to list.
func (p *Printer) Leaks(leaks []vm.Leak, all bool) {
	listed := 0
	for _, leak := range leaks {
		if leak.Kind != "lost" && !all {
			continue
		}
		if listed++; listed <= maxLeaks || all {
			p.leak(leak)
			p.line()
		}
	}
	if listed > maxLeaks && !all {
		p.line(p.paint(dim, fmt.Sprintf("... and %s; --leaks=all lists everything", spell.Count(uint64(listed-maxLeaks), "smaller leak"))))
		p.line()
	}
	if listed > 0 {
		p.heading("", yellow, "never freed", leakTotals(leaks))
	}
}

func (p *Printer) leak(leak vm.Leak) {
	what := fmt.Sprintf("%s in %s, allocated here", spell.Count(leak.Bytes, "byte"), spell.Count(leak.Blocks, "block"))
	if leak.Blocks == 1 {
		what = fmt.Sprintf("%s in block #%d, allocated here", spell.Count(leak.Bytes, "byte"), leak.First)
	}
	switch leak.Kind {
	case "lost":
		if leak.DraggedBlocks > 0 {
			what += fmt.Sprintf(", and with %s %s in %s", pronoun(leak.Blocks), spell.Count(leak.DraggedBytes, "byte"), spell.Count(leak.DraggedBlocks, "more block"))
		}
		p.section(leak.Stack, yellow, "lost", what)
	case "indirect":
		p.section(leak.Stack, yellow, "lost indirectly", what)
	default:
		p.section(leak.Stack, blue, "still reachable", what)
		for _, path := range leak.Paths {
			p.line(p.paint(blue, fmt.Sprintf("%*spath: ", gutter, "")), p.paint(regular, path))
		}
		if rest := leak.Blocks - uint64(len(leak.Paths)); rest > 0 && len(leak.Paths) > 0 {
			p.elision("and " + spell.Count(rest, "later block"))
		}
	}
}

func pronoun(blocks uint64) string {
	if blocks == 1 {
		return "it"
	}
	return "them"
}

func leakTotals(leaks []vm.Leak) string {
	var totals []string
	for _, kind := range [][2]string{{"lost", "lost"}, {"indirect", "lost indirectly"}, {"reachable", "still reachable"}} {
		var blocks, bytes uint64
		for _, leak := range leaks {
			if leak.Kind == kind[0] {
				blocks, bytes = blocks+leak.Blocks, bytes+leak.Bytes
			}
		}
		if blocks > 0 {
			totals = append(totals, fmt.Sprintf("%s in %s %s", spell.Count(bytes, "byte"), spell.Count(blocks, "block"), kind[1]))
		}
	}
	return strings.Join(totals, ", ")
}
