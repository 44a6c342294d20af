package toolchain

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/irrun/irrun/internal/support/outcome"
)

// MaxModuleBytes bounds the size of an input. It is far above any real module, and stops an endless one.
const MaxModuleBytes = 512 << 20

const maxMessageBytes = 4 << 20

// A Refusal means that a tool ran, and refused its input.
type Refusal struct {
	tool     string
	messages string // its standard error
	status   int    // -1 after a signal
}

func (f *Refusal) Error() string { return f.tool + " failed:\n" + f.messages }

// Messages returns what the tool said.
func (f *Refusal) Messages() string { return f.messages }

// Outcome blames the source, unless the tool has crashed or its flags are wrong.
func (f *Refusal) Outcome() outcome.Kind {
	switch {
	case f.status != 1: // which clang and rustc give for any mistake
		return outcome.Unsupported
	case regexp.MustCompile(`^clang[\w.+-]*: error: `).MatchString(f.messages): // its driver reads no source
		return outcome.InvalidInput
	}
	return outcome.CompileError
}

// A job is one run of a tool.
type job struct {
	command     []string
	input       []byte
	folder      string   // to run in; empty for the current one
	environment []string // nil for irrun's own
	readable    []string // if set, the kernel lets the tool read only these files and folders
	sandbox     *Sandbox // if set, it limits the tool's memory
}

// run returns what the tool wrote to standard output and to standard error, even with a [Refusal]. Output that is too
// long is cut one byte past [MaxModuleBytes], so that the caller can tell and refuse it.
func (j job) run(ctx context.Context) (output []byte, messages string, err error) {
	stdout := &boundedBuffer{limit: MaxModuleBytes + 1}
	stderr := &boundedBuffer{limit: maxMessageBytes}
	process := exec.CommandContext(ctx, j.command[0], j.command[1:]...)
	process.Stdin = bytes.NewReader(j.input)
	process.Stdout = stdout
	process.Stderr = stderr
	process.Dir = j.folder
	process.Env = j.environment
	if j.environment == nil {
		process.Env = environmentFor(process.Path)
	}
	err = j.runWithinMemory(process)
	if ctx.Err() != nil {
		return nil, "", context.Cause(ctx)
	}
	if outcome.Of(err) == outcome.Limit {
		return nil, "", err
	}
	messages = strings.TrimSpace(string(stderr.kept))
	if exit, ran := errors.AsType[*exec.ExitError](err); ran {
		refusal := &Refusal{tool: filepath.Base(j.command[0]), messages: messages, status: exit.ExitCode()}
		return stdout.kept, messages, refusal
	}
	if err != nil {
		return nil, "", outcome.Errorf(outcome.Unsupported, "cannot run %s: %w", j.command[0], err)
	}
	return stdout.kept, messages, nil
}

func (j job) start(process *exec.Cmd) error {
	if j.readable == nil {
		return process.Start()
	}
	return withReadsLimited(j.readable, process.Start)
}

// A boundedBuffer keeps the first bytes that are written to it, and silently drops those past its limit.
type boundedBuffer struct {
	kept  []byte
	limit int
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	room := b.limit - len(b.kept)
	b.kept = append(b.kept, data[:min(len(data), room)]...)
	return len(data), nil
}
