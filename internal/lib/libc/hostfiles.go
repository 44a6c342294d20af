package libc

import (
	"io"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
)

// readHostFile returns a part of a system file that the library itself consults, such as /etc/passwd.
// It returns nothing if the file cannot be read.
func readHostFile(p *guest.Process, name string, offset, limit int64) []byte {
	defer p.Poll()
	file, err := p.Host.Open(p.Done(), name, os.O_RDONLY, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = p.Host.Close(file) }() // nothing was written
	info, err := p.Host.Describe(file)
	if err == nil {
		_, err = p.Host.Seek(file, offset, io.SeekStart)
	}
	if err != nil {
		return nil
	}
	data := make([]byte, max(min(limit, info.Size-offset), 0))
	size, _ := p.Host.Read(p.Done(), file, data) // a failure gives less
	return data[:size]
}
