package guest

// These accessors are for what the system itself does to mapped pages, as in mmap, mremap and madvise.
// The system ignores a page's protection, so they never fault. The caller must know that the pages are mapped.

// ViewPages returns pages as the system sees them, to hash or to write back to their file.
// It is no read by the program, which need not have written them all. The view must not be written to.
func (p *Process) ViewPages(at Pointer, size uint64) []byte { return p.memory.Unchecked(at, size) }

// ReplacePages lets fill give pages new contents without reading the old. All of them count as written.
// It does not poll, so a limit cannot end the run with the pages half replaced.
func (p *Process) ReplacePages(at Pointer, size uint64, fill func(pages []byte)) {
	p.memory.Overwritten(at, size)
	fill(p.memory.Overwrite(at, size))
}

// ZeroPages is [Process.Zero] for the system.
func (p *Process) ZeroPages(at Pointer, size uint64) {
	p.memory.Overwritten(at, size)
	p.fillView(p.memory.Overwrite(at, size), []byte{0})
}

// MovePages is [Process.Move] for the system.
func (p *Process) MovePages(to, from Pointer, size uint64) {
	p.memory.Overwrite(to, size)
	p.carry(to, from, size)
}
