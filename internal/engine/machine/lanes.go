package machine

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
)

// moveLanes does the instructions that move the lanes of a vector.
func (m *Machine) moveLanes(in *instr, r *registers) {
	t := &m.fiber
	laneBits, lanes := int(in.X), int(in.Y)
	if in.Op == bytecode.Pack && 64%laneBits == 0 && packUntagged(in, r, t.tagsOf(r)) {
		return
	}
	stride, packed := arith.Words(laneBits), arith.Words(laneBits*lanes)
	laneOf := func(vector bytecode.Reg) memory.Words { // an index out of range gives poison, so any lane will do
		return t.words(r, vector+uint32(r[in.C]%in.Y)*uint32(stride), stride)
	}
	switch in.Op {
	case bytecode.Pack:
		pack(t.words(r, in.A, packed), m.borrow(t.words(r, in.B, lanes*stride)), laneBits)
	case bytecode.Unpack:
		unpack(t.words(r, in.A, lanes*stride), m.borrow(t.words(r, in.B, packed)), laneBits)
	case bytecode.GetLane:
		t.words(r, in.A, stride).CopyFrom(laneOf(in.B))
	default:
		laneOf(in.A).CopyFrom(t.words(r, in.B, stride))
	}
}

// packUntagged is a shortcut for lanes that straddle no word, and that make at most two.
func packUntagged(in *instr, r, tags *registers) (isDone bool) {
	var packed pair
	if in.X*in.Y > 128 || !tags.areZero(in.B, uint32(in.Y)) {
		return false
	}
	for lane := range in.Y {
		packed[lane*in.X/64%2] |= r[in.B+uint32(lane)] << (lane * in.X % 64)
	}
	for word := range uint32(in.X*in.Y+63) / 64 {
		r[in.A+word], tags[in.A+word] = packed[word%2], 0
	}
	return true
}

// A lane of whole bytes keeps the tags of its bytes, since a vector may be copying pointers.

func pack(packed, lanes memory.Words, laneBits int) {
	hasTags := slices.ContainsFunc(lanes.Tags, func(tags uint64) bool { return tags != 0 })
	arith.Pack(packed.Bits, lanes.Bits, laneBits)
	clear(packed.Tags)
	if hasTags {
		eachLaneShadow(packed, lanes, laneBits, func(inPacked, alone memory.Shadow, size uint64) {
			inPacked.CopyFrom(alone, size)
		})
	}
}

func unpack(lanes, packed memory.Words, laneBits int) {
	arith.Unpack(lanes.Bits, packed.Bits, laneBits)
	clear(lanes.Tags)
	eachLaneShadow(packed, lanes, laneBits, func(inPacked, alone memory.Shadow, size uint64) {
		alone.CopyFrom(inPacked, size)
	})
}

func eachLaneShadow(packed, lanes memory.Words, laneBits int, visit func(inPacked, alone memory.Shadow, size uint64)) {
	if laneBits%8 != 0 || laneBits > 64 {
		return
	}
	size := uint64(laneBits / 8)
	for lane := range lanes.Tags {
		visit(memory.ShadowOfWords(packed.Tags).From(uint64(lane)*size), memory.ShadowOfWords(lanes.Tags[lane:]), size)
	}
}
