package chartype

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A Text is characters on their way somewhere: a range of the program's memory, or bytes that the
// library has made. Only whoever receives it knows whether they will be looked at or merely copied,
// so it is the receiver that chooses the accessor. Sizes are in bytes. The zero Text is empty.
type Text struct {
	at   guest.Pointer
	size uint64
	// made is the first byte, or nil if the text is in the program's memory. With a slice
	// here, Go would not keep a Text in registers, and strings would be a quarter slower.
	made *byte
}

// InMemory returns a range of the program's memory. It faults unless all of that can be read.
func InMemory(p *guest.Process, at guest.Pointer, size uint64) Text {
	p.CheckReadable(at, size)
	return Text{at: at, size: size}
}

// Made returns a text that is not in the program's memory.
func Made(text []byte) Text { return Text{size: uint64(len(text)), made: unsafe.SliceData(text)} }

func (t Text) madeBytes() []byte { return unsafe.Slice(t.made, t.size) }

// Size returns the size of the text.
func (t Text) Size() uint64 { return t.size }

// Start returns where the text is in the program's memory, or null if it is not there.
func (t Text) Start() guest.Pointer { return t.at }

// Head returns at most so many of the first bytes of the text.
func (t Text) Head(size uint64) Text {
	t.size = min(size, t.size)
	return t
}

// Skip returns the text without its first bytes.
func (t Text) Skip(size uint64) Text {
	if t.made != nil {
		return Made(t.madeBytes()[size:])
	}
	return Text{at: t.at + guest.Pointer(size), size: t.size - size}
}

// CopyTo copies the text without looking at it.
func (t Text) CopyTo(p *guest.Process, to guest.Pointer) {
	if t.made != nil {
		p.Store(to, t.madeBytes())
	} else if t.size > 0 {
		p.Move(to, t.at, t.size)
	}
}

// Read returns a view of the text, all of which decides something or is printed.
func (t Text) Read(p *guest.Process) []byte {
	if t.made != nil {
		return t.madeBytes()
	}
	return p.Read(t.at, t.size)
}

// Scan gives scan a view of the text, and scan returns how many of its first bytes decided something.
func (t Text) Scan(p *guest.Process, scan func(text []byte) (used int)) {
	if t.made != nil {
		scan(t.madeBytes())
		return
	}
	p.Scan(t.at, func(rest []byte) int {
		if uint64(len(rest)) < t.size {
			rest = t.Read(p) // which faults: the memory has gone since InMemory checked it
		}
		return scan(rest[:t.size])
	})
}

// Preview returns a view that does not count as a read. The caller must later Read the part that decides something.
func (t Text) Preview(p *guest.Process) (view []byte) {
	t.Scan(p, func(text []byte) int {
		view = text
		return 0
	})
	return view
}
