package descriptor

import (
	"bytes"
	"io/fs"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// These are as on Linux.
const (
	pipeCapacity = 64 << 10
	atomicWrite  = 4096 // PIPE_BUF: so many bytes go in whole, or not at all
)

// PipeActivity is the queue of the threads that wait for any of the program's pipes.
type PipeActivity struct{}

// A pipe is one that the program has made. It lies in irrun's memory, where no other process can reach it.
type pipe struct {
	content   bytes.Buffer
	written   guest.Clock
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

// await waits for a change in some pipe. A handler may make one too, since they often write
// to a pipe to wake the program.
func (end pipeEnd) await() error {
	if end.process.Threads.IsPinned() { // as in the last flush
		return errno.EAGAIN
	}
	wait := sched.Wait{Kind: sched.Pipe, Queue: PipeActivity{}}
	if _, interruption := signals.WaitOrCancel(end.process, wait); interruption == signals.Final {
		return errno.EINTR
	}
	return nil
}

func (end pipeEnd) read(buffer []byte) (int, error) {
	for end.content.Len() == 0 && len(buffer) > 0 && !end.abandoned {
		if err := end.await(); err != nil {
			return 0, err
		}
	}
	end.process.Acquire(&end.written)
	end.process.Threads.WakeAll(PipeActivity{})
	return copy(buffer, end.content.Next(len(buffer))), nil
}

func (end pipeEnd) write(data []byte, mayWait bool) (written int, err error) {
	for written < len(data) && err == nil {
		switch count := min(len(data)-written, end.room()); {
		case end.abandoned:
			err = errno.EPIPE
		case count >= min(len(data)-written, atomicWrite):
			end.content.Write(data[written:][:count])
			written += count
			end.announce()
		case mayWait:
			err = end.await()
		default:
			err = errno.EAGAIN
		}
	}
	return written, err
}

func (end pipeEnd) announce() {
	end.process.Release(&end.written)
	end.process.Threads.WakeAll(PipeActivity{})
}

func (end pipeEnd) close() error {
	end.abandoned = true
	end.announce()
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
