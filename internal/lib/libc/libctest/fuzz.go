package libctest

import (
	"runtime/metrics"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// NewVariedProcess is [NewProcess] with a target and a charset that a fuzzer's byte chooses.
func NewVariedProcess(t testing.TB, setting uint8) *guest.Process {
	triples := [4]string{"", "aarch64-linux-gnu", "arm64-apple-macosx", "x86_64-pc-windows-msvc"}
	p := NewProcess(t, triples[setting%4], host.New(host.Config{}))
	charset.Of(p).UTF8 = setting&4 != 0
	return p
}

// IsASCII reports whether narrow and wide functions must agree on a text.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
}

// LimitMemory fails a test if it has allocated more than so many of the host's bytes by its end.
func LimitMemory(t testing.TB, limit int) {
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := allocated()
	t.Cleanup(func() {
		if used := allocated() - before; used > uint64(limit) {
			t.Errorf("%d bytes were allocated, want at most %d", used, limit)
		}
	})
}
