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

// consoleClass is __gnu_cxx::stdio_sync_filebuf. It holds no characters, and hands
// every transfer to a FILE, so that cout and printf write in the order of their calls.
type consoleClass struct{ baseClass }

const (
	consoleFileField = baseSize
	lastReadField    = baseSize + 8 // what sungetc puts back
	consoleFieldsEnd = lastReadField + 4
	consoleSize      = baseSize + 16
)

// NewConsole returns a buffer on one of C's streams, which lasts as long as the process.
func NewConsole(p *guest.Process, ch chartype.Type, stream *stdio.Stream) guest.Pointer {
	o := member.At(p, ch, p.NewObject("the buffer of a standard stream", consoleSize))
	constructConsole(o, stream.File())
	return o.This
}

func constructConsole(o member.Object, file guest.Pointer) {
	construct(o, consoleKind)
	o.SetPointer(consoleFileField, file)
	o.SetInt(lastReadField, EOF)
}

func (b Buffer) takeConsole(other member.Object) {
	b.Copy(other, consoleFileField, consoleFieldsEnd)
	other.SetPointer(consoleFileField, guest.Null)
	other.SetInt(lastReadField, EOF)
}

func (b Buffer) stream() *stdio.Stream { return stdio.StreamAt(b.P, b.Pointer(consoleFileField)) }

func (b Buffer) isByteConsole() bool { return b.class == consoleKind && b.Char == chartype.Narrow }

func (b Buffer) consumeFromConsole(count int64) {
	if taken := b.stream().Take(b.Char.StreamBytes(count)); len(taken) > 0 {
		b.SetInt(lastReadField, rune(taken[len(taken)-1]))
	}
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

func (b Buffer) writeToConsole(text []byte) int64 {
	written, _ := b.stream().Write(text) // the count tells of a failure
	return int64(written)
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
		Base: describeBase(ch),
		Virtuals: virtuals(ch, consoleClass{}, seekoffSlot, seekposSlot, syncSlot, xsgetnSlot,
			underflowSlot, uflowSlot, pbackfailSlot, xsputnSlot, overflowSlot),
	})
	return library
}
