package stdio

import (
	"bytes"
	"io"
	"os"
	"slices"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/descriptor"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// EOF stands for a byte where there is none.
const EOF = -1

const (
	defaultBufferSize = 4096     // what glibc picks for files and pipes
	largestBufferSize = 64 << 10 // and the most that can be pushed back
)

type buffering uint8

const (
	undecided buffering = iota // until first use, when it depends on being a terminal
	fullyBuffered
	lineBuffered
	unbuffered
)

// An orientation says whether a stream carries bytes or wide characters, as fwide gives it.
type orientation int32

const (
	byteOriented orientation = -1
	wideOriented orientation = 1
)

// A device is what lies under a stream. At its end, Read returns no bytes and no error.
type device interface {
	io.ReadWriteSeeker
	io.Closer
}

// A Stream is a FILE. It holds input or output, never both. A method that fails
// sets errno and the stream's indicators, as C's functions do.
type Stream struct {
	process *guest.Process
	object  guest.Pointer // the FILE that the program sees
	device  device
	flags   int // those of [os.OpenFile]

	buffering  buffering
	bufferSize int
	lent       guest.Pointer // the buffer given to setvbuf, which is only kept alive
	terminal   bool

	input  []byte // from next on, still to be read
	next   int
	output []byte

	orientation   orientation
	atEnd, failed bool
	single        [1]byte
}

func (s *Stream) fail(err error) error {
	s.indicate(s.atEnd, true)
	descriptor.Fail(s.process, err)
	return err
}

// orient gives the stream an orientation if it has none, and reports whether it has this one.
func (s *Stream) orient(wanted orientation) bool {
	if s.orientation == 0 {
		s.orientation = wanted
	}
	return s.orientation == wanted
}

func (s *Stream) decideBuffering() {
	if s.buffering != undecided {
		return
	}
	s.buffering = fullyBuffered
	if file, ok := s.device.(fileDevice); ok && file.isTerminal() {
		s.buffering, s.terminal = lineBuffered, true
	}
}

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
		if len(s.input) > 2*largestBufferSize || s.flushOutput() != nil {
			return false
		}
		s.next = len(s.input) + 1
		s.input = append(make([]byte, s.next), s.input...)
	}
	s.next--
	s.input[s.next] = c
	s.indicate(false, s.failed)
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
func (s *Stream) fill(wanted uint64) bool {
	if !s.beginReading() {
		return false
	}
	size := max(s.bufferSize, int(min(wanted, largestBufferSize)))
	s.input, s.next = slices.Grow(s.input[:0], size), 0
	count, err := s.device.Read(s.input[:size])
	s.input = s.input[:count]
	switch {
	case err != nil:
		_ = s.fail(err)
	case count == 0:
		s.indicate(true, s.failed)
	}
	return count > 0
}

func (s *Stream) beginReading() bool {
	s.process.Poll()
	s.orient(byteOriented)
	if !descriptor.Readable(s.flags) {
		_ = s.fail(errno.EBADF)
		return false
	}
	if s.atEnd || s.flushOutput() != nil {
		return false
	}
	s.decideBuffering()
	if prompt := Stdout(s.process); s.terminal || s.buffering != fullyBuffered && prompt.buffering == lineBuffered {
		_ = prompt.flushOutput() // its own indicator tells of a failure
	}
	return true
}

// Put writes a byte.
func (s *Stream) Put(c byte) error {
	if held := len(s.output); held > 0 && held < s.bufferSize && s.buffering == fullyBuffered && s.orientation == byteOriented {
		s.output = append(s.output, c)
		return nil
	}
	s.single[0] = c
	_, err := s.Write(s.single[:])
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
	joined := 0
	if len(s.output) > 0 {
		joined = min(due, s.bufferSize-len(s.output))
		s.output = append(s.output, data[:joined]...)
	}
	if err := s.flushOutput(); err != nil {
		return 0, err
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
		if end := bytes.LastIndexByte(data, '\n') + 1; end > 0 {
			due = max(due, end)
		}
	}
	return due
}

func (s *Stream) beginWriting() error {
	if !descriptor.Writable(s.flags) {
		return s.fail(errno.EBADF)
	}
	s.decideBuffering()
	s.returnInput()
	s.input, s.next = s.input[:0], 0
	return nil
}

func (s *Stream) send(data []byte) (int, error) {
	if len(data) == 0 {
		return 0, nil
	}
	return s.device.Write(data)
}

// drain writes the held output, which is lost if that fails.
func (s *Stream) drain() error {
	held := s.output
	s.output = s.output[:0]
	_, err := s.send(held)
	return err
}

func (s *Stream) flushOutput() error {
	if err := s.drain(); err != nil {
		return s.fail(err)
	}
	return nil
}

// returnInput gives what was read ahead back to a device that can seek.
func (s *Stream) returnInput() {
	if unread := len(s.input) - s.next; unread > 0 {
		if _, err := s.device.Seek(-int64(unread), io.SeekCurrent); err == nil {
			s.input, s.next = s.input[:0], 0
		}
	}
}

// Flush brings the file under the stream up to date.
func (s *Stream) Flush() error {
	s.returnInput()
	err := s.flushOutput()
	if growing, ok := s.device.(*growingMemory); ok {
		growing.publish()
	}
	return err
}

// Seek implements [io.Seeker].
func (s *Stream) Seek(offset int64, whence int) (int64, error) {
	if err := s.flushOutput(); err != nil {
		return -1, err
	}
	if whence == io.SeekCurrent {
		offset -= int64(len(s.input) - s.next)
	}
	position, err := s.device.Seek(offset, whence)
	if err != nil {
		descriptor.Fail(s.process, err)
		return -1, err
	}
	s.input, s.next = s.input[:0], 0
	s.indicate(false, s.failed)
	return position, nil
}

// Tell returns the position in the file, or -1.
func (s *Stream) Tell() int64 {
	whence := io.SeekCurrent
	if s.flags&os.O_APPEND != 0 && len(s.output) > 0 {
		whence = io.SeekEnd
	}
	position, err := s.device.Seek(0, whence)
	if err != nil {
		descriptor.Fail(s.process, err)
		return -1
	}
	return max(position+int64(len(s.output)-(len(s.input)-s.next)), -1)
}
