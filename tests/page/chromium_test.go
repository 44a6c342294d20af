package page

import (
	"context"
	"os"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/irrun/irrun/internal/support/testtool"
)

func startChromium(t *testing.T) tabOpener {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testtool.Need(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.StartTimeout(browserTimeout),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	chromium, _ := chromedp.NewContext(allocator)
	if err := chromedp.Do(chromium); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = chromedp.Cancel(chromium) })
	return func(p *tab) driver { return openChromiumTab(chromium, p) }
}

// A chromiumTab is driven by the DevTools protocol.
type chromiumTab struct{ ctx context.Context }

func openChromiumTab(chromium context.Context, p *tab) driver {
	p.Helper()
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	p.Cleanup(closeTab)
	p.check(chromedp.Listen(ctx, p.watchChromium))
	_, err := chromedp.Call(ctx, network.Enable, network.EnableParams{})
	p.check(err)
	_, err = chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:         browser.SetDownloadBehaviorBehaviorAllow,
		BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		DownloadPath:     p.downloads,
	})
	p.check(err)
	return chromiumTab{ctx}
}

func (p *tab) watchChromium(event any) {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		p.Errorf("exception: %s", event.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		p.Errorf("the page called console.%s", event.Type)
	case *log.EventEntryAdded:
		p.Errorf("console: %s", event.Entry.Text)
	case *network.EventRequestWillBeSent:
		p.requested(event.Request.URL)
	}
}

func (c chromiumTab) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}

func (c chromiumTab) reload() error { return chromedp.Do(c.ctx, chromedp.Reload()) }

func (c chromiumTab) resize(width, height int) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c chromiumTab) evaluate(expression string) ([]byte, error) {
	text, err := chromedp.Run(c.ctx, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise))
	if text == nil { // the value is undefined
		text = []byte("null")
	}
	return text, err
}

func (c chromiumTab) press(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromiumTab) moveMouse(x, y float64) error {
	return chromedp.Do(c.ctx, chromedp.MouseEvent(chromedp.MouseMoved, x, y))
}

func (c chromiumTab) click(x, y float64) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(x, y))
}
