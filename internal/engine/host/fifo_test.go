//go:build unix

package host

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestOpeningAFIFOGivesUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := failure(New(Config{System: true}).Open(closed(), path, os.O_RDONLY, 0)); !errors.Is(err, syscall.EINTR) {
		t.Errorf("got %v, want EINTR", err)
	}
	if err := must(os.OpenFile(path, os.O_WRONLY, 0)).Close(); err != nil { // lets the abandoned call end
		t.Error(err)
	}
}
