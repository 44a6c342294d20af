package containment

import (
	"testing"

	"github.com/irrun/irrun/vm"
)

// Whatever the host holds for a sandboxed program, asking for more and more is refused in the end.
func TestHoldingsAreBounded(t *testing.T) {
	const descriptors, fileMiB, mebibyte, privateAndAnonymous = 1024 - 3, 64, 1 << 20, 0x22
	newFile := func(c *caller) value { return c.build("fileno", c.build("tmpfile")) }
	for name, holding := range map[string]struct {
		most int
		add  func(*caller) bool
	}{
		"temporary files": {descriptors, func(c *caller) bool { return c.gives("tmpfile") }},
		"pipes":           {descriptors / 2, func(c *caller) bool { return c.succeeds("pipe", c.zeros()) }},
		"lengthened files": {fileMiB, func(c *caller) bool {
			return c.succeeds("ftruncate", newFile(c), number(mebibyte))
		}},
		"sparse files": {fileMiB, func(c *caller) bool {
			return c.succeeds("pwrite", newFile(c), c.zeros(), number(1), number(mebibyte-1))
		}},
		"mappings": {maxHeap / mebibyte, func(c *caller) bool {
			return c.succeeds("mmap", number(0), number(mebibyte), number(0), number(privateAndAnonymous))
		}},
	} {
		c, held := newCaller(t, onLinux(), vm.Options{}), 0
		for held <= holding.most && holding.add(c) {
			held++
		}
		c.close()
		if held < holding.most-1 || held > holding.most {
			t.Errorf("a program can hold %d %s, want %d", held, name, holding.most)
		}
	}
}
