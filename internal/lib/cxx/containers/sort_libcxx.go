package containers

// This is pattern-defeating quicksort. Where -0.0 and 0.0 end up among each other depends on every exchange,
// so its thresholds, networks and partitions are those of libc++. Ranges are of indices, and exclude their ends.

const (
	insertionLimit = 24  // shorter ranges are sorted by insertion
	nintherLimit   = 128 // longer ones take their pivot from nine elements
)

// sort sorts a range. After so many partitions it falls back on heapsort.
func (a *numbers) sort(first, end, depth int) {
	for !a.sortFew(first, end) {
		if end-first < insertionLimit {
			a.insertAll(first, end)
			return
		}
		if depth == 0 {
			heap{numbers: a, root: first}.sort(end - first)
			return
		}
		depth--
		a.choosePivot(first, end)
		if first > 0 && !a.less(first-1, first) { // the pivot equals an earlier one, so its like are in place
			first = a.partitionEqualsLeft(first, end) + 1
			continue
		}
		pivot, wasPartitioned := a.partition(first, end)
		isLeftSorted := wasPartitioned && a.finishNearlySorted(first, pivot)
		isRightSorted := wasPartitioned && a.finishNearlySorted(pivot+1, end)
		if !isLeftSorted {
			a.sort(first, pivot, depth)
		}
		if isRightSorted {
			return
		}
		first = pivot + 1
	}
}

// isBranchless tells the types for which libc++ uses sorting networks, and partitions by blocks.
func (a *numbers) isBranchless() bool { return a.size <= 8 }

// sortFew sorts a range if it has at most five elements.
func (a *numbers) sortFew(i, end int) (isSorted bool) {
	switch count := end - i; {
	case count > 5:
		return false
	case count == 3:
		a.sortThree(i, i+1, i+2)
	case count <= 2 || !a.isBranchless():
		a.insertAll(i, end)
	case count == 4:
		for _, pair := range [...][2]int{{0, 2}, {1, 3}, {0, 1}, {2, 3}, {1, 2}} {
			a.order(i+pair[0], i+pair[1])
		}
	default:
		a.order(i, i+1)
		a.order(i+3, i+4)
		a.mergeIntoPair(i+2, i+3, i+4)
		a.order(i+1, i+4)
		a.mergeIntoPair(i, i+2, i+3)
		a.mergeIntoPair(i+1, i+2, i+3)
	}
	return true
}

// order is a comparator of a network. It exchanges equal elements too.
func (a *numbers) order(x, y int) {
	if !a.less(x, y) {
		a.swap(x, y)
	}
}

// mergeIntoPair sorts three elements of which the last two are in order.
func (a *numbers) mergeIntoPair(x, y, z int) {
	if a.less(z, x) {
		a.swap(x, z)
	}
	a.order(x, y)
}

func (a *numbers) sortThree(x, y, z int) {
	if a.isBranchless() {
		a.order(y, z)
		a.mergeIntoPair(x, y, z)
		return
	}
	for _, pair := range [...][2]int{{x, y}, {y, z}, {x, y}} {
		if a.less(pair[1], pair[0]) {
			a.swap(pair[0], pair[1])
		}
	}
}

// sink moves an element down among the sorted ones before it, and reports whether it has moved.
func (a *numbers) sink(first, i int) bool {
	start := i
	for ; i > first && a.less(i, i-1); i-- {
		a.swap(i, i-1)
	}
	return i < start
}

func (a *numbers) insertAll(first, end int) {
	for i := first + 1; i < end; i++ {
		a.sink(first, i)
	}
}

// finishNearlySorted sorts by insertion, but gives up once several elements have had to move.
func (a *numbers) finishNearlySorted(first, end int) (isSorted bool) {
	const mostMoved = 8
	if a.sortFew(first, end) {
		return true
	}
	a.sortThree(first, first+1, first+2)
	i := first + 3
	for moved := 0; i < end && moved < mostMoved; i++ {
		if a.sink(first, i) {
			moved++
		}
	}
	return i == end
}

// choosePivot brings a median to the start of the range.
func (a *numbers) choosePivot(first, end int) {
	middle := first + (end-first)/2
	if end-first <= nintherLimit {
		a.sortThree(middle, first, end-1)
		return
	}
	for i, offset := range [...]int{0, -1, 1} {
		a.sortThree(first+i, middle+offset, end-1-i)
	}
	a.sortThree(middle-1, middle, middle+1)
	a.swap(first, middle)
}

// A heap is a max-heap at the start of a range. Its indices count from the root.
type heap struct {
	*numbers
	root int
}

func (h heap) isBelow(i, j int) bool { return h.less(h.root+i, h.root+j) }

func (h heap) exchange(i, j int) { h.swap(h.root+i, h.root+j) }

// greaterChild returns count or more if the node has none.
func (h heap) greaterChild(node, count int) int {
	child := 2*node + 1
	if child+1 < count && h.isBelow(child, child+1) {
		child++
	}
	return child
}

func (h heap) siftUp(node int) {
	for ; node > 0 && h.isBelow((node-1)/2, node); node = (node - 1) / 2 {
		h.exchange(node, (node-1)/2)
	}
}

func (h heap) siftDown(node, count int) {
	child := h.greaterChild(node, count)
	for child < count && !h.isBelow(child, node) {
		h.exchange(node, child)
		node, child = child, h.greaterChild(child, count)
	}
}

func (h heap) sort(count int) {
	odd := (count - 1) | 1 // with so many nodes, none has just one child
	for start := odd/2 - 1; start >= 0; start-- {
		h.siftDown(start, odd)
	}
	h.siftUp(count - 1)
	for ; count > 1; count-- {
		h.pop(count)
	}
}

// pop moves the greatest element to the end in Floyd's way: down to a leaf, which the last element then rises from.
func (h heap) pop(count int) {
	node := 0
	for child := h.greaterChild(node, count); child < count; child = h.greaterChild(node, count) {
		h.exchange(node, child)
		node = child
	}
	if last := count - 1; node != last {
		h.exchange(node, last)
		h.siftUp(node)
	}
}
