package guest

// bytesPerPoll is how much a long copy or fill does between polls.
// It has to poll, since gigabytes take seconds where the host has yet to supply the pages.
const bytesPerPoll = 1 << 20

// Zero stores zeros.
func (p *Process) Zero(at Pointer, size uint64) { p.StorePattern(at, size, []byte{0}) }

// TryZero is Zero for a few bytes that may have died. It leaves those alone, and never faults.
func (p *Process) TryZero(at Pointer, size uint64) {
	if view, violation := p.memory.Write(at, size); violation == nil {
		clear(view)
		p.memory.Overwritten(at, size)
	}
}

// StorePattern fills size bytes with repeats of a pattern, whose length is a power of two.
func (p *Process) StorePattern(at Pointer, size uint64, pattern []byte) {
	p.fillView(p.writable(at, size), pattern)
}

// carry moves bytes and their tags between two ranges that have been checked, with polls. The two may overlap.
func (p *Process) carry(to, from Pointer, size uint64) {
	for done := uint64(0); done < size; done += bytesPerPoll {
		if done > 0 {
			p.Poll()
		}
		part := min(size-done, bytesPerPoll)
		offset := done
		if to.Address > from.Address { // the end goes first
			offset = size - done - part
		}
		p.memory.Move(to.After(offset), from.After(offset), part)
	}
}

// fillView repeats a pattern all through a view, with polls. The pattern's length is a power of two.
func (p *Process) fillView(room, pattern []byte) {
	for len(room) > bytesPerPoll {
		repeat(room[:bytesPerPoll], pattern)
		room = room[bytesPerPoll:]
		p.Poll()
	}
	repeat(room, pattern)
}

func repeat(room, pattern []byte) {
	if len(pattern) == 1 && pattern[0] == 0 {
		clear(room)
		return
	}
	for done := copy(room, pattern); done < len(room); {
		done += copy(room[done:], room[:done])
	}
}
