package shape

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// A cxxLibrary says where one C++ library keeps the parts of its types.
// A string here has the names on the way to a member.
type cxxLibrary struct {
	view, span, initializerList cxxPair // the second of each is a count
	vector                      cxxPair
	list, forwardList           cxxNodes
	tree, hashTable             cxxNodes
	buckets                     string
	sharedPointer, control      string
	optional, variant           cxxPair // the value, and its tag
	array, atomic               string
	iterator, iteratorPointer   string // the template of a vector's iterator, and its member

	// The rest differ by more than names.
	string, bitVector, deque, tuple func(*cxx) meaning
	uniquePointer                   func(*cxx) Field
	// entry returns the pair that a map holds, or nil.
	entry func(*cxx) *Shape
	// counts returns the start of a shared pointer's control block, which debug info may only declare.
	// Its two members are the strong and the weak count, less countBias.
	counts    func(pointerSize uint64) *Shape
	countBias uint64
}

// A cxxPair is two members that belong together.
type cxxPair struct{ first, second string }

// cxxNodes are those of a linked container.
type cxxNodes struct {
	first, size string
	next, right string // among the links; a tree's next is its left
	// links lists what comes before an element, if debug info cannot be relied on for that.
	links func(link *Shape) []Field
}

func (l *cxxLibrary) meaningOf(s *Shape, template string) meaning {
	c := &cxx{library: l, s: s}
	switch template {
	case "basic_string":
		return l.string(c)
	case "basic_string_view":
		return c.counted(l.view)
	case "span":
		return c.span()
	case "initializer_list":
		return c.counted(l.initializerList)
	case "vector":
		return c.vector()
	case "deque":
		return l.deque(c)
	case "list":
		return c.list()
	case "forward_list":
		return c.forwardList()
	case "map", "multimap":
		return c.tree(Map)
	case "set", "multiset":
		return c.tree(Set)
	case "unordered_map", "unordered_multimap":
		return c.hashTable(Map)
	case "unordered_set", "unordered_multiset":
		return c.hashTable(Set)
	case "unique_ptr":
		return c.uniquePointer()
	case "shared_ptr", "weak_ptr":
		return c.sharedPointer()
	case "optional":
		return c.optional()
	case "variant":
		return c.variant()
	case "tuple":
		return l.tuple(c)
	case "array":
		return c.wrapper(l.array)
	case "atomic":
		return c.wrapper(l.atomic)
	case l.iterator:
		return c.wrapper(l.iteratorPointer)
	case "stack", "queue", "priority_queue":
		if s.source.OutermostNamespace() == "std" {
			return c.wrapper("c")
		}
	}
	return meaning{}
}

// A cxx works out the meaning of one shape.
type cxx struct {
	finder
	library *cxxLibrary
	s       *Shape
}

// part returns one of the shape's own numbers or pointers.
func (c *cxx) part(path string) Field { return c.scalar(c.s, strings.Fields(path)...) }

// whole is like part, for a member of any type.
func (c *cxx) whole(path string) Field { return c.member(c.s, strings.Fields(path)...) }

func (c *cxx) wrapper(path string) meaning {
	inner := c.whole(path)
	return c.result(meaning{wrapped: &inner})
}

// completeString gives a std::string its members, since the headers leave some or all to the compiled library.
func (s *Shape) completeString() {
	if !strings.HasPrefix(s.tag, "basic_string<char,") {
		return
	}
	fieldsOf := gnuStringFields
	if strings.Contains(s.tag, libcxxNamespace) {
		fieldsOf = libcxxStringFields
	}
	if whole := recordOf(s.Name, s, fieldsOf(s, plainChar())); s.Size == 0 || s.Size == whole.Size {
		s.Size = whole.Size
		s.setFields(whole.Fields)
	}
}

// These two are for records that debug info does not describe.

func plainChar() *Shape { return &Shape{Kind: Character, Name: "char", Size: 1, isSigned: true} }

func sizeType(pointerSize uint64) *Shape {
	return &Shape{Kind: Integer, Name: "size_t", Size: pointerSize}
}

// kindOfString leaves wide characters as numbers.
func kindOfString(elem *Shape) ContainerKind {
	if elem != nil && elem.Kind == Character {
		return Text
	}
	return Sequence
}

// counted is a view of elements that belong to another.
func (c *cxx) counted(parts cxxPair) meaning {
	first := c.part(parts.first)
	return c.view(kindOfString(first.Shape.Elem()), first.Shape.Elem(), first, c.part(parts.second))
}

var fixedExtent = regexp.MustCompile(`, (\d{1,9})U?L*>$`)

func (c *cxx) span() meaning {
	extent := fixedExtent.FindStringSubmatch(c.s.tag)
	if isStored := c.s.Size > c.s.pointerSize; isStored || extent == nil {
		return c.counted(c.library.span)
	}
	first := c.part(c.library.span.first)
	count, _ := strconv.ParseUint(extent[1], 10, 64)
	return c.container(Container{Elem: first.Shape.Elem(), isContiguous: true, walk: func(w *walk) {
		w.array(w.pointer(first), count)
	}})
}

func (c *cxx) vector() meaning {
	if strings.HasPrefix(c.s.tag, "vector<bool,") {
		return c.library.bitVector(c)
	}
	start, finish := c.part(c.library.vector.first), c.part(c.library.vector.second)
	elem := start.Shape.Elem()
	return c.container(Container{Elem: elem, isContiguous: true, walk: func(w *walk) {
		first := w.pointer(start)
		w.array(first, w.between(first, w.pointer(finish), elem.Size))
		w.own(first, elem)
	}})
}

