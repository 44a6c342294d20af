package scanf

import (
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/transfer"
)

// text carries out %c, %s and %[.
func (s *scanner) text(d *directive, members *set) outcome {
	switch first := s.source.Peek(); {
	case first == EOF:
		return inputFailure
	case !s.isIn(members, first):
		return matchingFailure
	case d.suppress:
		return s.readMembers(d, members, func([]byte) error { return nil })
	}
	terminator := 1 // its size in bytes
	if d.verb == 'c' {
		terminator = 0
	} else if d.length.Long {
		terminator = s.process.Target.WideCharSize
	}
	if d.allocates {
		return s.allocate(d, members, terminator)
	}
	return s.store(d, members, terminator)
}

func (s *scanner) store(d *directive, members *set, terminator int) outcome {
	to := transfer.Buffer{Process: s.process, At: s.destination(d)}
	result := s.readMembers(d, members, func(piece []byte) error {
		to.Append(piece)
		return nil
	})
	if result == matched {
		to.Finish(terminator)
		s.assigned++
	}
	return result
}

func (s *scanner) allocate(d *directive, members *set, terminator int) outcome {
	variable, block := s.destination(d), transfer.Block{Process: s.process}
	write := func(piece []byte) error {
		_, err := block.Write(piece)
		return err
	}
	result := s.readMembers(d, members, write)
	if result == matched && terminator > 1 {
		if err := block.Extend(uint64(terminator - 1)); err != nil { // a block adds the last zero itself
			result = inputFailure
		}
	}
	if result == matched {
		s.assigned++
	} else {
		s.process.Free(block.At)
		block = transfer.Block{}
	}
	block.Trim()
	s.process.StorePointer(variable, block.At)
	return result
}

// readMembers reads members of a set, and hands them on in pieces as the program stores them.
func (s *scanner) readMembers(d *directive, members *set, deliver func([]byte) error) outcome {
	const pieceSize = 4096
	for more := true; more; s.token = s.token[:0] {
		for more && len(s.token) < pieceSize {
			if isValid := s.keepAs(d.length.Long); !isValid {
				errno.Set(s.process, errno.EILSEQ)
				return matchingFailure
			}
			more = s.isIn(members, s.peek())
		}
		if err := deliver(s.token); err != nil {
			return inputFailure
		}
	}
	return matched
}

// keepAs moves a character to the token, wide or as bytes, and reports whether the locale can convert it.
func (s *scanner) keepAs(wide bool) (ok bool) {
	s.room--
	character := rune(s.advance())
	switch {
	case !s.Wide && !wide:
		s.token = append(s.token, byte(character))
		return true
	case !wide:
		s.token, ok = s.charset.Append(s.token, character)
		return ok
	case !s.Wide:
		character = s.charset.Decode(byte(character), s.advance)
	}
	s.token = charset.AppendWide(s.process, s.token, character)
	return character != charset.Invalid
}
