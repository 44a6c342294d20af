package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
)

func (t charType) memmove(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	p.Move(to, from, t.bytes(p, count))
	return to
}

func (t charType) memcpy(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	p.MoveDisjoint(to, from, t.bytes(p, count))
	return to
}

func (t charType) mempcpy(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	return t.plus(p, t.memcpy(p, to, from, count), count)
}

func bcopy(p *guest.Process, from, to guest.Pointer, size uint64) { p.Move(to, from, size) }

func memccpy(p *guest.Process, to, from guest.Pointer, last int32, limit uint64) guest.Pointer {
	if found := memchr(p, from, last, limit); !found.IsNull() {
		return narrow.mempcpy(p, to, from, found.Sub(from)+1)
	}
	narrow.memcpy(p, to, from, limit)
	return guest.Null
}

func (t charType) memset(p *guest.Process, to guest.Pointer, c uint32, count uint64) guest.Pointer {
	littleEndian := []byte{byte(c), byte(c >> 8), byte(c >> 16), byte(c >> 24)}
	p.StorePattern(to, t.bytes(p, count), littleEndian[:t.size(p)])
	return to
}

func bzero(p *guest.Process, to guest.Pointer, size uint64) { p.Zero(to, size) }

func memsetPattern(name string, length uint64) guest.Function {
	return guest.Proc3(name, func(p *guest.Process, to, pattern guest.Pointer, size uint64) {
		p.MovePattern(to, size, pattern, length)
	})
}

func swab(p *guest.Process, from, to guest.Pointer, size int64) {
	even := uint64(max(size, 0)) &^ 1
	p.MoveDisjoint(to, from, even)
	p.SwapPairs(to, even)
}

func memchr(p *guest.Process, s guest.Pointer, c int32, limit uint64) guest.Pointer {
	before := p.ReadUntil(s, byte(c), limit)
	if uint64(len(before)) == limit {
		return guest.Null
	}
	return s.Plus(len(before))
}

func rawmemchr(p *guest.Process, s guest.Pointer, c int32) guest.Pointer {
	return memchr(p, s, c, noLimit)
}

func memrchr(p *guest.Process, s guest.Pointer, c int32, size uint64) guest.Pointer {
	var index int
	p.ScanBack(s, size, func(view []byte) int {
		index = bytes.LastIndexByte(view, byte(c))
		return len(view) - max(index, 0)
	})
	return pointerAt(s, index)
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
