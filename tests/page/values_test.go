package page

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/tests/internal/harness"
)

// TestPageValues checks that boxes show values as a program thinks of them, and all the rest on request.
func TestPageValues(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	for _, test := range []struct {
		name, command string
		play          func(*tab)
	}{
		{"containers", "containers.cpp", playContainers},
		{"internals", "containers.cpp", playInternals},
		{"containers of libc++", "containers.cpp --cflags=-stdlib=libc++", playContainers},
		{"internals of libc++", "containers.cpp --cflags=-stdlib=libc++", playLibcxxInternals},
		{"opening containers", "large.cpp", playOpeningContainers},
		{"arrays and literals", "values.c", playArraysAndLiterals},
		{"opening arrays", "values.c", playOpeningArrays},
		{"addresses", "addresses.c", playRealAddresses},
		{"rust", "owners.rs", playRustValues},
	} {
		t.Run(test.name, func(t *testing.T) {
			words := strings.Fields(test.command)
			if strings.HasSuffix(words[0], ".rs") {
				testtool.Need(t, "rustc")
			}
			test.play(openTrace(browser, t, words[0], words[1:]...))
		})
	}
}

func boxNamed(name string) string { return fmt.Sprintf("#diagram [data-name=%q]", name) }

func cellOfBox(name, label string) string {
	return fmt.Sprintf("%s .cell[data-label='%s']", boxNamed(name), label)
}

// wantValues checks all the cells of a box, in order, each as "label=value".
func (p *tab) wantValues(name, want string) {
	p.Helper()
	const script = `[...document.querySelectorAll(%q)].
		map((cell) => cell.dataset.label + "=" + cell.querySelector(".value").textContent).join(" ")`
	if got := evaluate[string](p, script, boxNamed(name)+" .cell"); got != want {
		p.Errorf("%s: got %s, want %s", name, got, want)
	}
}

// reveal scrolls to an element, and clicks it.
func (p *tab) reveal(selector string) {
	p.Helper()
	p.wantSome(selector)
	evaluate[bool](p, `(document.querySelector(%q).scrollIntoView({block: "center"}), true)`, selector)
	p.click(selector)
}

func openedItem(path string) string { return fmt.Sprintf("#opened [data-path='%s']", path) }

// turnTo has the first long list in the opened value begin at an index.
func (p *tab) turnTo(index int) {
	p.Helper()
	evaluate[bool](p, `(() => {
		const input = document.querySelector("#opened input");
		input.value = %d;
		return input.dispatchEvent(new Event("change"));
	})()`, index)
}

func playContainers(p *tab) {
	p.runToLine("numbers.pop_back();")
	p.wantValues("text", `text="Too long to lie in the string"`)
	p.wantValues("numbers", "size=3 [0]=1 [1]=2 [2]=3")
	p.press(kb.ArrowRight)
	p.wantValues("numbers", "size=2 [0]=1 [1]=2")
	p.want("#caption", "numbers.size is now 2.")

	p.runToLine("numbers.resize(30);")
	p.wantValues("second", "second=&numbers[1]")
	p.wantValues("shapes", `size=1 ["round"]=#3`)
	p.wantValues("shared", "=#5 count=2")
	p.want(boxNamed("#3")+" .title .type", "Circle")
	p.wantValues("#3", "id=1 radius=2.5")
	p.want(blockNames, "#3", "#5")
	p.wantArrows("again -> #5", "second -> numbers", "shapes -> #3", "shared -> #5")
	p.wantWithin("#heap-heading", "5 blocks")

	p.press(kb.ArrowRight)
	p.wantArrows("again -> #5", "second -x #2", "shapes -> #3", "shared -> #5")
	p.press(kb.End)
	p.want(`#diagram [data-state="leaked"] .title .name`, "#7", "#8")
}

func playInternals(p *tab) {
	p.runToLine("numbers.resize(30);")
	p.click(button("internals"))
	p.want(blockNames, "#1", "#2", "#3", "#4", "#5")
	p.wantValues("numbers", "size=2 start=#2 finish=&#2[2] end_of_storage=#2+12 B")
	p.wantValues("#2", "[0]=1 [1]=2 [2]=3")
	p.want(cellOfBox("#4", "second")+" .value", "#3")
	p.wantValues("#5", "use_count=2 weak_count=1 =7")
	p.click(button("internals"))
	p.want(blockNames, "#3", "#5")
}

