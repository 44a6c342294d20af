package page

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irrun/irrun/tests/internal/harness"
)

// TestPageLayout opens pages as a reader first sees them, on screens of several sizes.
func TestPageLayout(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	fault, growth := writeTrace(t, "layout_fault.c"), writeTrace(t, "layout_growth.c")
	for _, test := range []struct {
		name, file string
		size       screen
		play       func(*tab)
	}{
		{"projector", fault, projector, func(p *tab) { wantRoom(p, 25, 17) }},
		{"monitor", fault, monitor, func(p *tab) { wantRoom(p, 30, 22) }},
		{"phone", fault, phone, func(p *tab) { wantRoom(p, 10, 10) }},
		{"report on a projector", fault, projector, playReport},
		{"report on a monitor", fault, monitor, playReport},
		{"report on a phone", fault, phone, playReport},
		{"lesson on a projector", fault, projector, playLessonPlace},
		{"lesson on a phone", fault, phone, playLessonPlace},
		{"growth", growth, projector, playGrowth},
		{"maximise", fault, projector, playMaximise},
		{"folds", fault, projector, playFolds},
		{"chart on a phone", fault, phone, playChartOnPhone},
		{"IR alone", writeTrace(t, "markup.ll"), projector, playIRAlone},
		{"no storage", denyStorage(t, fault), projector, playWithoutStorage},
		{"scrolling", fault, projector, playScrolling},
		{"Space", fault, projector, playSpace},
	} {
		t.Run(test.name, func(t *testing.T) { test.play(openPage(browser, t, fileURL(test.file), test.size)) })
	}
}

func (r rectangle) contains(inner rectangle) bool {
	const slack = 1
	return inner.X >= r.X-slack && inner.X+inner.Width <= r.X+r.Width+slack &&
		inner.Y >= r.Y-slack && inner.Y+inner.Height <= r.Y+r.Height+slack
}

// boxesOf returns where every element that matches is drawn.
func (p *tab) boxesOf(selector string) []rectangle {
	p.Helper()
	const script = "[...document.querySelectorAll(%q)].map((e) => e.getBoundingClientRect().toJSON())"
	return evaluate[[]rectangle](p, script, selector)
}

// wantInside checks that all that matches a selector is shown, and lies wholly within another element.
func (p *tab) wantInside(selector, outer string) {
	p.Helper()
	p.settle()
	p.wantSome(selector)
	bounds := p.boxOf(outer)
	for _, box := range p.boxesOf(selector) {
		if !bounds.contains(box) {
			p.Errorf("%s, at %.0f, is not inside %s, at %.0f", selector, box, outer, bounds)
		}
	}
}

// wantUnscrolled checks that an element has nothing more to show.
func (p *tab) wantUnscrolled(selector string) {
	p.Helper()
	const script = "((e) => Math.max(e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight))" +
		"(document.querySelector(%q))"
	if hidden := evaluate[int](p, script, selector); hidden > 1 {
		p.Errorf("%s has %d pixels out of sight", selector, hidden)
	}
}

// wantTextSize checks the size on the screen, in pixels, of the diagram's plain text.
func (p *tab) wantTextSize(least float64) {
	p.Helper()
	got := evaluate[float64](p, `(({fontSize, scale}) => parseFloat(fontSize) * scale)
		(getComputedStyle(document.getElementById("diagram")))`)
	if got < least {
		p.Errorf("the diagram's text has %.1f pixels, want %.0f", got, least)
	}
}

func (p *tab) wantSourceLines(least int) {
	p.Helper()
	if got := int(p.boxOf("#source").Height / p.boxOf("#source .line").Height); got < least {
		p.Errorf("the source has room for %d lines, want %d", got, least)
	}
}

func wantRoom(p *tab, sourceLines int, textSize float64) {
	p.runToLine("destroy(head);")
	p.wantSourceLines(sourceLines)
	p.wantTextSize(textSize)
	p.wantInside("#diagram :is(.box, .frame, .arrow)", "#viewport")
	p.wantInside("#source .next", "#source")
	p.wantInside("#source, #viewport, #output, #caption, #tools button", "main")
	p.wantInside("header button", "body")
	p.wantUnscrolled("html")
	p.wantWithin("#output", "2\n1")
	p.wantUnscrolled("#output")
	p.want("#ir")
}

func playReport(p *tab) {
	p.press("x")
	p.wantWithin("#report", "it was freed here")
	p.wantInside("#diagram :is(.box, .tombstone, .frame)", "#viewport")
	p.wantInside("#viewport, #output", "main")
	p.wantInside("#source .faulted", "#source")
	p.wantUnscrolled("#report")
	p.wantUnscrolled("#caption")
	if diagram, report := p.boxOf("#viewport"), p.boxOf("#report-panel"); report.Y < diagram.Y+diagram.Height-1 {
		p.Errorf("the report, at %.0f, covers the diagram, at %.0f", report, diagram)
	}
	if p.boxOf("body").Width > float64(phone.width) { // a phone's page scrolls on to it
		p.wantInside("#report", "main")
	}
}

