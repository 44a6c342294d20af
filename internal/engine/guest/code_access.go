package guest

// These accessors are for the program's own instructions, where the machine's inner loop leaves them.
// They check a read as a load is checked. Unlike the library, optimised code may load from a local
// that is out of scope, as long as it throws the result away.

// LoadBytes returns a view of the bytes that a load or a byval argument takes. It must not be written to.
func (p *Process) LoadBytes(at Pointer, size uint64) []byte {
	view, violation := p.memory.Read(at, size)
	for violation != nil {
		p.Refuse(violation)
		view, violation = p.memory.Read(at, size)
	}
	return view
}

// MoveLoaded is llvm.memmove, or llvm.memcpy if the ranges may not overlap.
func (p *Process) MoveLoaded(to, from Pointer, size uint64, mayOverlap bool) {
	source := p.LoadBytes(from, size)
	room := p.writable(to, size)
	if !mayOverlap && to != from {
		p.ForbidOverlap(to, size, from, size)
	}
	p.copyView(room, source, to > from)
}
