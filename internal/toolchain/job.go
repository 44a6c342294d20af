package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// MaxModuleBytes is far above any real module, and stops an endless one.
const MaxModuleBytes = 512 << 20

const maxMessageBytes = 4 << 20

// A Failure is a compiler's refusal of its input.
type Failure struct {
	Tool   string
	Output string // what the tool said
}

func (f *Failure) Error() string { return f.Tool + " failed:\n" + f.Output }

// A job is one run of a tool.
type job struct {
	command     []string
	input       []byte
	folder      string   // to run in; empty for the current one
	environment []string // nil for irrun's own
	readable    []string // if set, the kernel lets the tool read only these files and folders
}

// run returns what the tool wrote to standard output and to standard error. Output of over [MaxModuleBytes] is cut
// just past that, for the caller to refuse.
func (j job) run(ctx context.Context) (output []byte, messages string, err error) {
	stdout, stderr := &boundedBuffer{room: MaxModuleBytes + 1}, &boundedBuffer{room: maxMessageBytes}
	process := exec.CommandContext(ctx, j.command[0], j.command[1:]...)
	process.Stdin, process.Stdout, process.Stderr = bytes.NewReader(j.input), stdout, stderr
	process.Dir, process.Env = j.folder, j.environment
	err = j.start(process)
	if err == nil {
		err = process.Wait()
	}
	if ctx.Err() != nil {
		return nil, "", context.Cause(ctx)
	}
	messages = strings.TrimSpace(string(stderr.kept))
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return nil, messages, &Failure{filepath.Base(j.command[0]), messages}
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot run %s: %w", j.command[0], err)
	}
	return stdout.kept, messages, nil
}

func (j job) start(process *exec.Cmd) (err error) {
	if j.readable == nil {
		return process.Start()
	}
	unsupported := withReadsLimited(j.readable, func() { err = process.Start() })
	return errors.Join(unsupported, err)
}

// A boundedBuffer drops what it has no room for.
type boundedBuffer struct {
	kept []byte
	room int
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	b.kept = append(b.kept, data[:min(len(data), b.room-len(b.kept))]...)
	return len(data), nil
}
