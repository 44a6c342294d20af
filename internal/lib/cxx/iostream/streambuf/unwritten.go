package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// A buffer carries characters that were never written, such as a record's padding, as it does any others.
// Only one that leads to standard output or standard error objects to them. It does so as they
// are put, so that the report is of that statement and not of a later flush.

func (b Buffer) isShown() bool {
	file := b.class.file(b)
	return !file.IsNull() && stdio.StreamAt(b.P, file).IsShown()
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
	b.checkCarried(c)
	return b.keepCarried(c, b.Put(b.Char.Truncate(c.Int32())))
}

// checkCarried is checkOutgoing for one character.
func (b Buffer) checkCarried(c guest.Carried) {
	if !c.IsDefined() && b.isShown() {
		b.P.Decide(c, b.Char.Size())
	}
}

// keepCarried follows the putting of a character, whose result it returns. A stringbuf holds it as undefined as it was.
func (b Buffer) keepCarried(c guest.Carried, result rune) rune {
	if !c.IsDefined() && b.class.isString && result != EOF {
		b.P.KeepUndefined(b.Char.Advance(b.area(putArea).next, -1), b.Char.Size(), c)
	}
	return result
}
