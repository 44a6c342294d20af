package streambuf

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// A stdBuffer is a __stdinbuf or a __stdoutbuf. Their FILE always carries bytes, even for wchar_t,
// and the codecvt of their locale converts those. Neither can seek. No header shows their fields.
type stdBuffer struct{ Buffer }

const (
	isPutBackField    = consoleFieldsEnd // the character that was last read is to be read again
	stdConverterField = baseSize + 16    // null if characters are the file's own bytes
	stdCharacterField = baseSize + 24    // room for the character that is being converted
	stdBytesField     = baseSize + 32    // and for its bytes
	stdStateField     = stdBytesField + longestEncoding

	longestEncoding = 8
)

// NewLibcxxConsole returns a buffer that reads or writes one of C's streams, and lasts as long as the process.
func NewLibcxxConsole(p *guest.Process, ch chartype.Type, stream *stdio.Stream, mode Mode) guest.Pointer {
	of := stdoutKind
	if mode == In {
		of = stdinKind
	}
	s := stdBuffer{newConsole(p, ch, of, uint64(stdStateField+stateSize(p.Target)), stream)}
	s.useLocale(s.locale())
	return s.This
}

func (s stdBuffer) useLocale(in guest.Pointer) {
	s.SetPointer(stdConverterField, converterOf(s.Object, in))
}

func (s stdBuffer) converts() bool { return !s.Pointer(stdConverterField).IsNull() }

func (s stdBuffer) isDirect() bool { return !s.Bool(isPutBackField) && !s.converts() }

func (s stdBuffer) converter() converter {
	return converter{Object: s.Sibling(s.Pointer(stdConverterField)), state: s.This.Plus(stdStateField)}
}

func (s stdBuffer) characterRoom() area {
	return roomAt(s.This.Plus(stdCharacterField), uint64(s.Char))
}

// encode hands the bytes of a character to write, and reports whether all went well.
func (s stdBuffer) encode(c rune, write func([]byte) bool) bool {
	if !s.converts() {
		return write([]byte{byte(c)})
	}
	s.SetCharacter(stdCharacterField, c)
	sent, _ := s.converter().encode(s.characterRoom(), roomAt(s.This.Plus(stdBytesField), longestEncoding), write)
	return sent
}

// decode reads bytes until they make a character, and returns both.
func (s stdBuffer) decode() (c rune, bytes []byte) {
	converter, room := s.converter(), s.characterRoom()
	before := positionWith(s.P, 0, converter.state)
	for len(bytes) < longestEncoding {
		next := s.stream().Get()
		if next == stdio.EOF {
			break
		}
		bytes = append(bytes, byte(next))
		read := roomAt(s.This.Plus(stdBytesField), uint64(len(bytes)))
		s.P.Store(read.start, bytes)
		s.P.Store(converter.state, before.encodeState(s.P.Target))
		_, filled, ok := converter.convert(locale.DoIn, read, room)
		if !ok {
			break
		}
		if !filled.Equal(room.start) {
			return s.Character(stdCharacterField), bytes
		}
	}
	return EOF, nil
}

// giveBack returns bytes to the FILE, to be read again in their order.
func (s stdBuffer) giveBack(bytes []byte) bool {
	for _, each := range slices.Backward(bytes) {
		if !s.stream().Unget(each) {
			return false
		}
	}
	return true
}

// stdinClass is __stdinbuf.
type stdinClass struct{ onStream }

func (stdinClass) imbue(b Buffer, with guest.Pointer) { stdBuffer{b}.useLocale(with) }

func (stdinClass) underflow(b Buffer) rune {
	s := stdBuffer{b}
	if s.Bool(isPutBackField) {
		return s.Int(lastReadField)
	}
	if !s.converts() {
		return rune(s.stream().Peek())
	}
	if c, bytes := s.decode(); s.giveBack(bytes) {
		return c
	}
	return EOF
}

func (stdinClass) uflow(b Buffer) (c rune) {
	s := stdBuffer{b}
	switch {
	case s.Bool(isPutBackField):
		c = s.Int(lastReadField)
		s.SetInt(lastReadField, EOF)
		s.SetBool(isPutBackField, false)
		return c
	case s.converts():
		c, _ = s.decode()
	default:
		c = rune(s.stream().Get())
	}
	if c != EOF {
		s.SetInt(lastReadField, c)
	}
	return c
}

// pbackfail keeps the newest character to itself, where getchar does not see it.
func (stdinClass) pbackfail(b Buffer, c rune) rune {
	s := stdBuffer{b}
	last, isHeld := s.Int(lastReadField), s.Bool(isPutBackField)
	if isHeld && (c == EOF || !s.encode(last, s.giveBack)) {
		return EOF
	}
	if c == EOF {
		c = last
	}
	s.SetInt(lastReadField, c)
	s.SetBool(isPutBackField, c != EOF)
	return c
}

// stdoutClass is __stdoutbuf.
type stdoutClass struct{ onStream }

func (class stdoutClass) imbue(b Buffer, with guest.Pointer) {
	class.sync(b)
	stdBuffer{b}.useLocale(with)
}

func (class stdoutClass) overflow(b Buffer, c rune) rune {
	sent := true
	switch s := (stdBuffer{b}); {
	case c == EOF:
	case s.converts():
		sent = s.encode(c, writeTo(b.P, class.file(b)))
	default:
		sent = s.stream().Put(byte(c)) == nil
	}
	if !sent {
		return EOF
	}
	return notEOF(c)
}

func (class stdoutClass) xsputn(b Buffer, text chartype.Text) int64 {
	b.checkOutgoing(text)
	if (stdBuffer{b}).converts() {
		return class.baseClass.xsputn(b, text)
	}
	return int64(b.Char.Count(uint64(b.writeToConsole(text.Preview()))))
}

func (class stdoutClass) sync(b Buffer) int32 {
	s := stdBuffer{b}
	if s.converts() && !s.converter().unshift(writeTo(b.P, class.file(b))) || s.stream().Flush() != nil {
		return -1
	}
	return 0
}

func stdStreamH(ch chartype.Type) guest.Library {
	library := guest.Library{Header: "iostream"}
	define := func(of *kind, template string, slots ...int) {
		itanium.Define(&library, &itanium.Class{
			Name: ch.SpellStream(of.name), Mangled: chartype.InLibcxx(template, ch.Spell("@")),
			Base: describeBase(libcxxNames, ch), Virtuals: virtuals(libcxxNames, ch, of.class, slots...),
		})
	}
	define(stdinKind, "__stdinbuf", imbueSlot, underflowSlot, uflowSlot, pbackfailSlot)
	define(stdoutKind, "__stdoutbuf", imbueSlot, syncSlot, xsputnSlot, overflowSlot)
	return library
}
