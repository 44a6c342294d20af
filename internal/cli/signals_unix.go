//go:build unix

package cli

import (
	"os"
	"syscall"
)

// otherSignals are those that a program may wait for, besides [endingSignals].
var otherSignals = []os.Signal{
	syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGALRM, syscall.SIGWINCH, syscall.SIGTSTP, syscall.SIGCONT,
}
