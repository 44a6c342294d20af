package guest

import "github.com/irrun/irrun/internal/engine/memory"

// These accessors are for the program's own instructions, where the machine's inner loop leaves them.
// They check a read as a load is checked. Unlike the library, optimised code may load from a local
// that is out of scope, as long as it throws the result away. They leave races to the instruction that follows.
// They do not count towards a poll, which is a step, since native code does the same work without them.

// LoadContents returns a view of what a load or a byval argument takes. It must not be written to.
func (p *Process) LoadContents(at Pointer, size uint64) memory.Contents {
	if len(p.loadable(at, size)) == 0 {
		return memory.Contents{}
	}
	return p.memory.ContentsOf(at, size)
}

// StoreContents is a store of what registers hold.
func (p *Process) StoreContents(at Pointer, contents memory.Contents) {
	if len(p.storable(at, contents.Size())) > 0 {
		p.memory.Put(at, contents)
	}
}

// MoveLoaded is llvm.memmove, or llvm.memcpy if the ranges may not overlap.
func (p *Process) MoveLoaded(to, from Pointer, size uint64, mayOverlap bool) {
	p.loadable(from, size)
	p.storable(to, size)
	if !mayOverlap && !to.Equal(from) {
		p.ForbidOverlap(to, size, from, size)
	}
	p.carry(to, from, size)
}

// Fill is llvm.memset.
func (p *Process) Fill(at Pointer, size uint64, value byte) {
	room := p.storable(at, size)
	p.memory.Overwritten(at, size)
	p.fillView(room, []byte{value})
}

func (p *Process) loadable(at Pointer, size uint64) []byte {
	view, violation := p.memory.Read(at, size)
	for violation != nil {
		p.Refuse(violation)
		view, violation = p.memory.Read(at, size)
	}
	return view
}

func (p *Process) storable(at Pointer, size uint64) []byte {
	view, violation := p.memory.Write(at, size)
	for violation != nil {
		p.Refuse(violation)
		view, violation = p.memory.Write(at, size)
	}
	return view
}
