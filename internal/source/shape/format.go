package shape

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A Formatter prints values on one line.
type Formatter struct {
	// Pointer spells a pointer, null included.
	Pointer func(memory.Pointer) string
	// Rest returns the bytes from a pointer to the end of its object, and none if it may not be read.
	Rest func(memory.Pointer) []byte
	// Parts is about how many numbers and pointers a value may show before it is cut short. 0 means 100.
	Parts int
}

const (
	usualParts = 100
	missing    = "?"
	more       = "..."
)

// Format prints a value. The bytes may run on past its end, or stop short of it.
func (f Formatter) Format(s *Shape, bytes []byte) string {
	f.Parts = cmp.Or(f.Parts, usualParts)
	return f.value(s, bytes)
}

// value spends f.Parts, which also ends the walk through a vector that holds itself.
func (f *Formatter) value(s *Shape, bytes []byte) string {
	f.Parts--
	switch {
	case s.Kind == Array:
		return f.array(s, bytes)
	case s.Kind == Record:
		return f.record(s, bytes)
	case uint64(len(bytes)) < s.Size:
		return missing
	case s.IsPointer():
		return f.pointer(s, PointerIn(bytes[:s.Size]))
	}
	return s.scalar(bytes[:s.Size])
}

func (f *Formatter) pointer(s *Shape, p memory.Pointer) string {
	target, rest := s.Elem(), f.Rest(p)
	switch {
	case target == nil || len(rest) == 0 || f.Parts < 0:
	case s.Kind == Reference && target.Kind != Function:
		return f.value(target, rest)
	case target.Kind == Character:
		text, _, _ := bytes.Cut(rest, []byte{0})
		return f.quote(text) + " " + f.Pointer(p)
	}
	return f.Pointer(p)
}

func (f *Formatter) record(s *Shape, bytes []byte) string {
	if holding, ok := s.Holding(bytes); ok {
		return f.holding(holding)
	}
	if wrapped, ok := s.Elements(); ok {
		return f.value(wrapped.Shape, wrapped.In(bytes))
	}
	if len(s.Fields()) == 0 && s.Size != 1 && s.tag != "" {
		return "{" + more + "}" // it is only declared
	}
	var parts []string
	for _, member := range s.Members() {
		if f.Parts <= 0 {
			parts = append(parts, more)
			break
		}
		part := f.value(member.Shape, member.In(bytes))
		if isNumbered := member.Name[0] <= '9' && member.Name[0] >= '0'; !isNumbered {
			part = member.Name + " = " + part
		}
		parts = append(parts, part)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (f *Formatter) holding(h Holding) string {
	if h.IsPointer {
		return f.Pointer(h.First)
	}
	rest := f.Rest(h.First)
	switch {
	case uint64(len(rest)) < h.Shape.Size:
		return fmt.Sprintf("<%d elements at %s>", h.Shape.Length, f.Pointer(h.First))
	case h.Shape.Elem().Kind == Character:
		return f.quote(rest[:h.Shape.Size])
	}
	return f.elements(h.Shape, rest)
}

func (f *Formatter) array(s *Shape, data []byte) string {
	if elem := s.Elem(); elem.Size == 1 && (elem.Kind == Character || elem.Kind == Integer) {
		text := bytes.TrimRight(data[:s.Count(uint64(len(data)))], "\x00")
		if elem.Kind == Character || IsText(text) {
			return f.quote(text)
		}
	}
	return f.elements(s, data)
}

func (f *Formatter) elements(s *Shape, data []byte) string {
	const shortestFold = 8
	elem, count := s.Elem(), s.Count(uint64(len(data)))
	at := func(i uint64) []byte { return data[i*elem.Size : (i+1)*elem.Size] }
	var parts []string
	i := uint64(0)
	for i < count && f.Parts > 0 {
		part, end := f.value(elem, at(i)), i+1
		for end < count && bytes.Equal(at(end), at(i)) {
			end++
		}
		if end-i >= shortestFold {
			part, i = fmt.Sprintf("%s <%d times>", part, end-i), end-1
		}
		parts, i = append(parts, part), i+1
	}
	switch {
	case i < count:
		parts = append(parts, fmt.Sprintf("%s %d more", more, count-i))
	case s.Length > 0 && elem.Size == 0:
		parts = append(parts, more)
	case s.Length > int64(count):
		parts = append(parts, missing)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (f *Formatter) quote(text []byte) string {
	const lettersToAPart, fewest = 4, 16
	shown := min(len(text), max(lettersToAPart*f.Parts, fewest))
	f.Parts -= shown / lettersToAPart
	if shown < len(text) {
		return quote(text[:shown], '"') + more
	}
	return quote(text, '"')
}
