package host

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"time"

	"golang.org/x/term"
)

const (
	// chunkSize bounds the copy that a transfer in the background works on.
	chunkSize = 64 << 10
	// writeGrace is how long a write may take once time is up, so that a program's last output is not lost.
	writeGrace = 500 * time.Millisecond
)

// A stream is a file whose reads and writes may block. With neither a reader nor
// a writer, it is the null device.
//
// A transfer that can be given up runs in a goroutine, on a buffer of its own,
// since the program's memory may be gone by the time that it ends.
type stream struct {
	reader  io.Reader
	writer  io.Writer
	backing *os.File // if the program may see what kind of file this is
	steady  bool     // it is a regular file, and so never blocks

	reading, writing chan transfer // still under way
	unread           []byte
}

type transfer struct {
	data []byte
	err  error
}

// A fileWrapper is a reader or a writer that stands for a file, or else returns nil.
type fileWrapper interface{ File() *os.File }

// A stoppableReader gives up by itself, with EINTR, and so leaves no read behind.
type stoppableReader interface {
	ReadUntil(done <-chan struct{}, buffer []byte) (int, error)
}

// borrow wraps one of the embedder's streams.
func borrow(reader io.Reader, writer io.Writer, transparent bool) *stream {
	s := &stream{reader: reader, writer: writer}
	if transparent {
		s.reveal(s.osFile())
	}
	return s
}

func (s *stream) osFile() *os.File {
	for _, end := range []any{s.reader, s.writer} {
		switch end := end.(type) {
		case *os.File:
			return end
		case fileWrapper:
			return end.File()
		}
	}
	return nil
}

func (s *stream) reveal(backing *os.File) {
	s.backing = backing
	info, err := s.describe()
	s.steady = err == nil && info.Mode.IsRegular()
}

func inBackground(work func() transfer) chan transfer {
	result := make(chan transfer, 1)
	go func() { result <- work() }()
	return result
}

func (s *stream) read(done <-chan struct{}, buffer []byte) (int, error) {
	if s.reader == nil {
		return 0, io.EOF
	}
	if reader, ok := s.reader.(stoppableReader); ok {
		return reader.ReadUntil(done, buffer)
	}
	if len(s.unread) == 0 {
		if s.reading == nil && (done == nil || s.steady) {
			return io.ReadAtLeast(s.reader, buffer, 1)
		}
		if err := s.awaitInput(done, min(len(buffer), chunkSize)); err != nil {
			return 0, err
		}
	}
	count := copy(buffer, s.unread)
	s.unread = s.unread[count:]
	return count, nil
}

// awaitInput takes up an abandoned read where there is one, so that no input is lost.
func (s *stream) awaitInput(done <-chan struct{}, size int) error {
	if s.reading == nil {
		s.reading = inBackground(func() transfer {
			data := make([]byte, size)
			count, err := io.ReadAtLeast(s.reader, data, 1)
			return transfer{data[:count], err}
		})
	}
	select {
	case result := <-s.reading:
		s.reading, s.unread = nil, result.data
		return result.err
	case <-done:
		return syscall.EINTR
	}
}

func (s *stream) write(done <-chan struct{}, data []byte) (int, error) {
	switch {
	case s.writer == nil:
		return len(data), nil
	case s.writing == nil && (done == nil || s.steady && len(data) <= chunkSize):
		return s.writer.Write(data)
	}
	written := 0
	for chunk := range slices.Chunk(data, chunkSize) {
		result := s.writeChunk(done, slices.Clone(chunk))
		written += len(result.data)
		if result.err != nil {
			return written, result.err
		}
		if written < len(data) && isClosed(done) {
			return written, syscall.EINTR
		}
	}
	return written, nil
}

func (s *stream) writeChunk(done <-chan struct{}, chunk []byte) transfer {
	if s.writing != nil {
		select {
		case <-s.writing:
		case <-done:
			return transfer{err: syscall.EINTR}
		}
	}
	s.writing = inBackground(func() transfer {
		count, err := s.writer.Write(chunk)
		return transfer{chunk[:count], err}
	})
	var expired <-chan time.Time
	for {
		select {
		case result := <-s.writing:
			s.writing = nil
			return result
		case <-done:
			done, expired = nil, time.After(writeGrace)
		case <-expired:
			return transfer{err: syscall.EINTR}
		}
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

func (s *stream) seek(offset int64, whence int) (int64, error) {
	switch {
	case s.backing != nil:
		return s.backing.Seek(offset, whence)
	case s.isNull():
		return 0, nil
	}
	return 0, syscall.ESPIPE
}

func (s *stream) sync() error {
	if s.backing == nil {
		return syscall.EINVAL
	}
	return s.backing.Sync()
}

func (s *stream) describe() (Info, error) {
	switch {
	case s.backing != nil:
		return described(s.backing.Stat())
	case s.isNull():
		return Info{Mode: fs.ModeDevice | fs.ModeCharDevice | 0o666, Links: 1}, nil
	}
	return Info{Mode: fs.ModeNamedPipe | 0o600, Links: 1}, nil
}

func (s *stream) isTerminal() bool {
	file := s.osFile()
	return file != nil && term.IsTerminal(int(file.Fd()))
}

func (s *stream) isNull() bool       { return s.reader == nil && s.writer == nil }
func (*stream) truncate(int64) error { return syscall.EINVAL }
func (*stream) close() error         { return nil }
