package guest

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/memory"
)

// Allocate returns a zeroed block of irrun's own heap, or null if there is no room.
func (p *Process) Allocate(size, align uint64, family memory.Family) Pointer {
	return p.memory.Allocate(size, align, family, p.Here())
}

// AllocateUnwritten is Allocate for a block that the program has to write before it uses it.
func (p *Process) AllocateUnwritten(size, align uint64, family memory.Family) Pointer {
	block := p.Allocate(size, align, family)
	p.memory.Unwrite(block)
	return block
}

// Reallocate resizes a block of the given family.
func (p *Process) Reallocate(block Pointer, size uint64, family memory.Family) Pointer {
	p.beforeFreeing(block)
	resized, violation := p.memory.Reallocate(block, size, family, p.Here())
	if violation != nil {
		panic(ending.BadAccess{Violation: violation})
	}
	return resized
}

// Deallocate ends the life of a heap block of the given family. Null is ignored.
func (p *Process) Deallocate(block Pointer, family memory.Family) {
	p.beforeFreeing(block)
	if violation := p.memory.Free(block, family, p.Here()); violation != nil {
		panic(ending.BadAccess{Violation: violation})
	}
}

// Heap returns memory itself, for the few functions that steer the heap or the collector.
func (p *Process) Heap() *memory.Memory { return p.memory }

// Find returns the object that a pointer belongs to.
func (p *Process) Find(at Pointer) (memory.Object, bool) { return p.memory.Find(at) }

// IsBlock is a quick way to learn that [Process.Find] would give a live heap block of a size that starts at a pointer.
func (p *Process) IsBlock(at Pointer, size uint64) bool { return p.memory.IsBlock(at, size) }

// NewObject returns zeroed memory that belongs to the library and is no part of the heap.
// The label, one of a fixed few, names it in reports: "a FILE", "the result of getenv".
func (p *Process) NewObject(label string, size uint64) Pointer {
	origin := slices.Index(p.labels, label)
	if origin < 0 {
		origin = len(p.labels)
		p.labels = append(p.labels, label)
	}
	object, ok := p.memory.NewRuntimeObject(size, uint32(origin))
	if !ok {
		p.Unsupported("the library's own memory has no room for %s of %d bytes", label, size)
	}
	return object
}

// NewCString is NewObject holding text and a NUL.
func (p *Process) NewCString(label, text string) Pointer {
	object := p.NewObject(label, uint64(len(text))+1)
	p.StoreCString(object, []byte(text))
	return object
}

// FreeObject ends the life of what NewObject returned, so that a later use faults.
func (p *Process) FreeObject(object Pointer) { p.memory.FreeRuntimeObject(object, p.Here()) }

// Label returns the label of the runtime object that has this origin.
func (p *Process) Label(origin uint32) string { return p.labels[origin] }
