package stdstring

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// addLibstdcxx adds what libstdc++ instantiates, which is every member.
func (t *table) addLibstdcxx() {
	t.addConstructors()
	t.addConcatenation()
	t.addAllocator()
	t.addAccess()
	t.addCapacity()
	t.addAssignment()
	t.addAppending()
	t.addInsertion()
	t.addErasure()
	t.addReplacement()
	for _, each := range searches {
		t.addSearch(each.name, each.search, whole, terminated, single)
	}
	t.addComparisons()
	t.addPrivateFields()
	t.addPrivateEdits()
	t.addPrivateStatics()
}

func (t *table) addAccess() {
	getter(t, String.Data, "c_str() const", "cbegin() const")
	getter(t, String.end, "cend() const")
	t.function("STRING::crbegin() const", reversed(String.end))
	t.function("STRING::crend() const", reversed(String.Data))
	for _, qualifier := range []string{"", " const"} {
		getter(t, String.Data, "data()"+qualifier, "begin()"+qualifier, "front()"+qualifier)
		getter(t, String.end, "end()"+qualifier)
		getter(t, String.last, "back()"+qualifier)
		t.function("STRING::rbegin()"+qualifier, reversed(String.end))
		t.function("STRING::rend()"+qualifier, reversed(String.Data))
		t.member("operator[](unsigned long)"+qualifier, subscript)
		t.member("at(unsigned long)"+qualifier, checkedSubscript)
	}
	t.member("copy(CHAR*, unsigned long, unsigned long) const", copyOut)
	t.member("operator "+stringView+"() const", func(s String, c *guest.Call) {
		c.ReturnWords(guest.Number(s.Len()), s.Data().Word())
	})
}

func subscript(s String, c *guest.Call) { guest.Return(c, s.pointerTo(c.Uint(8))) }

// reversed makes a member that returns a reverse iterator. The place for that comes before this.
func reversed(base func(String) guest.Pointer) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		result, this := c.Pointer(), c.Pointer()
		s.process.StorePointer(result, base(s.sibling(this)))
	}
}

func (t *table) addCapacity() {
	getter(t, String.Len, "size() const", "length() const")
	getter(t, String.Capacity, "capacity() const")
	getter(t, func(s String) uint64 { return s.maxSize() }, "max_size() const")
	getter(t, func(s String) bool { return s.Len() == 0 }, "empty() const")
	t.member("resize(unsigned long)", func(s String, c *guest.Call) { s.Resize(c.Uint(8)) })
	t.member("resize(unsigned long, CHAR)", resizeWith)
	t.member("reserve(unsigned long)", reserve)
	for _, name := range []string{"reserve()", "shrink_to_fit()"} {
		t.member(name, func(s String, _ *guest.Call) { s.shrink() })
	}
}

func (s String) free() { itanium.Delete(s.process, s.Data()) }

// shrink is shrink_to_fit.
func (s String) shrink() {
	switch length := s.Len(); {
	case s.isLocal():
	case length <= s.layout().localCapacity(s.char):
		s.fill(s.local(), s.all())
		s.free()
		s.setData(s.local())
		s.SetLen(length)
	case length < s.Capacity():
		if failure := itanium.Try(s.process, func() { s.moveToBlock(length) }); failure != nil {
			failure.Discard() // to shrink is only a request
		}
	}
}

func (t *table) addComparisons() {
	t.addComparison(whole)
	t.addComparison(terminated)
	for _, f := range []form{whole, part, terminated, counted} {
		t.addComparisonOfPart(f, "basic_string::compare")
	}
	for _, f := range []form{viewed, terminated, single} {
		t.member("starts_with("+f.parameters+") const", func(s String, c *guest.Call) {
			prefix := f.take(s, c, "")
			guest.Return(c, s.startsWith(prefix))
		})
		t.member("ends_with("+f.parameters+") const", func(s String, c *guest.Call) {
			suffix := f.take(s, c, "")
			guest.Return(c, s.endsWith(suffix))
		})
	}
}

func (s String) startsWith(prefix operand) bool {
	return prefix.count <= s.Len() && s.matches(s.Data(), prefix)
}

func (s String) endsWith(suffix operand) bool {
	return suffix.count <= s.Len() && s.matches(s.pointerTo(s.Len()-suffix.count), suffix)
}

func (s String) matches(at guest.Pointer, wanted operand) bool {
	if wanted.isRun {
		return bytes.Equal(s.process.Read(at, uint64(s.char)), s.view(wanted, new(characterRoom)))
	}
	return s.compareCharacters(at, wanted.at, wanted.count) == 0
}
