// Package scanf reads formatted input as glibc's scanf does.
//
// Its input is a sequence of characters: bytes, or for wscanf wide ones. It looks one
// ahead and no more, so what merely starts like a number, such as the "e+" of "1e+x",
// is consumed with it.
package scanf

import (
	"math"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/modifier"
)

// EOF is what a source gives at its end, and the result of a scan that meets the end first.
const EOF = -1

// A Source is input that can be looked at before it is read.
type Source interface {
	Peek() int
	Get() int
}

// A Dialect tells the members of scanf's family apart.
type Dialect struct {
	Wide bool // the format and the source hold wide characters
	C23  bool // %i reads 0b as a prefix
}

// An outcome says how a directive went.
type outcome uint8

const (
	matched outcome = iota
	matchingFailure
	inputFailure
)

// A directive is one conversion specification, from after its percent sign.
type directive struct {
	position            int // of its argument, or zero for the next
	suppress, allocates bool
	width               int
	length              modifier.Length
	verb                byte
}

type scanner struct {
	process *guest.Process
	source  Source
	Dialect
	charset   charset.Charset
	format    modifier.Format
	arguments guest.Arguments
	pointers  []guest.Pointer // the arguments taken so far
	next      int             // of the pointers, for a directive with no position
	token     []byte          // what the directive has read
	room      int             // what is left of the directive's width
	consumed  int             // characters, for %n
	ticks     int
	assigned  int32
}

// buffers are kept between calls, so that a call allocates nothing.
type buffers struct {
	pointers []guest.Pointer
	token    []byte
}

var spares = guest.NewState[buffers](nil)

// Scan returns the number of conversions that it assigned, or [EOF].
func (d Dialect) Scan(p *guest.Process, source Source, format guest.Pointer, arguments guest.Arguments) int32 {
	s := scanner{process: p, source: source, Dialect: d, charset: *charset.Of(p), arguments: arguments}
	if d.Wide {
		s.format = modifier.WideFormat(p, format)
	} else {
		s.format.Bytes = p.CString(format)
	}
	return s.scan(s.format.Bytes)
}

func (s *scanner) scan(format []byte) int32 {
	spare := spares.Of(s.process)
	s.pointers, s.token = spare.pointers[:0], spare.token
	*spare = buffers{} // a signal handler may call scanf in the middle of this call
	result := matched
	for len(format) > 0 && result == matched {
		result, format = s.runDirective(format)
	}
	*spare = buffers{pointers: s.pointers, token: s.token}
	if result == inputFailure && s.assigned == 0 {
		return EOF
	}
	return s.assigned
}

// runDirective carries out the first directive of a format, and returns the others.
func (s *scanner) runDirective(format []byte) (outcome, []byte) {
	s.tick()
	switch first := s.first(format); {
	case s.isSpace(first):
		s.skipSpace()
		return matched, format[1:]
	case first != '%':
		return s.literal(first), format[1:]
	}
	var d directive
	format = s.parse(&d, format[1:])
	s.token = s.token[:0]
	s.room = d.width
	if d.verb == '[' {
		members, rest, ok := s.parseSet(format)
		if !ok {
			return matchingFailure, nil
		}
		return s.text(&d, &members), rest
	}
	return s.convert(&d), format
}

func (s *scanner) parse(d *directive, format []byte) []byte {
	d.position, format = modifier.ParsePosition(format)
	for len(format) > 0 && s.isFlag(format[0]) {
		d.suppress = d.suppress || format[0] == '*'
		format = format[1:]
	}
	d.width, format = modifier.ParseNumber(format)
	if len(format) > 0 && format[0] == 'm' {
		d.allocates = true
		format = format[1:]
	}
	d.length, format = modifier.ParseLength(format, s.process.Target)
	if len(format) > 0 {
		d.verb, format = format[0], format[1:]
	}
	if d.verb == 'C' || d.verb == 'S' {
		d.verb += 'a' - 'A'
		d.length.Long = true
	}
	if d.width == 0 {
		d.width = math.MaxInt
		if d.verb == 'c' {
			d.width = 1
		}
	}
	return format
}

// isFlag takes I for glibc's flag for the locale's digits, except on Windows, where it is the start of I64.
func (s *scanner) isFlag(c byte) bool {
	return c == '*' || c == '\'' || c == 'I' && s.process.Target.System != abi.Windows
}

func (s *scanner) convert(d *directive) outcome {
	switch d.verb {
	case 'c':
		return s.text(d, &set{negated: true})
	case 'n':
		if !d.suppress {
			s.process.StoreInt(s.destination(d), d.length.Size, int64(s.consumed))
		}
		return matched
	}
	if !strings.ContainsRune("%sdiuoxXbpfFeEgGaA", rune(d.verb)) {
		return matchingFailure
	}
	s.skipSpace()
	if s.source.Peek() == EOF {
		return inputFailure
	}
	switch d.verb {
	case '%':
		return s.literal('%')
	case 's':
		return s.text(d, &set{negated: true, isSpace: true})
	case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'p':
		return s.integer(d)
	}
	return s.float(d)
}

func (s *scanner) literal(want int) outcome {
	switch s.source.Peek() {
	case EOF:
		return inputFailure
	case want:
		s.advance()
		return matched
	}
	return matchingFailure
}

// destination returns where a directive stores. Every argument is a pointer, so none needs a type to be skipped.
func (s *scanner) destination(d *directive) guest.Pointer {
	position := d.position
	if position == 0 {
		s.next++
		position = s.next
	}
	for len(s.pointers) < position {
		s.pointers = append(s.pointers, s.arguments.Pointer())
	}
	return s.pointers[position-1]
}
