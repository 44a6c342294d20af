package machine

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
)

// moveLanes does the instructions that move the lanes of a vector.
func (m *Machine) moveLanes(in *instr, r *registers) {
	t := &m.thread
	laneBits, lanes := int(in.X), int(in.Y)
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

// Lanes of whole words need no packing. Of the others, only those of 32 bits can be pointers, and keep their tags.

func pack(packed, lanes memory.Words, laneBits int) {
	arith.Pack(packed.Bits, lanes.Bits, laneBits)
	clear(packed.Tags)
	if laneBits == 32 {
		for lane, tags := range lanes.Tags {
			packed.Tags[lane/2] |= lowCell(tags) << (lane % 2 * 32)
		}
	}
}

func unpack(lanes, packed memory.Words, laneBits int) {
	arith.Unpack(lanes.Bits, packed.Bits, laneBits)
	clear(lanes.Tags)
	if laneBits == 32 {
		for lane := range lanes.Tags {
			lanes.Tags[lane] = laneTags(packed.Tags[lane/2], uint64(lane), 32)
		}
	}
}
