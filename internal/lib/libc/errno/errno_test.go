package errno

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
)

func TestMessage(t *testing.T) {
	for code, want := range map[Code]string{
		0: "Success", ENOENT: "No such file or directory",
		41: "Unknown error 41", -1: "Unknown error -1", 9999: "Unknown error 9999",
	} {
		if got := code.Message(); got != want {
			t.Errorf("the message of %d is %q, want %q", code, got, want)
		}
	}
}

func TestDarwinNumbers(t *testing.T) {
	darwin := abi.TargetOf("arm64-apple-macosx14.0.0", 8)
	for code, number := range map[Code]int32{0: 0, ERANGE: 34, EAGAIN: 35, EDEADLK: 11, EILSEQ: 92, 500: 500} {
		if got := code.Number(darwin); got != number {
			t.Errorf("%v has the number %d, want %d", code, got, number)
		}
		if got := FromNumber(darwin, number); got != code {
			t.Errorf("%d is %q, want %q", number, got, code)
		}
	}
}

func TestDarwinMessages(t *testing.T) {
	darwin := abi.TargetOf("arm64-apple-macosx14.0.0", 8)
	for number, want := range map[int32]string{
		2: "No such file or directory", 11: "Resource deadlock avoided", 34: "Result too large",
		45: "Operation not supported", 67: "Too many processes", 107: "Unknown error: 107", -1: "Unknown error: -1",
	} {
		if got, _ := Describe(darwin, number); got != want {
			t.Errorf("the message of %d is %q, want %q", number, got, want)
		}
	}
	for number := range int32(len(darwinMessages)) {
		if darwinMessages[number] == "" && descriptions[FromNumber(darwin, number)].darwin != number {
			t.Errorf("%d has no message", number)
		}
	}
}

func TestOf(t *testing.T) {
	_, missing := os.Stat(filepath.Join(t.TempDir(), "missing"))
	for _, test := range []struct {
		err  error
		want Code
	}{
		{nil, 0},
		{missing, ENOENT},
		{os.Mkdir(t.TempDir(), 0o700), EEXIST},
		{&fs.PathError{Err: syscall.ENOTEMPTY}, ENOTEMPTY},
		{fs.ErrPermission, EACCES},
		{fmt.Errorf("wrapped: %w", ESPIPE), ESPIPE},
		{errors.New("something else"), EIO},
	} {
		if got := Of(test.err); got != test.want {
			t.Errorf("Of(%v) = %q, want %q", test.err, got, test.want)
		}
	}
}
