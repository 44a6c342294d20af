package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
)

var (
	errTooLarge = fmt.Errorf("it is over %d MiB", toolchain.MaxModuleBytes>>20)
	errHeader   = errors.New("it is a header, which is no program; name the sources that include it")
)

// read returns an input as IR or as irrun cc has stored it, and the name to give it in messages.
func (inv *invocation) read(ctx context.Context, tools toolchain.Toolchain, in *input) (string, []byte, error) {
	path := in.path
	if path == "-" && !in.isSource() {
		data, err := inv.readStandardInput()
		if err != nil {
			return "", nil, err
		}
		return asText(ctx, tools, "<stdin>", data)
	}
	size, err := admit(tools, in)
	if err != nil {
		return "", nil, describeReadError(path, err)
	}
	if in.isSource() {
		text, err := in.compile(ctx, tools)
		return converted(path, text, err)
	}
	data, err := readFile(path, size)
	if err != nil {
		return "", nil, describeReadError(path, err)
	}
	return asText(ctx, tools, path, data)
}

// readStandardInput gives all of it to the first of several inputs named "-" that are read at once.
func (inv *invocation) readStandardInput() ([]byte, error) {
	inv.readingIn.Lock()
	defer inv.readingIn.Unlock()
	data, err := readAll(inv.In, 0)
	if err != nil {
		return nil, describeReadError("standard input", err)
	}
	return data, nil
}

// admit refuses a file that cannot be an input, and returns the size of any other.
func admit(tools toolchain.Toolchain, in *input) (size int64, err error) {
	if in.path == "-" {
		return 0, nil
	}
	info, err := os.Stat(in.path)
	switch {
	case err != nil:
		return 0, err
	case info.IsDir():
		return 0, errors.New("it is a folder")
	case info.Size() > toolchain.MaxModuleBytes:
		return 0, errTooLarge
	case !in.isSource() && files.KindByName(in.path) == files.Header && !files.HoldsBitcode(in.path):
		return 0, errHeader
	}
	return info.Size(), tools.Sandbox.Admit(in.path)
}

// asText takes IR in either form.
func asText(ctx context.Context, tools toolchain.Toolchain, name string, data []byte) (string, []byte, error) {
	if !files.IsBitcode(data) {
		return name, data, nil
	}
	text, err := tools.Disassemble(ctx, name, data)
	return converted(name, text, err)
}

// converted takes what a tool has made of an input.
func converted(name string, text []byte, err error) (string, []byte, error) {
	if len(text) > toolchain.MaxModuleBytes {
		err = describeReadError(name+" as IR", errTooLarge)
	}
	return name + " (as IR)", text, err
}

func readFile(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := readAll(file, size)
	return data, errors.Join(err, file.Close())
}

func readAll(input io.Reader, expected int64) ([]byte, error) {
	text := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(input, toolchain.MaxModuleBytes+1)); err != nil {
		return nil, err
	}
	if text.Len() > toolchain.MaxModuleBytes {
		return nil, errTooLarge
	}
	return text.Bytes(), nil
}

func describeReadError(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
}
