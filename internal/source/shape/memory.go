package shape

import (
	"iter"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// Memory is all that a value can lead to beyond its own bytes.
type Memory interface {
	// Room counts the bytes from a pointer to the end of its object. It is 0 if they may not be read.
	Room(p memory.Pointer) uint64
	// Read returns the bytes at a pointer, and fewer than it is asked for if there is no room for them.
	Read(p memory.Pointer, size uint64) memory.Contents
	// TypeOfVtable returns the type whose virtual table a pointer leads into, or nil.
	TypeOfVtable(p memory.Pointer) *Shape
}

// A Program is a paused program.
type Program interface {
	Space() *memory.Memory
	Layout() *ir.Layout
	Globals() iter.Seq2[ir.Global, memory.Pointer]
}

// MemoryOf returns the memory of a program, which is good for as long as that keeps its globals.
func MemoryOf(program Program) Memory { return &programMemory{program: program} }

type programMemory struct {
	program Program
	vtables map[memory.Identity]*debuginfo.Type // nil until one is asked about
	shapes  sourceReader
}

func (m *programMemory) Room(p memory.Pointer) uint64 { return uint64(len(m.program.Space().Rest(p))) }

func (m *programMemory) Read(p memory.Pointer, size uint64) memory.Contents {
	size = min(size, m.Room(p))
	if size == 0 {
		return memory.Contents{}
	}
	return m.program.Space().ShownOf(p, size)
}

func (m *programMemory) TypeOfVtable(p memory.Pointer) *Shape {
	if m.vtables == nil {
		m.findVtables()
	}
	table, _ := m.program.Space().Find(p)
	return m.shapes.outermost(m.vtables[table.First.Identity()])
}

func (m *programMemory) findVtables() {
	types := map[ir.Global]*debuginfo.Type{}
	for global := range m.program.Globals() {
		for table, t := range debuginfo.Vtables(global) {
			if len(types[table].Members())+len(types[table].Bases()) == 0 { // another file may only declare it
				types[table] = t
			}
		}
	}
	m.shapes = newSourceReader(m.program.Layout())
	m.vtables = map[memory.Identity]*debuginfo.Type{}
	for global, p := range m.program.Globals() {
		if t := types[global]; t != nil {
			m.vtables[p.Identity()] = t
		}
	}
}

// noMemory is for what a value's own bytes can tell.
type noMemory struct{}

func (noMemory) Room(memory.Pointer) uint64                  { return 0 }
func (noMemory) Read(memory.Pointer, uint64) memory.Contents { return memory.Contents{} }
func (noMemory) TypeOfVtable(memory.Pointer) *Shape          { return nil }

// At reads a field of the record at a pointer, as [Field.In] cuts it out.
func (f Field) At(m Memory, record memory.Pointer) memory.Contents {
	start, size := record.After(f.Offset), f.Size()
	if f.Shape.IsOpenEnded() {
		size = m.Room(start)
	}
	f.Offset = 0
	return f.In(m.Read(start, size))
}

// Dynamic returns the whole object that a value of the shape at a pointer is a part of, by its virtual table.
// If that table does not tell, or the object would not fit, it returns the value itself.
func (s *Shape) Dynamic(m Memory, p memory.Pointer) (*Shape, memory.Pointer) {
	if !s.IsPolymorphic() {
		return s, p
	}
	word := Field{Shape: PointerTo(nil, s.pointerSize)}
	table := word.Shape.Pointing(word.At(m, p))
	class := m.TypeOfVtable(table.First)
	if class == nil || len(class.Fields()) == 0 || class.hasVirtualBase() {
		return s, p
	}
	// In the Itanium ABI, the offset to the start of the object lies two words before the table's first method.
	toTop := word.At(m, table.First.Before(2*s.pointerSize))
	if toTop.Size() < s.pointerSize {
		return s, p
	}
	top := p.After(uint64(readBits(toTop.Bytes, 0, 8*s.pointerSize, true).Int64()))
	if m.Room(top) < class.Size || class.source == s.source {
		return s, p
	}
	return class, top
}

// hasVirtualBase is true of a class whose shape leaves out some of its members.
func (s *Shape) hasVirtualBase() bool {
	pending := []*debuginfo.Type{&s.source}
	for i := 0; i < len(pending) && i < mostSearched; i++ {
		for _, base := range pending[i].Underlying().Bases() {
			if base.Virtual {
				return true
			}
			pending = append(pending, base.Type)
		}
	}
	return false
}
