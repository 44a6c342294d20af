package stdstring

import (
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// grownCapacity returns the capacity that follows an old one when more is wanted.
func (s String) grownCapacity(wanted, old uint64) uint64 {
	if wanted > s.maxSize() {
		s.throwTooLong("basic_string::_M_create")
	}
	if wanted > old {
		return max(wanted, min(2*old, s.maxSize()))
	}
	return wanted
}

// allocate returns a block for so many characters and a NUL.
func (s String) allocate(capacity uint64) guest.Pointer {
	return itanium.New(s.process, (capacity+1)*uint64(s.char))
}

func (s String) free() { itanium.Delete(s.process, s.Data()) }

// adopt makes a block the string's, in place of the one that it has.
func (s String) adopt(block guest.Pointer, capacity uint64) {
	s.Destroy()
	s.setData(block)
	s.store(localField, capacity)
}

// room returns a view to store so many characters in.
func (s String) room(at guest.Pointer, count uint64) []byte {
	return s.process.Write(at, s.char.Bytes(count))
}

// construct makes a string of raw memory, and returns its characters to be filled in.
func (s String) construct(length uint64) []byte {
	s.setData(s.local())
	if length > s.localCapacity() {
		s.adopt(s.allocate(s.grownCapacity(length, 0)), length)
	}
	s.SetLen(length)
	return s.room(s.Data(), length)
}

func (s String) moveToBlock(capacity uint64) {
	block, length := s.allocate(capacity), s.Len()
	copy(s.room(block, length), s.Bytes())
	s.adopt(block, capacity)
	s.SetLen(length)
}

func (s String) shrink() {
	switch length := s.Len(); {
	case s.isLocal():
	case length <= s.localCapacity():
		copy(s.room(s.local(), length), s.Bytes())
		s.free()
		s.setData(s.local())
		s.SetLen(length)
	case length < s.Capacity():
		if failure := itanium.Try(s.process, func() { s.moveToBlock(length) }); failure != nil {
			failure.Discard() // to shrink is only a request
		}
	}
}

// splice replaces some characters with others, and returns a view of the new ones.
// If text is nil, the caller fills them in. Text may be part of the string only if
// the splice does not push later characters back, or if the string must move.
func (s String) splice(index, removed, added uint64, text []byte) []byte {
	old := s.Len()
	length := old - removed + added
	if length > s.Capacity() {
		s.relocate(index, removed, added, text)
	} else {
		s.requireSpan(index, removed)
		tail := s.process.Read(s.pointerTo(index+removed), s.char.Bytes(old-index-removed))
		if added <= removed {
			copy(s.room(s.pointerTo(index), added), text)
			copy(s.room(s.pointerTo(index+added), s.count(tail)), tail)
		} else {
			copy(s.room(s.pointerTo(index+added), s.count(tail)), tail)
			copy(s.room(s.pointerTo(index), added), text)
		}
	}
	s.SetLen(length)
	return s.room(s.pointerTo(index), added)
}

// relocate is a splice into a new block. It leaves the length to the caller.
func (s String) relocate(index, removed, added uint64, text []byte) {
	s.requireSpan(index, removed)
	old, length := s.Bytes(), s.Len()-removed+added
	head, tail := old[:s.char.Bytes(index)], old[s.char.Bytes(index+removed):]
	capacity := s.grownCapacity(length, s.Capacity())
	block := s.allocate(capacity)
	copy(s.room(block, index), head)
	copy(s.room(block.Plus(len(head)), added), text)
	copy(s.room(block.Plus(len(head))+guest.Pointer(s.char.Bytes(added)), s.count(tail)), tail)
	s.adopt(block, capacity)
}

// requireSpan faults unless some characters are all in the string. Natively, nothing checks this.
func (s String) requireSpan(index, count uint64) {
	if length := s.Len(); index > length || count > length-index {
		s.process.Fault(fault.OutOfBounds, s.Data(), "a change to the indices [%d, %d) of a string whose length is %d",
			int64(index), int64(index+count), length)
	}
}

func (s String) fields() *[Size]byte { return (*[Size]byte)(s.process.Write(s.at, Size)) }

// rebase mends a string whose fields were copied from another.
func (s String) rebase(from String) {
	if s.Data() == from.local() {
		s.setData(s.local())
	}
}

// Swap exchanges two strings.
func (s String) Swap(other String) {
	mine, theirs := s.fields(), other.fields()
	*mine, *theirs = *theirs, *mine
	s.rebase(other)
	other.rebase(s)
}

// MoveConstruct makes a string of raw memory, with the characters of another, which it leaves empty.
func (s String) MoveConstruct(from String) {
	*s.fields() = *from.fields()
	s.rebase(from)
	from.construct(0)
}

// MoveAssign frees nothing: the string that is moved from gets the old block.
func (s String) MoveAssign(from String) {
	switch {
	case from.isLocal():
		s.Assign(from.Bytes())
	case s.isLocal():
		s.MoveConstruct(from)
	default:
		s.Swap(from)
	}
	from.SetLen(0)
}
