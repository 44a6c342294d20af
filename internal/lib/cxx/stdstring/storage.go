package stdstring

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// grownCapacity returns the capacity that follows an old one when more is wanted.
func (s String) grownCapacity(wanted, old uint64) uint64 {
	if wanted > s.maxSize() {
		s.throwTooLong("basic_string::_M_create")
	}
	if wanted > old {
		wanted = max(wanted, min(2*old, s.maxSize()))
	}
	return s.layout().rounded(s.char, wanted)
}

// allocate returns a block for so many characters and a NUL.
func (s String) allocate(capacity uint64) guest.Pointer {
	return itanium.New(s.process, (capacity+1)*uint64(s.char))
}

// adopt makes a block the string's, in place of the one that it has.
func (s String) adopt(block guest.Pointer, capacity uint64) {
	s.Destroy()
	s.layout().setBlock(s, block, capacity)
}

// construct makes a string of raw memory, and returns where the caller is to put its characters.
func (s String) construct(length uint64) guest.Pointer {
	layout := s.layout()
	data := layout.makeLocal(s)
	if length > layout.localCapacity(s.char) {
		capacity := s.grownCapacity(length, 0)
		data = s.allocate(capacity)
		layout.setBlock(s, data, capacity)
	}
	s.setLenOf(data, length)
	return data
}

func (s String) moveToBlock(capacity uint64) {
	block := s.allocate(capacity)
	length := s.Len()
	s.fill(block, s.all())
	s.adopt(block, capacity)
	s.SetLen(length)
}

// splice replaces the removed characters at an index with so many others. They come from
// a text, which may be part of the string. If that is empty, the caller fills them in.
func (s String) splice(index, removed, added uint64, from chartype.Text) {
	data, oldLength, capacity := s.layout().contents(s)
	length := oldLength - removed + added
	if length > capacity {
		s.setLenOf(s.relocate(index, removed, added, from), length)
		return
	}
	s.requireSpan(index, removed, oldLength)
	gap, size := s.char.Advance(data, int64(index)), s.char.Bytes(added)
	if tailLength := oldLength - index - removed; tailLength == 0 {
		s.fillGap(gap, size, from)
	} else {
		s.overwrite(gap, size, from, s.source(operand{at: s.char.Advance(gap, int64(removed)), count: tailLength}))
	}
	s.setLenOf(data, length)
}

// overwrite puts a text in a gap of so many bytes, and the tail of the string right after that.
//
//	before:  | head | removed | tail |
//	after:   | head | from        | tail |
//	                ^ gap
func (s String) overwrite(gap guest.Pointer, size uint64, from, tail chartype.Text) {
	gapEnd := gap.After(size)
	if gapEnd.Address <= tail.Start().Address || tail.Size() == 0 {
		s.fillGap(gap, size, from)
		tail.CopyTo(s.process, gapEnd)
		return
	}

	// The tail must make way first, and takes with it any part of the text that lies in it.
	tailEnd, fromEnd := tail.Start().After(tail.Size()), from.Start().After(from.Size())
	overlapsTail := !from.Start().IsNull() &&
		from.Start().Address <= tailEnd.Address && fromEnd.Address > tail.Start().Address
	if overlapsTail && fromEnd.Address > tailEnd.Address { // it includes the NUL, which the tail is about to cover
		saved := s.process.Save(from.Start(), from.Size())
		tail.CopyTo(s.process, gapEnd)
		s.process.Restore(gap, saved)
		return
	}
	tail.CopyTo(s.process, gapEnd)
	if !overlapsTail {
		s.fillGap(gap, size, from)
		return
	}
	unmoved := from.Size() - guest.Overlap(from.Start(), from.Size(), tail.Start(), tail.Size())
	distance := gapEnd.Sub(tail.Start())
	s.process.Move(gap, from.Start(), unmoved)
	s.process.Move(gap.After(unmoved), from.Start().After(unmoved+distance), from.Size()-unmoved)
}

// fillGap copies a text to a gap of its size. If the text is empty, it only checks the gap.
func (s String) fillGap(gap guest.Pointer, size uint64, from chartype.Text) {
	if from.Size() > 0 {
		from.CopyTo(s.process, gap)
	} else if size > 0 {
		s.process.CheckWritable(gap, size)
	}
}

// relocate is a splice into a new block, which it returns. It leaves the length to the caller.
func (s String) relocate(index, removed, added uint64, from chartype.Text) (block guest.Pointer) {
	return s.relocateWithin(s.Len()-removed+added, index, removed, added, from)
}

// relocateWithin is relocate to a block that has room for at least so many characters.
func (s String) relocateWithin(room, index, removed, added uint64, from chartype.Text) (block guest.Pointer) {
	data, length, oldCapacity := s.layout().contents(s)
	s.requireSpan(index, removed, length)
	old := s.source(operand{at: data, count: length})
	capacity := s.grownCapacity(room, oldCapacity)
	block = s.allocate(capacity)
	gap, size := s.char.Advance(block, int64(index)), s.char.Bytes(added)
	old.Head(s.char.Bytes(index)).CopyTo(s.process, block)
	s.fillGap(gap, size, from)
	old.Skip(s.char.Bytes(index+removed)).CopyTo(s.process, gap.After(size))
	s.adopt(block, capacity)
	return block
}

// requireSpan faults unless some characters are all in the string. Natively, nothing checks this.
func (s String) requireSpan(index, count, length uint64) {
	if index > length || count > length-index {
		s.process.Fault(fault.OutOfBounds, s.Data(), "a change to the indices [%d, %d) of a string whose length is %d",
			int64(index), int64(index+count), length)
	}
}

func (s String) objectSize() uint64 { return uint64(s.layout().size()) }

func (s String) isLocal() bool {
	_, isLong := s.layout().block(s)
	return !isLong
}

// Swap exchanges two strings.
func (s String) Swap(other String) {
	s.process.Swap(s.at, other.at, s.objectSize())
	s.layout().rebase(s, other)
	s.layout().rebase(other, s)
}

// MoveConstruct makes a string of raw memory, with the characters of another, which it leaves empty.
func (s String) MoveConstruct(from String) {
	s.process.CheckWritable(s.at, s.objectSize())
	s.process.CheckWritable(from.at, s.objectSize())
	s.process.Move(s.at, from.at, s.objectSize())
	s.layout().rebase(s, from)
	from.construct(0)
}

// MoveAssign is the move assignment. It frees nothing: the string that is moved from gets the old block.
func (s String) MoveAssign(from String) {
	switch {
	case from.isLocal():
		s.Assign(from.Text())
	case s.isLocal():
		s.MoveConstruct(from)
	default:
		s.Swap(from)
	}
	from.SetLen(0)
}
