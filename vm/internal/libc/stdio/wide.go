package stdio

import (
	"io"
	"unicode/utf8"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/charset"
	"github.com/irrun/irrun/vm/internal/libc/errno"
	formatting "github.com/irrun/irrun/vm/internal/libc/printf"
	scanning "github.com/irrun/irrun/vm/internal/libc/scanf"
	"github.com/irrun/irrun/vm/internal/libc/transfer"
)

func fwide(p *guest.Process, file guest.Pointer, mode int32) int32 {
	s := StreamAt(p, file)
	s.orient(orientation(max(min(mode, 1), -1)))
	return int32(s.orientation)
}

// putWide writes a question mark for a character that the locale lacks.
func (s *Stream) putWide(character rune) error {
	if !s.orient(wideOriented) {
		return errno.EINVAL
	}
	encoded, ok := charset.Of(s.process).Append(nil, character)
	if !ok {
		encoded = []byte("?")
	}
	_, err := s.write(encoded)
	return err
}

// PutWide writes a wide character, and returns it or [EOF].
func (s *Stream) PutWide(character rune) rune {
	if s.putWide(character) != nil {
		return EOF
	}
	return character
}

func fputwc(p *guest.Process, character rune, file guest.Pointer) rune {
	return StreamAt(p, file).PutWide(character)
}

func putwchar(p *guest.Process, character rune) rune { return Stdout(p).PutWide(character) }

func fputws(p *guest.Process, text, file guest.Pointer) int32 {
	s := StreamAt(p, file)
	for character := range charset.Wide(p, text) {
		if s.putWide(character) != nil {
			return EOF
		}
	}
	return 1
}

// GetWide reads a wide character, or returns [EOF].
func (s *Stream) GetWide() rune {
	if !s.orient(wideOriented) || s.Peek() == EOF {
		return EOF
	}
	character := charset.Of(s.process).Decode(byte(s.Get()), s.Get)
	if character == charset.Invalid {
		_ = s.fail(errno.EILSEQ)
		return EOF
	}
	return character
}

func fgetwc(p *guest.Process, file guest.Pointer) rune { return StreamAt(p, file).GetWide() }

func getwchar(p *guest.Process) rune { return Stdin(p).GetWide() }

func ungetwc(p *guest.Process, character rune, file guest.Pointer) rune {
	return StreamAt(p, file).UngetWide(character)
}

// UngetWide pushes a wide character back, and returns it or [EOF].
func (s *Stream) UngetWide(character rune) rune {
	encoded, ok := charset.Of(s.process).Append(nil, character)
	for i := len(encoded) - 1; ok && i >= 0; i-- {
		ok = s.Unget(encoded[i])
	}
	if !ok {
		return EOF
	}
	return character
}

func fgetws(p *guest.Process, to guest.Pointer, size int32, file guest.Pointer) guest.Pointer {
	s, buffer := StreamAt(p, file), transfer.Buffer{Process: p, At: to}
	var character rune
	for room := int64(size) - 1; room > 0 && character != '\n'; room-- {
		if character = s.GetWide(); character == EOF {
			break
		}
		buffer.Append(charset.AppendWide(p, nil, character))
	}
	if buffer.Size == 0 && size != 1 {
		return 0
	}
	buffer.Finish(p.Target.WideCharSize)
	return to
}

// utf8Of copies a wide format or input into the form that the engines read.
func utf8Of(p *guest.Process, wide guest.Pointer) []byte {
	const longest = 16 << 20
	var text []byte
	for character := range charset.Wide(p, wide) {
		if text = utf8.AppendRune(text, character); len(text) > longest {
			p.Unsupported("a wide format or input of more than %d bytes", longest)
		}
	}
	return text
}

// A characterWriter takes the UTF-8 that wide formatting makes, a character at a time.
type characterWriter func(rune) error

func (put characterWriter) Write(text []byte) (int, error) {
	for i, character := range string(text) {
		if err := put(character); err != nil {
			return i, err
		}
	}
	return len(text), nil
}

func fwprintf[A variadic](p *guest.Process, file, format guest.Pointer, arguments A) int32 {
	s := StreamAt(p, file)
	if !s.orient(wideOriented) {
		return -1
	}
	return formatting.PrintWide(p, characterWriter(s.putWide), utf8Of(p, format), argumentsOf(arguments))
}

func wprintf[A variadic](p *guest.Process, format guest.Pointer, arguments A) int32 {
	return fwprintf(p, Stdout(p).object, format, arguments)
}

// swprintf, unlike snprintf, fails if the text does not fit.
func swprintf[A variadic](p *guest.Process, to guest.Pointer, size uint64, format guest.Pointer, arguments A) int32 {
	if size == 0 {
		return -1
	}
	buffer := transfer.Buffer{Process: p, At: to}
	count := formatting.PrintWide(p, characterWriter(func(character rune) error {
		if size--; size == 0 {
			return io.ErrShortBuffer
		}
		buffer.Append(charset.AppendWide(p, nil, character))
		return nil
	}), utf8Of(p, format), argumentsOf(arguments))
	buffer.Finish(p.Target.WideCharSize)
	return count
}

func fwscanf[A variadic](p *guest.Process, file, format guest.Pointer, arguments A) int32 {
	s := StreamAt(p, file)
	if !s.orient(wideOriented) {
		return EOF
	}
	return scanning.ScanWide(p, s, *charset.Of(p), utf8Of(p, format), argumentsOf(arguments))
}

func wscanf[A variadic](p *guest.Process, format guest.Pointer, arguments A) int32 {
	return fwscanf(p, Stdin(p).object, format, arguments)
}

func swscanf[A variadic](p *guest.Process, text, format guest.Pointer, arguments A) int32 {
	source := &stringSource{rest: append(utf8Of(p, text), 0)}
	return scanning.ScanWide(p, source, charset.Charset{UTF8: true}, utf8Of(p, format), argumentsOf(arguments))
}

func wideFamily[A variadic](v string) []guest.Function {
	return []guest.Function{
		guest.Func2(v+"wprintf", wprintf[A]),
		guest.Func3(v+"fwprintf", fwprintf[A]),
		guest.Func4(v+"swprintf", swprintf[A]),
		byStandard(guest.Func2(v+"wscanf", wscanf[A])),
		byStandard(guest.Func3(v+"fwscanf", fwscanf[A])),
		byStandard(guest.Func3(v+"swscanf", swscanf[A])),
	}
}

func wideH() guest.Library {
	return header("wchar.h", wideFamily[guest.Rest](""), wideFamily[guest.VaList]("v"), []guest.Function{
		guest.Func2("fwide", fwide),
		guest.Func2("fputwc", fputwc).Also("putwc", "fputwc_unlocked", "putwc_unlocked"),
		unlocked(guest.Func1("putwchar", putwchar)),
		unlocked(guest.Func2("fputws", fputws)),
		guest.Func1("fgetwc", fgetwc).Also("getwc", "fgetwc_unlocked", "getwc_unlocked"),
		unlocked(guest.Func0("getwchar", getwchar)),
		guest.Func2("ungetwc", ungetwc),
		unlocked(guest.Func3("fgetws", fgetws)),
	})
}
