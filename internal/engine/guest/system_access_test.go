package guest_test

import (
	"bytes"
	"testing"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
)

func TestTheSystemIgnoresProtection(t *testing.T) {
	const size, noAccess = memory.PageSize, 0
	p := libctest.NewProcess(t, "x86_64-linux-gnu", nil)
	first := p.Heap().Map(size, noAccess, p.Here())
	second := p.Heap().Map(size, noAccess, p.Here())
	ones := bytes.Repeat([]byte{1}, size)

	p.ReplacePages(first, size, func(pages []byte) { copy(pages, ones) })
	p.MovePages(second, first, size)
	p.ZeroPages(first, size)

	if !bytes.Equal(p.ViewPages(second, size), ones) {
		t.Error("the moved page lacks what was put in the original")
	}
	if !bytes.Equal(p.ViewPages(first, size), make([]byte, size)) {
		t.Error("the zeroed page is not zero")
	}
}
