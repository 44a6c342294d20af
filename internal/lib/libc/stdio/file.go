package stdio

import (
	"io"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
)

// A fileDevice looks its descriptor up at each use, so that a stream follows a dup2.
type fileDevice struct {
	table  *descriptor.Table
	number int32
}

func deviceOn(p *guest.Process, number int32) fileDevice {
	return fileDevice{table: descriptor.Of(p), number: number}
}

func (d fileDevice) Read(buffer []byte) (int, error) {
	file, err := d.table.File(d.number)
	if err != nil {
		return 0, err
	}
	return file.Read(buffer)
}

func (d fileDevice) Write(data []byte) (int, error) {
	file, err := d.table.File(d.number)
	if err != nil {
		return 0, err
	}
	return file.Write(data)
}

func (d fileDevice) Seek(offset int64, whence int) (int64, error) {
	file, err := d.table.File(d.number)
	if err != nil {
		return 0, err
	}
	return file.Seek(offset, whence)
}

func (d fileDevice) Close() error { return d.table.Release(d.number) }

func (d fileDevice) isTerminal() bool {
	file, err := d.table.File(d.number)
	return err == nil && file.IsTerminal()
}

// startAppending moves to the end for the mode "a". With "a+", reading starts at the beginning.
func (d fileDevice) startAppending(flags int) {
	if flags&os.O_APPEND != 0 && !descriptor.Readable(flags) {
		_, _ = d.Seek(0, io.SeekEnd) // a pipe is at its end already
	}
}
