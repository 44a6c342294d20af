package ir

import (
	"cmp"
	"fmt"
	"strings"
)

// A Source is the text of one input, kept so that messages can quote it.
type Source struct {
	Name string
	Text string
}

// posAt counts the lines up to an offset.
func (s *Source) posAt(offset int) Pos {
	before := s.Text[:offset]
	line, column := strings.Count(before, "\n")+1, offset-strings.LastIndexByte(before, '\n')
	return Pos{Source: s, Line: int32(line), Column: int32(column)}
}

// A Pos is a place in a source. Lines and columns count from 1, columns in
// bytes. The zero Pos marks something that was built rather than read.
type Pos struct {
	Source       *Source
	Line, Column int32
}

// String returns the position as FILE:LINE:COL, leaving out the parts that are 0, or "<built>" for the zero Pos.
func (p Pos) String() string {
	switch {
	case p.Source == nil:
		return "<built>"
	case p.Line == 0:
		return p.Source.Name
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.Source.Name, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.Source.Name, p.Line, p.Column)
}

// comparePos orders the places of one source.
func comparePos(a, b Pos) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// An Error is one mistake in the IR.
type Error struct {
	Pos     Pos
	Message string
	Notes   []Note
}

// A Note points at another place that explains an [Error].
type Note struct {
	Pos     Pos
	Message string
}

// Error returns "FILE:LINE:COL: MESSAGE", without the notes.
func (e *Error) Error() string { return e.Pos.String() + ": " + e.Message }

// An ErrorList holds the mistakes found in one run, in source order.
type ErrorList []*Error

// Error returns each mistake on a line of its own.
func (l ErrorList) Error() string {
	lines := make([]string, len(l))
	for i, e := range l {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// orNil keeps an empty list from being taken for an error.
func (l ErrorList) orNil() error {
	if len(l) == 0 {
		return nil
	}
	return l
}
