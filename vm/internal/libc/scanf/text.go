package scanf

import (
	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/libc/charset"
	"github.com/irrun/irrun/vm/internal/libc/errno"
	"github.com/irrun/irrun/vm/internal/libc/transfer"
)

// A set holds bytes.
type set struct {
	listed  [256]bool
	negated bool
}

var (
	everything = set{negated: true}
	nonSpace   = set{negated: true, listed: [256]bool{' ': true, '\t': true, '\n': true, '\v': true, '\f': true, '\r': true}}
)

func (s *set) has(c int) bool { return c != EOF && s.listed[c] != s.negated }

// parseSet reads a scan set from after its opening bracket.
func parseSet(format []byte) (members set, rest []byte, ok bool) {
	if len(format) > 0 && format[0] == '^' {
		members.negated, format = true, format[1:]
	}
	for i, c := range format {
		switch {
		case c == ']' && i > 0:
			return members, format[i+1:], true
		case c == '-' && i > 0 && i+1 < len(format) && format[i+1] != ']' && format[i-1] <= format[i+1]:
			for member := format[i-1]; member < format[i+1]; member++ {
				members.listed[member] = true
			}
		default:
			members.listed[c] = true
		}
	}
	return members, nil, false
}

// text carries out %c, %s and %[.
func (s *scanner) text(d *directive, members *set) outcome {
	switch first := s.source.Peek(); {
	case first == EOF:
		return inputFailure
	case !members.has(first):
		return matchingFailure
	case d.suppress:
		return s.run(d, members, func([]byte) error { return nil })
	}
	terminator := 1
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
	result := s.run(d, members, func(piece []byte) error {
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
	result := s.run(d, members, write)
	if result == matched && terminator > 1 && write(make([]byte, terminator-1)) != nil {
		result = s.fail(errno.ENOMEM)
	}
	if result == matched {
		s.assigned++
	} else {
		s.process.Free(block.At, memory.Malloc)
		block = transfer.Block{}
	}
	block.Trim()
	s.process.StorePointer(variable, block.At)
	return result
}

// run reads members of a set, and hands them on in pieces as the program stores them.
func (s *scanner) run(d *directive, members *set, deliver func([]byte) error) outcome {
	const pieceSize = 4096
	for more := true; more; s.token = s.token[:0] {
		for more && len(s.token) < pieceSize {
			if !d.length.Long {
				s.keep()
			} else if !s.keepWide() {
				return s.fail(errno.EILSEQ)
			}
			more = members.has(s.peek())
		}
		if err := deliver(s.token); err != nil {
			return s.fail(errno.Of(err))
		}
	}
	return matched
}

func (s *scanner) keepWide() bool {
	s.room--
	character := s.charset.Decode(byte(s.advance()), s.advance)
	s.token = charset.AppendWide(s.process, s.token, character)
	return character != charset.Invalid
}
