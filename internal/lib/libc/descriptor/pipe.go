package descriptor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// These are as on Linux.
const (
	pipeCapacity = 64 << 10
	atomicWrite  = 4096 // PIPE_BUF: so many bytes go in whole, or not at all
)

// errStuck is the result of a transfer that would wait for ever. [Fail] ends the run with it.
var errStuck = errors.New("the program waits on a pipe of its own, and there is no other thread or process to serve it")

// A pipe is one that the program has made. It lies in irrun's memory, where no other process can reach it.
type pipe struct {
	content   bytes.Buffer
	abandoned bool // one end is closed; to the end that is still open, that is the other one
}

type pipeEnd struct {
	*pipe
	process *guest.Process
	writes  bool
}

// Pipe opens the two ends of a new pipe.
func (t *Table) Pipe() (reading, writing int32, err error) {
	reading, err = t.firstFree(0)
	if err != nil {
		return -1, -1, err
	}
	writing, err = t.firstFree(reading + 1)
	if err != nil {
		return -1, -1, err
	}
	shared := &pipe{}
	end := func(flags int) *File {
		device := pipeEnd{pipe: shared, process: t.process, writes: Writable(flags)}
		return &File{device: device, Flags: flags, name: "<pipe>"}
	}
	t.place(reading, end(os.O_RDONLY))
	t.place(writing, end(os.O_WRONLY))
	return reading, writing, nil
}

// read may wait for a signal, since handlers often write to a pipe to wake the program.
func (end pipeEnd) read(buffer []byte) (int, error) {
	return signals.Restarting(end.process, func() (int, error) {
		if end.content.Len() == 0 && len(buffer) > 0 && !end.abandoned {
			return 0, signals.AwaitHelp(end.process, errStuck)
		}
		return copy(buffer, end.content.Next(len(buffer))), nil
	})
}

func (p *pipe) write(data []byte) (int, error) {
	if p.abandoned && len(data) > 0 {
		return 0, errno.EPIPE
	}
	count := min(len(data), p.room())
	if count < min(len(data), atomicWrite) {
		return 0, errStuck
	}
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

func (p *pipe) room() int { return pipeCapacity - p.content.Len() }

func (end pipeEnd) Readiness() host.Readiness {
	if end.writes {
		return host.Readiness{Write: end.room() >= atomicWrite, Broken: end.abandoned}
	}
	return host.Readiness{Read: end.content.Len() > 0, HungUp: end.abandoned}
}

func (*pipe) SetPermissions(fs.FileMode) error { return errno.EINVAL }
func (*pipe) SetOwner(int, int) error          { return errno.EINVAL }
func (*pipe) Seek(int64, int) (int64, error)   { return 0, errno.ESPIPE }
func (*pipe) Truncate(int64) error             { return errno.EINVAL }
func (*pipe) Sync() error                      { return errno.EINVAL }
func (*pipe) IsTerminal() bool                 { return false }

// No other process has the pipe, so nothing is in a lock's way.

func (*pipe) Lock(host.Lock) error                      { return nil }
func (*pipe) LockInTheWay(host.Lock) (host.Lock, error) { return host.Lock{}, nil }

func (*pipe) Describe() (host.Info, error) {
	return host.Info{Mode: fs.ModeNamedPipe | 0o600, Links: 1}, nil
}
