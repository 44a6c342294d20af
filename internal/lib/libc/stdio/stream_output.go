package stdio

import (
	"bytes"

	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// Put writes a byte.
func (s *Stream) Put(c byte) error {
	// Once the buffer holds a byte, the stream is known to be writable and to be writing.
	hasRoom := len(s.output) > 0 && len(s.output) < s.bufferSize
	if hasRoom && s.buffering == fullyBuffered && s.orientation == byteOriented {
		s.output = append(s.output, c)
		return nil
	}
	_, err := s.Write(append(s.scratch[:0], c))
	return err
}

// Write implements [io.Writer]. A stream that has carried wide characters refuses bytes.
func (s *Stream) Write(data []byte) (int, error) {
	if !s.orient(byteOriented) {
		return 0, errno.EINVAL
	}
	return s.write(data)
}

// write sends data on at the moments that glibc does, which shows when two streams share a file.
func (s *Stream) write(data []byte) (int, error) {
	if len(s.output) == 0 && len(data) > 0 {
		if err := s.beginWriting(); err != nil {
			return 0, err
		}
	}
	due := s.due(data)
	if due < 0 {
		s.output = append(s.output, data...)
		return len(data), nil
	}
	// Top up the buffer and flush it, send the rest of what is due directly, and hold the remainder.
	joined := 0
	if len(s.output) > 0 {
		joined = min(due, s.bufferSize-len(s.output))
		s.output = append(s.output, data[:joined]...)
	}
	if err := s.flushOutput(); err != nil {
		return joined, err // glibc too counts what reached the buffer
	}
	if count, err := s.send(data[joined:due]); err != nil {
		return joined + count, s.fail(err)
	}
	s.output = append(s.output, data[due:]...)
	s.process.Poll()
	return len(data), nil
}

// due returns how much of data must go out now, after what is held, or -1 if all can wait.
func (s *Stream) due(data []byte) int {
	due := -1
	if total := len(s.output) + len(data); total > s.bufferSize || len(data) == s.bufferSize {
		due = len(data) - total%s.bufferSize
	}
	if s.buffering == lineBuffered {
		start := max(due, 0) // only what would be held is searched, since data can be huge
		if end := bytes.LastIndexByte(data[start:], '\n') + 1; end > 0 {
			due = start + end
		}
	}
	return due
}

func (s *Stream) checkWritable() error {
	if !s.isWritable() {
		return s.fail(errno.EBADF)
	}
	return nil
}

func (s *Stream) beginWriting() error {
	if err := s.checkWritable(); err != nil {
		return err
	}
	s.decideBuffering()
	s.last = writing
	s.returnInput()
	s.dropInput()
	return nil
}

func (s *Stream) send(data []byte) (count int, err error) {
	if len(data) == 0 {
		return 0, nil
	}
	s.useDevice(func() { count, err = s.device.Write(data) })
	return count, err
}

// drain writes the held output, which is lost if that fails.
func (s *Stream) drain() error {
	held := s.output
	s.output = s.output[:0]
	s.resetPutArea()
	_, err := s.send(held)
	return err
}

func (s *Stream) flushOutput() error {
	if err := s.drain(); err != nil {
		return s.fail(err)
	}
	return nil
}
