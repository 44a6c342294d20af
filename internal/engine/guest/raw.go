package guest

// These four hand out or take raw views, and so say nothing of their caller's intent. Prefer the other accessors.

// Write returns a view of size bytes to store into.
func (p *Process) Write(at Pointer, size uint64) []byte { return p.writable(at, size) }

// Rest returns what can be read from a pointer to the end of its object, and never faults.
// A function that runs off the end of it calls [Process.Overrun].
func (p *Process) Rest(at Pointer) []byte { return p.memory.Rest(at) }

// Copy is Go's copy between two views of one length, with polls.
// If they may overlap, the end must go first when the destination is the higher.
func (p *Process) Copy(to, from []byte, endFirst bool) { p.copyView(to, from, endFirst) }

// Fill repeats a pattern all through a view, with polls. The pattern's length is a power of two.
func (p *Process) Fill(room, pattern []byte) { p.fillView(room, pattern) }
