package report

import (
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/vm"
)

// Unjoined lists the threads that were neither joined nor detached. It says nothing if there are none.
func (p *Printer) Unjoined(threads []vm.UnjoinedThread) {
	if len(threads) == 0 {
		return
	}
	groups := byPlace(threads, func(thread vm.UnjoinedThread) vm.Stack { return thread.Stack })
	for _, group := range groups[:min(len(groups), maxLeaks)] {
		what := spell.Count(len(group), "thread")
		if len(group) == 1 {
			what = fmt.Sprint("thread ", group[0].Number)
		}
		p.section(group[0].Stack, yellow, "not joined", what+", made here")
		p.line()
	}
	total := spell.Count(len(threads), "thread")
	hasEnded := func(thread vm.UnjoinedThread) bool { return !thread.IsRunning }
	running := slices.DeleteFunc(slices.Clone(threads), hasEnded)
	if len(running) > 0 {
		total += fmt.Sprintf(", of which the end of the program cut %d short", len(running))
	}
	p.heading("", yellow, "never joined or detached", total)
}
