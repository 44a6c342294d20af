package shape

import "strings"

const libcxxNamespace = "std::__1::"

// libcxx knows LLVM's C++ library, and Apple's. No other file knows the names of its members.
//
// Before version 20, a member that shares its room with an allocator is the first of a __compressed_pair, which
// has another name.
func libcxx(s *Shape, template string) meaning {
	library := cxxLibrary{
		view:            cxxPair{"__data|__data_", "__size|__size_"},
		span:            cxxPair{"__data|__data_", "__size|__size_"},
		initializerList: cxxPair{"__begin_", "__size_"},
		vector:          cxxPair{"__begin_", "__end_"},
		list: cxxNodes{
			first: "__end_ __next_", size: "__size_alloc_|__size_", next: "__next_",
			links: func(link *Shape) []Field { return inARow(link, "__prev_", "__next_") },
		},
		forwardList: cxxNodes{
			first: "__before_begin_", next: "__next_",
			links: func(link *Shape) []Field { return inARow(link, "__next_") },
		},
		tree: cxxNodes{
			first: "__tree_ __pair1_|__end_node_", size: "__tree_ __pair3_|__size_", next: "__left_", right: "__right_",
			links: func(link *Shape) []Field {
				flag := &Shape{Kind: Boolean, Name: "bool", Size: 1}
				color := Field{Name: "__is_black_", Shape: flag, Offset: 3 * link.Size}
				return append(inARow(link, "__left_", "__right_", "__parent_"), color)
			},
		},
		hashTable: cxxNodes{
			first: "__table_ __p1_|__first_node_", size: "__table_ __p2_|__size_", next: "__next_",
			links: func(link *Shape) []Field {
				hash := Field{Name: "__hash_", Shape: sizeType(link.Size), Offset: link.Size}
				return append(inARow(link, "__next_"), hash)
			},
		},
		buckets:         "__table_ __bucket_list_",
		sharedPointer:   "__ptr_",
		control:         "__cntrl_",
		optional:        cxxPair{"__val_", "__engaged_"},
		variant:         cxxPair{"__impl|__impl_ __data", "__impl|__impl_ __index"},
		array:           "__elems_",
		atomic:          "__a_value",
		iterator:        "__wrap_iter",
		iteratorPointer: "__i|__i_",

		string:        libcxxString,
		bitVector:     libcxxBitVector,
		deque:         libcxxDeque,
		tuple:         libcxxTuple,
		uniquePointer: libcxxUniquePointer,
		entry:         libcxxEntry,
		counts: func(pointerSize uint64) *Shape {
			count := &Shape{Kind: Integer, Name: "long", Size: pointerSize, isSigned: true}
			return countsOf(count, pointerSize, "__shared_owners_", "__shared_weak_owners_")
		},
		countBias: 1,
	}
	return library.meaningOf(s, template)
}

func inARow(of *Shape, names ...string) (fields []Field) {
	for i, name := range names {
		fields = append(fields, Field{Name: name, Shape: of, Offset: uint64(i) * of.Size})
	}
	return fields
}

// libcxxStringFields lays out the two forms of a string, which share three words. Before version 15 the flag that
// tells them apart has no name, but it is the same bit.
func libcxxStringFields(s, char *Shape) []Field {
	word, size := s.pointerSize, sizeType(s.pointerSize)
	small := &Shape{Kind: Integer, Name: "size_t", Size: 1}
	pointer, letters := PointerTo(char, word), ArrayOf(char, int64((3*word-1)/char.Size))
	long := []Field{
		{Name: "__is_long_", Shape: small, Bits: 1},
		{Name: "__cap_", Shape: size, FirstBit: 1, Bits: 8*word - 1},
		{Name: "__size_", Shape: size, Offset: word},
		{Name: "__data_", Shape: pointer, Offset: 2 * word},
	}
	short := []Field{
		{Name: "__size_", Shape: small, FirstBit: 1, Bits: 7},
		{Name: "__data_", Shape: letters, Offset: char.Size},
	}
	if s.reader.isAppleSilicon() {
		long = []Field{
			{Name: "__data_", Shape: pointer},
			{Name: "__size_", Shape: size, Offset: word},
			{Name: "__cap_", Shape: size, Offset: 2 * word, Bits: 8*word - 1},
			{Name: "__is_long_", Shape: small, Offset: 3*word - 1, FirstBit: 7, Bits: 1},
		}
		short = []Field{
			{Name: "__data_", Shape: letters},
			{Name: "__size_", Shape: small, Offset: 3*word - 1, Bits: 7},
		}
	}
	return []Field{
		{Name: "__l", Shape: recordOf("__long", s, long)},
		{Name: "__s", Shape: recordOf("__short", s, short)},
	}
}

