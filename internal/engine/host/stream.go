package host

import (
	"io"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/term"
)

// A stream is a file whose reads and writes may block. With neither a reader nor
// a writer, it is the null device.
type stream struct {
	reader    io.Reader
	writer    io.Writer
	backing   *os.File // if the program may see what kind of file this is
	isRegular bool     // a regular file never blocks

	reading, writing chan transfer // transfers that were given up, and go on in the background
	unread           []byte        // input from the background that no read has taken yet
	room             int           // how much output is known to go through without a wait
}

// A fileWrapper is a reader or a writer that stands for a file, or else returns nil.
type fileWrapper interface{ File() *os.File }

// borrow wraps one of the embedder's streams. If it is transparent, the program may see the file behind it.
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

// reveal lets the program see the file behind the stream, to seek in it or ask what it is.
func (s *stream) reveal(backing *os.File) {
	s.backing = backing
	info, err := s.describe()
	s.isRegular = err == nil && info.Mode.IsRegular()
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

// onBacking makes a call that only a real file can take.
func (s *stream) onBacking(call func(*os.File) error) error {
	if s.backing == nil {
		return syscall.EINVAL
	}
	return call(s.backing)
}

func (s *stream) sync() error { return s.onBacking((*os.File).Sync) }

func (s *stream) truncate(size int64) error {
	return s.onBacking(func(file *os.File) error { return file.Truncate(size) })
}

func (s *stream) setPermissions(permissions fs.FileMode) error {
	return s.onBacking(func(file *os.File) error { return file.Chmod(permissions) })
}

// readiness asks the system only if no input can be waiting in Go's memory, where the system would miss it.
func (s *stream) readiness() Readiness {
	_, isWrapped := s.reader.(fileWrapper)
	if s.backing == nil || isWrapped || s.reading != nil || len(s.unread) > 0 {
		return alwaysReady
	}
	return readinessOf(s.backing)
}

func (s *stream) describe() (Info, error) {
	switch {
	case s.backing != nil:
		return infoOrError(s.backing.Stat())
	case s.isNull():
		return Info{Mode: fs.ModeDevice | fs.ModeCharDevice | 0o666, Links: 1}, nil
	}
	return Info{Mode: fs.ModeNamedPipe | 0o600, Links: 1}, nil
}

func (s *stream) isTerminal() bool {
	file := s.osFile()
	return file != nil && term.IsTerminal(int(file.Fd()))
}

func (s *stream) systemFile() *os.File { return s.backing }

func (s *stream) isNull() bool { return s.reader == nil && s.writer == nil }
func (*stream) close() error   { return nil }