func playLibcxxInternals(p *tab) {
	p.runToLine("numbers.resize(30);")
	p.click(button("internals"))
	p.want(blockNames, "#1", "#2", "#3", "#4", "#5")
	p.wantValues("numbers", "size=2 begin=#2 end=&#2[2] cap=#2+12 B")
	p.want(cellOfBox("#4", "second")+" .value", "#3")
	p.wantValues("#5", "shared_owners=1 shared_weak_owners=0 =7")
}

func playOpeningContainers(p *tab) {
	p.runToLine("return 0;")
	p.want(blockNames)
	p.reveal(boxNamed("squares") + " .title")
	p.turnTo(140)
	p.want(openedItem("[149]")+" .value", "22201")
	p.wantCount(openedItem("[145]"), 0)
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft)
	p.want(openedItem("[145]")+" .value", "21025")
	p.press(kb.Escape)
	p.wantCount("#opened", 0)

	p.runToLine("return 0;")
	p.reveal(boxNamed("words") + " .title")
	p.reveal(openedItem("[11]"))
	p.want("#opened pre", strings.Repeat("é", 200)+"!")
	p.press(kb.Escape)

	p.reveal(boxNamed("bits") + " .title")
	p.want(openedItem("[76]")+" .value", "false")
	p.want(openedItem("[77]")+" .value", "true")
}

func playArraysAndLiterals(p *tab) {
	p.runToLine("*(char *)&partly = 'A';")
	p.wantValues("flags", "ready=? level=5 spare=?")
	p.want("#caption", "flags.level is now 5.")

	p.runToLine("small = NULL;")
	p.wantValues("partly", "partly=0x??????41")
	p.want(`#diagram [data-region="global"] :is(.title, .scalar .cell) > .name`, "days", "total", "large")
	p.want(cellOfBox("days", "[8]")+" .value", `"<b>day</b>"`)
	p.want(boxNamed("grid")+" .row-head", "[0]", "[1]", "[2]")
	first, last, below := p.boxOf(cellOfBox("grid", "[0][0]")), p.boxOf(cellOfBox("grid", "[0][3]")),
		p.boxOf(cellOfBox("grid", "[1][0]"))
	if first.Y != last.Y || first.X != below.X || below.Y <= first.Y {
		p.Errorf("the first cell is at %v, the last of its row at %v, and the one below it at %v", first, last, below)
	}

	p.press(kb.End)
	tag, box := p.boxOf(boxNamed("#1")+" .tag"), p.boxOf(boxNamed("#1"))
	if tag.Y+tag.Height > box.Y {
		p.Errorf("the tag at %v covers its box at %v", tag, box)
	}
}

func playOpeningArrays(p *tab) {
	p.runToLine("large[765432] = 42;")
	p.reveal(cellOfBox("essay", "essay"))
	p.want("#opened pre", strings.Repeat("e", 300)+`the end\0‹? 92 times›`)
	p.press(kb.Escape)

	p.reveal(boxNamed("large") + " .title")
	p.turnTo(765432)
	p.want(openedItem("[765432]")+" .value", "0")
	p.press(kb.ArrowRight)
	p.want(openedItem("[765432]")+" .value", "42")
	p.want(openedItem("[765433]")+" .value", "0")
}

func playRealAddresses(p *tab) {
	p.runToLine("return 0;")
	p.wantCount("#diagram .address", 0)
	p.click(button("addresses"))
	shown := []string{
		boxNamed("#1") + " .address", boxNamed("inside") + " .address", boxNamed("inside") + " .value",
		boxNamed("nothing") + " .value", boxNamed("text") + " .value", boxNamed("function") + " .value",
	}
	printed := strings.Fields(p.texts("#output")[0])
	for i, selector := range shown {
		p.want(selector, printed[i])
	}
	p.wantArrows("inside -> #1")
}

func playRustValues(p *tab) {
	p.runToLine("drop(again);")
	p.wantValues("numbers", "size=2 [0]=1 [1]=2")
	p.wantValues("text", `text="hello world"`)
	p.wantValues("maybe", "maybe=Some(3)")
	p.want(cellOfBox("shared", "count")+" .value", "2")
	p.want(`#diagram [data-region="heap"] [data-label="next"] .value`, "None")
	p.wantCount(".arrow", 3)
	p.press(kb.ArrowRight)
	p.want(cellOfBox("shared", "count")+" .value", "1")
}
