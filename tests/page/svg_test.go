package page

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/tests/internal/harness"
)

// TestPageSVG saves diagrams, and compares the files with the page.
func TestPageSVG(t *testing.T) {
	harness.NeedClang(t)
	browser := startBrowser(t)
	t.Run("text", func(t *testing.T) { playSavedText(openTrace(browser, t, "list.c")) })
	t.Run("picture", func(t *testing.T) { playSavedPicture(openTrace(browser, t, "list.c")) })
	t.Run("markup", func(t *testing.T) { playSavedMarkup(openTrace(browser, t, "svg_names.ll")) })
	t.Run("threads", func(t *testing.T) { playSavedThreads(openTrace(browser, t, "threads.c")) })
}

type svgElement struct {
	XMLName    xml.Name
	X          float64      `xml:"x,attr"`
	Y          float64      `xml:"y,attr"`
	TextLength float64      `xml:"textLength,attr"`
	Text       string       `xml:",chardata"`
	Children   []svgElement `xml:",any"`
}

// saveSVG saves the diagram, and returns the file and its text elements. Only plain elements may be in it.
func (p *tab) saveSVG(stem string) (file string, texts []svgElement) {
	p.Helper()
	p.press("s")
	file = filepath.Join(p.downloads, fmt.Sprintf("%s-step-%d.svg", stem, p.moment()))
	var root svgElement
	eventually(p.T, func() error {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		root = svgElement{}
		return xml.Unmarshal(text, &root)
	})
	plain := []string{"svg", "title", "g", "rect", "path", "circle", "text", "defs", "linearGradient", "stop"}
	for queue := []svgElement{root}; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		name := queue[0].XMLName
		if name.Space != "http://www.w3.org/2000/svg" || !slices.Contains(plain, name.Local) {
			p.Errorf("the file has an element %v", name)
		}
		if name.Local == "text" {
			texts = append(texts, queue[0])
		}
	}
	return file, texts
}

// A drawnPart is a part of the diagram, measured from the diagram's corner and without its zoom.
type drawnPart struct {
	rectangle
	Text, Colour string
}

// drawnParts describes some nodes. A text's colour is "", a shape's is its fill, and any other's is its background.
func (p *tab) drawnParts(nodes string) []drawnPart {
	p.Helper()
	return evaluate[[]drawnPart](p, `[...%s].map((node) => {
		const diagram = document.getElementById("diagram");
		const origin = diagram.getBoundingClientRect(), scale = diagram.style.scale, range = new Range();
		range.selectNode(node);
		const {x, y, width, height} = (node instanceof Text ? range : node).getBoundingClientRect();
		const style = node instanceof Text ? {backgroundColor: ""} : getComputedStyle(node);
		return {
			x: (x - origin.x) / scale, y: (y - origin.y) / scale, width: width / scale, height: height / scale,
			text: node.textContent, colour: node instanceof SVGElement ? style.fill : style.backgroundColor,
		};
	})`, nodes)
}

func playSavedText(p *tab) {
	p.runToLine("while (head) {")
	p.press("f+") // the reader's zoom is no part of the file
	_, saved := p.saveSVG("list")
	drawn := p.drawnParts(`[...document.querySelectorAll("#diagram *")]
		.filter((element) => element.checkVisibility())
		.flatMap((element) => [...element.childNodes])
		.filter((node) => node instanceof Text && node.data)`)
	if len(drawn) < 20 || len(saved) != len(drawn) {
		p.Errorf("the file has %d texts, and the page %d", len(saved), len(drawn))
	}
	for _, part := range drawn {
		isSame := func(text svgElement) bool {
			isOnBaseline := text.Y > part.Y+0.7*part.Height && text.Y < part.Y+0.9*part.Height
			return text.Text == part.Text && isOnBaseline &&
				math.Abs(text.X-part.X) < 1 && math.Abs(text.TextLength-part.Width) < 1
		}
		if !slices.ContainsFunc(saved, isSame) {
			p.Errorf("the file lacks %q at %.1f", part.Text, part.rectangle)
		}
	}
	p.wantCount("#diagram", 1)
}

// playSavedPicture has another program draw the file, and looks for the page's colours in their places.
func playSavedPicture(p *tab) {
	converter := testtool.Need(p.T, "rsvg-convert")
	p.runToLine("while (head) {")
	for range 2 { // a theme each
		p.press("t" + kb.ArrowDown)
		file, _ := p.saveSVG("list")
		const zoom = 4
		output, err := exec.Command(converter, fmt.Sprint("--zoom=", zoom), file).Output()
		p.check(err)
		picture, err := png.Decode(bytes.NewReader(output))
		p.check(err)
		wantColour := func(x, y float64, want string) {
			red, green, blue, _ := picture.At(int(x*zoom), int(y*zoom)).RGBA()
			if got := fmt.Sprintf("rgb(%d, %d, %d)", red>>8, green>>8, blue>>8); got != want {
				p.Errorf("at %.0f,%.0f the file has %s, and the page %s", x, y, got, want)
			}
		}

		paper := evaluate[string](p, `getComputedStyle(document.getElementById("memory")).backgroundColor`)
		wantColour(1, 1, paper)
		const fills, marks = `#diagram :is(.frame, [data-region="heap"] .title)`, ".arrow :is(.head, circle)"
		p.wantCount(fills, 4)
		for _, part := range p.drawnParts(fmt.Sprintf("document.querySelectorAll(%q)", fills)) {
			wantColour(part.X+3, part.Y+5, part.Colour)
			wantColour(part.X+part.Width-3, part.Y+5, part.Colour)
			wantColour(part.X+part.Width/2, part.Y-3, paper)
		}
		p.wantCount(marks, 6)
		for _, part := range p.drawnParts(fmt.Sprintf("document.querySelectorAll(%q)", marks)) {
			wantColour(part.X+part.Width/2, part.Y+part.Height/2, part.Colour)
		}
	}
}

func (p *tab) wantSavedText(saved []svgElement, part, suffix string) {
	p.Helper()
	matches := func(text svgElement) bool {
		return strings.Contains(text.Text, part) && strings.HasSuffix(text.Text, suffix)
	}
	if !slices.ContainsFunc(saved, matches) {
		p.Errorf("the file has no text with %q that ends in %q: %v", part, suffix, saved)
	}
}

func playSavedMarkup(p *tab) {
	p.press(strings.Repeat(kb.ArrowDown, 3))
	_, saved := p.saveSVG("svg_names")
	p.wantSavedText(saved, "</text><script>", "")
	p.wantSavedText(saved, "&amp;]]>", "")
	p.wantSavedText(saved, "a_name_that", "…")
}

// playSavedThreads looks for a sign that only a style sheet draws.
func playSavedThreads(p *tab) {
	p.runToLine("*total += 1;")
	_, saved := p.saveSVG("threads")
	p.wantSavedText(saved, "▶", "")
	p.wantSavedText(saved, "waits for thread 1", "")
}
