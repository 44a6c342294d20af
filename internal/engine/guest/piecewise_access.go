package guest

// StorePiece is [Process.Store] for one piece of a longer transfer into a buffer. It writes data, followed by
// so many zeros, at an offset in the buffer. Only those bytes count as written, but the check starts at the
// buffer's first byte, so that a fault names the pointer that the program passed and the transfer's whole size.
func (p *Process) StorePiece(buffer Pointer, offset uint64, data []byte, zeros uint64) {
	piece := p.room(buffer, offset+uint64(len(data))+zeros)[offset:]
	p.overwritten(buffer.After(offset), uint64(len(piece)))
	if len(data) > 0 { // most pieces are only data or only zeros, and even an empty copy is a call
		copy(piece, data)
	}
	if zeros > 0 {
		clear(piece[len(data):])
	}
}
