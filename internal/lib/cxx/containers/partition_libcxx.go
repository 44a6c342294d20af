package containers

import "math/bits"

// Each partition takes the first element of its range for the pivot, and returns where that ends up.

func (a *numbers) partition(first, end int) (pivot int, wasPartitioned bool) {
	if a.isBranchless() {
		return a.partitionByBlocks(first, end)
	}
	return a.partitionBy(first, end, func(i int) bool { return !a.less(i, first) })
}

func (a *numbers) partitionEqualsLeft(first, end int) (pivot int) {
	pivot, _ = a.partitionBy(first, end, func(i int) bool { return a.less(first, i) })
	return pivot
}

// firstMisplaced finds the outermost elements that are on the wrong sides. If there are none, the indices have met.
func firstMisplaced(first, end int, goesRight func(int) bool) (left, right int) {
	left, right = first+1, end-1
	for left < end && !goesRight(left) {
		left++
	}
	for right >= left && goesRight(right) {
		right--
	}
	return left, right
}

// partitionBy is Hoare's partition.
func (a *numbers) partitionBy(first, end int, goesRight func(int) bool) (pivot int, wasPartitioned bool) {
	left, right := firstMisplaced(first, end, goesRight)
	wasPartitioned = left >= right
	for left < right {
		a.swap(left, right)
		left, right = firstMisplaced(left, right, goesRight)
	}
	a.swap(first, left-1)
	return left - 1, wasPartitioned
}

const partitionBlock = 64

// A front is one end of what is still to be partitioned, with the block of elements that begins there.
type front struct {
	at, step  int
	size      int    // of the block
	misplaced uint64 // a bit for each element of the block that belongs on the other side
}

func (f *front) element(bit int) int { return f.at + f.step*bit }

// examine starts a block, unless the last one is unfinished.
func (f *front) examine(a *numbers, pivot, size int) {
	if f.misplaced != 0 {
		return
	}
	f.size = size
	for bit := range size {
		if a.less(f.element(bit), pivot) == (f.step < 0) {
			f.misplaced |= 1 << bit
		}
	}
}

func (f *front) takeOutermost() int {
	bit := bits.TrailingZeros64(f.misplaced)
	f.misplaced &^= 1 << bit
	return f.element(bit)
}

// exchangeMisplaced pairs off two blocks' misplaced elements, and moves past each block that has no more.
func (a *numbers) exchangeMisplaced(left, right *front) {
	for left.misplaced != 0 && right.misplaced != 0 {
		a.swap(left.takeOutermost(), right.takeOutermost())
	}
	for _, f := range [...]*front{left, right} {
		if f.misplaced == 0 {
			f.at = f.element(f.size)
		}
	}
}

// drainInto moves what is misplaced in the last block to its inner end, where the other front is.
func (f *front) drainInto(a *numbers, other *front) {
	for f.misplaced != 0 {
		bit := bits.Len64(f.misplaced) - 1
		f.misplaced &^= 1 << bit
		a.swap(f.element(bit), other.at)
		other.at += other.step
	}
}

// partitionByBlocks is the partition of BlockQuicksort.
func (a *numbers) partitionByBlocks(first, end int) (pivot int, wasPartitioned bool) {
	low, high := firstMisplaced(first, end, func(i int) bool { return a.less(first, i) })
	if low >= high {
		a.swap(first, low-1)
		return low - 1, true
	}
	a.swap(low, high)
	left, right := &front{at: low + 1, step: 1}, &front{at: high - 1, step: -1}
	for right.at-left.at+1 >= 2*partitionBlock {
		left.examine(a, first, partitionBlock)
		right.examine(a, first, partitionBlock)
		a.exchangeMisplaced(left, right)
	}
	rest := right.at - left.at + 1
	leftSize, rightSize := rest-partitionBlock, rest-partitionBlock // an unfinished block keeps its size
	if left.misplaced == 0 && right.misplaced == 0 {
		leftSize, rightSize = rest/2, rest-rest/2
	}
	left.examine(a, first, leftSize)
	right.examine(a, first, rightSize)
	a.exchangeMisplaced(left, right)
	if left.misplaced != 0 {
		left.drainInto(a, right)
		pivot = right.at
	} else {
		right.drainInto(a, left)
		pivot = left.at - 1
	}
	a.swap(first, pivot)
	return pivot, false
}
