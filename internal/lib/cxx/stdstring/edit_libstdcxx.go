package stdstring

import "github.com/irrun/irrun/internal/engine/guest"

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
		t.modifier("replace(unsigned long, unsigned long, "+f.parameters+")", replacerOf(f))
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
