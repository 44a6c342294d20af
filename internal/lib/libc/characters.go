package libc

import (
	"encoding/binary"
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A charType is char or wchar_t. What string.h and wchar.h have in common are its methods.
type charType bool

const (
	narrow charType = false
	wide   charType = true
)

// noLimit is the limit of a function that has none.
const noLimit = math.MaxUint64

func (t charType) size(p *guest.Process) uint64 {
	if t == narrow {
		return 1
	}
	return uint64(p.Target.WideCharSize)
}

// bytes returns the size of count characters.
func (t charType) bytes(p *guest.Process, count uint64) uint64 {
	return guest.ArrayBytes(count, t.size(p))
}

// plus returns a pointer moved by count characters.
func (t charType) plus(p *guest.Process, s guest.Pointer, count uint64) guest.Pointer {
	return s + guest.Pointer(count*t.size(p))
}

func (t charType) store(p *guest.Process, at guest.Pointer, c uint32) {
	p.StoreUint(at, int(t.size(p)), uint64(c))
}

// view returns the bytes of a string, without its terminator, reading at most limit characters.
func (t charType) view(p *guest.Process, s guest.Pointer, limit uint64) []byte {
	if t == narrow {
		return p.CStringN(s, limit)
	}
	text, length := t.open(p, s), uint64(0)
	for length < limit && text.char(length) != 0 {
		length++
	}
	return text.rest[:length*text.size]
}

// decode returns a string of the program's, in UTF-8 if it is wide.
func (t charType) decode(p *guest.Process, s guest.Pointer) string {
	if t == narrow {
		return string(p.CString(s))
	}
	text, runes := t.open(p, s), make([]rune, t.strlen(p, s))
	for i := range runes {
		runes[i] = rune(text.char(uint64(i)))
	}
	return string(runes)
}

// encode is the inverse of decode, less the terminator.
func (t charType) encode(p *guest.Process, text []byte) (encoded []byte) {
	if t == narrow {
		return text
	}
	for _, r := range string(text) {
		encoded = binary.LittleEndian.AppendUint32(encoded, uint32(r))[:len(encoded)+p.Target.WideCharSize]
	}
	return encoded
}

// A charReader reads characters one by one, and faults only on one that lies outside the object.
// It polls, so a loop over one need not.
type charReader struct {
	process *guest.Process
	start   guest.Pointer
	rest    []byte
	quick   []byte // the first of the rest, if those are chars: too few to poll for
	size    uint64
	reads   uint64
}

func (t charType) open(p *guest.Process, s guest.Pointer) charReader {
	r := readerOf(p, p.Rest(s))
	if r.start = s; t == wide {
		r.quick, r.size = nil, t.size(p)
	}
	return r
}

// readerOf returns a reader of chars that have been checked already.
func readerOf(p *guest.Process, view []byte) charReader {
	return charReader{process: p, rest: view, quick: view[:min(len(view), pollInterval)], size: 1}
}

func (r *charReader) char(index uint64) uint32 {
	if index >= uint64(len(r.quick)) {
		return r.slowChar(index)
	}
	return uint32(r.quick[index])
}

func (r *charReader) slowChar(index uint64) uint32 {
	pace(r.process, r.reads)
	r.reads++
	end := (index + 1) * r.size
	if end > uint64(len(r.rest)) {
		r.process.Read(r.start, end)
	}
	switch r.size {
	case 1:
		return uint32(r.rest[index])
	case 2:
		return uint32(binary.LittleEndian.Uint16(r.rest[end-2:]))
	}
	return binary.LittleEndian.Uint32(r.rest[end-4:])
}

func (r *charReader) pointer(index uint64) guest.Pointer {
	return r.start + guest.Pointer(index*r.size)
}
