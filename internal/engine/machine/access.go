package machine

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

// access does a load or a store that the inner loop has left: one of an odd size, one that splits a cell of tags,
// one of bits that are not written, or one that has failed the quick check. Its address or the pages of a mapping
// may allow it yet; otherwise it is a fault.
func (m *Machine) access(in *instr) {
	access, ok := in.Access()
	if !ok {
		panic(fmt.Sprintf("the machine has no case for %v", in.Op))
	}
	t := &m.fiber
	r, at := t.at.r, m.addressOfAccess(in, access)
	if !access.IsStore && access.Size <= 8 && m.loadUndefined(at, access.Size) {
		return
	}
	if access.Size <= uint64(m.Program.Target.PointerSize) && m.accessByAddress(at, access) {
		return
	}
	if access.IsStore {
		m.Process.StoreContents(at, t.contents(r, in.A, 0, access.Size))
		return
	}
	if !m.Memory.CanWrite(at.Address, at.Tag, access.Size) && m.loadAcrossEnd(at, access.Size) {
		return
	}
	loaded := m.Process.LoadContents(at, access.Size)
	result := t.words(r, in.A, int(access.Size+7)/8)
	result.Set(result.Len()-1, memory.Word{})
	result.Contents().CopyFrom(loaded)
	m.takeUndefined(at, access.Size, loaded.Written)
}

func (m *Machine) addressOfAccess(in *instr, access bytecode.Access) pointer {
	r := m.fiber.at.r
	at := m.fiber.word(r, in.B).Defined().Pointer()
	at.Address, at.Tag = r[in.B]+in.Y, at.Tag|memory.Tag(in.E)
	if access.IsIndexed {
		at.Address = indexed(r, in)
	}
	return at
}

// accessByAddress is a shortcut for a program that makes many accesses through pointers with no tag.
func (m *Machine) accessByAddress(at pointer, access bytecode.Access) (isDone bool) {
	t := &m.fiber
	at = m.Memory.Resolve(at)
	if access.IsStore {
		value := t.word(t.at.r, t.at.in.A)
		tag := value.Pointer().Tag
		return value.Tags == uint64(tag) && m.Memory.TryStore(at, int(access.Size), value.Bits, tag)
	}
	loaded, isDone := m.Memory.TryLoad(at, int(access.Size))
	if isDone {
		t.setResult(loaded)
	}
	return isDone
}
