package streambuf

import (
	"io"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// ports are what numbers are written and read through. Each is kept for the next number, so that none is allocated.
type ports struct {
	writer *writer
	source *Source
}

var spares = guest.NewState[ports](nil)

type writer struct{ Buffer }

func (w *writer) Write(text []byte) (int, error) {
	if !w.PutText(chartype.Made(text)) {
		return 0, io.ErrShortWrite
	}
	return len(text), nil
}

// is tells a buffer from a dead one that lay at the same address.
func (w *writer) is(b Buffer) bool {
	return w.This.Identity() == b.This.Identity() && w.class == b.class && w.Char == b.Char
}

// Writer returns the buffer as something that takes characters as they lie in memory.
func (b Buffer) Writer() io.Writer {
	spare := spares.Of(b.P)
	if spare.writer == nil || !spare.writer.is(b) {
		spare.writer = &writer{b} // the old one may still be in use
	}
	return spare.writer
}

// A Source reads a buffer one character at a time. It tells the buffer of them only when it needs more, or is closed.
type Source struct {
	buffer Buffer
	ready  chartype.Text // what the buffer had when it was last asked
	seen   int           // the bytes of it that Peek has looked at
	taken  int           // and those that Skip has passed
}

// Source returns a source that must be closed before the buffer is used again.
func (b Buffer) Source() *Source {
	spare := spares.Of(b.P)
	s := spare.source
	spare.source = nil
	if s == nil {
		s = new(Source)
	}
	*s = Source{buffer: b}
	return s
}

// Peek returns the next character, or [EOF].
func (s *Source) Peek() rune {
	if s.taken < len(s.ready.Preview()) {
		s.seen = s.taken + s.buffer.Char.Size()
		return s.buffer.Char.At(s.ready.Preview()[s.taken:], 0)
	}
	s.settle()
	c := s.buffer.Peek()
	s.ready = s.buffer.ready()
	s.seen = min(s.buffer.Char.Size(), len(s.ready.Preview()))
	return c
}

// Skip passes the character that Peek returned.
func (s *Source) Skip() {
	if s.taken < len(s.ready.Preview()) {
		s.taken += s.buffer.Char.Size()
	} else {
		s.buffer.Get()
	}
}

// settle reads what Peek has looked at, and moves the buffer past what Skip has passed.
func (s *Source) settle() {
	if s.seen > 0 {
		s.ready.Head(uint64(s.seen)).Read(s.buffer.P)
	}
	if s.taken > 0 {
		s.buffer.consume(int64(s.buffer.Char.Count(uint64(s.taken))))
	}
	s.ready = chartype.Text{}
	s.seen, s.taken = 0, 0
}

// Close moves the buffer past what has been skipped.
func (s *Source) Close() {
	s.settle()
	spares.Of(s.buffer.P).source = s
}
