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

// failIf is fail for an error that may be nil.
func (inv *invocation) failIf(err error) int {
	if err != nil {
		return inv.fail(err)
	}
	return 0
}

func (inv *invocation) print(text string) int { return inv.failIf(inv.tryPrint(text)) }

func (inv *invocation) tryPrint(text string) error {
	_, err := io.WriteString(inv.Out, text)
	return describeWriteError("the output", err)
}

// save takes what an encoder has returned.
func (inv *invocation) save(output files.Output, data []byte, err error) int {
	return inv.failIf(trySave(output, data, err))
}

func trySave(output files.Output, data []byte, err error) error {
	if err == nil {
		err = output.Write(data)
	}
	return describeWriteError(fmt.Sprintf("the %v to %s", output.Kind, output.Path), err)
}

func (inv *invocation) checkWritten(what string, err error) int {
	return inv.failIf(describeWriteError(what, err))
}

func describeWriteError(what string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", what, withoutPath(err))
	}
	return nil
}

func withoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
