package page

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// browserTimeout is how long a browser may take over anything, on a busy machine.
const browserTimeout = 2 * time.Minute

// TestFirefox runs the main tests of the page again. Under its name, startBrowser starts Firefox.
func TestFirefox(t *testing.T) {
	t.Run("Page", TestPage)
	t.Run("Layout", TestPageLayout)
	t.Run("SVG", TestPageSVG)
	t.Run("Story", TestPageStory)
	t.Run("Lessons", TestPageLessons)
	t.Run("Values", TestPageValues)
}

// A driver works one tab of a browser. Places and sizes are in CSS pixels.
type driver interface {
	navigate(address string) error
	reload() error
	resize(width, height int) error
	// evaluate returns an expression's value as JSON. It waits for a promise.
	evaluate(expression string) ([]byte, error)
	// press types characters, and the keys of package kb.
	press(keys string) error
	moveMouse(x, y float64) error
	click(x, y float64) error
}

// A tabOpener opens an empty tab, which shares no storage with the others, for as long as its test lasts.
type tabOpener func(*tab) driver

type tabOpenerKey struct{}

// startBrowser starts a headless browser that can reach no other machine, for as long as the test lasts.
// It asks pages for reduced motion, so that nothing moves on by itself.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	start := startChromium
	if strings.HasPrefix(t.Name(), "TestFirefox/") {
		start = startFirefox
	}
	return context.WithValue(t.Context(), tabOpenerKey{}, start(t))
}

// A tab shows one page. The test fails if the page writes to the console or asks for anything from elsewhere.
type tab struct {
	*testing.T
	driver    driver
	address   string
	file      string // that holds the page, if openTrace wrote it
	downloads string // the folder for the files that the page saves
}

type screen struct{ width, height int }

var (
	projector = screen{1280, 720}
	monitor   = screen{1920, 1080}
	phone     = screen{390, 844}
)

// openTrace traces a program of testdata, and opens its page with every panel unfolded.
func openTrace(browser context.Context, t *testing.T, program string, flags ...string) *tab {
	t.Helper()
	file := writeTrace(t, program, flags...)
	page := openPage(browser, t, fileURL(file), projector)
	page.file = file
	evaluate[any](page, `document.querySelectorAll("#folds [aria-pressed=false]").forEach((button) => button.click())`)
	page.settle()
	return page
}

// writeTrace traces a program of testdata, and returns the file of its page.
func writeTrace(t *testing.T, program string, flags ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "run.html")
	args := slices.Concat([]string{"trace"}, flags, []string{filepath.Join("testdata", program), "-o", file})
	if output, err := exec.Command("irrun", args...).CombinedOutput(); err != nil {
		t.Fatalf("irrun %v: %v\n%s", args, err, output)
	}
	return file
}

func fileURL(file string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()
}

// openPage opens a file's URL, or one on 127.0.0.1, as a reader first sees it.
func openPage(browser context.Context, t *testing.T, address string, size screen) *tab {
	t.Helper()
	page := &tab{T: t, address: address, downloads: t.TempDir()}
	page.driver = browser.Value(tabOpenerKey{}).(tabOpener)(page)
	page.resize(size)
	page.check(page.driver.navigate(address))
	return page
}

// requested is told of each request. A page may ask only for itself, for what is in it, and for what lies below it.
func (p *tab) requested(address string) {
	isOwn := func(prefix string) bool { return strings.HasPrefix(address, prefix) }
	if !slices.ContainsFunc([]string{p.address, "data:", "blob:"}, isOwn) {
		p.Errorf("the page asked for %s", address)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *tab) check(err error) {
	p.Helper()
	must(p.T, err)
}

func (p *tab) reload() {
	p.Helper()
	p.check(p.driver.reload())
}

func (p *tab) resize(size screen) {
	p.Helper()
	p.check(p.driver.resize(size.width, size.height))
	p.settle()
}

// settle waits for a frame to be drawn, and so for the page to follow any change of size.
func (p *tab) settle() {
	p.Helper()
	evaluate[float64](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// evaluate returns the value of a JavaScript expression, which is formatted as by Sprintf.
func evaluate[T any](p *tab, format string, args ...any) (value T) {
	p.Helper()
	expression := fmt.Sprintf(format, args...)
	text, err := p.driver.evaluate(expression)
	p.check(err)
	if string(text) == "null" && any(value) != nil {
		p.Fatalf("%s has no value", expression)
	}
	p.check(json.Unmarshal(text, &value))
	return value
}

// await waits until an expression is true. It may fail meanwhile, as it does while a page loads.
func (p *tab) await(format string, args ...any) {
	p.Helper()
	expression := fmt.Sprintf(format, args...)
	eventually(p.T, func() error {
		text, err := p.driver.evaluate(expression)
		if err == nil && string(text) != "true" {
			return fmt.Errorf("%s is %s", expression, text)
		}
		return err
	})
}

// eventually tries something until it succeeds.
func eventually(t *testing.T, try func() error) {
	t.Helper()
	deadline := time.Now().Add(browserTimeout)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (p *tab) press(keys string) {
	p.Helper()
	p.check(p.driver.press(keys))
}

// middle scrolls to the first element that matches, and returns its middle.
func (p *tab) middle(selector string) (x, y float64) {
	p.Helper()
	p.wantSome(selector)
	evaluate[any](p, `document.querySelector(%q).scrollIntoView({block: "nearest", inline: "nearest"})`, selector)
	box := p.boxOf(selector)
	return box.X + box.Width/2, box.Y + box.Height/2
}

type rectangle struct{ X, Y, Width, Height float64 }

// boxOf returns where the first element that matches is drawn.
func (p *tab) boxOf(selector string) rectangle {
	p.Helper()
	return evaluate[rectangle](p, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
}

func (p *tab) click(selector string) {
	p.Helper()
	p.check(p.driver.click(p.middle(selector)))
}

func (p *tab) hover(selector string) {
	p.Helper()
	p.check(p.driver.moveMouse(p.middle(selector)))
}

// texts returns the text of every element that matches and is not hidden.
func (p *tab) texts(selector string) []string {
	p.Helper()
	const script = "[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim())"
	return evaluate[[]string](p, script, selector)
}

// want checks that the elements that match have just these texts, in any order.
func (p *tab) want(selector string, want ...string) {
	p.Helper()
	got := p.texts(selector)
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		p.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

func (p *tab) wantWithin(selector, part string) {
	p.Helper()
	if got := strings.Join(p.texts(selector), "\n"); !strings.Contains(got, part) {
		p.Errorf("%s: got %q, want %q in it", selector, got, part)
	}
}

func (p *tab) wantCount(selector string, want int) {
	p.Helper()
	if got := p.texts(selector); len(got) != want {
		p.Errorf("%s: got %d elements %q, want %d", selector, len(got), got, want)
	}
}

func (p *tab) wantSome(selector string) {
	p.Helper()
	if len(p.texts(selector)) == 0 {
		p.Fatalf("nothing matches %s", selector)
	}
}
