package stdstring

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// The private members are called by the templates and inline functions that a program instantiates.

func (t *table) addPrivateFields() {
	getter(t, String.Data, "_M_data() const")
	getter(t, String.isLocal, "_M_is_local() const")
	getter(t, String.local, "_M_local_data()", "_M_local_data() const")
	getter(t, func(s String) guest.Pointer { return s.at }, "_M_get_allocator()", "_M_get_allocator() const")
	for _, name := range []string{
		"_M_data(CHAR*)",
		"_Alloc_hider::_Alloc_hider(CHAR*, " + allocator + " const&)",
		"_Alloc_hider::_Alloc_hider(CHAR*, " + allocator + "&&)",
	} {
		t.member(name, func(s String, c *guest.Call) { s.setData(c.Pointer()) })
	}
	t.member("_M_length(unsigned long)", func(s String, c *guest.Call) { s.store(lengthField, c.Uint(8)) })
	t.member("_M_set_length(unsigned long)", func(s String, c *guest.Call) { s.SetLen(c.Uint(8)) })
	t.member("_M_capacity(unsigned long)", func(s String, c *guest.Call) { s.store(localField, c.Uint(8)) })
	t.member("_M_disjunct(CHAR const*) const", func(s String, c *guest.Call) { guest.Return(c, !s.holds(c.Pointer())) })
	t.member("_M_limit(unsigned long, unsigned long) const", func(s String, c *guest.Call) {
		guest.Return(c, min(s.Len()-c.Uint(8), c.Uint(8)))
	})
	t.member("_M_check(unsigned long, char const*) const", checkIndexFor)
	t.member("_M_check_length(unsigned long, unsigned long, char const*) const", checkLengthFor)
}

// checkIndexFor is _M_check. Its last argument names the member to blame.
func checkIndexFor(s String, c *guest.Call) {
	index := c.Uint(8)
	if index > s.Len() {
		s.checkIndex(index, string(s.process.CString(c.Pointer())))
	}
	guest.Return(c, index)
}

// checkLengthFor is _M_check_length, likewise.
func checkLengthFor(s String, c *guest.Call) {
	removed, added := c.Uint(8), c.Uint(8)
	if !s.canGrow(s.Len()-removed, added) {
		s.throwTooLong(string(s.process.CString(c.Pointer())))
	}
}

func (t *table) addPrivateEdits() {
	t.member("_M_create(unsigned long&, unsigned long)", create)
	t.member("_M_dispose()", func(s String, _ *guest.Call) { s.Destroy() })
	t.member("_M_destroy(unsigned long)", func(s String, _ *guest.Call) { s.free() })
	t.member("_M_construct(unsigned long, CHAR)", constructorOf(repeated, ""))
	t.member("_M_construct_aux_2(unsigned long, CHAR)", constructorOf(repeated, ""))
	t.member("_M_construct<false>(CHAR const*, unsigned long)", constructorOf(counted, ""))
	t.member("_M_construct<true>(CHAR const*, unsigned long)", constructorOf(counted, ""))
	t.member("_M_assign(STRING const&)", assignerOf(whole))
	t.modifier("_M_append(CHAR const*, unsigned long)", appenderOf(counted))
	t.member("_M_erase(unsigned long, unsigned long)", func(s String, c *guest.Call) { s.erase(c.Uint(8), c.Uint(8)) })
	for name, f := range map[string]form{"_M_replace": counted, "_M_replace_aux": repeated} {
		t.modifier(name+"(unsigned long, unsigned long, "+f.parameters+")", func(s String, c *guest.Call) {
			s.replace(c.Uint(8), c.Uint(8), f.take(s, c, ""))
		})
	}
	t.member("_M_mutate(unsigned long, unsigned long, CHAR const*, unsigned long)", mutate)
	t.member("_M_replace_cold(CHAR*, unsigned long, CHAR const*, unsigned long, unsigned long)", replaceInPlace)
}

func create(s String, c *guest.Call) {
	wanted := c.Pointer()
	capacity := s.grownCapacity(s.process.LoadUint(wanted, 8), c.Uint(8))
	s.process.StoreUint(wanted, 8, capacity)
	guest.Return(c, s.allocate(capacity))
}

func mutate(s String, c *guest.Call) {
	index, removed, added := c.Uint(8), c.Uint(8), counted.take(s, c, "")
	var from chartype.Text
	if !added.at.IsNull() {
		from = s.source(added)
	}
	s.relocate(index, removed, added.count, from)
}

// replaceInPlace is _M_replace_cold: it splices part of a string into that string, within its capacity.
func replaceInPlace(s String, c *guest.Call) {
	gap, removed, added, tailLength := c.Pointer(), c.Uint(8), counted.take(s, c, ""), c.Uint(8)
	from := s.source(added)
	s.process.CheckWritable(gap.After(from.Size()), s.char.Bytes(tailLength))
	tail := s.source(operand{at: gap.After(s.char.Bytes(removed)), count: tailLength})
	s.process.CheckWritable(gap, from.Size())
	s.overwrite(gap, from.Size(), from, tail)
}

func copierOf(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		to, from := c.Pointer(), f.take(s, c, "")
		s.fill(to, from)
	}
}

func (t *table) addPrivateStatics() {
	t.function("STRING::_S_copy(CHAR*, CHAR const*, unsigned long)", copierOf(counted))
	t.function("STRING::_S_move(CHAR*, CHAR const*, unsigned long)", copierOf(counted))
	t.function("STRING::_S_assign(CHAR*, unsigned long, CHAR)", copierOf(repeated))
	for _, each := range rangeTypes {
		f := rangeOf(each)
		t.function("STRING::_S_copy_chars(CHAR*, "+f.parameters+")", copierOf(f))
	}
	t.function("STRING::_S_compare(unsigned long, unsigned long)", func(s String, c *guest.Call) {
		guest.Return(c, s.layout().compareLengths(c.Uint(8), c.Uint(8)))
	})
	t.method("STRING::_S_allocate("+allocator+"&, unsigned long)", func(s String, c *guest.Call) {
		guest.Return(c, s.allocate(c.Uint(8)-1))
	})
	t.function("STRING::_S_to_string_view("+stringView+")", func(_ String, c *guest.Call) {
		c.ReturnWords(c.Pair())
	})
	t.member("__sv_wrapper::__sv_wrapper("+stringView+")", func(wrapper String, c *guest.Call) {
		count, at := c.Pair()
		const viewLengthField, viewDataField = 0, 8
		wrapper.store(viewLengthField, count.Bits)
		wrapper.process.StorePointer(wrapper.at.Plus(viewDataField), at.Pointer())
	})
}
