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
	}
}

// StorePattern fills size bytes with repeats of a pattern, whose length is a power of two.
func (p *Process) StorePattern(at Pointer, size uint64, pattern []byte) {
	p.fillView(p.writable(at, size), pattern)
}

// copyView is Go's copy between two views of one length, with polls.
// If they may overlap, the end must go first when the destination is the higher.
func (p *Process) copyView(to, from []byte, endFirst bool) {
	for len(to) > bytesPerPoll {
		if endFirst {
			rest := len(to) - bytesPerPoll
			copy(to[rest:], from[rest:])
			to, from = to[:rest], from[:rest]
		} else {
			copy(to[:bytesPerPoll], from)
			to, from = to[bytesPerPoll:], from[bytesPerPoll:]
		}
		p.Poll()
	}
	copy(to, from)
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
