package translate

import (
	"math/bits"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// Bytecode has a register for each lane of a vector. These put the lanes together again, within one block.
//
// A node that is a lane knows its vector. It is taken out of that only if something needs it by itself. An exit does
// not, since Go can read it from the saved vector. lower_groups.go finds the instructions that work on lanes alike.

// usesVectors is false once races are watched, since a [Pause] keeps only the low half of a register.
func (l *lowering) usesVectors() bool { return l.processor.HasVectors && !l.WatchesRaces }

func maskOfSize(size uint8) uint64 { return bytecode.Mask(8 * int(size)) }

// sizeOfNumber returns that of the smallest lane that holds a number.
func sizeOfNumber(number uint64) uint8 { return 1 << bits.Len(uint(max(bits.Len64(number), 1)-1)/8) }

func (l *lowering) vectorOp(op isa.Op, size uint8, a, b *node) *node {
	key := computation{op: op, size: size, a: a, b: b}
	if l.computed[key] == nil {
		made := node{kind: onVectors, op: op, size: size, isFloat: true, args: [4]*node{a, b}}
		if op.ShiftsLanes() {
			made.number, made.args[1] = b.number, nil
		}
		l.computed[key] = l.add(made)
	}
	return l.computed[key]
}

func (l *lowering) shiftedLanes(op isa.Op, size uint8, vector *node, count uint64) *node {
	if count == 0 {
		return vector
	}
	return l.vectorOp(op, size, vector, l.constant(count))
}

func (l *lowering) laneOf(vector *node, index int, size uint8) *node {
	return l.add(node{kind: lane, size: size, vector: vector, laneIndex: uint8(index), args: [4]*node{vector}})
}

// isLane reports whether a value is that of a vector which can still be had.
func (l *lowering) isLane(value *node) bool {
	return value.vector != nil && value.block == l.block && int(value.vector.index) >= l.since
}

// inLowHalf returns a vector that begins with a word.
func (l *lowering) inLowHalf(word *node) *node { return l.vectorOp(isa.Move, 8, word, nil) }

// ofWords returns a vector that begins with one or two words.
func (l *lowering) ofWords(words ...*node) *node {
	if vector := l.widened(words, 8); vector != nil {
		return vector
	}
	if len(words) == 1 {
		return l.inLowHalf(words[0])
	}
	return l.vectorOp(isa.ZipLow, 8, l.inLowHalf(words[0]), l.inLowHalf(words[1]))
}

// ofNumbers returns a vector whose lanes have the low bytes of some numbers, over and over.
func (l *lowering) ofNumbers(size uint8, numbers ...uint64) *node {
	var words [2]uint64
	for i := range isa.VectorBytes / int(size) {
		offset := i * int(size)
		words[offset/8] |= numbers[i%len(numbers)] & maskOfSize(size) << (8 * (offset % 8))
	}
	return l.ofWords(l.constant(words[0]), l.constant(words[1]))
}

// spread returns a vector with a value's low bytes in each lane.
func (l *lowering) spread(value *node, size uint8) *node {
	vector := l.inLowHalf(value)
	for ; size <= 8; size *= 2 {
		vector = l.vectorOp(isa.ZipLow, size, vector, vector)
	}
	return vector
}

// widened returns a vector that begins with some lanes of another, which lie side by side and are no larger; or nil.
func (l *lowering) widened(values []*node, size uint8) *node {
	first := values[0]
	start := int(first.laneIndex)
	if !l.isLane(first) || first.size > size || start%(isa.VectorBytes/int(size)) != 0 {
		return nil
	}
	for i, each := range values {
		if each.vector != first.vector || each.size != first.size || int(each.laneIndex) != start+i {
			return nil
		}
	}
	vector := first.vector
	for from := first.size; from < size; from *= 2 {
		zip, half := isa.ZipLow, isa.VectorBytes/2/int(from)
		if start >= half {
			zip, start = isa.ZipHigh, start-half
		}
		vector = l.vectorOp(zip, from, vector, l.ofNumbers(8, 0))
	}
	return vector
}

// narrowed is widened for lanes that may be larger, and then lose their high bytes.
func (l *lowering) narrowed(values []*node, size uint8) *node {
	if !l.isLane(values[0]) || values[0].size <= size {
		return l.widened(values, size)
	}
	if !isa.NarrowLanes.TakesLanesOf(2 * size) {
		return nil
	}
	var halves []*node
	for part := range slices.Chunk(values, isa.VectorBytes/2/int(size)) {
		half := l.narrowed(part, 2*size)
		if half == nil {
			return nil
		}
		halves = append(halves, l.vectorOp(isa.AndLanes, 8, half, l.ofNumbers(2*size, maskOfSize(size))))
	}
	return l.vectorOp(isa.NarrowLanes, 2*size, halves[0], halves[len(halves)-1])
}

func bitsOfWords(words []word) []*node {
	all := make([]*node, len(words))
	for i, each := range words {
		all[i] = each.bits
	}
	return all
}

// moveLanes gives the result of a Pack or an Unpack its bits by way of vectors, where it can.
func (l *lowering) moveLanes(result, from []word) {
	size := uint8(l.in.X / 8)
	if !l.usesVectors() || l.in.X != 8 && l.in.X != 16 && l.in.X != 32 {
		return
	}
	perVector := isa.VectorBytes / int(size)
	for first := 0; first < int(l.in.Y); first += perVector {
		count := min(int(l.in.Y)-first, perVector)
		bytes, firstWord := count*int(size), first*int(size)/8
		if l.in.Op == bytecode.Unpack {
			vector := l.ofWords(bitsOfWords(from[firstWord:][:(bytes+7)/8])...)
			for i := range count {
				result[first+i].bits = l.laneOf(vector, i, size)
			}
		} else if bits.OnesCount(uint(bytes)) == 1 {
			vector := l.narrowed(bitsOfWords(from[first:][:count]), size)
			for i := 0; vector != nil && 8*i < bytes; i++ {
				result[firstWord+i].bits = l.laneOf(vector, i, uint8(min(bytes, 8)))
			}
		}
	}
}
