package tests

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/irrun/irrun/internal/support/testtool"
)

// startBrowser starts a headless Chromium that can resolve no host, for as long as the test lasts.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testtool.Need(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Flag("force-prefers-reduced-motion", true), // so nothing moves on by itself
		chromedp.StartTimeout(time.Minute),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, _ := chromedp.NewContext(allocator)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = chromedp.Cancel(browser) })
	return browser
}

// A tab shows one page. The test fails if the page writes to the console or makes a network request.
type tab struct {
	*testing.T
	ctx  context.Context
	file string
}

// openTrace traces a program of testdata/page, and opens its page.
func openTrace(browser context.Context, t *testing.T, program string, flags ...string) *tab {
	t.Helper()
	file := filepath.Join(t.TempDir(), "run.html")
	args := slices.Concat([]string{"trace"}, flags, []string{filepath.Join("testdata", "page", program), "-o", file})
	if output, err := exec.Command("irrun", args...).CombinedOutput(); err != nil {
		t.Fatalf("irrun %v: %v\n%s", args, err, output)
	}
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	page := &tab{T: t, ctx: ctx, file: file}
	page.check(chromedp.Listen(ctx, page.watch))
	_, err := chromedp.Call(ctx, network.Enable, network.EnableParams{})
	page.check(err)
	page.do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate(page.url()))
	return page
}

func (p *tab) url() string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(p.file)}).String()
}

func (p *tab) watch(event any) {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		p.Errorf("exception: %s", event.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		p.Errorf("the page called console.%s", event.Type)
	case *log.EventEntryAdded:
		p.Errorf("console: %s", event.Entry.Text)
	case *network.EventRequestWillBeSent:
		if target := event.Request.URL; target != p.url() && !strings.HasPrefix(target, "data:") {
			p.Errorf("the page asked for %s", target)
		}
	}
}

func (p *tab) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.check(chromedp.Do(p.ctx, actions...))
}

// evaluate returns the value of a JavaScript expression, which is formatted as by Sprintf.
func evaluate[T any](p *tab, format string, args ...any) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	p.check(err)
	return value
}

// await waits until an expression is true.
func (p *tab) await(format string, args ...any) {
	p.Helper()
	_, err := chromedp.Run(p.ctx, chromedp.Poll[bool](fmt.Sprintf(format, args...)))
	p.check(err)
}

func (p *tab) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// middle returns the middle of the first element that matches.
func (p *tab) middle(selector string) (x, y float64) {
	p.Helper()
	p.wantSome(selector)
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
	p.do(chromedp.MouseClickXY(p.middle(selector)))
}

func (p *tab) hover(selector string) {
	p.Helper()
	x, y := p.middle(selector)
	p.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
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
