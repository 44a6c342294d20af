package shape

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// libstdcxx knows GCC's C++ library. No other file knows the names of its members.
func libstdcxx(s *Shape, template string) meaning {
	g := &gnu{s: s}
	switch template {
	case "basic_string":
		return g.string()
	case "basic_string_view":
		return g.counted(g.scalar(s, "_M_str"), g.scalar(s, "_M_len"))
	case "span":
		return g.span()
	case "initializer_list":
		return g.counted(g.scalar(s, "_M_array"), g.scalar(s, "_M_len"))
	case "vector":
		return g.vector()
	case "deque":
		return g.deque()
	case "list":
		return g.list()
	case "forward_list":
		return g.forwardList()
	case "map", "multimap":
		return g.tree(Map)
	case "set", "multiset":
		return g.tree(Set)
	case "unordered_map", "unordered_multimap":
		return g.hashTable(Map)
	case "unordered_set", "unordered_multiset":
		return g.hashTable(Set)
	case "unique_ptr":
		return g.uniquePointer()
	case "shared_ptr", "weak_ptr":
		return g.sharedPointer()
	case "optional":
		return g.optional()
	case "variant":
		return g.variant()
	case "tuple":
		return g.tuple()
	case "array":
		return g.wrapper("_M_elems")
	case "atomic":
		return g.wrapper("_M_i")
	case "__normal_iterator":
		return g.wrapper("_M_current")
	case "stack", "queue", "priority_queue":
		if s.source.OutermostNamespace() == "std" {
			return g.wrapper("c")
		}
	}
	return meaning{}
}

// A gnu works out the meaning of one shape.
type gnu struct {
	finder
	s *Shape
}

func (g *gnu) wrapper(name string) meaning {
	inner := g.member(g.s, name)
	return g.result(meaning{wrapped: &inner})
}

// completeGNUString gives a std::string its members, since the headers leave some or all to the compiled library.
func (s *Shape) completeGNUString() {
	const shortStringRoom = 16
	size := 2*s.pointerSize + shortStringRoom
	if !strings.HasPrefix(s.tag, "basic_string<char,") || s.Size != 0 && s.Size != size {
		return
	}
	char := &Shape{Kind: Character, Name: "char", Size: 1, isSigned: true}
	length := &Shape{Kind: Integer, Name: "size_t", Size: s.pointerSize}
	s.Size = size
	s.setFields(func() []Field {
		return []Field{
			{Name: "_M_p", Shape: PointerTo(char, s.pointerSize)},
			{Name: "_M_string_length", Shape: length, Offset: s.pointerSize},
			{Name: "_M_local_buf", Shape: ArrayOf(char, shortStringRoom), Offset: 2 * s.pointerSize},
		}
	})
}

func (g *gnu) string() meaning {
	first, length := g.scalar(g.s, "_M_p"), g.scalar(g.s, "_M_string_length")
	return g.buffer(kindOfString(first.Shape.Elem()), first.Shape.Elem(), first, length)
}

// kindOfString leaves wide characters as numbers.
func kindOfString(elem *Shape) ContainerKind {
	if elem != nil && elem.Kind == Character {
		return Text
	}
	return Sequence
}

// counted is a view of elements that belong to another.
func (g *gnu) counted(first, count Field) meaning {
	return g.view(kindOfString(first.Shape.Elem()), first.Shape.Elem(), first, count)
}

var fixedExtent = regexp.MustCompile(`, (\d{1,9})U?L*>$`)

func (g *gnu) span() meaning {
	first := g.scalar(g.s, "_M_ptr")
	extent := fixedExtent.FindStringSubmatch(g.s.tag)
	if _, isStored := g.member(g.s, "_M_extent").Shape.Member("_M_extent_value"); isStored || extent == nil {
		return g.counted(first, g.scalar(g.s, "_M_extent_value"))
	}
	count, _ := strconv.ParseUint(extent[1], 10, 64)
	return g.container(Container{Elem: first.Shape.Elem(), isContiguous: true, walk: func(w *walk) {
		w.array(w.pointer(first), count)
	}})
}

