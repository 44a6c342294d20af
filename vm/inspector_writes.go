package vm

import (
	"io/fs"

	"github.com/irrun/irrun/vm/internal/host"
)

// A writeCounter is a tape's host that keeps writes off the tape. Nearly all of them succeed whole,
// so a count of them is enough to play them again, and a recording does not grow with the output.
type writeCounter struct {
	host.Host
	tape  *host.Tape
	world host.Host

	made, played uint64
	failures     map[uint64]failedWrite // by their place in the count
	isDeaf       bool
}

type failedWrite struct {
	count int
	err   error
}

// maxFailedWrites bounds the recording of a program that takes no notice of them.
const maxFailedWrites = 1 << 20

func newWriteCounter(world host.Host) *writeCounter {
	tape := host.NewTape(world)
	return &writeCounter{Host: tape.Host(), tape: tape, world: world, failures: map[uint64]failedWrite{}}
}

func (w *writeCounter) Write(done <-chan struct{}, file host.Handle, data []byte) (int, error) {
	if w.isDeaf {
		return 0, fs.ErrClosed
	}
	w.played++
	if w.played <= w.made {
		if failure, hasFailed := w.failures[w.played]; hasFailed {
			return failure.count, failure.err
		}
		return len(data), nil
	}
	w.made++
	count, err := w.world.Write(done, file, data)
	if (err != nil || count != len(data)) && w.tape.IsWhole() {
		w.failures[w.made] = failedWrite{count, err}
	}
	if len(w.failures) > maxFailedWrites {
		w.failures = nil
		w.tape.Cut()
	}
	return count, err
}

// rewind is [host.Tape.Rewind] for the tape and the count together.
func (w *writeCounter) rewind(closeProgram func()) {
	w.isDeaf = true
	w.tape.Rewind(closeProgram)
	w.isDeaf, w.played = false, 0
}
