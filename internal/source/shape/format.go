package shape

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A Formatter prints values on one line.
type Formatter struct {
	// Pointer spells a pointer, null included.
	Pointer func(memory.Pointer) string
	Memory  Memory
	// IsRaw prints the members of a library's types, and not what they stand for.
	IsRaw bool
	// Parts is about how many numbers and pointers a value may show before it is cut short. 0 means 100.
	Parts int
}

const (
	usualParts = 100
	more       = "..."
)

// Format prints a value. The bytes may run on past its end, or stop short of it.
func (f Formatter) Format(s *Shape, data memory.Contents) string {
	f.Parts = cmp.Or(f.Parts, usualParts)
	return f.value(s, data)
}

// value takes one from f.Parts. That budget also ends the walk through a std::vector that holds itself.
func (f *Formatter) value(s *Shape, data memory.Contents) string {
	f.Parts--
	switch {
	case s.Kind == Array:
		return f.array(s, data)
	case s.Kind == Record:
		return f.record(s, data)
	case data.Size() < s.Size:
		return Unknown
	case s.IsPointer() && s.IsWrittenIn(data):
		return f.pointer(s, PointerIn(data.First(s.Size)))
	}
	return s.scalar(data.First(s.Size))
}

// pointer prints a reference as the value that it refers to, and a char * as its text and then the pointer.
func (f *Formatter) pointer(s *Shape, p memory.Pointer) string {
	target := s.Elem()
	isFollowed := target != nil && (target.Kind == Character || s.Kind == Reference && target.Kind != Function)
	if !isFollowed || f.Parts < 0 {
		return f.Pointer(p)
	}
	switch {
	case f.Memory.Room(p) == 0:
		return f.Pointer(p)
	case s.Kind == Reference:
		target, p = target.Dynamic(f.Memory, p)
		return f.value(target, Field{Shape: target}.At(f.Memory, p))
	}
	return f.cString(p) + " " + f.Pointer(p)
}

// CString prints the text that a char * points at.
func (f Formatter) CString(p memory.Pointer) string {
	f.Parts = cmp.Or(f.Parts, usualParts)
	return f.cString(p)
}

func (f *Formatter) cString(p memory.Pointer) string {
	return f.text(untilNUL(f.Memory.Read(p, uint64(f.mostLetters())+1)))
}

// list prints the members of an aggregate while f.Parts lasts, and returns how many of them it has shown.
// The function prints member i, and says how many members its text stands for: more than one for a run of equal ones.
func (f *Formatter) list(count uint64, member func(i uint64) (string, uint64)) (texts []string, shown uint64) {
	for shown < count && f.Parts > 0 {
		text, covered := member(shown)
		texts = append(texts, text)
		shown += covered
	}
	return texts, shown
}

func (f *Formatter) record(s *Shape, data memory.Contents) string {
	if s.HasMeaning() && !f.IsRaw {
		return f.meaning(s, data)
	}
	const sizeOfEmptyClass = 1
	isOnlyDeclared := len(s.Fields()) == 0 && s.Size != sizeOfEmptyClass && s.tag != "" && !s.source.IsRust()
	if isOnlyDeclared {
		return "{" + more + "}"
	}
	return "{" + f.members(s.Members(), data) + "}"
}

func (f *Formatter) members(members []Field, data memory.Contents) string {
	texts, shown := f.list(uint64(len(members)), func(i uint64) (string, uint64) {
		return f.member(members[i], data), 1
	})
	if shown < uint64(len(members)) {
		texts = append(texts, more)
	}
	return strings.Join(texts, ", ")
}

// member prints "name = value", or only the value for a numbered field.
func (f *Formatter) member(member Field, record memory.Contents) string {
	text := f.value(member.Shape, member.In(record))
	if member.IsNumbered() {
		return text
	}
	return member.Name + " = " + text
}

func (f *Formatter) array(s *Shape, data memory.Contents) string {
	if elem := s.Elem(); elem.Size == 1 && (elem.Kind == Character || elem.Kind == Integer) {
		all := data.First(s.Count(data.Size()))
		text := bytes.TrimRight(all.WrittenPrefix().Bytes, "\x00")
		switch isText := elem.Kind == Character || IsText(text); {
		case isText && all.IsWritten():
			return f.quote(text)
		case isText:
			return f.text(all)
		}
	}
	return f.elements(s, data)
}

// elements prints an array, and folds a long run of equal elements into one, as in [1, 0 <9 times>].
func (f *Formatter) elements(s *Shape, data memory.Contents) string {
	const shortestFold = 8
	elem, count := s.Elem(), s.Count(data.Size())
	at := func(i uint64) memory.Contents { return data.From(i * elem.Size).First(elem.Size) }
	texts, shown := f.list(count, func(i uint64) (string, uint64) {
		text := f.value(elem, at(i))
		equal := max(1, min(count-i, data.From(i*elem.Size).UnwrittenRun()/elem.Size))
		for i+equal < count && at(i+equal).LooksLike(at(i)) {
			equal++
		}
		if equal < shortestFold {
			return text, 1
		}
		return repeated(text, equal), equal
	})
	switch {
	case shown < count:
		texts = append(texts, andMore(fmt.Sprint(count-shown)))
	case s.Length > 0 && elem.Size == 0:
		texts = append(texts, more)
	case s.Length > int64(count):
		texts = append(texts, Unknown)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func repeated(text string, count uint64) string { return fmt.Sprintf("%s <%d times>", text, count) }

func andMore(count string) string { return more + " " + count + " more" }

const lettersPerPart, fewestLetters = 4, 16

func (f *Formatter) mostLetters() int { return max(lettersPerPart*f.Parts, fewestLetters) }

func (f *Formatter) quote(text []byte) string {
	shown := min(len(text), f.mostLetters())
	f.Parts -= shown / lettersPerPart
	if shown == len(text) {
		return quote(text, '"')
	}
	for range utf8.UTFMax - 1 {
		if !utf8.RuneStart(text[shown]) {
			shown--
		}
	}
	return quote(text[:shown], '"') + more
}

// MayBeCut reports whether what a [Formatter] has printed may leave something out.
func MayBeCut(text string) bool { return strings.Contains(text, more) }
