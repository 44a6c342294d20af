package host

import (
	"io"
	"os"
	"slices"
	"syscall"
	"time"
)

const (
	// chunkSize bounds the copy that a transfer in the background works on.
	chunkSize = 64 << 10
	// writeGrace is how long a write may take once time is up, so that a program's last output is not lost.
	writeGrace = 500 * time.Millisecond
)

// A transfer that can be given up runs in a goroutine, on a buffer of its own,
// since the program's memory may be gone by the time that it ends.
type transfer struct {
	data []byte
	err  error
}

// A stoppableReader gives up by itself, with EINTR, and so leaves no read behind.
type stoppableReader interface {
	ReadUntil(done <-chan struct{}, buffer []byte) (int, error)
}

func inBackground(work func() transfer) chan transfer {
	result := make(chan transfer, 1)
	go func() { result <- work() }()
	return result
}

// readsAtOnce and writesAtOnce pick out the transfers that cannot block, and so need no goroutine.
func (s *stream) readsAtOnce() bool {
	if s.reading != nil {
		return false
	}
	if s.reader == nil || s.isRegular || len(s.unread) > 0 {
		return true
	}
	file, isFile := s.reader.(*os.File)
	return isFile && hasInput(file)
}

func (s *stream) writesAtOnce(size int) bool {
	if s.writing != nil {
		return false
	}
	if s.writer == nil || s.isRegular && size <= chunkSize {
		return true
	}
	// The room is remembered, so that many short writes need only one poll.
	if file, isFile := s.writer.(*os.File); isFile && size > s.room {
		s.room = roomIn(file)
	}
	fits := size <= s.room
	s.room = max(s.room-size, 0)
	return fits
}

func (s *stream) read(done <-chan struct{}, buffer []byte) (int, error) {
	if s.reader == nil {
		return 0, io.EOF
	}
	if reader, ok := s.reader.(stoppableReader); ok {
		return reader.ReadUntil(done, buffer)
	}
	if len(s.unread) == 0 {
		if s.reading == nil && done == nil {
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
			return transfer{data: data[:count], err: err}
		})
	}
	select {
	case result := <-s.reading:
		s.reading = nil
		s.unread = result.data
		return result.err
	case <-done:
		return syscall.EINTR
	}
}

func (s *stream) write(done <-chan struct{}, data []byte) (int, error) {
	if s.writer == nil {
		return len(data), nil
	}
	if err := s.awaitAbandonedWrite(done); err != nil || len(data) == 0 {
		return 0, err
	}
	if done == nil {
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

func (s *stream) awaitAbandonedWrite(done <-chan struct{}) error {
	if s.writing == nil {
		return nil
	}
	select {
	case result := <-s.writing:
		s.writing = nil
		return result.err
	case <-done:
		return syscall.EINTR
	}
}

// writeChunk counts a chunk that it abandons as written, since that goes on in the background.
func (s *stream) writeChunk(done <-chan struct{}, chunk []byte) transfer {
	s.writing = inBackground(func() transfer {
		count, err := s.writer.Write(chunk)
		return transfer{data: chunk[:count], err: err}
	})
	var expired <-chan time.Time
	for {
		select {
		case result := <-s.writing:
			s.writing = nil
			return result
		case <-done:
			done = nil // it stays closed, and must not be chosen again
			expired = time.After(writeGrace)
		case <-expired:
			return transfer{data: chunk, err: syscall.EINTR}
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