func libcxxString(c *cxx) meaning {
	if !strings.Contains(c.s.tag, libcxxNamespace) || c.s.Size != 3*c.s.pointerSize {
		return meaning{}
	}
	char := c.s.argument(0)
	if strings.HasPrefix(c.s.tag, "basic_string<char,") { // which may be only declared
		char = plainChar()
	}
	if c.sized(char); c.hasFailed {
		return meaning{}
	}
	forms := recordOf(c.s.Name, c.s, libcxxStringFields(c.s, char))
	isLong := c.member(forms, "__is_long_")
	first, size := c.member(forms, "__l", "__data_"), c.member(forms, "__l", "__size_")
	letters, shortSize := c.member(forms, "__s", "__data_"), c.member(forms, "__s", "__size_")
	return c.container(Container{Kind: kindOfString(char), Elem: char, isContiguous: true, walk: func(w *walk) {
		if w.number(isLong) == 0 {
			w.within(letters, w.number(shortSize))
			return
		}
		w.array(w.pointer(first), w.number(size))
		w.own(w.pointer(first), char)
	}})
}

func libcxxBitVector(c *cxx) meaning {
	start, size := c.part("__begin_"), c.part("__size_")
	word := c.sized(start.Shape.Elem())
	return c.container(Container{Elem: c.s.argument(0), IsPacked: true, walk: func(w *walk) {
		w.array(w.pointer(start), w.number(size))
		w.own(w.pointer(start), word)
	}})
}

// libcxxDeque numbers its elements from the start of the first buffer, and may keep a spare buffer at each end.
func libcxxDeque(c *cxx) meaning {
	const bufferSize, shortestBuffer, mostSpare = 4096, 16, 2
	start, size, elem := c.part("__start_"), c.part("__size_"), c.s.argument(0)
	slots, first, end := c.part("__map_ __first_|__front_cap_"), c.part("__map_ __begin_"), c.part("__map_ __end_")
	slot := Field{Shape: c.sized(slots.Shape.Elem())}
	return c.container(Container{Elem: elem, walk: func(w *walk) {
		length, skipped := max(bufferSize/elem.Size, shortestBuffer), w.number(start)
		used := w.between(w.pointer(first), w.pointer(end), slot.Shape.Size)
		w.Count = w.number(size)
		if w.Count > 0 {
			w.segments(w.pointer(first).After(skipped/length*slot.Shape.Size), skipped%length, length)
		}
		w.own(w.pointer(slots), slot.Shape)
		for i := range min(used, mostSpare) {
			w.own(w.link(w.pointer(first).After(i*slot.Shape.Size), slot), elem)
			w.own(w.link(w.pointer(end).Before((i+1)*slot.Shape.Size), slot), elem)
		}
	}})
}

// libcxxEntry takes the pair from a map's last argument, its allocator.
func libcxxEntry(c *cxx) *Shape {
	if count := len(c.s.source.TypeArguments()); count > 0 {
		return c.s.argument(count - 1).argument(0)
	}
	return nil
}

func libcxxUniquePointer(c *cxx) Field {
	pointer := c.whole("__ptr_")
	if strings.HasPrefix(pointer.Shape.tag, libcxxPair) {
		return c.whole("__ptr_ __value_")
	}
	return pointer
}

// libcxxTuple has a base for each element. An element of an empty class is in turn a base of that.
func libcxxTuple(c *cxx) meaning {
	leaves := c.whole("__base_")
	var elements []Field
	for i, leaf := range leaves.Shape.Fields() {
		elements = append(elements, Field{Shape: c.sized(c.s.argument(i)), Offset: leaves.Offset + leaf.Offset})
	}
	return c.tupleOf(elements)
}

// libcxxPair starts the name of the type that joins a member with an allocator, before version 20.
const libcxxPair = "__compressed_pair<"

// isLibcxxPadding is true of the members that keep the layout of those pairs, since version 20.
func isLibcxxPadding(member *Shape) bool {
	return strings.HasPrefix(member.tag, "__compressed_pair_padding<")
}

func libcxxShortName(f Field) (name string, isLayer bool) {
	switch f.Name {
	case "__l":
		return "long", false
	case "__s":
		return "short", false
	case "__value_":
		return "value", true
	}
	name, isReserved := strings.CutPrefix(f.Name, "__")
	name, isMember := strings.CutSuffix(name, "_")
	if !isReserved || !isMember {
		return f.Name, false
	}
	isNamedForParts := strings.HasPrefix(f.Shape.tag, libcxxPair) || name == "map" // a deque's has a begin and an end
	return name, f.Shape.Kind == Record && !isNamedForParts
}
