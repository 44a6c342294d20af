package guest

// piece is how much a long copy or fill does between polls. Gigabytes take seconds where the pages are new.
const piece = 1 << 20

// Move copies bytes that it does not look at, as memmove does. The two ranges may overlap.
func (p *Process) Move(to, from Pointer, size uint64) {
	source := p.readable(from, size)
	p.Copy(p.Write(to, size), source, to > from)
}

// Zero stores zeros.
func (p *Process) Zero(at Pointer, size uint64) { p.Fill(p.Write(at, size), []byte{0}) }

// Copy is Go's copy between two views of one length, with polls.
// If they may overlap, the end must go first when the destination is the higher.
func (p *Process) Copy(to, from []byte, endFirst bool) {
	for len(to) > piece {
		if endFirst {
			rest := len(to) - piece
			copy(to[rest:], from[rest:])
			to, from = to[:rest], from[:rest]
		} else {
			copy(to[:piece], from)
			to, from = to[piece:], from[piece:]
		}
		p.Poll()
	}
	copy(to, from)
}

// Fill repeats a pattern all through a view, with polls. The pattern's length is a power of two.
func (p *Process) Fill(room, pattern []byte) {
	for len(room) > piece {
		repeat(room[:piece], pattern)
		room = room[piece:]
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
