package page

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irrun/irrun/tests/internal/harness"
)

// TestPageStory checks what the page says has happened: its captions, the marks on its lines, and its terminal.
func TestPageStory(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	for _, test := range []struct {
		name, program string
		play          func(*tab)
	}{
		{"last line", "last_line.c", playLastLine},
		{"lines that ran", "last_line.c", playLinesThatRan},
		{"ignored result", "last_line.c", playIgnoredResult},
		{"two files", "two_files.c", playTwoFiles},
		{"two kinds of block", "mixed.c", playTwoKindsOfBlock},
		{"stale local", "scopes.c", playStaleLocal},
		{"resized mapping", "system.c", playResizedMapping},
		{"this", "method.cpp", playThis},
		{"phases", "mixed.c", playPhases},
		{"terminal", "terminal.c", playTerminal},
		{"warning", "overflow.c", playWarning},
	} {
		t.Run(test.name, func(t *testing.T) { test.play(openTrace(browser, t, test.program)) })
	}
}

func playLastLine(p *tab) {
	p.runToLine("int square = 7 * 7;")
	p.press(kb.ArrowRight)
	p.want(`.cell[data-label="square"] .value`, "49")
	p.runToLine("return 0;")
	p.want("#caption", "heap #2 is now 3.")
	p.wantArrows("kept -> #2")
	p.want(`#diagram [data-state="leaked"] .title .name`, "#1")
}

func playLinesThatRan(p *tab) {
	for _, line := range []struct{ next, ran string }{
		{"int *made = malloc(sizeof *made);", "make(1);"},
		{"*made = value;", "int *made = malloc(sizeof *made);"},
		{"return made;", "*made = value;"},
		{"for (int i = 0; i < 1; i++) {", "make(1);"},
		{"int square = 7 * 7;", "for (int i = 0; i < 1; i++) {"},
		{"}", "int square = 7 * 7;"},
		{"*kept = 3;", "int *kept = make(2);"},
		{"return 0;", "*kept = 3;"},
	} {
		p.runToLine(line.next)
		p.want("#source .ran", line.ran)
	}
}

func playIgnoredResult(p *tab) {
	p.press("l")
	p.want("#caption", "make has returned heap #1, and line 8 ignores that: leaked.")
}

func playTwoFiles(p *tab) {
	p.press("a")
	p.want("#caption", "heap #1 was allocated, at line 3 of two_files.h: 1 byte.")
	p.press("f")
	p.want("#caption", "heap #1 was freed, at line 3 of two_files.c.")
}

func playTwoKindsOfBlock(p *tab) {
	p.press("l")
	p.want("#caption", "heap #1 has lost its last pointer, at line 7: garbage. "+
		"heap #2 can no longer be reached, at line 7: leaked.")
	p.press("cp")
	p.wantWithin("#caption", "It does not look inside heap #3")
	p.press("p")
	p.wantWithin("#caption", "heap #1 and #4")
	p.wantWithin("#caption", "It leaves heap #2")
}

func playStaleLocal(p *tab) {
	p.press("cc")
	p.want(`#diagram [data-state="garbage"] .title .name`, "#1")
	p.want(`#diagram [data-state="root"]`)
	p.press("pp")
	p.want(".tombstone .fate", "collected")
}

func playResizedMapping(p *tab) {
	p.runToLine(p.sourceLineWith("munmap("))
	p.press(kb.ArrowRight)
	p.wantWithin("#caption", "was resized")
	p.wantCount(".cell[data-dangling]", 0)
}

func (p *tab) sourceLineWith(part string) string {
	lines := p.texts("#source .line")
	return lines[slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, part) })]
}

func playThis(p *tab) {
	p.runToLine("count++;")
	p.wantArrows("this -> counter")
}

func playPhases(p *tab) {
	const phase = `#phases [aria-pressed="true"]`
	p.runToLine("GC_gcollect();")
	p.press(" ")
	p.await(`document.getElementById("diagram").dataset.phase === "roots"`)
	p.want(button("play"), "play")
	p.press(kb.ArrowRight)
	p.want(phase, "2 mark")
	p.press(kb.ArrowRight)
	p.want(phase, "3 sweep")
	p.press(kb.ArrowRight)
	p.want(phase)
	p.press(kb.ArrowLeft)
	p.want(phase, "3 sweep")
}

func playTerminal(p *tab) {
	p.runToLine(`printf("\r99%%\n");`)
	p.wantWithin("#output", "green\n10%")
	p.press(kb.End)
	p.want("#output", "héllo →\n"+strings.Repeat("0123456789", 40)+"\nred plain\ngreen\n99%\nac")
	p.want("#output [data-bold]", "red")
	p.want(`#output [style*="--green"]`, "green")
	p.press(kb.Home)
	p.want("#output", "")
}

func playWarning(p *tab) {
	p.runToLine(`printf("%d\n", more);`)
	p.want("#report")
	p.press(kb.ArrowRight)
	p.wantWithin("#caption", "Warning: undefined-arithmetic: 2147483647 + 1 overflows")
	p.wantWithin("#report", "int more = big + 1;")
	p.press(kb.ArrowRight)
	p.want("#report")
	p.press(kb.End)
	p.wantWithin("#report", "undefined-arithmetic")
	p.press("W")
	p.wantWithin("#caption", "Warning")
}