func (g *gnu) vector() meaning {
	if strings.HasPrefix(g.s.tag, "vector<bool,") {
		return g.bitVector()
	}
	start, finish := g.scalar(g.s, "_M_start"), g.scalar(g.s, "_M_finish")
	elem := start.Shape.Elem()
	return g.container(Container{Elem: elem, isContiguous: true, walk: func(w *walk) {
		first := w.pointer(start)
		w.array(first, w.between(first, w.pointer(finish), elem.Size))
		w.own(first, elem)
	}})
}

func (g *gnu) bitVector() meaning {
	start, finish := g.scalar(g.s, "_M_start", "_M_p"), g.scalar(g.s, "_M_finish", "_M_p")
	lastBits, word := g.scalar(g.s, "_M_finish", "_M_offset"), g.sized(start.Shape.Elem())
	return g.container(Container{Elem: g.s.argument(0), IsPacked: true, walk: func(w *walk) {
		first := w.pointer(start)
		w.array(first, 8*w.between(first, w.pointer(finish), 1)+w.number(lastBits))
		w.own(first, word)
	}})
}

// A gnuDequeEnd is an iterator: its element, the bounds of that element's buffer, and the slot for the buffer.
type gnuDequeEnd struct{ current, first, last, slot Field }

func (g *gnu) dequeEnd(name string) gnuDequeEnd {
	part := func(member string) Field { return g.scalar(g.s, name, member) }
	return gnuDequeEnd{part("_M_cur"), part("_M_first"), part("_M_last"), part("_M_node")}
}

