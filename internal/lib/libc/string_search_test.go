package libc

import (
	"bytes"
	"testing"

	"github.com/irrun/irrun/internal/engine/guest"
)

func TestSearchBytesAcrossPolls(t *testing.T) {
	const interval = guest.PollInterval
	p := newProcess(t)
	for _, length := range []int{1, 3, 5000} {
		needle := append(bytes.Repeat([]byte{0}, length-1), 'x')
		for _, at := range []int{0, interval - 1, interval, interval + 1, 3*interval - length} {
			text := make([]byte, 3*interval)
			copy(text[at:], needle)
			if got := searchBytes(p, text, needle); got != at {
				t.Errorf("a needle of %d bytes at %d is found at %d", length, at, got)
			}
			if got := searchBytes(p, text[:at+length-1], needle); got != -1 {
				t.Errorf("a needle of %d bytes that is cut short is found at %d", length, got)
			}
		}
	}
}
