package page

import (
	"fmt"
	"slices"

	"github.com/chromedp/chromedp/kb"
)

// wantHeap checks the allocator's labels in order of address, and where its top is.
func (p *tab) wantHeap(top int, want ...string) {
	p.Helper()
	if got := p.texts(".stretch:not([data-from-above])"); !slices.Equal(got, want) {
		p.Errorf("allocator: got %q, want %q", got, want)
	}
	p.wantCount(fmt.Sprintf(`.heap-top[data-offset="%d"]`, top), 1)
}

func playLifetimes(p *tab) {
	p.want(`.band-heap .life[data-fate="freed"] span`, "#1", "#2", "#3")
	p.wantCount(`.band-stack .life[data-name="node"]`, 3)
	p.wantCount(`.band-stack .lane:has([data-name="node"])`, 1)

	p.press("aa")
	birth := p.moment()
	p.press(kb.End)
	const bar = `.life[data-name="#2"]`
	p.hover(bar)
	p.want(".chart-tip b", "#2: struct node, 16 B")
	p.wantWithin(".chart-tip", fmt.Sprintf("born at step %d, line 7", birth))
	p.click(bar)
	p.wantMoment(birth)

	gap := p.boxOf(".chart-cursor").X - p.boxOf(bar).X
	if gap < -2 || gap > 2 {
		p.Errorf("the cursor is %.1f pixels from the start of the bar", gap)
	}
}

func playFreeList(p *tab) {
	p.press("f")
	p.wantHeap(64, "32 B", "#2")
	p.want("#quick", "32 B")
	p.press("a")
	p.wantHeap(64, "#3", "#2")
	p.want("#in-use", "64 B")
	p.want("#footprint", "64 B")
}

func playArena(p *tab) {
	p.press("fa")
	p.wantHeap(96, "32 B", "#2", "#3")
	p.want("#in-use", "64 B")
	p.want("#footprint", "96 B")
	p.press(kb.End)
	p.wantHeap(96, "96 B")
}

func playRelease(p *tab) {
	p.press("aaa")
	p.wantHeap(80, "#1", "#2", "#3")
	p.press("f")
	p.wantHeap(16, "#1")
	p.want("#footprint", "80 B")
}
