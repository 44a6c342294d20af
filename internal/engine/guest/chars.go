package guest

import "encoding/binary"

// A CharReader reads the characters of an array by index. Only those that are asked for count as read,
// and only one that lies outside the object faults. It polls, so a loop over one need not.
type CharReader struct {
	process *Process
	start   Pointer
	rest    []byte // from start to the end of the object
	quick   []byte // the start of rest, which Char reads without a poll or a check; it may be empty
	size    uint64 // of a character: 1, 2 or 4
	reads   uint64 // outside quick
}

// Chars returns a reader of the characters at a pointer, each of which has size bytes. It does not fault.
func (p *Process) Chars(at Pointer, size uint64) CharReader {
	rest := p.memory.Rest(at)
	var quick []byte
	if size == 1 && p.memory.Races == nil {
		quick = rest[:min(p.memory.BelowWatermark(at), uint64(len(rest)), PollInterval)]
	}
	return CharReader{process: p, start: at, rest: rest, quick: quick, size: size}
}

// CharsOf returns a reader of the bytes in a view from another accessor. The caller must stay within the view.
func (p *Process) CharsOf(view []byte) CharReader {
	return CharReader{process: p, rest: view, quick: view[:min(len(view), PollInterval)], size: 1}
}

// Char reads one character. A fault tells of a read of the whole array up to and including it.
func (r *CharReader) Char(index uint64) uint32 {
	if index >= uint64(len(r.quick)) {
		return r.slowChar(index)
	}
	return uint32(r.quick[index])
}

func (r *CharReader) slowChar(index uint64) uint32 {
	r.process.Pace(r.reads)
	r.reads++
	if end := (index + 1) * r.size; end > uint64(len(r.rest)) {
		r.process.CheckReadable(r.start, end)
		r.rest = r.process.memory.Rest(r.start) // a signal handler has made more of it readable
	}
	if !r.start.IsNull() {
		r.process.decide(r.Pointer(index), r.size)
	}
	return DecodeChar(r.rest[index*r.size:], r.size)
}

// Pointer returns the address of a character.
func (r *CharReader) Pointer(index uint64) Pointer { return r.start.After(index * r.size) }

// Prefix returns a view of the first count characters, all of which Char has read.
func (r *CharReader) Prefix(count uint64) []byte { return r.rest[:count*r.size] }

// DecodeChar returns the character of 1, 2 or 4 bytes at the start of a view.
func DecodeChar(view []byte, size uint64) uint32 {
	switch size {
	case 1:
		return uint32(view[0])
	case 2:
		return uint32(binary.LittleEndian.Uint16(view))
	}
	return binary.LittleEndian.Uint32(view)
}
