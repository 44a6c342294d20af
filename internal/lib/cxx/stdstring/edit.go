package stdstring

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

func (s String) replace(index, removed uint64, t operand) {
	if t.isRun {
		s.replaceWithRun(index, removed, t)
		return
	}
	if !s.canGrow(s.Len()-removed, t.count) {
		s.throwTooLong("basic_string::_M_replace")
	}
	s.splice(index, removed, t.count, s.source(t))
}

func (s String) replaceWithRun(index, removed uint64, run operand) {
	if !s.canGrow(s.Len()-removed, run.count) {
		s.throwTooLong("basic_string::_M_replace_aux")
	}
	s.splice(index, removed, run.count, chartype.Text{})
	s.fill(s.pointerTo(index), run)
}

// replaceFrom replaces at most count characters from an index that is still to be checked.
func (s String) replaceFrom(index, count uint64, t operand, who string) {
	s.replace(index, s.part(index, count, who).count, t)
}

func (s String) append(t operand) {
	length := s.Len()
	switch {
	case t.isRun:
		s.replaceWithRun(length, 0, t)
	case s.canGrow(length, t.count):
		s.splice(length, 0, t.count, s.source(t))
	default:
		s.throwTooLong("basic_string::append")
	}
}

func (s String) erase(index, count uint64) { s.splice(index, count, 0, chartype.Text{}) }

// holds reports whether a pointer is to one of the characters, or to their NUL.
func (s String) holds(at guest.Pointer) bool {
	return s.Data().Address <= at.Address && at.Address <= s.end().Address
}

// takeSpan takes two iterators into the string.
func (s String) takeSpan(c *guest.Call) (index, count uint64) {
	index = s.indexOf(c.Pointer())
	count = s.indexOf(c.Pointer()) - index
	s.requireSpan(index, count, s.Len())
	return index, count
}

func assignerOf(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) { s.replace(0, s.Len(), f.take(s, c, "basic_string::assign")) }
}

func (t *table) addAssignment() {
	for _, f := range []form{whole, terminated, list, single} {
		t.modifier("operator=("+f.parameters+")", assignerOf(f))
	}
	for _, f := range []form{whole, terminated, list, part, counted, repeated} {
		t.modifier("assign("+f.parameters+")", assignerOf(f))
	}
	for _, name := range []string{"operator=(STRING&&)", "assign(STRING&&)"} {
		t.modifier(name, func(s String, c *guest.Call) { s.MoveAssign(s.sibling(c.Pointer())) })
	}
	t.member("swap(STRING&)", func(s String, c *guest.Call) { s.Swap(s.sibling(c.Pointer())) })
}

func appenderOf(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) { s.append(f.take(s, c, "basic_string::append")) }
}

func pushBack(s String, c *guest.Call) {
	character := c.Carried()
	s.Push(character.Int32())
	if !character.IsDefined() {
		s.process.KeepUndefined(s.last(), s.char.Size(), character)
	}
}

func (t *table) addAppending() {
	for _, f := range []form{whole, terminated, list} {
		t.modifier("operator+=("+f.parameters+")", appenderOf(f))
	}
	for _, f := range []form{whole, terminated, list, part, counted, repeated} {
		t.modifier("append("+f.parameters+")", appenderOf(f))
	}
	t.modifier("operator+=(CHAR)", pushBack)
	t.member("push_back(CHAR)", pushBack)
}

func inserterAtIndex(f form, who string) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		index := c.Uint(8)
		s.replaceFrom(index, 0, f.take(s, c, "basic_string::insert"), who)
	}
}

func inserterAtIterator(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		index := s.indexOf(c.Pointer())
		s.replace(index, 0, f.take(s, c, ""))
		guest.Return(c, s.pointerTo(index))
	}
}

// positionTypes are the types of a place to change: C++11's, and C++98's.
var positionTypes = []string{constIterator, iterator}

func (t *table) addInsertion() {
	for _, f := range []form{whole, part, terminated, counted} {
		t.modifier("insert(unsigned long, "+f.parameters+")", inserterAtIndex(f, "basic_string::replace"))
	}
	t.modifier("insert(unsigned long, unsigned long, CHAR)", inserterAtIndex(repeated, "basic_string::insert"))
	for _, position := range positionTypes {
		for _, f := range []form{single, repeated, list} {
			t.member("insert("+position+", "+f.parameters+")", inserterAtIterator(f))
		}
	}
	own := rangeOf(iterator)
	t.member("insert<"+iterator+">("+iterator+", "+own.parameters+")", inserterAtIterator(own))
}

func eraseAtIndex(s String, c *guest.Call) {
	index := c.Uint(8)
	s.erase(index, s.part(index, c.Uint(8), "basic_string::erase").count)
}

func eraseAtIterator(s String, c *guest.Call) {
	index := s.indexOf(c.Pointer())
	s.erase(index, 1)
	guest.Return(c, s.pointerTo(index))
}

func eraseSpan(s String, c *guest.Call) {
	index, count := s.takeSpan(c)
	s.erase(index, count)
	guest.Return(c, s.pointerTo(index))
}

func (t *table) addErasure() {
	t.modifier("erase(unsigned long, unsigned long)", eraseAtIndex)
	for _, position := range positionTypes {
		t.member("erase("+position+")", eraseAtIterator)
		t.member("erase("+position+", "+position+")", eraseSpan)
	}
	t.member("pop_back()", func(s String, _ *guest.Call) { s.erase(s.Len()-1, 1) })
	t.member("clear()", func(s String, _ *guest.Call) { s.SetLen(0) })
}

func (t *table) addReplacement() {
	const who = "basic_string::replace"
	for _, f := range []form{whole, part, terminated, counted, repeated} {
		t.modifier("replace(unsigned long, unsigned long, "+f.parameters+")", func(s String, c *guest.Call) {
			s.replaceFrom(c.Uint(8), c.Uint(8), f.take(s, c, who), who)
		})
	}
	forms := []form{whole, terminated, counted, repeated, list}
	for _, each := range rangeTypes {
		forms = append(forms, rangeOf(each))
	}
	for _, position := range positionTypes {
		for _, f := range forms {
			t.modifier("replace("+position+", "+position+", "+f.parameters+")", func(s String, c *guest.Call) {
				index, count := s.takeSpan(c)
				s.replace(index, count, f.take(s, c, who))
			})
		}
	}
}
