package libc

import (
	"sort"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A comparator is a function of the program's that orders two elements.
type comparator struct {
	process  *guest.Process
	function guest.Pointer
	args     []guest.Word // the two elements, and for qsort_r a context on one side of them
	elements []guest.Word // within args
}

func newComparator(p *guest.Process, function guest.Pointer) *comparator {
	args := make([]guest.Word, 2)
	return &comparator{process: p, function: function, args: args, elements: args}
}

func (c *comparator) compare(left, right guest.Pointer) int32 {
	c.elements[0], c.elements[1] = left.Word(), right.Word()
	return int32(c.process.Ask(c.function, c.args...).Bits)
}

// A sorter makes the comparisons that glibc's merge sort makes, but orders indices. The elements
// stay in place until the end, where the collector finds them and a longjmp leaves them whole.
type sorter struct {
	*comparator
	base    guest.Pointer
	size    uint64
	scratch []uint32
}

func (s *sorter) element(index uint32) guest.Pointer {
	return s.base.After(uint64(index) * s.size)
}

func (s *sorter) sort(order []uint32) {
	if len(order) < 2 {
		return
	}
	middle := len(order) / 2
	s.sort(order[:middle])
	s.sort(order[middle:])
	// Merge into order from its start, with the left half moved out of the way.
	left, right := s.scratch[:middle], order[middle:]
	copy(left, order)
	for ; len(left) > 0 && len(right) > 0; order = order[1:] {
		if s.compare(s.element(left[0]), s.element(right[0])) <= 0 {
			order[0], left = left[0], left[1:]
		} else {
			order[0], right = right[0], right[1:]
		}
	}
	copy(order, left)
}

// An inPlace sorts, more slowly, what is too large to have indices.
type inPlace struct {
	*sorter
	count int
}

func (s inPlace) Len() int { return s.count }

func (s inPlace) Less(i, j int) bool {
	return s.compare(s.element(uint32(j)), s.element(uint32(i))) > 0
}

func (s inPlace) Swap(i, j int) {
	s.process.Poll()
	s.process.Swap(s.element(uint32(i)), s.element(uint32(j)), s.size)
}

// spareIndices bounds the host's memory that sorting takes. All the sorts in progress share it,
// since a comparator may call qsort too.
var spareIndices = guest.NewState(func(*guest.Process) *uint64 { return new(uint64(1 << 26)) })

func sortArray(p *guest.Process, base guest.Pointer, count, size uint64, by *comparator) {
	if count < 2 || size == 0 {
		return
	}
	p.CheckWritable(base, guest.ArrayBytes(count, size))
	defer borrow(p, base).giveBack()
	spare := spareIndices.Of(p)
	elements := &sorter{comparator: by, base: base, size: size}
	if count > *spare {
		sort.Stable(inPlace{sorter: elements, count: int(count)})
		return
	}
	*spare -= count
	defer func() { *spare += count }()
	order := make([]uint32, count)
	for i := range order {
		order[i] = uint32(i)
	}
	elements.scratch = make([]uint32, count/2)
	elements.sort(order)
	p.Permute(base, size, order) // which checks the array again: the comparator may have freed it
}

func qsort(p *guest.Process, base guest.Pointer, count, size uint64, function guest.Pointer) {
	sortArray(p, base, count, size, newComparator(p, function))
}

// mergesort is the BSDs'. It serves their heapsort too, which promises no order among equals.
func mergesort(p *guest.Process, base guest.Pointer, count, size uint64, function guest.Pointer) int32 {
	if size == 0 {
		return errno.Fail(p, errno.EINVAL)
	}
	qsort(p, base, count, size, function)
	return 0
}

// qsortR follows the BSDs on Darwin, where the context comes first in both calls.
func qsortR(p *guest.Process, base guest.Pointer, count, size uint64, function, context guest.Carried) {
	args := make([]guest.Word, 3)
	elements := args[:2]
	if p.Target.System == abi.Darwin {
		function, context = context, function
		args[0] = context.Pointer().Word()
		elements = args[1:]
	} else {
		args[2] = context.Pointer().Word()
	}
	p.Decide(function, p.Target.PointerSize)
	defer borrow(p, context.Pointer()).giveBack()
	by := &comparator{process: p, function: function.Pointer(), args: args, elements: elements}
	sortArray(p, base, count, size, by)
}

func bsearch(p *guest.Process, key, base guest.Pointer, count, size uint64, function guest.Pointer) guest.Pointer {
	defer borrow(p, key, base).giveBack()
	by := newComparator(p, function)
	for low, high := uint64(0), count; low < high; {
		middle := low + (high-low)/2
		element := base.After(middle * size)
		switch order := by.compare(key, element); {
		case order < 0:
			high = middle
		case order > 0:
			low = middle + 1
		default:
			return element
		}
	}
	return guest.Null
}

func sortH() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: []guest.Function{
		guest.Proc4("qsort", qsort),
		guest.Proc5("qsort_r", qsortR),
		guest.Func4("mergesort", mergesort).Also("heapsort"),
		guest.Func5("bsearch", bsearch),
	}}
}