// linked returns the link to a container's first node, the links of each node, and the node itself.
func (c *cxx) linked(nodes cxxNodes, elem *Shape) (first Field, links *Shape, _ node) {
	first = c.part(nodes.first)
	if nodes.links == nil {
		links = c.sized(first.Shape.Elem())
	} else {
		links = recordOf("links", c.s, nodes.links(first.Shape))
	}
	return first, links, nodeOf(links, c.sized(elem))
}

func (c *cxx) list() meaning {
	nodes, elem := c.library.list, c.s.argument(0)
	first, links, node := c.linked(nodes, elem)
	next, size := c.scalar(links, nodes.next), c.part(nodes.size)
	return c.container(Container{Elem: elem, walk: func(w *walk) {
		w.Count = w.number(size)
		w.chain(w.pointer(first), next, node)
	}})
}

func (c *cxx) forwardList() meaning {
	nodes, elem := c.library.forwardList, c.s.argument(0)
	first, links, node := c.linked(nodes, elem)
	next := c.scalar(links, nodes.next)
	return c.container(Container{Elem: elem, walk: func(w *walk) { w.uncountedChain(w.pointer(first), next, node) }})
}

// entryOf returns the element of a tree or a hash table. A pair is only declared if the program never makes one.
func (c *cxx) entryOf(kind ContainerKind) *Shape {
	if kind == Set {
		return c.sized(c.s.argument(0))
	}
	if pair := c.library.entry(c); pair != nil && len(pair.Members()) > 0 {
		return pair
	}
	return pairOf(c.sized(c.s.argument(0)), c.sized(c.s.argument(1)))
}

func (c *cxx) tree(kind ContainerKind) meaning {
	nodes, elem := c.library.tree, c.entryOf(kind)
	root, links, node := c.linked(nodes, elem)
	left, right, size := c.scalar(links, nodes.next), c.scalar(links, nodes.right), c.part(nodes.size)
	return c.container(Container{Kind: kind, Elem: elem, walk: func(w *walk) {
		w.Count = w.number(size)
		w.tree(w.pointer(root), left, right, node)
	}})
}

func (c *cxx) hashTable(kind ContainerKind) meaning {
	nodes, elem := c.library.hashTable, c.entryOf(kind)
	first, links, node := c.linked(nodes, elem)
	next, size, buckets := c.scalar(links, nodes.next), c.part(nodes.size), c.part(c.library.buckets)
	return c.container(Container{Kind: kind, Elem: elem, walk: func(w *walk) {
		w.Count = w.number(size)
		w.chain(w.pointer(first), next, node)
		w.own(w.pointer(buckets), first.Shape)
	}})
}

func (c *cxx) uniquePointer() meaning {
	pointer := c.library.uniquePointer(c)
	if pointer.Shape.Kind != Pointer {
		return meaning{}
	}
	return c.soleOwner(pointer)
}

func (c *cxx) sharedPointer() meaning {
	pointer, control := c.part(c.library.sharedPointer), c.part(c.library.control)
	target, counts := pointer.Shape.Elem(), c.library.counts(c.s.pointerSize)
	strong, weak := counts.Members()[0], counts.Members()[1]
	read := func(w *walk) Referent {
		referent, block := Referent{Shape: target, First: w.pointer(pointer)}, w.pointer(control)
		if !block.IsNull() {
			referent.Counts = w.counts(block, strong, weak, c.library.countBias)
			w.ownCounts(block, counts, referent)
		}
		return referent
	}
	return c.result(meaning{handle: &Handle{Target: target, IsCounted: true, read: read}})
}

// countsOf lays out two counts after the pointer to a virtual table.
func countsOf(count *Shape, pointerSize uint64, strong, weak string) *Shape {
	return recordOf("counts of a shared_ptr", count, internal([]Field{
		{Name: strong, Shape: count, Offset: pointerSize},
		{Name: weak, Shape: count, Offset: pointerSize + count.Size},
	}))
}

func (c *cxx) optional() meaning {
	parts := c.library.optional
	value := Field{Name: "0", Shape: c.sized(c.s.argument(0)), Offset: c.whole(parts.first).Offset}
	return c.result(meaning{choice: &Choice{tag: c.part(parts.second), Variants: []Variant{
		{Name: "nullopt", tag: big.NewInt(0)},
		{Fields: []Field{value}, tag: big.NewInt(1)},
	}}})
}

func (c *cxx) variant() meaning {
	parts := c.library.variant
	choice := &Choice{tag: c.part(parts.second), Variants: []Variant{{Name: "valueless", tag: big.NewInt(-1)}}}
	offset := c.whole(parts.first).Offset
	for i := range c.s.source.TypeArguments() {
		value := Field{Name: "0", Shape: c.sized(c.s.argument(i)), Offset: offset}
		choice.Variants = append(choice.Variants, Variant{Fields: []Field{value}, tag: big.NewInt(int64(i))})
	}
	c.sized(c.s.argument(0))
	return c.result(meaning{choice: choice})
}

// tupleOf numbers some elements.
func (c *cxx) tupleOf(elements []Field) meaning {
	if len(elements) == 0 {
		return meaning{}
	}
	for i := range elements {
		elements[i].Name = strconv.Itoa(i)
	}
	return c.result(meaning{wrapped: &Field{Shape: recordOf(c.s.Name, c.s, elements)}})
}

// ShortName returns a member's name without the marks that a library gives to its own.
// A layer is one of those that only groups others.
func (f Field) ShortName() (name string, isLayer bool) {
	if strings.HasPrefix(f.Name, "_M_") {
		return gnuShortName(f)
	}
	return libcxxShortName(f)
}
