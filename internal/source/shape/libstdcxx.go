package shape

import (
	"slices"
	"strings"
)

// libstdcxx knows GCC's C++ library. No other file knows the names of its members.
func libstdcxx(s *Shape, template string) meaning {
	library := cxxLibrary{
		view:            cxxPair{"_M_str", "_M_len"},
		span:            cxxPair{"_M_ptr", "_M_extent_value"},
		initializerList: cxxPair{"_M_array", "_M_len"},
		vector:          cxxPair{"_M_start", "_M_finish"},
		list:            cxxNodes{first: "_M_node _M_next", size: "_M_size", next: "_M_next"},
		forwardList:     cxxNodes{first: "_M_head _M_next", next: "_M_next"},
		tree: cxxNodes{
			first: "_M_header _M_parent", size: "_M_node_count", next: "_M_left", right: "_M_right",
		},
		hashTable:       cxxNodes{first: "_M_before_begin _M_nxt", size: "_M_element_count", next: "_M_nxt"},
		buckets:         "_M_buckets",
		sharedPointer:   "_M_ptr",
		control:         "_M_pi",
		optional:        cxxPair{"_M_payload", "_M_engaged"},
		variant:         cxxPair{"_M_u", "_M_index"},
		array:           "_M_elems",
		atomic:          "_M_i",
		iterator:        "__normal_iterator",
		iteratorPointer: "_M_current",

		string:        gnuString,
		bitVector:     gnuBitVector,
		deque:         gnuDeque,
		tuple:         gnuTuple,
		uniquePointer: gnuUniquePointer,
		entry:         func(c *cxx) *Shape { return c.whole("_M_t|_M_h").Shape.argument(1) },
		counts: func(pointerSize uint64) *Shape {
			count := &Shape{Kind: Integer, Name: "int", Size: 4, isSigned: true}
			return countsOf(count, pointerSize, "_M_use_count", "_M_weak_count")
		},
	}
	return library.meaningOf(s, template)
}

func gnuStringFields(s, char *Shape) []Field {
	const shortStringRoom = 16
	return []Field{
		{Name: "_M_p", Shape: PointerTo(char, s.pointerSize)},
		{Name: "_M_string_length", Shape: sizeType(s.pointerSize), Offset: s.pointerSize},
		{Name: "_M_local_buf", Shape: ArrayOf(char, shortStringRoom), Offset: 2 * s.pointerSize},
	}
}

func gnuString(c *cxx) meaning {
	first := c.part("_M_p")
	return c.buffer(kindOfString(first.Shape.Elem()), first.Shape.Elem(), first, c.part("_M_string_length"))
}

func gnuBitVector(c *cxx) meaning {
	start, finish := c.part("_M_start _M_p"), c.part("_M_finish _M_p")
	lastBits, word := c.part("_M_finish _M_offset"), c.sized(start.Shape.Elem())
	return c.container(Container{Elem: c.s.argument(0), IsPacked: true, walk: func(w *walk) {
		first := w.pointer(start)
		w.array(first, 8*w.between(first, w.pointer(finish), 1)+w.number(lastBits))
		w.own(first, word)
	}})
}

// A gnuDequeEnd is an iterator: its element, the bounds of that element's buffer, and the slot for the buffer.
type gnuDequeEnd struct{ current, first, last, slot Field }

func gnuDequeEndOf(c *cxx, name string) gnuDequeEnd {
	part := func(member string) Field { return c.scalar(c.s, name, member) }
	return gnuDequeEnd{part("_M_cur"), part("_M_first"), part("_M_last"), part("_M_node")}
}

func gnuDeque(c *cxx) meaning {
	start, finish, slots := gnuDequeEndOf(c, "_M_start"), gnuDequeEndOf(c, "_M_finish"), c.part("_M_map")
	elem, slot := start.current.Shape.Elem(), c.sized(slots.Shape.Elem())
	return c.container(Container{Elem: elem, walk: func(w *walk) {
		count := func(from, to Field, size uint64) uint64 { return w.between(w.pointer(from), w.pointer(to), size) }
		length, skipped := count(start.first, start.last, elem.Size), count(start.first, start.current, elem.Size)
		w.Count = count(start.slot, finish.slot, slot.Size)*length + count(finish.first, finish.current, elem.Size)
		w.Count -= skipped
		if w.Count > 0 {
			w.segments(w.pointer(start.slot), skipped, length)
		}
		w.own(w.pointer(slots), slot)
		w.own(w.pointer(finish.first), elem) // it is there even while it is empty
	}})
}

// gnuUniquePointer takes the pointer from a tuple, whose first element is its last member.
func gnuUniquePointer(c *cxx) Field {
	tuple := c.whole("_M_t _M_t")
	pointer, ok := tuple.Shape.Member("_M_head_impl")
	if !ok {
		return Field{Shape: c.fail()}
	}
	pointer.Offset += tuple.Offset
	return pointer
}

// gnuTuple has its elements as members of one name, the last first.
func gnuTuple(c *cxx) meaning {
	elements := slices.Clone(c.s.Members())
	slices.Reverse(elements)
	if slices.ContainsFunc(elements, func(each Field) bool { return each.Name != "_M_head_impl" }) {
		return meaning{}
	}
	return c.tupleOf(elements)
}

func gnuShortName(f Field) (name string, isLayer bool) {
	name = strings.TrimPrefix(f.Name, "_M_")
	isEnd := name == "start" || name == "finish" // a deque has two iterators
	return name, f.Shape.Kind == Record && !isEnd
}
