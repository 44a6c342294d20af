package shape

import (
	"fmt"
	"math"

	"github.com/irrun/irrun/internal/engine/memory"
)

// A Handle is a smart pointer's type.
type Handle struct {
	Target    *Shape // nil if it is void, or only the value can tell
	IsCounted bool
	read      func(*walk) Referent
}

// A Referent is what a pointer leads to, be it a plain or a smart one.
type Referent struct {
	Shape *Shape // nil for void
	First memory.Pointer
	// Counts is nil unless the pointer shares an object, and its counts can be read.
	Counts *Counts
	Blocks []Block
	// IsUnwritten means that the pointer is, as before its constructor has run. First is then null.
	IsUnwritten bool
}

// Counts says how many smart pointers share an object.
type Counts struct{ Strong, Weak uint64 }

func (c Counts) String() string {
	if c.Weak == 0 {
		return fmt.Sprint(c.Strong)
	}
	return fmt.Sprintf("%d, %d weak", c.Strong, c.Weak)
}

// Follow reads a smart pointer from its bytes.
func (h *Handle) Follow(m Memory, data memory.Contents) Referent {
	w := &walk{memory: m, data: data}
	referent := h.read(w)
	if w.IsUnwritten {
		return Referent{Shape: h.Target, IsUnwritten: true}
	}
	referent.Blocks = w.Blocks
	return referent
}

// soleOwner is a handle that is no more than a pointer.
func (f *finder) soleOwner(pointer Field) meaning {
	target := pointer.Shape.Elem()
	read := func(w *walk) Referent { return Referent{Shape: target, First: w.pointer(pointer)} }
	return f.result(meaning{handle: &Handle{Target: target, read: read}})
}

// counts reads those of a block in which the strong pointers together hold one weak count.
// Each is stored less a bias, and wraps round.
func (w *walk) counts(block memory.Pointer, strong, weak Field, bias uint64) *Counts {
	read := func(count Field) uint64 {
		return (w.link(block, count).Address + bias) & (math.MaxUint64 >> (64 - 8*min(count.Shape.Size, 8)))
	}
	counts := Counts{Strong: read(strong), Weak: read(weak)}
	if w.hasFailed() {
		return nil
	}
	counts.Weak -= min(counts.Strong, counts.Weak, 1)
	return &counts
}

// Pointing reads a plain pointer or a reference from its bytes.
func (s *Shape) Pointing(data memory.Contents) Referent {
	if !s.IsWrittenIn(data) {
		return Referent{Shape: s.Elem(), IsUnwritten: true}
	}
	return Referent{Shape: s.Elem(), First: PointerIn(data.First(min(data.Size(), s.Size)))}
}

// ownCounts notes the block that has a shared object's counts, and the object too if it was made in there.
func (w *walk) ownCounts(block memory.Pointer, counts *Shape, referent Referent) {
	if referent.First.Sub(block) >= w.memory.Room(block) {
		w.own(block, counts)
		return
	}
	if referent.Shape == nil {
		return
	}
	target, first := referent.Shape.Dynamic(w.memory, referent.First)
	// A pointer to a member of the object does not tell what the block holds.
	offset, align := first.Sub(block), max(target.alignment(), target.pointerSize)
	if offset < counts.Size+align && w.memory.Room(first) < target.Size+align {
		whole := recordOf(target.Name, target, counts.Members(), Field{Shape: target, Offset: offset})
		w.Blocks = append(w.Blocks, Block{First: block, Shape: whole, HoldsTarget: true})
	}
}
