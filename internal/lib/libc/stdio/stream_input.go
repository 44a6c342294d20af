package stdio

import (
	"bytes"
	"slices"

	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// Peek returns the next byte, or [EOF], and leaves it to be read.
func (s *Stream) Peek() int {
	if s.next == len(s.input) && !s.fill(1) {
		return EOF
	}
	return int(s.input[s.next])
}

// Get reads a byte, or returns [EOF].
func (s *Stream) Get() int {
	c := s.Peek()
	if c != EOF {
		s.next++
	}
	return c
}

// Unget pushes a byte back, and reports whether there was room.
func (s *Stream) Unget(c byte) bool {
	if s.next == 0 {
		if len(s.input) > 2*largestBufferSize {
			return false
		}
		if err := s.flushOutput(); err != nil {
			return false
		}
		// Double the buffer, with the new room in front.
		s.next = len(s.input) + 1
		s.input = append(make([]byte, s.next), s.input...)
	}
	s.next--
	s.input[s.next] = c
	s.setIndicators(false, s.failed)
	return true
}

// Take reads from 1 to limit bytes, or none at the end. They are good until the stream's next use.
func (s *Stream) Take(limit uint64) []byte {
	if limit == 0 || s.next == len(s.input) && !s.fill(limit) {
		return nil
	}
	piece := s.input[s.next:][:min(limit, uint64(len(s.input)-s.next))]
	s.next += len(piece)
	return piece
}

// Ready returns the bytes that Take can give without waiting. They are good until the stream's next use.
func (s *Stream) Ready() []byte { return s.input[s.next:] }

// takeLine is like Take, but stops after a delimiter, and reports whether the line goes on.
func (s *Stream) takeLine(delimiter byte, limit uint64) (piece []byte, more bool) {
	if limit == 0 || s.Peek() == EOF {
		return nil, false
	}
	piece = s.Take(limit)
	if end := bytes.IndexByte(piece, delimiter) + 1; end > 0 {
		s.next -= len(piece) - end
		return piece[:end], false
	}
	return piece, true
}

// fill refills the empty input buffer. It reads more than a buffer's worth only if that much is wanted.
func (s *Stream) fill(wanted uint64) (isFilled bool) {
	s.useDevice(func() { isFilled = s.refill(wanted) })
	return isFilled
}

func (s *Stream) refill(wanted uint64) bool {
	if !s.beginReading() {
		return false
	}
	size := max(s.bufferSize, int(min(wanted, largestBufferSize)))
	buffer := slices.Grow(s.input[:0], size)[:size]
	s.input, s.next = nil, 0 // a signal handler may use the stream during the read
	count, err := s.device.Read(buffer)
	s.input, s.next = buffer[:count], 0
	switch {
	case err != nil:
		_ = s.fail(err)
	case count == 0:
		s.setIndicators(true, s.failed)
	}
	return count > 0
}

func (s *Stream) beginReading() bool {
	s.process.Poll()
	s.orient(byteOriented)
	if !s.isReadable() {
		_ = s.fail(errno.EBADF)
		return false
	}
	if s.atEnd {
		return false
	}
	if err := s.flushOutput(); err != nil {
		return false
	}
	s.decideBuffering()
	s.last = reading
	// A prompt on stdout must show before the program waits for its answer.
	prompt := find(s.process, standardFile(s.process, 1))
	isInteractive := s.buffering != fullyBuffered && prompt.buffering == lineBuffered
	if (s.terminal || isInteractive) && prompt.enter() {
		_ = prompt.flushOutput() // its own indicator tells of a failure
	}
	return true
}
