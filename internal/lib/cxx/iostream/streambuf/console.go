package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// onStream is what the buffers of cin and cout have in common. They have no areas, and hand
// every transfer to a FILE, so that cout and printf write in the order of their calls.
type onStream struct{ baseClass }

const (
	consoleFileField = baseSize
	lastReadField    = baseSize + 8 // what sungetc puts back
	consoleFieldsEnd = lastReadField + 4
)

func (onStream) file(b Buffer) guest.Pointer { return b.Pointer(consoleFileField) }

func newConsole(p *guest.Process, ch chartype.Type, of *kind, size uint64, stream *stdio.Stream) Buffer {
	b := construct(member.At(p, ch, p.NewObject("the buffer of a standard stream", size)), of)
	b.attach(stream.File())
	return b
}

func (b Buffer) attach(file guest.Pointer) {
	b.SetPointer(consoleFileField, file)
	b.SetInt(lastReadField, EOF)
}

// readsStreamBytes reports whether the buffer's next characters are just the next bytes of its FILE.
func (b Buffer) readsStreamBytes() bool {
	return b.Char == chartype.Narrow && (b.class == consoleKind || b.class == stdinKind && stdBuffer{b}.isDirect())
}

// writesStreamBytes reports whether the buffer's characters go to its FILE as they are.
func (b Buffer) writesStreamBytes() bool {
	return b.Char == chartype.Narrow && (b.class == consoleKind || b.class == stdoutKind && !stdBuffer{b}.converts())
}

func (b Buffer) stream() *stdio.Stream { return stdio.StreamAt(b.P, b.Pointer(consoleFileField)) }

func (b Buffer) consumeFromConsole(count int64) {
	if taken := b.stream().Take(b.Char.StreamBytes(count)); len(taken) > 0 {
		b.SetInt(lastReadField, rune(taken[len(taken)-1]))
	}
}

func (b Buffer) writeToConsole(text []byte) int64 {
	written, _ := b.stream().Write(text) // the count tells of a failure
	return int64(written)
}
