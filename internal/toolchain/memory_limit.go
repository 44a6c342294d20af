package toolchain

import (
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/docker/go-units"

	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/support/outcome"
)

// memoryInterval is the time in which a compiler can take a few MiB.
const memoryInterval = 5 * time.Millisecond

// runWithinMemory runs a tool to its end, or to the sandbox's limit on memory. It watches the real memory, since an
// rlimit counts address space, of which rustc's threads reserve much, and a tool that meets one just crashes.
func (j job) runWithinMemory(process *exec.Cmd) error {
	isLimited := j.sandbox != nil && j.sandbox.MaxMemory != 0
	if isLimited {
		j.sandbox.turn.Lock()
		defer j.sandbox.turn.Unlock()
	}
	if err := j.start(process); err != nil {
		return err
	}
	if !isLimited {
		return process.Wait()
	}
	done := make(chan error, 1)
	go func() { done <- process.Wait() }()
	ticker := time.NewTicker(memoryInterval)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return err
		case <-ticker.C:
		}
		if family, resident := hostmem.FamilyOf(process.Process.Pid); resident > j.sandbox.MaxMemory {
			killAll(family)
			<-done //nolint:errcheck // it has been killed
			return outcome.Errorf(outcome.Limit, "%s went past the memory limit of %s",
				filepath.Base(j.command[0]), units.BytesSize(float64(j.sandbox.MaxMemory)))
		}
	}
}

// killAll ignores errors, since any of the processes may have ended by itself.
func killAll(ids []int) {
	for _, id := range ids {
		if process, err := os.FindProcess(id); err == nil {
			_ = process.Kill()
			_ = process.Release()
		}
	}
}
