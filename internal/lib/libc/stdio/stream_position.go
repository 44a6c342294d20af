package stdio

import (
	"io"
	"os"

	"github.com/irrun/irrun/internal/lib/libc/descriptor"
)

// returnInput gives what was read ahead back to a device that can seek.
func (s *Stream) returnInput() {
	if unread := len(s.Ready()); unread > 0 {
		if _, err := s.seekDevice(-int64(unread), io.SeekCurrent); err == nil {
			s.dropInput()
		}
	}
}

func (s *Stream) seekDevice(offset int64, whence int) (position int64, err error) {
	s.useDevice(func() { position, err = s.device.Seek(offset, whence) })
	return position, err
}

func (s *Stream) dropInput() { s.input, s.next = s.input[:0], 0 }

// Flush brings the file under the stream up to date.
func (s *Stream) Flush() error {
	s.returnInput()
	err := s.flushOutput()
	if growing, ok := s.device.(*growingMemory); ok {
		s.useDevice(growing.publish)
	}
	return err
}

// Seek implements [io.Seeker].
func (s *Stream) Seek(offset int64, whence int) (int64, error) {
	if err := s.flushOutput(); err != nil {
		return -1, err
	}
	if whence == io.SeekCurrent {
		offset -= int64(len(s.Ready()))
	}
	position, err := s.seekDevice(offset, whence)
	if err != nil {
		descriptor.Fail(s.process, err)
		return -1, err
	}
	s.dropInput()
	s.setIndicators(false, s.failed)
	return position, nil
}

// tell returns the position in the file, or -1.
func (s *Stream) tell() int64 {
	whence := io.SeekCurrent
	if s.flags&os.O_APPEND != 0 && len(s.output) > 0 {
		whence = io.SeekEnd
	}
	position, err := s.seekDevice(0, whence)
	if err != nil {
		descriptor.Fail(s.process, err)
		return -1
	}
	return max(position+int64(len(s.output)-len(s.Ready())), 0)
}
