package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
)

func (t charType) memmove(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	size := t.bytes(p, count)
	source := p.Read(from, size)
	p.Copy(p.Write(to, size), source, to > from)
	return to
}

// memcpy allows a copy onto itself, which compilers emit for the assignment of a struct.
func (t charType) memcpy(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	size := t.bytes(p, count)
	source, room := p.Read(from, size), p.Write(to, size)
	if to != from {
		p.ForbidOverlap(to, size, from, size)
		p.Copy(room, source, false)
	}
	return to
}

func (t charType) mempcpy(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	return t.plus(p, t.memcpy(p, to, from, count), count)
}

func bcopy(p *guest.Process, from, to guest.Pointer, size uint64) { narrow.memmove(p, to, from, size) }

func memccpy(p *guest.Process, to, from guest.Pointer, last int32, limit uint64) guest.Pointer {
	if found := memchr(p, from, last, limit); found != 0 {
		return narrow.mempcpy(p, to, from, uint64(found-from)+1)
	}
	narrow.memcpy(p, to, from, limit)
	return 0
}

func (t charType) memset(p *guest.Process, to guest.Pointer, c uint32, count uint64) guest.Pointer {
	p.Fill(p.Write(to, t.bytes(p, count)), []byte{byte(c), byte(c >> 8), byte(c >> 16), byte(c >> 24)}[:t.size(p)])
	return to
}

func bzero(p *guest.Process, to guest.Pointer, size uint64) { narrow.memset(p, to, 0, size) }

func memsetPattern(name string, length uint64) guest.Function {
	return guest.Proc3(name, func(p *guest.Process, to, pattern guest.Pointer, size uint64) {
		p.Fill(p.Write(to, size), p.Read(pattern, min(length, size)))
	})
}

func swab(p *guest.Process, from, to guest.Pointer, size int64) {
	even := uint64(max(size, 0)) &^ 1
	room := p.Write(narrow.memcpy(p, to, from, even), even)
	for i := 0; i < len(room); i += 2 {
		room[i], room[i+1] = room[i+1], room[i]
	}
}

func memchr(p *guest.Process, s guest.Pointer, c int32, limit uint64) guest.Pointer {
	rest := p.Rest(s)
	index := bytes.IndexByte(rest[:min(limit, uint64(len(rest)))], byte(c))
	if index < 0 && limit > uint64(len(rest)) {
		p.Overrun(s)
	}
	return pointerAt(s, index)
}

func rawmemchr(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	return memchr(p, s, c, noLimit)
}

func memrchr(p *guest.Process, s guest.Pointer, c int32, size uint64) guest.Pointer {
	return pointerAt(s, bytes.LastIndexByte(p.Read(s, size), byte(c)))
}

func stringMemoryH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func3("memcpy", narrow.memcpy),
		guest.Func3("mempcpy", narrow.mempcpy).Also("__mempcpy"),
		guest.Func3("memmove", narrow.memmove),
		guest.Proc3("bcopy", bcopy),
		guest.Func4("memccpy", memccpy),
		guest.Func3("memset", narrow.memset).Also("memset_explicit"),
		guest.Proc2("bzero", bzero).Also("explicit_bzero", "__bzero"),
		memsetPattern("memset_pattern4", 4),
		memsetPattern("memset_pattern8", 8),
		memsetPattern("memset_pattern16", 16),
		guest.Proc3("swab", swab),
		guest.Func3("memchr", memchr),
		guest.Func2("rawmemchr", rawmemchr).Also("__rawmemchr"),
		guest.Func3("memrchr", memrchr),
	}}
}
