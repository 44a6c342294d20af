package ir

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

// A Layout gives the sizes and alignments of types on one target. It is safe for concurrent use.
//
// Sizes and offsets too large to count are [math.MaxUint64]. Types that have no
// size, such as functions, opaque structs and structs that contain themselves,
// measure 0. Scalable vectors are measured with a vscale of 1.
type Layout struct {
	spec      string
	bigEndian bool

	pointers                  map[uint64]pointerLayout // by address space
	integers, floats, vectors map[uint64]uint64        // alignments, by width in bits
	integerWidths             []uint64                 // the keys of integers, sorted
	structAlign               uint64                   // the least for a struct that is not packed
	vectorsAlignAsElements    bool

	aggregates sync.Map // *Type to typeExtent
}

type pointerLayout struct{ bits, indexBits, align uint64 }

// A typeExtent is the room that a type takes. That of an unsized type is zero.
type typeExtent struct {
	size    uint64 // without the padding that follows
	align   uint64
	offsets []uint64 // of a struct's fields
	depth   int      // of aggregates within it
}

// String returns the layout as it was written, which is "" if it was not stated.
func (l *Layout) String() string { return l.spec }

// IsBigEndian reports whether the most significant byte comes first in memory.
func (l *Layout) IsBigEndian() bool { return l.bigEndian }

// PointerBits returns the width of a pointer in address space 0.
func (l *Layout) PointerBits() int { return int(l.pointers[0].bits) }

// IndexBits returns how many low bits of a pointer, or of each in a vector, getelementptr may change.
func (l *Layout) IndexBits(t *Type) int { return int(l.pointerIn(t.Scalar().count).indexBits) }

// BitsOf returns the width of a number, pointer or vector, and 0 for other types.
func (l *Layout) BitsOf(t *Type) uint64 {
	switch t.kind {
	case IntKind, FloatKind:
		return t.count
	case PointerKind:
		return l.pointerIn(t.count).bits
	case VectorKind:
		if t.elem.kind != VectorKind {
			return saturatingProduct(t.count, l.BitsOf(t.elem))
		}
	case TargetKind:
		return l.bitsOfTargetType(t)
	}
	return 0
}

func (l *Layout) bitsOfTargetType(t *Type) uint64 {
	switch t.name {
	case "x86_mmx":
		return 64
	case "x86_amx":
		return 8192
	}
	return l.pointers[0].bits // most are handles
}

// StoreSize returns the number of bytes that a store of the type overwrites.
func (l *Layout) StoreSize(t *Type) uint64 { return l.extentOf(t).size }

// SizeOf returns the distance in bytes between neighbours in an array, as C's sizeof does.
func (l *Layout) SizeOf(t *Type) uint64 { return l.extentOf(t).stride() }

// AlignOf returns the alignment in bytes that the ABI requires.
func (l *Layout) AlignOf(t *Type) uint64 { return l.extentOf(t).align }

// OffsetOf returns where a struct's field or an array's element starts, in bytes.
func (l *Layout) OffsetOf(t *Type, member uint64) uint64 {
	if t.kind == ArrayKind || t.kind == VectorKind {
		return saturatingProduct(member, l.SizeOf(t.elem))
	}
	if offsets := l.extentOf(t).offsets; member < uint64(len(offsets)) {
		return offsets[member]
	}
	return 0
}

func (l *Layout) isSized(t *Type) bool {
	return t.kind == IntKind || t.kind == PointerKind || t.kind == FloatKind || l.extentOf(t).align != 0
}

func (e typeExtent) stride() uint64 { return saturatingAlign(e.size, max(e.align, 1)) }

func (l *Layout) extentOf(t *Type) typeExtent {
	extent, known := l.knownExtent(t)
	if !known {
		l.measure(t)
		extent, _ = l.knownExtent(t)
	}
	return extent
}

// knownExtent returns a type's extent, or false for an aggregate that has not been measured yet.
func (l *Layout) knownExtent(t *Type) (typeExtent, bool) {
	if t.IsAggregate() && !t.opaque {
		cached, known := l.aggregates.Load(t)
		extent, _ := cached.(typeExtent)
		return extent, known
	}
	width := l.BitsOf(t)
	switch width {
	case 0:
		return typeExtent{}, true
	case math.MaxUint64:
		return typeExtent{size: math.MaxUint64, align: 1}, true
	}
	size := (width-1)/8 + 1
	align := l.statedAlign(t, width)
	if align == 0 {
		align = 1 << bits.Len64(size-1)
	}
	return typeExtent{size: size, align: align}, true
}

// statedAlign returns 0 where the layout leaves a type its natural alignment.
func (l *Layout) statedAlign(t *Type, width uint64) uint64 {
	switch t.kind {
	case IntKind: // as the next wider integer that is listed, or else the widest
		i, _ := slices.BinarySearch(l.integerWidths, width)
		return l.integers[l.integerWidths[min(i, len(l.integerWidths)-1)]]
	case FloatKind:
		return l.floats[width]
	case PointerKind:
		return l.pointerIn(t.count).align
	}
	align, listed := l.vectors[width]
	if !listed && l.vectorsAlignAsElements && t.kind == VectorKind {
		return l.AlignOf(t.elem)
	}
	return align
}

func (l *Layout) pointerIn(addressSpace uint64) pointerLayout {
	if pointer, listed := l.pointers[addressSpace]; listed {
		return pointer
	}
	return l.pointers[0]
}

// measure caches the extent of an aggregate, after those of the aggregates inside it.
// It keeps its own stack, since named types can nest to any depth.
func (l *Layout) measure(root *Type) {
	entered := map[*Type]bool{}
	for stack := []*Type{root}; len(stack) > 0; {
		t := stack[len(stack)-1]
		_, known := l.knownExtent(t)
		switch {
		case known:
			stack = stack[:len(stack)-1]
		case entered[t]: // its parts are done, or else it is inside itself and comes out unsized
			l.aggregates.Store(t, l.combineParts(t))
		default:
			entered[t] = true
			stack = append(stack, t.containedTypes()...)
		}
	}
}

// containedTypes returns the types that a struct or array holds by value.
func (t *Type) containedTypes() []*Type {
	switch t.kind {
	case StructKind:
		return t.members
	case ArrayKind:
		return []*Type{t.elem}
	}
	return nil
}

// combineParts lays out an aggregate, taking any part not yet measured as unsized.
func (l *Layout) combineParts(t *Type) typeExtent {
	if t.kind == ArrayKind {
		elem, _ := l.knownExtent(t.elem)
		return typeExtent{size: saturatingProduct(t.count, elem.stride()), align: elem.align, depth: elem.depth + 1}
	}
	whole := typeExtent{align: 1, offsets: make([]uint64, len(t.members))}
	for i, member := range t.members {
		field, _ := l.knownExtent(member)
		if field.align == 0 {
			return typeExtent{}
		}
		if !t.packed {
			whole.size = saturatingAlign(whole.size, field.align)
			whole.align = max(whole.align, field.align)
		}
		whole.offsets[i] = whole.size
		whole.depth = max(whole.depth, field.depth+1)
		whole.size = saturatingSum(whole.size, field.stride())
	}
	whole.size = whole.stride()
	if !t.packed {
		whole.align = max(whole.align, l.structAlign)
	}
	return whole
}

func saturatingSum(a, b uint64) uint64 { return a + min(b, math.MaxUint64-a) }

func saturatingAlign(size, align uint64) uint64 { return saturatingSum(size, -size&(align-1)) }

func saturatingProduct(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return math.MaxUint64
}
