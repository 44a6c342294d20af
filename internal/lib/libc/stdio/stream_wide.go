package stdio

import (
	"slices"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// putWide writes a question mark for a character that the locale lacks.
func (s *Stream) putWide(character rune) error {
	if !s.orient(wideOriented) {
		return errno.EINVAL
	}
	if _, ok := s.device.(*growingMemory); ok { // open_wmemstream stores wide characters unencoded
		if _, err := s.send(charset.AppendWide(s.process, s.scratch[:0], character)); err != nil {
			return s.fail(err)
		}
		return nil
	}
	encoded, ok := charset.Of(s.process).Append(s.scratch[:0], character)
	if !ok {
		encoded = append(encoded, '?')
	}
	_, err := s.write(encoded)
	return err
}

// PutWide writes a wide character, and returns it or [EOF].
func (s *Stream) PutWide(character rune) rune {
	if err := s.putWide(character); err != nil {
		return EOF
	}
	return character
}

// GetWide reads a wide character, or returns [EOF]. Bytes that make none stay unread, as in glibc.
func (s *Stream) GetWide() rune {
	if !s.orient(wideOriented) || s.Peek() == EOF {
		return EOF
	}
	encoded := append(make([]byte, 0, utf8.UTFMax), byte(s.Get()))
	character := charset.Of(s.process).Decode(encoded[0], func() int {
		c := s.Get()
		if c != EOF {
			encoded = append(encoded, byte(c))
		}
		return c
	})
	if character == charset.Invalid {
		s.ungetAll(encoded)
		_ = s.fail(errno.EILSEQ)
		return EOF
	}
	return character
}

// UngetWide pushes a wide character back, and returns it or [EOF].
func (s *Stream) UngetWide(character rune) rune {
	s.orient(wideOriented)
	encoded, ok := charset.Of(s.process).Append(make([]byte, 0, utf8.UTFMax), character)
	if !ok {
		return EOF
	}
	if hadRoom := s.ungetAll(encoded); !hadRoom {
		return EOF
	}
	return character
}

func (s *Stream) ungetAll(encoded []byte) bool {
	for _, c := range slices.Backward(encoded) {
		if hadRoom := s.Unget(c); !hadRoom {
			return false
		}
	}
	return true
}
