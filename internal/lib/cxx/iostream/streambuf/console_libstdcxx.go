package streambuf

import (
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// consoleClass is __gnu_cxx::stdio_sync_filebuf.
type consoleClass struct{ onStream }

const (
	consoleName = "__gnu_cxx::stdio_sync_filebuf<CHAR>"
	consoleSize = baseSize + 16
)

// NewLibstdcxxConsole returns a buffer on one of C's streams, which lasts as long as the process.
func NewLibstdcxxConsole(p *guest.Process, ch chartype.Type, stream *stdio.Stream, _ Mode) guest.Pointer {
	return newConsole(p, ch, consoleKind, consoleSize, stream).This
}

func constructConsole(o member.Object, file guest.Pointer) {
	construct(o, consoleKind).attach(file)
}

func (b Buffer) takeConsole(other member.Object) {
	b.Copy(other, consoleFileField, consoleFieldsEnd)
	other.SetPointer(consoleFileField, guest.Null)
	other.SetInt(lastReadField, EOF)
}

func (consoleClass) underflow(b Buffer) rune {
	s := b.stream()
	if b.Char == chartype.Narrow {
		return rune(s.Peek())
	}
	if c := s.GetWide(); c != EOF {
		return s.UngetWide(c)
	}
	return EOF
}

func (consoleClass) uflow(b Buffer) (c rune) {
	if b.Char == chartype.Narrow {
		c = rune(b.stream().Get())
	} else {
		c = b.stream().GetWide()
	}
	b.SetInt(lastReadField, c)
	return c
}

func (consoleClass) pbackfail(b Buffer, c rune) rune {
	if c == EOF {
		c = b.Int(lastReadField)
	}
	b.SetInt(lastReadField, EOF)
	switch {
	case c == EOF:
		return EOF
	case b.Char == chartype.Wide:
		return b.stream().UngetWide(c)
	case b.stream().Unget(byte(c)):
		return c
	}
	return EOF
}

func (class consoleClass) overflow(b Buffer, c rune) rune {
	switch {
	case c == EOF:
		return class.sync(b)
	case b.Char == chartype.Wide:
		return b.stream().PutWide(c)
	case b.stream().Put(byte(c)) != nil:
		return EOF
	}
	return c
}

func (class consoleClass) xsputn(b Buffer, text chartype.Text) int64 {
	b.checkOutgoing(text)
	if b.Char == chartype.Wide {
		return class.baseClass.xsputn(Buffer{Object: b.Object, class: consoleKind}, text)
	}
	return b.writeToConsole(text.Preview())
}

func (class consoleClass) xsgetn(b Buffer, to guest.Pointer, count int64) int64 {
	return class.baseClass.xsgetn(Buffer{Object: b.Object, class: consoleKind}, to, count)
}

func (consoleClass) sync(b Buffer) int32 {
	if b.stream().Flush() != nil {
		return -1
	}
	return 0
}

func (consoleClass) seekoff(b Buffer, offset int64, whence int32, _ Mode) Position {
	at, _ := b.stream().Seek(offset, seekFrom(whence)) // it is -1 after a failure
	return Position{Offset: at}
}

func (consoleClass) seekpos(b Buffer, to Position, mode Mode) Position {
	return b.SeekBy(to.Offset, io.SeekStart, mode)
}

// seekFrom turns a seekdir into a whence. As natively, an invalid one means the end.
func seekFrom(whence int32) int { return int(min(uint32(whence), io.SeekEnd)) }

func consoleH(ch chartype.Type) guest.Library {
	const prefix = consoleName + "::"
	library := guest.Library{Header: "ext/stdio_sync_filebuf.h", Functions: slices.Concat(
		member.Bind(ch, prefix, member.Raw,
			member.Proc1("stdio_sync_filebuf(_IO_FILE*)", constructConsole),
			member.Proc1("stdio_sync_filebuf("+consoleName+"&&)", func(o member.Object, other guest.Pointer) {
				constructCopy(o, consoleKind, Of(o.Sibling(other))).takeConsole(o.Sibling(other))
			})),
		member.Bind(ch, prefix, Of,
			member.Func0("file()", func(b Buffer) guest.Pointer { return b.Pointer(consoleFileField) }),
			member.Proc1("operator=("+consoleName+"&&)", func(b Buffer, other guest.Pointer) {
				b.assign(other)
				b.takeConsole(b.Sibling(other))
			})),
	)}
	itanium.Define(&library, &itanium.Class{
		Name: ch.SpellStream(consoleName), Mangled: ch.MangleIn("__gnu_cxx", "stdio_sync_filebuf"),
		Base: describeBase(libstdcxxNames, ch),
		Virtuals: virtuals(libstdcxxNames, ch, consoleClass{}, seekoffSlot, seekposSlot, syncSlot, xsgetnSlot,
			underflowSlot, uflowSlot, pbackfailSlot, xsputnSlot, overflowSlot),
	})
	return library
}
