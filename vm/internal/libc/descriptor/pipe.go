package descriptor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	"github.com/irrun/irrun/vm/internal/host"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

const pipeCapacity = 64 << 10 // as on Linux

var errStuck = errors.New("the program waits on a pipe of its own, and there is no other thread or process to serve it")

// A pipe lies in memory, and is the device of both its ends.
type pipe struct {
	content   bytes.Buffer
	abandoned bool // one end is closed, so only the other can ask
}

// Pipe opens the two ends of a new pipe.
func (t *Table) Pipe() (reading, writing int32, err error) {
	if reading, err = t.firstFree(0); err != nil {
		return -1, -1, err
	}
	if writing, err = t.firstFree(reading + 1); err != nil {
		return -1, -1, err
	}
	shared := &pipe{}
	t.place(reading, &File{device: shared, Flags: os.O_RDONLY})
	t.place(writing, &File{device: shared, Flags: os.O_WRONLY})
	return reading, writing, nil
}

func (p *pipe) read(buffer []byte) (int, error) {
	if p.content.Len() == 0 && len(buffer) > 0 && !p.abandoned {
		return 0, errStuck
	}
	return copy(buffer, p.content.Next(len(buffer))), nil
}

func (p *pipe) write(data []byte) (int, error) {
	if p.abandoned {
		return 0, errno.EPIPE
	}
	count := min(len(data), pipeCapacity-p.content.Len())
	p.content.Write(data[:count])
	if count < len(data) {
		return count, errStuck
	}
	return count, nil
}

func (p *pipe) close() error {
	p.abandoned = true
	return nil
}

func (p *pipe) Readiness() Readiness {
	return Readiness{Read: p.content.Len() > 0, Write: p.content.Len() < pipeCapacity, Abandoned: p.abandoned}
}

func (*pipe) Seek(int64, int) (int64, error) { return 0, errno.ESPIPE }
func (*pipe) Truncate(int64) error           { return errno.EINVAL }
func (*pipe) Sync() error                    { return errno.EINVAL }
func (*pipe) IsTerminal() bool               { return false }

func (*pipe) Describe() (host.Info, error) {
	return host.Info{Mode: fs.ModeNamedPipe | 0o600, Links: 1}, nil
}
