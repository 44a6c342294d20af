package host

import "syscall"

// pipeBuffer is PIPE_BUF.
const pipeBuffer = 512

func otherTimes(raw *syscall.Stat_t) (accessed, changed syscall.Timespec) {
	return raw.Atimespec, raw.Ctimespec
}
