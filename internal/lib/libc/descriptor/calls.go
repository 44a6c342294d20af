package descriptor

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// PathMax is the size of the longest file name, with its NUL.
const PathMax = 4096

// Path reads a file name. It cuts a huge one short, at a length that the host still refuses as too long.
func Path(p *guest.Process, at guest.Pointer) string { return string(p.CStringN(at, 16*PathMax)) }

// Fail reports the error of a file call through errno, unless it means the end of the run.
// A pipe that has no reader raises SIGPIPE first.
func Fail(p *guest.Process, err error) {
	p.Poll()
	code := errno.Of(err)
	if code == errno.EPIPE {
		signals.BrokenPipe(p)
	}
	errno.Set(p, code)
}

// Status is the result of a call that gives zero, or -1 with errno set.
func Status(p *guest.Process, err error) int32 { return Result(p, int32(0), err) }

// Result is the result of a call that gives a number, or -1 with errno set.
func Result[T int32 | int64](p *guest.Process, value T, err error) T {
	if err != nil {
		Fail(p, err)
		return -1
	}
	return value
}

// Scramble fills the variable part of a temporary file's name.
func Scramble(p *guest.Process, part []byte) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	p.Host.Random(part)
	for i, random := range part {
		part[i] = letters[int(random)%len(letters)]
	}
}
