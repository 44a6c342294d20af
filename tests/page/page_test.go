package page

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irrun/irrun/tests/internal/harness"
)

// TestPage plays the pages that irrun trace writes, and checks what they draw.
func TestPage(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	for _, test := range []struct {
		name, command string
		play          func(*tab)
	}{
		{"list", "list.c", playList},
		{"moving", "list.c", playMoving},
		{"URL", "list.c", playURL},
		{"lifetimes", "list.c", playLifetimes},
		{"dangling", "dangling.c", playDangling},
		{"leak", "leak.c", playLeak},
		{"collection", "cycle.c --gc-stress", playCollection},
		{"free list", "holes.c", playFreeList},
		{"arena", "holes.c --heap=arena", playArena},
		{"release", "regions.c --heap=arena", playRelease},
		{"markup in text", "markup.c", playMarkupInText},
		{"markup in names", "markup.ll", playMarkupInNames},
		{"threads", "threads.c", playThreads},
		{"cut", "crowd.c", playCut},
	} {
		t.Run(test.name, func(t *testing.T) {
			words := strings.Fields(test.command)
			test.play(openTrace(browser, t, words[0], words[1:]...))
		})
	}
}

const blockNames = `#diagram .box[data-region="heap"] .title .name`

func button(command string) string { return fmt.Sprintf("[data-command=%q]", command) }

// moment returns the number of the moment that the page shows, which the page labels "step".
func (p *tab) moment() int {
	p.Helper()
	return evaluate[int](p, `Number(document.getElementById("diagram").dataset.step)`)
}

func (p *tab) wantMoment(want int) {
	p.Helper()
	if got := p.moment(); got != want {
		p.Errorf("at moment %d, want %d", got, want)
	}
}

// wantArrows checks every arrow, as "FROM -> TO", with "-x" for one that dangles.
func (p *tab) wantArrows(want ...string) {
	p.Helper()
	got := evaluate[[]string](p, `[...document.querySelectorAll(".arrow")].map(({dataset}) => {
		const name = (id) => document.querySelector("[data-object='" + id + "']").dataset.name;
		return name(dataset.from) + ("dangling" in dataset ? " -x " : " -> ") + name(dataset.to);
	}).sort()`)
	if !slices.Equal(got, want) {
		p.Errorf("arrows: got %q, want %q", got, want)
	}
}

func (p *tab) runToLine(text string) {
	p.Helper()
	for !slices.Contains(p.texts("#source .next"), text) {
		before := p.moment()
		p.press(kb.ArrowRight)
		if p.moment() == before {
			p.Fatalf("the run ended before %q", text)
		}
	}
}

func playList(p *tab) {
	p.want(blockNames)
	p.press("aa")
	p.want(blockNames, "#1", "#2")
	p.want("#diagram .frame .name", "main", "push")
	p.want("#output", "")
	p.wantCount(".thread", 0)

	p.runToLine("while (head) {")
	p.want("#diagram .frame .name", "main")
	p.want(`.cell[data-label="value"] .value`, "11", "22", "33")
	p.wantArrows("#2 -> #1", "#3 -> #2", "head -> #3")
	p.wantHeap(48, "#1", "#2", "#3")
	p.want("#heap-bytes", "48 B")
	p.want("#output", "built")

	p.click(button("next-free"))
	p.wantArrows("#2 -> #1", "head -x #3", "next -> #2")
	p.wantHeap(48, "#1", "#2", "16 B")
	p.click(button("last-step"))
	p.want(blockNames)
	p.want("#heap-bytes", "0 B")
	p.click(button("first-step"))
	p.want("#output", "")
}

func playThreads(p *tab) {
	p.want(".thread .name", "The main thread")
	p.runToLine("*total += 1;")
	p.want(".thread .name", "The main thread", "Thread 1")
	p.want(".thread .activity", "waits for thread 1 to end", "is running")
	p.want(".thread[data-running] .name", "Thread 1")
	p.want("#diagram .frame .name", "main", "work")
	p.want("[data-innermost] .name", "work")
	p.wantArrows("argument -> sum", "total -> sum")

	p.runToLine("pthread_join(thread, NULL);")
	p.want("#caption", "work has returned, and its frame is gone. Now the main thread runs, as thread 1 has ended.")
	p.want(".thread .name", "The main thread")
	p.wantCount("#source .ran", 0)
}

