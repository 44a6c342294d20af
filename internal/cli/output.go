package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/irrun/irrun/internal/files"
)

// fail explains an error, and returns the exit status for it.
func (inv *invocation) fail(err error) int {
	inv.printer.Error(err)
	return statusOfError(err)
}

func (inv *invocation) print(text string) int {
	_, err := io.WriteString(inv.Out, text)
	return inv.checkWritten("the output", err)
}

// save takes what an encoder has returned.
func (inv *invocation) save(what, path string, data []byte, err error) int {
	if err == nil {
		err = files.Write(path, data)
	}
	return inv.checkWritten(what+" to "+path, err)
}

func (inv *invocation) checkWritten(what string, err error) int {
	if err != nil {
		return inv.fail(fmt.Errorf("cannot write %s: %w", what, withoutPath(err)))
	}
	return 0
}

func withoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// spareInputs catches the slip of naming a program where its report should go.
func spareInputs(inputs []string, outputs ...string) error {
	for _, output := range outputs {
		if files.IsAmong(output, inputs) {
			return fmt.Errorf("%s is an input, and would be overwritten; name another file to write", output)
		}
	}
	return nil
}