func (g *gnu) deque() meaning {
	start, finish, slots := g.dequeEnd("_M_start"), g.dequeEnd("_M_finish"), g.scalar(g.s, "_M_map")
	elem, slot := start.current.Shape.Elem(), g.sized(slots.Shape.Elem())
	return g.container(Container{Elem: elem, walk: func(w *walk) {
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

// chained returns the link to the next node and the node itself, from the link to the first.
func (g *gnu) chained(first Field, elem *Shape) (next Field, _ node) {
	links := g.sized(first.Shape.Elem())
	return g.scalar(links, first.Name), nodeOf(links, g.sized(elem))
}

func (g *gnu) list() meaning {
	first, size, elem := g.scalar(g.s, "_M_node", "_M_next"), g.scalar(g.s, "_M_size"), g.s.argument(0)
	next, node := g.chained(first, elem)
	return g.container(Container{Elem: elem, walk: func(w *walk) {
		w.Count = w.number(size)
		w.chain(w.pointer(first), next, node)
	}})
}

func (g *gnu) forwardList() meaning {
	first, elem := g.scalar(g.s, "_M_head", "_M_next"), g.s.argument(0)
	next, node := g.chained(first, elem)
	return g.container(Container{Elem: elem, walk: func(w *walk) { w.uncountedChain(w.pointer(first), next, node) }})
}

// entryOf returns the element of a tree or a hash table. A pair is only declared if the program never makes one.
func (g *gnu) entryOf(table Field, kind ContainerKind) *Shape {
	elem := table.Shape.argument(1)
	if kind == Map && (elem == nil || len(elem.Members()) == 0) {
		return pairOf(g.sized(g.s.argument(0)), g.sized(g.s.argument(1)))
	}
	return g.sized(elem)
}

func (g *gnu) tree(kind ContainerKind) meaning {
	root, size := g.scalar(g.s, "_M_header", "_M_parent"), g.scalar(g.s, "_M_node_count")
	links, elem := g.sized(root.Shape.Elem()), g.entryOf(g.member(g.s, "_M_t"), kind)
	left, right, node := g.scalar(links, "_M_left"), g.scalar(links, "_M_right"), nodeOf(links, elem)
	return g.container(Container{Kind: kind, Elem: elem, walk: func(w *walk) {
		w.Count = w.number(size)
		w.tree(w.pointer(root), left, right, node)
	}})
}

func (g *gnu) hashTable(kind ContainerKind) meaning {
	first, size := g.scalar(g.s, "_M_before_begin", "_M_nxt"), g.scalar(g.s, "_M_element_count")
	buckets, elem := g.scalar(g.s, "_M_buckets"), g.entryOf(g.member(g.s, "_M_h"), kind)
	next, node := g.chained(first, elem)
	return g.container(Container{Kind: kind, Elem: elem, walk: func(w *walk) {
		w.Count = w.number(size)
		w.chain(w.pointer(first), next, node)
		w.own(w.pointer(buckets), first.Shape)
	}})
}

// uniquePointer takes the pointer from a tuple, whose first element is its last member.
func (g *gnu) uniquePointer() meaning {
	pointer := g.member(g.s, "_M_t", "_M_t")
	inner, ok := pointer.Shape.Member("_M_head_impl")
	if inner.Offset += pointer.Offset; !ok || inner.Shape.Kind != Pointer {
		return meaning{}
	}
	return g.soleOwner(inner)
}

func (g *gnu) sharedPointer() meaning {
	pointer, control := g.scalar(g.s, "_M_ptr"), g.scalar(g.s, "_M_pi")
	target, counts := pointer.Shape.Elem(), gnuCounts(g.s.pointerSize)
	strong, weak := g.scalar(counts, "_M_use_count"), g.scalar(counts, "_M_weak_count")
	read := func(w *walk) Referent {
		referent, block := Referent{Shape: target, First: w.pointer(pointer)}, w.pointer(control)
		if !block.IsNull() {
			referent.Counts = w.counts(block, strong, weak)
			w.ownCounts(block, counts, referent)
		}
		return referent
	}
	return g.result(meaning{handle: &Handle{Target: target, IsCounted: true, read: read}})
}

// gnuCounts is the start of a shared pointer's control block, which debug info may only declare.
func gnuCounts(pointerSize uint64) *Shape {
	count := &Shape{Kind: Integer, Name: "int", Size: 4, isSigned: true}
	return recordOf("counts of a shared_ptr", count, internal([]Field{
		{Name: "_M_use_count", Shape: count, Offset: pointerSize},
		{Name: "_M_weak_count", Shape: count, Offset: pointerSize + count.Size},
	}))
}

func (g *gnu) optional() meaning {
	value := Field{Name: "0", Shape: g.sized(g.s.argument(0)), Offset: g.member(g.s, "_M_payload").Offset}
	return g.result(meaning{choice: &Choice{tag: g.scalar(g.s, "_M_engaged"), Variants: []Variant{
		{Name: "nullopt", tag: big.NewInt(0)},
		{Fields: []Field{value}, tag: big.NewInt(1)},
	}}})
}

func (g *gnu) variant() meaning {
	choice := &Choice{tag: g.scalar(g.s, "_M_index"), Variants: []Variant{{Name: "valueless", tag: big.NewInt(-1)}}}
	offset := g.member(g.s, "_M_u").Offset
	for i := range g.s.source.TypeArguments() {
		value := Field{Name: "0", Shape: g.sized(g.s.argument(i)), Offset: offset}
		choice.Variants = append(choice.Variants, Variant{Fields: []Field{value}, tag: big.NewInt(int64(i))})
	}
	g.sized(g.s.argument(0))
	return g.result(meaning{choice: choice})
}

// tuple numbers the elements, which are members of one name, the last first.
func (g *gnu) tuple() meaning {
	elements := slices.Clone(g.s.Members())
	slices.Reverse(elements)
	for i := range elements {
		if elements[i].Name != "_M_head_impl" {
			return meaning{}
		}
		elements[i].Name = strconv.Itoa(i)
	}
	if len(elements) == 0 {
		return meaning{}
	}
	return meaning{wrapped: &Field{Shape: recordOf(g.s.Name, g.s, elements)}}
}

// ShortName returns a member's name without the prefix that a library gives to its own.
// A layer is one of those that only groups others.
func (f Field) ShortName() (name string, isLayer bool) {
	name, isOfLibrary := strings.CutPrefix(f.Name, "_M_")
	isEnd := name == "start" || name == "finish" // a deque has two iterators
	return name, isOfLibrary && f.Shape.Kind == Record && !isEnd
}
