package host

import "syscall"

// pipeBuffer is PIPE_BUF.
const pipeBuffer = 4096

func otherTimes(raw *syscall.Stat_t) (accessed, changed syscall.Timespec) { return raw.Atim, raw.Ctim }
