package stdstring

import "github.com/irrun/irrun/internal/engine/guest"

func (s String) last() guest.Pointer { return s.pointerTo(s.Len() - 1) }

func subscript(s String, c *guest.Call) { guest.Return(c, s.pointerTo(c.Uint(8))) }

func checkedSubscript(s String, c *guest.Call) {
	index := c.Uint(8)
	s.checkElement(index)
	guest.Return(c, s.pointerTo(index))
}

// reversed makes a member that returns a reverse iterator. The place for that comes before this.
func reversed(base func(String) guest.Pointer) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		result, this := c.Pointer(), c.Pointer()
		s.process.StorePointer(result, base(s.sibling(this)))
	}
}

func copyOut(s String, c *guest.Call) {
	to, count, index := c.Pointer(), c.Uint(8), c.Uint(8)
	from := s.part(index, count, "basic_string::copy")
	s.fill(to, from)
	guest.Return(c, from.count)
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

// resize pads the string with a run's character, or cuts it, to the run's length.
func (s String) resize(run operand) {
	if length := s.Len(); run.count > length {
		run.count -= length
		s.append(run)
	} else {
		s.SetLen(run.count)
	}
}

func (t *table) addCapacity() {
	getter(t, String.Len, "size() const", "length() const")
	getter(t, String.Capacity, "capacity() const")
	getter(t, func(s String) uint64 { return s.maxSize() }, "max_size() const")
	getter(t, func(s String) bool { return s.Len() == 0 }, "empty() const")
	t.member("resize(unsigned long)", func(s String, c *guest.Call) {
		s.resize(operand{count: c.Uint(8), isRun: true})
	})
	t.member("resize(unsigned long, CHAR)", func(s String, c *guest.Call) { s.resize(repeated.take(s, c, "")) })
	t.member("reserve(unsigned long)", func(s String, c *guest.Call) { s.Reserve(c.Uint(8)) })
	for _, name := range []string{"reserve()", "shrink_to_fit()"} {
		t.member(name, func(s String, _ *guest.Call) { s.shrink() })
	}
}
