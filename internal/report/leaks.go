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
		listed++
		if listed <= maxLeaks || all {
			p.leak(leak)
			p.line()
		}
	}
	if listed > maxLeaks && !all {
		rest := spell.Count(uint64(listed-maxLeaks), "smaller leak")
		p.line(p.paint(dim, fmt.Sprintf("... and %s; --leaks=all lists everything", rest)))
		p.line()
	}
	if listed > 0 {
		p.heading("", yellow, "never freed", leakTotals(leaks))
	}
}

func (p *Printer) leak(leak vm.Leak) {
	what := bytesIn(leak.Bytes, leak.Blocks, "block") + ", allocated here"
	if leak.Blocks == 1 {
		what = fmt.Sprintf("%s in block #%d, allocated here", spell.Count(leak.Bytes, "byte"), leak.First)
	}
	switch leak.Kind {
	case "lost":
		if leak.DraggedBlocks > 0 {
			dragged := bytesIn(leak.DraggedBytes, leak.DraggedBlocks, "more block")
			what += fmt.Sprintf(", and with %s %s", pronoun(leak.Blocks), dragged)
		}
		p.section(leak.Stack, yellow, "lost", what)
	case "indirect":
		p.section(leak.Stack, yellow, "lost indirectly", what)
	default:
		if leak.Library {
			what += ", and kept by the library or the runtime"
		}
		p.section(leak.Stack, blue, "still reachable", what)
		for _, path := range leak.Paths {
			p.line(p.paint(blue, fmt.Sprintf("%*spath: ", gutter, "")), p.paint(regular, path))
		}
		if rest := leak.Blocks - uint64(len(leak.Paths)); rest > 0 && len(leak.Paths) > 0 {
			p.elision("and " + spell.Count(rest, "later block"))
		}
	}
}

// bytesIn returns a phrase such as "48 bytes in 3 blocks".
func bytesIn(bytes, blocks uint64, noun string) string {
	return spell.Count(bytes, "byte") + " in " + spell.Count(blocks, noun)
}

func pronoun(blocks uint64) string {
	if blocks == 1 {
		return "it"
	}
	return "them"
}

var leakKinds = []struct{ name, label string }{
	{"lost", "lost"}, {"indirect", "lost indirectly"}, {"reachable", "still reachable"},
}

func leakTotals(leaks []vm.Leak) string {
	var totals []string
	for _, kind := range leakKinds {
		var blocks, bytes uint64
		for _, leak := range leaks {
			if leak.Kind == kind.name {
				blocks, bytes = blocks+leak.Blocks, bytes+leak.Bytes
			}
		}
		if blocks > 0 {
			totals = append(totals, bytesIn(bytes, blocks, "block")+" "+kind.label)
		}
	}
	return strings.Join(totals, ", ")
}
