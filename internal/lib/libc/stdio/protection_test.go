package stdio

import (
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

// A guardedPage stands for a program whose SIGSEGV handler opens a protected page.
type guardedPage struct{ at guest.Pointer }

var guardedPages = guest.NewState(func(p *guest.Process) *guardedPage {
	return &guardedPage{at: p.Heap().Map(memory.PageSize, memory.Protection, p.Here())}
})

func (g *guardedPage) protect(p *guest.Process) {
	p.Heap().SetPages(g.at, memory.PageSize, memory.Protection, 0)
}

func (g *guardedPage) HandleProtection(p *guest.Process, _ guest.Pointer) bool {
	return p.Heap().SetPages(g.at, memory.PageSize, memory.Protection, memory.Protection)
}

func TestPrintingIntoAPageThatAHandlerOpens(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	page := guardedPages.Of(p)
	page.protect(p)
	sprintf(p, page.at, p.NewCString("a format", "%d"), guest.Rest{Arguments: &libctest.Arguments{Values: []any{42}}})
	if got := p.CString(page.at); string(got) != "42" {
		t.Errorf("the page holds %q, want 42", got)
	}
}

func TestScanningAPageThatAHandlerOpens(t *testing.T) {
	p := libctest.NewProcess(t, "", nil)
	page, result := guardedPages.Of(p), p.NewObject("an int", 4)
	p.StoreCString(page.at, []byte("17"))
	page.protect(p)
	dialect{}.sscanf(p, page.at, p.NewCString("a format", "%d"), &libctest.Arguments{Values: []any{result}})
	if got := p.LoadInt(result, 4); got != 17 {
		t.Errorf("got %d, want 17", got)
	}
}
