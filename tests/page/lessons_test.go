package page

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irrun/irrun/tests/internal/harness"
)

// TestPageLessons reads the pages that irrun demo writes.
func TestPageLessons(t *testing.T) {
	browser := startBrowser(t)
	for _, test := range []struct {
		name, lesson string
		read         func(*tab)
	}{
		{"scenes", "leak", readScenes},
		{"stepping away", "leak", readAndStepAway},
		{"two runs", "fragmentation", readTwoRuns},
		{"collection", "roots", readCollection},
		{"unwritten", "unwritten", readUnwritten},
		{"addresses", "addresses", readAddresses},
	} {
		t.Run(test.name, func(t *testing.T) { test.read(openLesson(browser, t, test.lesson)) })
	}
	t.Run("no lesson", func(t *testing.T) {
		harness.NeedClang(t)
		p := openTrace(browser, t, "list.c")
		p.press(kb.PageDown)
		p.wantCount("#lesson", 0)
		p.wantMoment(0)
	})
}

// openLesson gives the page a name that a link to it must escape.
func openLesson(browser context.Context, t *testing.T, name string) *tab {
	t.Helper()
	blank := filepath.Join(t.TempDir(), "blank.html") // a tab may go to any URL that begins with its first
	must(t, os.WriteFile(blank, nil, 0o666))
	file := blank + " #1%.html"
	if output, err := exec.Command("irrun", "demo", name, "-o", file).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	p := openPage(browser, t, fileURL(blank), projector)
	p.check(p.driver.navigate(fileURL(file)))
	return p
}

func (p *tab) wantScene(number, title string) {
	p.Helper()
	p.await(`location.hash === "#scene=%s"`, number)
	p.await(`document.querySelector("#scene-links [aria-current]").text === %q`, number)
	p.want("#scene-title", title)
	p.wantCount(button("this-scene"), 0)
}

func readScenes(p *tab) {
	p.wantScene("1", "Lesson 6: A leak: losing the last pointer to a block")
	p.want("#prose p", "To free a block, you need its address. This program builds a list of two nodes, "+
		"and then takes the first one off, carelessly.")
	p.press(kb.PageUp + kb.PageDown)
	p.wantScene("2", "After line 13")
	p.wantArrows("head -> #1")

	p.click(button("next-scene"))
	p.click(button("next-scene"))
	p.wantScene("4", "After line 15")
	p.wantWithin("#prose", "This is the line that leaks.")
	p.wantArrows("#2 -> #1", "head -> #1")
	p.click(button("previous-scene"))
	p.wantArrows("#2 -> #1", "head -> #2")

	p.click(`#scene-links a[href="#scene=6"]`)
	p.wantScene("6", "The run ends")
	p.wantWithin("#report", "lost")
	p.press(kb.PageDown + kb.PageDown)
	p.wantScene("7", "To take away")
	p.want("#prose pre", "struct node *old = head;\nhead = head->next;\nfree(old);")
	p.wantCount(button("next-scene")+":disabled", 1)
}

func readAndStepAway(p *tab) {
	p.press(kb.PageDown + kb.PageDown)
	scene := p.moment()
	p.press(kb.ArrowRight)
	away := p.moment()
	p.await(`location.hash === "#scene=3&step=%d"`, away)
	p.reload()
	p.wantMoment(away)
	p.want("#scene-title", "After line 14")

	p.click(button("this-scene"))
	p.wantMoment(scene)
	p.press(kb.Home + "g")
	p.wantMoment(scene)
	p.wantScene("3", "After line 14")

	evaluate[string](p, `location.hash = "#scene=99&step=2"`)
	p.await(`location.hash === "#scene=3&step=2"`)
}

func readTwoRuns(p *tab) {
	p.click(`#scene-links a[href="#scene=6"]`)
	p.wantScene("6", "After line 12")
	p.wantSome("#allocator")
	p.press(kb.PageDown)
	p.wantScene("7", "A run with --heap=arena")
	p.await(`location.pathname.endsWith("-arena.html")`)
	p.press(kb.PageUp)
	p.wantScene("6", "After line 12")
	p.want(blockNames, "#2", "#4", "#5", "#6")
	p.click("#scene-links a:last-child")
	p.wantScene("10", "To take away")
}

func readCollection(p *tab) {
	p.click(`#scene-links a[href="#scene=4"]`)
	p.wantScene("4", "The collector runs, in line 17")
	p.click(`#phases [data-phase="roots"]`)
	p.press(kb.PageDown)
	p.wantWithin("#caption", "It marks")
	p.press(kb.PageDown)
	p.wantWithin("#caption", "#3")
	p.wantScene("4", "The collector runs, in line 17")
	p.press(kb.PageDown)
	p.wantScene("5", "After line 18")
}

func readUnwritten(p *tab) {
	p.click(`#scene-links a[href="#scene=5"]`)
	p.wantScene("5", "After line 10")
	p.want(`[data-name="#1"] .value`, "70", "40", "?")
	p.want(`[data-name="total"] .value`, "110")
	p.press(kb.PageDown)
	p.want(`[data-name="total"] .value`, "?")
}

func readAddresses(p *tab) {
	p.click(`#scene-links a[href="#scene=4"]`)
	p.wantScene("4", "After line 5")
	p.wantWithin("#prose", "0x7ffcfffeff60")
	p.want("#diagram .frame .name", "main", "outer", "inner")
	p.wantWithin("#diagram", "0x7ffcfffeff60")
	p.press(kb.PageDown)
	p.want("#output", "c is at 0x7ffcfffeff60")
}
