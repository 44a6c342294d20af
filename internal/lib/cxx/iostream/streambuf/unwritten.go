package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A buffer carries characters that were never written, such as a record's padding, as it does any others.
// Only one that leads to standard output or standard error objects to them. It does so as they
// are put, so that the report is of that statement and not of a later flush.

func (b Buffer) isShown() bool {
	switch b.class {
	case consoleKind:
		return b.stream().IsShown()
	case fileKind:
		own := b.asFile().own
		return own.isOpen() && own.stream().IsShown()
	}
	return false
}

// checkOutgoing reports text that is about to be shown, and is not all written.
func (b Buffer) checkOutgoing(text chartype.Text) {
	at := text.Start()
	switch {
	case at.IsNull() || b.P.IsWritten(at, text.Size()) || !b.isShown():
	case b.Char == chartype.Wide: // it is to be encoded
		text.Read(b.P)
	default:
		b.P.Show(at, text.Size())
	}
}

// PutCarried is sputc.
func (b Buffer) PutCarried(c guest.Carried) rune {
	character := b.Char.Truncate(c.Int32())
	if c.IsDefined() {
		return b.Put(character)
	}
	if b.isShown() {
		b.P.Decide(c, b.Char.Size())
	}
	result := b.Put(character)
	if b.class == stringKind && result != EOF {
		b.P.KeepUndefined(b.Char.Advance(b.area(putArea).next, -1), b.Char.Size(), c)
	}
	return result
}
