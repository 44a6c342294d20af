package shape

import (
	"math/big"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A meaning is what a record stands for, as its users think of it. At most one field is set.
type meaning struct {
	container *Container
	handle    *Handle
	choice    *Choice
	wrapped   *Field
}

// A library knows how one implementation lays out its types. It returns no meaning for any other type, nor for one
// that lacks a member which it expects.
type library func(s *Shape, template string) meaning

func (s *Shape) findMeaning() meaning {
	template, _, _ := strings.Cut(s.tag, "<")
	for _, each := range []library{libstdcxx, libcxx, rustStd} {
		if found := each(s, template); found != (meaning{}) {
			return found
		}
	}
	return meaning{}
}

func (s *Shape) means() meaning {
	if s.meaning == nil {
		return meaning{}
	}
	return s.meaning()
}

// Container returns nil unless the shape is a string, or has any number of elements.
func (s *Shape) Container() *Container { return s.means().container }

// Handle returns nil unless the shape is a smart pointer.
func (s *Shape) Handle() *Handle { return s.means().handle }

// Choice returns nil unless the shape holds one of several things, as an optional or a Rust enum does.
func (s *Shape) Choice() *Choice { return s.means().choice }

// Wrapped returns the one part that a record such as a std::array or a std::stack stands for.
func (s *Shape) Wrapped() (Field, bool) {
	if wrapped := s.means().wrapped; wrapped != nil {
		return *wrapped, true
	}
	return Field{}, false
}

// Unwrapped returns the field itself, or what its wrappers stand for.
func (f Field) Unwrapped() Field {
	for range deepest {
		inner, ok := f.Shape.Wrapped()
		if !ok {
			break
		}
		f.Shape, f.Offset = inner.Shape, f.Offset+inner.Offset
	}
	return f
}

// HasMeaning reports whether a record stands for something other than its members.
func (s *Shape) HasMeaning() bool { return s.means() != meaning{} }

// A Choice is a type whose tag says which of its variants it holds.
type Choice struct {
	Variants []Variant
	tag      Field // has no shape if there is only one variant
}

// A Variant is one of the things that a [Choice] can hold.
type Variant struct {
	Name string // empty if it is just its field, as in a std::optional that has a value
	// Fields have their offsets from the start of the choice. They are numbered if they have no names.
	Fields []Field
	tag    *big.Int // nil for the variant that has every other tag
}

// Active returns the index of the variant that some bytes hold. It fails if their tag is unwritten or wrong.
func (c *Choice) Active(data memory.Contents) (index int, ok bool) {
	if c.tag.Shape == nil {
		return 0, len(c.Variants) == 1
	}
	bytes := c.tag.In(data)
	if bytes.Size() < c.tag.Shape.Size || !c.tag.Shape.IsWrittenIn(bytes) {
		return 0, false
	}
	tag := c.tag.Shape.Int(bytes.Bytes)
	for i, variant := range c.Variants {
		switch {
		case variant.tag == nil:
			index, ok = i, true
		case c.tag.Shape.areEqual(variant.tag, tag):
			return i, true
		}
	}
	return index, ok
}

// Sole returns the field of a variant that has just one, with no name.
func (v Variant) Sole() (Field, bool) {
	if len(v.Fields) != 1 || !v.Fields[0].IsNumbered() {
		return Field{}, false
	}
	return v.Fields[0], true
}

// mostSearched bounds a search among the parts of a type.
const mostSearched = 128

// A finder looks up the members that a library expects of a type, and remembers if one is missing.
type finder struct{ hasFailed bool }

// member searches breadth first, since libraries wrap their members in layers. Each name is sought within the last.
func (f *finder) member(s *Shape, names ...string) Field {
	found := Field{Shape: s}
	for _, name := range names {
		found = f.within(found, name)
	}
	return found
}

// within takes a name, or several between bars if versions of the library differ.
func (f *finder) within(outer Field, name string) Field {
	names := strings.Split(name, "|")
	pending := []Field{outer}
	for i := 0; i < len(pending) && i < mostSearched; i++ {
		for _, inner := range pending[i].Shape.Members() {
			inner.Offset += pending[i].Offset
			if slices.Contains(names, inner.Name) {
				return inner
			}
			if len(pending) < mostSearched {
				pending = append(pending, inner)
			}
		}
	}
	return Field{Shape: f.fail()}
}

// scalar is like member, but goes on into a wrapper such as an atomic, to the number or pointer that it has.
func (f *finder) scalar(s *Shape, names ...string) Field {
	found := f.member(s, names...)
	for len(found.Shape.Members()) > 0 {
		inner := found.Shape.Members()[0]
		found.Shape, found.Offset = inner.Shape, found.Offset+inner.Offset
	}
	if !found.Shape.IsPointer() && !found.Shape.IsInteger() {
		found.Shape = f.fail()
	}
	return found
}

// sized takes a type whose size must be known.
func (f *finder) sized(s *Shape) *Shape {
	if s == nil || s.Size == 0 {
		return f.fail()
	}
	return s
}

func (f *finder) fail() *Shape {
	f.hasFailed = true
	return &Shape{}
}

// result returns a meaning, if all that it needs has been found.
func (f *finder) result(found meaning) meaning {
	if f.hasFailed {
		return meaning{}
	}
	return found
}