func playMoving(p *tab) {
	p.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp)
	p.wantMoment(1)
	p.click(button("next-instruction"))
	p.wantMoment(2)
	p.wantCount("#ir .next", 1)

	p.runToLine("node->value = value;")
	p.click(button("next-line"))
	p.want("#source .next", "node->next = next;")
	p.want("#source .ran", "node->value = value;")
	p.press(kb.ArrowLeft)
	p.want("#source .next", "node->value = value;")

	p.press(kb.End)
	last := p.moment()
	p.click("#scrubber")
	if moment := p.moment(); moment < last/3 || moment > 2*last/3 {
		p.Errorf("the middle of the scrubber is moment %d of %d", moment, last)
	}
	p.press(kb.Home + " ")
	p.await(`document.getElementById("diagram").dataset.step > 0`)
}

func playURL(p *tab) {
	p.press("a")
	moment := p.moment()
	p.await(`location.hash === "#step=%d"`, moment)
	p.reload()
	p.wantMoment(moment)
	p.want(blockNames, "#1")

	evaluate[string](p, `location.hash = "#step=3"`)
	p.await(`document.getElementById("diagram").dataset.step === "3"`)
	p.want(blockNames)
}

func playDangling(p *tab) {
	p.press("f" + kb.ArrowUp)
	p.wantArrows("p -> #1")
	p.press(kb.ArrowDown)
	p.wantArrows("p -x #1")
	p.want(".tombstone .fate", "freed")
	p.want("#report")

	p.click(button("next-fault"))
	p.want("#source .faulted", "return *p;")
	p.wantWithin("#report", "use-after-free")
	p.wantCount(`[data-state="fault"][data-name="#1"]`, 1)
}

func playLeak(p *tab) {
	const leaked = `#diagram [data-state="leaked"] .title .name`
	p.runToLine("copy = NULL;") // this line is one IR instruction
	p.wantArrows("copy -> #1", "p -> #2")
	p.want(leaked)
	p.want(".stretch.look-leaked")

	p.press(kb.ArrowDown)
	loss := p.moment()
	p.want(leaked, "#1")
	p.want(".stretch.look-leaked", "#1")
	p.want("#source .ran", "copy = NULL;")
	p.wantWithin("#caption", "line 7")
	p.want(".life:has(.look-leaked) span", "#1")

	p.press(kb.Home)
	p.click(button("next-leak"))
	p.wantMoment(loss)
}

func playCollection(p *tab) {
	p.wantCount(".gc-marks i", 5)
	p.want(`.life[data-fate="collected"]:has(.look-garbage) span`, "#3", "#4")
	p.press("l")
	p.want(`#diagram [data-state="garbage"] .title .name`, "#3", "#4")

	p.press("c")
	p.click(`button[data-phase="roots"]`)
	p.want(`#diagram [data-state="root"] .title .name`, "#1")
	p.wantHeap(64, "★#1", "#2", "#3", "#4")
	p.press("p")
	p.want(`#diagram [data-state="marked"] .title .name`, "#1", "#2")
	p.wantHeap(64, "✓#1", "✓#2", "#3", "#4")
	p.press("p")
	p.want(blockNames, "#1", "#2", "#5")
	p.wantHeap(64, "✓#1", "✓#2", "×#3", "#5")
}

const markup = "</script><img>"

func playMarkupInText(p *tab) {
	p.runToLine("puts(text);")
	p.wantWithin("#source", "// <!-- "+markup)
	p.wantWithin(`#diagram [data-name="text"]`, markup)
	p.press(kb.End)
	p.want("#output", markup)
	p.want("img")
}

func playMarkupInNames(p *tab) {
	p.press(strings.Repeat(kb.ArrowDown, 3))
	p.wantWithin("#ir", markup+"function")
	p.wantWithin("#diagram .frame", markup+"function")
	p.wantWithin(`#diagram [data-region="global"]`, markup+"global")
	p.wantWithin(`#diagram [data-region="stack"]`, markup+"local")
	p.hover(".band-stack .life")
	p.wantWithin(".chart-tip", markup+"local")
	p.want("img")
}

func playCut(p *tab) {
	file, err := os.Stat(p.file)
	p.check(err)
	if file.Size() >= 10_000_000 {
		p.Errorf("the page has %d bytes", file.Size())
	}
	p.press(kb.End)
	p.wantMoment(100_000)
	p.wantWithin("#caption", "cut")
	p.wantWithin("#caption", "--from=100000")

	// Over 4,000 blocks have lived by now, and half of them still do.
	p.wantSome(".life-crowd")
	if count := len(p.texts(".life, .stretch, #diagram .box")); count > 1000 {
		p.Errorf("%d bars and boxes are drawn", count)
	}
}
