package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

func (t charType) strlen(p *guest.Process, s guest.Pointer) uint64 { return t.strnlen(p, s, noLimit) }

func (t charType) strnlen(p *guest.Process, s guest.Pointer, limit uint64) uint64 {
	return uint64(len(t.view(p, s, limit))) / t.size(p)
}

// copyPadded writes size bytes: at most limit characters of a string, and then zeros.
// The caller has measured the string, and length is in bytes.
func (t charType) copyPadded(p *guest.Process, to, from guest.Pointer, size, length, limit uint64) {
	read := min(length+t.size(p), t.bytes(p, limit)) // with the terminator, unless the text takes up the limit
	if guest.Overlap(to, size, from, read) > 0 {
		p.CheckWritable(to, size) // an overrun is the better report, where a copy also overlaps
		p.ForbidOverlap(to, size, from, read)
	}
	p.MovePadded(to, size, from, length)
}

// copyTerminated copies at most limit characters and adds a terminator, whose address it returns.
func (t charType) copyTerminated(p *guest.Process, to, from guest.Pointer, limit uint64) guest.Pointer {
	length := uint64(len(t.view(p, from, limit)))
	t.copyPadded(p, to, from, length+t.size(p), length, limit)
	return to.After(length)
}

func (t charType) stpcpy(p *guest.Process, to, from guest.Pointer) guest.Pointer {
	return t.copyTerminated(p, to, from, noLimit)
}

func (t charType) strcpy(p *guest.Process, to, from guest.Pointer) guest.Pointer {
	t.stpcpy(p, to, from)
	return to
}

func (t charType) stpncpy(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	length := uint64(len(t.view(p, from, count)))
	t.copyPadded(p, to, from, t.bytes(p, count), length, count)
	return to.After(length)
}

func (t charType) strncpy(p *guest.Process, to, from guest.Pointer, count uint64) guest.Pointer {
	t.stpncpy(p, to, from, count)
	return to
}

func (t charType) strcat(p *guest.Process, to, from guest.Pointer) guest.Pointer {
	return t.strncat(p, to, from, noLimit)
}

func (t charType) strncat(p *guest.Process, to, from guest.Pointer, limit uint64) guest.Pointer {
	if limit > 0 {
		end := to.Plus(len(t.view(p, to, noLimit)))
		t.copyTerminated(p, end, from, limit)
	}
	return to
}

func (t charType) strlcpy(p *guest.Process, to, from guest.Pointer, room uint64) uint64 {
	length := t.strlen(p, from)
	if room > 0 {
		t.copyTerminated(p, to, from, room-1)
	}
	return length
}

func (t charType) strlcat(p *guest.Process, to, from guest.Pointer, room uint64) uint64 {
	used := t.strnlen(p, to, room)
	return used + t.strlcpy(p, t.plus(p, to, used), from, room-used)
}

// strxfrm only copies, since the C locale collates by code.
func (t charType) strxfrm(p *guest.Process, to, from guest.Pointer, room uint64) uint64 {
	charset.Collation.Require(p)
	length := t.strlen(p, from)
	t.memcpy(p, to, from, min(length+1, room))
	return length
}

func (t charType) strdup(p *guest.Process, s guest.Pointer) guest.Pointer {
	return t.strndup(p, s, noLimit)
}

func (t charType) strndup(p *guest.Process, s guest.Pointer, limit uint64) guest.Pointer {
	defer borrow(p, s).giveBack() // allocating may collect garbage
	length := uint64(len(t.view(p, s, limit)))
	size := length + t.size(p)
	block := orNoMemory(p, p.Malloc(size))
	if !block.IsNull() {
		p.MovePadded(block, size, s, length)
	}
	return block
}

func stringH() guest.Library {
	return guest.Library{Header: "string.h", Functions: []guest.Function{
		guest.Func1("strlen", narrow.strlen),
		guest.Func2("strnlen", narrow.strnlen),
		guest.Func2("strcpy", narrow.strcpy),
		guest.Func2("stpcpy", narrow.stpcpy).Also("__stpcpy"),
		guest.Func3("strncpy", narrow.strncpy),
		guest.Func3("stpncpy", narrow.stpncpy),
		guest.Func2("strcat", narrow.strcat),
		guest.Func3("strncat", narrow.strncat),
		guest.Func3("strlcpy", narrow.strlcpy),
		guest.Func3("strlcat", narrow.strlcat),
		guest.Func3("strxfrm", narrow.strxfrm),
		withLocale(guest.Func3("strxfrm", narrow.strxfrm)),
		guest.Func1("strdup", narrow.strdup).Also("__strdup", "_strdup"),
		guest.Func2("strndup", narrow.strndup).Also("__strndup"),
	}}
}
