package host

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func failure[T any](_ T, err error) error { return err }

func readText(h Host, done <-chan struct{}, file Handle, size int) string {
	buffer := make([]byte, size)
	return string(buffer[:must(h.Read(done, file, buffer))])
}

func closed() <-chan struct{} {
	done := make(chan struct{})
	close(done)
	return done
}

func TestStandardStreams(t *testing.T) {
	for _, done := range []chan struct{}{nil, make(chan struct{})} {
		var output bytes.Buffer
		input := strings.NewReader("abcdef")
		h := New(Config{Stdin: input, Stdout: &output})
		if got := readText(h, done, Stdin, 4); got != "abcd" || input.Len() != 2 {
			t.Errorf("read %q and left %d bytes, want abcd and 2", got, input.Len())
		}
		if got := readText(h, done, Stdin, 4) + readText(h, done, Stdin, 4); got != "ef" {
			t.Errorf("the rest is %q, want ef", got)
		}
		long := bytes.Repeat([]byte("abc"), chunkSize)
		if count := must(h.Write(done, Stdout, long)); count != len(long) || !bytes.Equal(output.Bytes(), long) {
			t.Errorf("wrote %d bytes, of which %d arrived, want %d", count, output.Len(), len(long))
		}
		if count := must(h.Write(done, Stderr, long)); count != len(long) {
			t.Errorf("a nil stream took %d bytes, want %d", count, len(long))
		}
	}
}

func TestAbandonedReadLosesNothing(t *testing.T) {
	reader, writer := io.Pipe()
	h := New(Config{Stdin: reader})
	if err := failure(h.Read(closed(), Stdin, make([]byte, 8))); !errors.Is(err, syscall.EINTR) {
		t.Fatalf("got %v, want EINTR", err)
	}
	must(writer.Write([]byte("late")))
	if got := readText(h, nil, Stdin, 2) + readText(h, nil, Stdin, 8); got != "late" {
		t.Errorf("got %q, want late", got)
	}
}

func TestWriteAfterTimeIsUp(t *testing.T) {
	var output bytes.Buffer
	reader, blocked := io.Pipe()
	t.Cleanup(func() { _ = reader.Close() })
	h := New(Config{Stdout: &output, Stderr: blocked})
	must(h.Write(closed(), Stdout, []byte("last")))
	if output.String() != "last" {
		t.Errorf("got %q, want last", output.String())
	}
	for range 2 {
		if err := failure(h.Write(closed(), Stderr, []byte("x"))); !errors.Is(err, syscall.EINTR) {
			t.Errorf("got %v, want EINTR", err)
		}
	}
}

func TestEmbeddersStreamStaysOpen(t *testing.T) {
	file := must(os.Create(filepath.Join(t.TempDir(), "output")))
	if err := errors.Join(New(Config{Stdout: file, System: true}).Close(Stdout), file.Close()); err != nil {
		t.Error(err)
	}
}

func TestTemporaryFile(t *testing.T) {
	for _, system := range []bool{false, true} {
		h := New(Config{System: system})
		file := must(h.Temporary())
		must(h.Write(nil, file, []byte("abcdef")))
		if err := h.Truncate(file, 2); err != nil {
			t.Fatal(err)
		}
		must(h.Seek(file, 2, io.SeekEnd))
		must(h.Write(nil, file, []byte("z")))
		must(h.Seek(file, -4, io.SeekCurrent))
		if got, size := readText(h, nil, file, 9), must(h.Describe(file)).Size; got != "b\x00\x00z" || size != 5 {
			t.Errorf("System %v: read %q of %d bytes", system, got, size)
		}
		if err := h.Close(file); err != nil {
			t.Fatal(err)
		}
		if err := h.Close(file); !errors.Is(err, syscall.EBADF) {
			t.Errorf("a second close gives %v, want EBADF", err)
		}
	}
}

func TestSandboxBoundsTemporaryFiles(t *testing.T) {
	h := New(Config{})
	first, second := must(h.Temporary()), must(h.Temporary())
	if err := h.Truncate(first, maxDiskBytes); err != nil {
		t.Fatal(err)
	}
	for _, position := range []int64{math.MaxInt64, 0} {
		must(h.Seek(second, position, io.SeekStart))
		if err := failure(h.Write(nil, second, []byte("x"))); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("a write at %d gives %v, want ENOSPC", position, err)
		}
	}
	if err := errors.Join(h.Close(first), failure(h.Write(nil, second, []byte("x")))); err != nil {
		t.Errorf("closing a file made no room: %v", err)
	}
}

func TestSandboxReachesNoFile(t *testing.T) {
	directory := t.TempDir()
	file, absent := filepath.Join(directory, "file"), filepath.Join(directory, "absent")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	h := New(Config{})
	for name, err := range map[string]error{
		"Open": failure(h.Open(nil, file, os.O_RDONLY, 0)), "create": failure(h.Open(nil, absent, os.O_CREATE, 0o600)),
		"Stat": failure(h.Stat(file, true)), "Access": h.Access(file, 0), "Chmod": h.Chmod(file, 0),
		"RealPath": failure(h.RealPath(file)),
		"Unlink":   h.Unlink(file), "Rename": h.Rename(file, absent),
		"MakeDirectory": h.MakeDirectory(absent, 0o700), "RemoveDirectory": h.RemoveDirectory(directory),
		"ReadDirectory": failure(h.ReadDirectory(directory)), "ChangeDirectory": h.ChangeDirectory(directory),
	} {
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestSandboxIsTheSameOnEveryRun(t *testing.T) {
	observe := func() []any {
		h, random := New(Config{}), make([]byte, 16)
		h.Random(random)
		return []any{random, h.Now(), h.Monotonic(), h.CPUTime(), h.ProcessID()}
	}
	if diff := cmp.Diff(observe(), observe()); diff != "" {
		t.Error(diff)
	}
}

func TestSandboxClock(t *testing.T) {
	h := New(Config{})
	start := h.Now()
	h.Sleep(nil, time.Hour)
	if got := h.Now().Sub(start); got != time.Hour+fixedTick {
		t.Errorf("an hour's sleep took %v", got)
	}
	h.Sleep(nil, math.MaxInt64)
	if got := h.Monotonic(); got < time.Hour {
		t.Errorf("the clock wrapped to %v", got)
	}
}

func TestWorkingDirectoryIsTheHostsOwn(t *testing.T) {
	directory, before := must(filepath.EvalSymlinks(t.TempDir())), must(os.Getwd())
	h := New(Config{System: true})
	err := errors.Join(h.ChangeDirectory(directory), h.MakeDirectory("inner", 0o700), h.ChangeDirectory("inner"))
	if err != nil {
		t.Fatal(err)
	}
	if err := h.Close(must(h.Open(nil, "../file", os.O_WRONLY|os.O_CREATE, 0o600))); err != nil {
		t.Fatal(err)
	}
	want := []any{filepath.Join(directory, "inner"), []Entry{{"file", 0}, {"inner", fs.ModeDir}}, before}
	if diff := cmp.Diff(want, []any{must(h.RealPath(".")), must(h.ReadDirectory("..")), must(os.Getwd())}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
