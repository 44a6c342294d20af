package vm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
)

// A Pointer is an address as the program sees it, and 0 is null. Add to it to move within its object.
// Go's use of one is checked against the object that Go was last given there, and a bad one gives a [*Fault].
//
// A collector does not see the pointers that Go holds, except those from [Machine.Allocate].
type Pointer uint64

// Global returns the address of a global variable or a function.
func (m *Machine) Global(name string) (Pointer, error) {
	if m.run == nil {
		return 0, ErrClosed
	}
	name = strings.TrimPrefix(name, "@")
	image := m.run.Machine.Program
	number, ok := image.Lookup(name)
	if !ok || image.Symbols[number].Binding == link.Missing {
		return 0, fmt.Errorf("there is no global @%s", name)
	}
	return m.loans.lend(image.Symbols[number].Pointer), nil
}

// Read returns a copy of size bytes. Any bit that was never written, as in padding, is zero in the copy.
func (m *Machine) Read(at Pointer, size uint64) (data []byte, err error) {
	err = m.access(func(p *guest.Process) {
		from := m.loans.forAccess(at)
		p.CheckReadable(from, size)
		if size == 0 { // the pointer may lead nowhere
			return
		}
		contents := p.Heap().ShownOf(from, size).Scrubbed()
		m.loans.lendAll(contents)
		data = contents.Bytes
	})
	return data, err
}

// ReadString returns a C string, without its NUL. An unwritten byte in it is an "uninitialized" fault.
func (m *Machine) ReadString(at Pointer) (text string, err error) {
	err = m.access(func(p *guest.Process) { text = string(p.CString(m.loans.forAccess(at))) })
	return text, err
}

// Write stores all of data, or none.
func (m *Machine) Write(at Pointer, data []byte) error {
	return m.access(func(p *guest.Process) { p.Store(m.loans.forAccess(at), data) })
}

// Allocate returns a zeroed block, as calloc does. Either [Machine.Free] or the program may
// free it. Under [Options.Collect] it is kept, and counts as reachable, until one of them does.
func (m *Machine) Allocate(size uint64) (Pointer, error) {
	var block guest.Pointer
	err := m.access(func(p *guest.Process) {
		block = p.Heap().AllocateApart(size, memory.Malloc, p.Here(), m.loans.wouldBeMistaken)
	})
	if err != nil {
		return 0, err
	}
	if block.IsNull() {
		return 0, fmt.Errorf("the heap has no room for %s", spell.Count(size, "byte"))
	}
	if m.run.Settings.Collect {
		m.pinned[block.Tag] = true
	}
	return m.loans.noteAllocated(block), nil
}

// Free ends the life of a block from [Machine.Allocate] or from malloc. It ignores null.
func (m *Machine) Free(block Pointer) error {
	return m.access(func(p *guest.Process) {
		first := m.loans.forAccess(block)
		p.Deallocate(first, memory.Malloc)
		delete(m.pinned, first.Tag)
	})
}

// HeldPointers makes roots of the pinned blocks, and unpins those that the program has freed.
func (o *owner) HeldPointers(visit func(guest.Pointer)) {
	for tag := range o.pinned {
		if block, isLive := o.run.Machine.Memory.StartOf(tag); isLive {
			visit(block)
		} else {
			delete(o.pinned, tag)
		}
	}
}

// access does work that runs none of the program's code.
func (m *Machine) access(work func(*guest.Process)) error {
	if m.run == nil {
		return ErrClosed
	}
	if m.ctx == nil {
		m.run.Machine.ForgetFresh()
	}
	end := ending.Catch(func() { work(m.run.Machine.Process) })
	err := m.run.Describer.Explain(end)
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Hint = "" // hints are about the mistakes of C
	}
	return err
}
