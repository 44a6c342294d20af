package stdio

import (
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	formatting "github.com/irrun/irrun/internal/lib/libc/printf"
	"github.com/irrun/irrun/internal/lib/libc/transfer"
)

func fwide(p *guest.Process, file guest.Pointer, mode int32) int32 {
	s := StreamAt(p, file)
	s.orient(orientation(max(min(mode, 1), -1)))
	return int32(s.orientation)
}

func fputwc(p *guest.Process, character rune, file guest.Pointer) rune {
	return StreamAt(p, file).PutWide(character)
}

func putwchar(p *guest.Process, character rune) rune { return Stdout(p).PutWide(character) }

func fputws(p *guest.Process, text, file guest.Pointer) int32 {
	s := StreamAt(p, file)
	if !s.orient(wideOriented) {
		return EOF
	}
	for character := range charset.Wide(p, text) {
		if err := s.putWide(character); err != nil {
			return EOF
		}
	}
	return 1
}

func fgetwc(p *guest.Process, file guest.Pointer) rune { return StreamAt(p, file).GetWide() }

func getwchar(p *guest.Process) rune { return Stdin(p).GetWide() }

func ungetwc(p *guest.Process, character rune, file guest.Pointer) rune {
	return StreamAt(p, file).UngetWide(character)
}

func fgetws(p *guest.Process, to guest.Pointer, size int32, file guest.Pointer) guest.Pointer {
	s, buffer := StreamAt(p, file), transfer.Buffer{Process: p, At: to}
	var character rune
	failuresBefore := s.failures
	for room := int64(size) - 1; room > 0 && character != '\n'; room-- {
		character = s.GetWide()
		if character == EOF {
			break
		}
		buffer.Append(charset.AppendWide(p, nil, character))
	}
	if buffer.Size == 0 && size != 1 {
		return guest.Null
	}
	buffer.Finish(p.Target.WideCharSize)
	return s.unlessFailed(to, failuresBefore)
}

func fwprintf[A variadic](p *guest.Process, file, format guest.Pointer, arguments A) int32 {
	s := StreamAt(p, file)
	if !s.mayPrint(wideOriented) {
		return -1
	}
	return formatting.PrintWide(p, s.putWide, format, argumentsOf(arguments))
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
	room := size - 1 // the last is for the null character
	put := func(character rune) error {
		if room == 0 {
			return io.ErrShortBuffer
		}
		room--
		buffer.Append(charset.AppendWide(p, nil, character))
		return nil
	}
	count := formatting.PrintWide(p, put, format, argumentsOf(arguments))
	buffer.Finish(p.Target.WideCharSize)
	return count
}

func wideFamily[A variadic](prefix string) []guest.Function {
	return []guest.Function{
		guest.Func2(prefix+"wprintf", wprintf[A]),
		guest.Func3(prefix+"fwprintf", fwprintf[A]),
		guest.Func4(prefix+"swprintf", swprintf[A]),
	}
}

func wideH() guest.Library {
	families := slices.Concat(wideFamily[guest.Rest](""), wideFamily[guest.VaList]("v"), scanFamily(true))
	return header("wchar.h", families, []guest.Function{
		guest.Func2("open_wmemstream", openWmemstream),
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