// playLessonPlace fills the lesson's panel with more than any scene says.
func playLessonPlace(p *tab) {
	evaluate[bool](p, `document.getElementById("lesson").append("Some prose. ".repeat(200));
		document.getElementById("lesson").hidden = false`)
	p.runToLine("destroy(head);")
	p.wantInside("#lesson, #source, #viewport, #output", "main")
	p.wantInside("#source .next", "#source")
	p.wantInside("#diagram .box", "#viewport")
	p.wantSourceLines(5)
}

// playGrowth plays a program whose picture begins small, and grows too large for the panel.
func playGrowth(p *tab) {
	p.runToLine("struct node *root = grow(depth);")
	p.wantTextSize(16)
	for range 31 {
		p.press("a")
		p.wantInside(`#diagram .box[data-region="heap"][data-changed]`, "#viewport")
	}
	p.wantTextSize(10)
	p.press("0")
	p.wantInside("#diagram .box", "#viewport")
	p.press("0")
	p.wantTextSize(10)
}

func playMaximise(p *tab) {
	p.runToLine("destroy(head);")
	for _, size := range []screen{projector, {850, 600}, phone} {
		p.resize(size)
		p.click(button("maximise"))
		p.want("#source, #output")
		p.wantInside("#diagram .box", "#viewport")
		if got := p.boxOf("#viewport"); got.Width*got.Height < 0.6*float64(size.width*size.height) {
			p.Errorf("on a screen of %v, the diagram has %.0f", size, got)
		}
		p.press("m")
		p.wantInside("#source .next", "#source")
	}
}

func (p *tab) background() string {
	p.Helper()
	return evaluate[string](p, "getComputedStyle(document.body).backgroundColor")
}

func playFolds(p *tab) {
	p.want("#ir, #lifetimes, #allocator")
	p.runToLine("destroy(head);")
	p.click(button("fold-ir"))
	p.wantInside("#ir .next, #source .next", "main")
	if line, panel := p.boxOf("#ir .next"), p.boxOf("#ir"); line.Y < panel.Y || line.Y > panel.Y+panel.Height {
		p.Errorf("the IR's next line, at %.0f, is out of sight", line)
	}
	p.press("bhtb")
	chosen := p.background()

	p.reload()
	p.want(`#folds [aria-pressed="true"]`, "IR", "allocator")
	p.wantInside("#ir, #allocator", "main")
	p.want("#lifetimes")
	if got := p.background(); got != chosen {
		p.Errorf("after a reload the background is %s, want %s", got, chosen)
	}

	p.press("?")
	keys := p.texts("#keys dt")
	if slices.Sort(keys); len(keys) == 0 || len(slices.Compact(slices.Clone(keys))) < len(keys) {
		p.Errorf("each key should have one meaning: %q", keys)
	}
}

func playChartOnPhone(p *tab) {
	p.click(button("fold-lifetimes"))
	p.wantInside("#lifetimes", "main")
}

func playIRAlone(p *tab) {
	p.want(button("fold-ir"))
	p.press("i")
	p.wantInside("#ir", "main")
	p.wantCount(".legend", 1)
}

// denyStorage returns a copy of a page on which any use of storage throws, as it does where cookies are blocked.
func denyStorage(t *testing.T, file string) string {
	t.Helper()
	page, err := os.ReadFile(file)
	must(t, err)
	const script = `<script>
		Object.defineProperty(window, "localStorage", {get() { throw new DOMException(); }});
	</script>`
	denied := file + ".denied.html"
	must(t, os.WriteFile(denied, bytes.Replace(page, []byte("<body>"), []byte("<body>"+script), 1), 0o600))
	return denied
}

func playWithoutStorage(p *tab) {
	before := p.background()
	p.press("ti")
	p.wantSome("#ir")
	if p.background() == before {
		p.Error("the theme has not changed")
	}
}

func playScrolling(p *tab) {
	const scrolled = `document.getElementById(%q).%s`
	p.runToLine("destroy(head);")
	moment := p.moment()
	p.click("#source")
	p.await(scrolled+" > 0", "source", "scrollTop")
	p.press(kb.Home)
	p.await(scrolled+" === 0", "source", "scrollTop")
	p.press(kb.ArrowDown)
	p.await(scrolled+" > 0", "source", "scrollTop")

	p.press("++++++")
	p.click("#viewport")
	before := evaluate[float64](p, scrolled, "viewport", "scrollLeft")
	p.press(kb.ArrowRight)
	p.await(scrolled+" > %v", "viewport", "scrollLeft", before)
	p.wantMoment(moment)

	p.press(kb.Escape + kb.ArrowUp)
	p.wantMoment(moment - 1)

	// A panel with nothing more to show has no use for the arrows.
	p.press("0")
	p.click("#viewport")
	p.press(kb.ArrowDown)
	p.wantMoment(moment)
}

func playSpace(p *tab) {
	p.press(kb.End)
	last := p.moment()
	p.click("#report-panel summary")
	p.want("#report")
	p.press(" ")
	p.wantSome("#report")

	evaluate[any](p, "document.querySelector(%q).focus()", button("fold-ir"))
	p.press(" ")
	p.wantSome("#ir")
	p.wantMoment(last)
	p.want(button("play"), "play")
}
