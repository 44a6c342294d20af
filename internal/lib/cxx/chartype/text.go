package chartype

import (
	"github.com/irrun/irrun/internal/engine/guest"
)

// A Text is characters on their way somewhere: a range of the program's memory, or bytes that the
// library has made. Only whoever receives it knows whether they will be looked at or merely copied,
// so it is the receiver that chooses the accessor. Sizes are in bytes. The zero Text is empty.
type Text struct {
	at   guest.Pointer // null if the library has made the text
	view []byte        // never written to
}

// InMemory returns a range of the program's memory. It faults unless all of that can be read.
func InMemory(p *guest.Process, at guest.Pointer, size uint64) Text {
	for {
		var view []byte
		p.Scan(at, func(rest []byte) int {
			view = rest
			return 0 // nothing has decided anything yet
		})
		if size <= uint64(len(view)) {
			return Text{at: at, view: view[:size]}
		}
		p.CheckReadable(at, size) // which returns only if a handler of the program's has run
	}
}

// Made returns a text that is not in the program's memory.
func Made(text []byte) Text { return Text{view: text} }

// Size returns the size of the text.
func (t Text) Size() uint64 { return uint64(len(t.view)) }

// Start returns where the text is in the program's memory, or null if it is not there.
func (t Text) Start() guest.Pointer { return t.at }

// Head returns at most so many of the first bytes of the text.
func (t Text) Head(size uint64) Text { return Text{at: t.at, view: t.view[:min(size, t.Size())]} }

// Skip returns the text without its first bytes.
func (t Text) Skip(size uint64) Text {
	if !t.at.IsNull() {
		t.at = t.at.After(size)
	}
	t.view = t.view[size:]
	return t
}

// CopyTo copies the text without looking at it.
func (t Text) CopyTo(p *guest.Process, to guest.Pointer) {
	if t.at.IsNull() {
		p.Store(to, t.view)
	} else if len(t.view) > 0 {
		p.Move(to, t.at, t.Size())
	}
}

// Read returns a view of the text, all of which decides something or is printed.
func (t Text) Read(p *guest.Process) []byte {
	if t.at.IsNull() {
		return t.view
	}
	return p.Read(t.at, t.Size())
}

// Scan gives scan a view of the text, and scan returns how many of its first bytes decided something.
func (t Text) Scan(p *guest.Process, scan func(text []byte) (used int)) {
	t.Head(uint64(scan(t.view))).Read(p)
}

// Preview returns a view that does not count as a read. The caller must Read any part that decides something.
func (t Text) Preview() []byte { return t.view }
