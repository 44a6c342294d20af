package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/irrun/irrun/internal/support/files"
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
func (inv *invocation) save(output files.Output, data []byte, err error) int {
	if err == nil {
		err = output.Write(data)
	}
	return inv.checkWritten(fmt.Sprintf("the %v to %s", output.Kind, output.Path), err)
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
