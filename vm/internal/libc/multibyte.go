package libc

import (
	"unicode/utf8"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// What a conversion returns in place of a length.
const (
	invalidSequence    = -1
	incompleteSequence = -2
)

func mbCurMax(p *guest.Process) int32 {
	if usesUTF8(p) {
		return 6 // as glibc has it, though no character takes more than 4
	}
	return 1
}

// A shiftState is the start of an mbstate_t: a count, and that many bytes of a character not yet complete.
type shiftState [4]byte

var hiddenShiftState = staticBuffer("the hidden mbstate_t", len(shiftState{}))

func shiftStateAt(p *guest.Process, at guest.Pointer) *shiftState {
	if at == 0 {
		at = p.AddressOf(hiddenShiftState)
	}
	return (*shiftState)(p.Write(at, uint64(len(shiftState{}))))
}

// decode reads the next character, or the rest of one, and returns how many bytes it took.
func (s *shiftState) decode(p *guest.Process, from guest.Pointer, limit uint64) (c uint32, length int64) {
	var buffer [utf8.UTFMax]byte
	sequence := append(buffer[:0], s[1:1+s[0]%utf8.UTFMax]...)
	*s = shiftState{}
	for text := narrow.open(p, from); !utf8.FullRune(sequence); length++ {
		if uint64(length) == limit {
			s[0] = byte(copy(s[1:], sequence))
			return 0, incompleteSequence
		}
		sequence = append(sequence, byte(text.char(uint64(length))))
		if sequence[0] >= utf8.RuneSelf && !usesUTF8(p) {
			return 0, int64(fail(p, errno.EILSEQ))
		}
	}
	r, size := utf8.DecodeRune(sequence)
	if r == utf8.RuneError && size == 1 {
		return 0, int64(fail(p, errno.EILSEQ))
	}
	return uint32(r), length
}

// convert is mbrtowc, for a character of any size.
func (s *shiftState) convert(p *guest.Process, to guest.Pointer, size int, from guest.Pointer, limit uint64) int64 {
	if from == 0 {
		*s = shiftState{}
		return 0
	}
	c, length := s.decode(p, from, limit)
	if length < 0 {
		return length
	}
	if to != 0 {
		p.StoreUint(to, size, uint64(c))
	}
	if c == 0 {
		return 0
	}
	return length
}

func mbrtowc(p *guest.Process, to, from guest.Pointer, limit uint64, state guest.Pointer) int64 {
	return shiftStateAt(p, state).convert(p, to, p.Target.WideCharSize, from, limit)
}

func mbrtoc32(p *guest.Process, to, from guest.Pointer, limit uint64, state guest.Pointer) int64 {
	return shiftStateAt(p, state).convert(p, to, 4, from, limit)
}

func mbrlen(p *guest.Process, from guest.Pointer, limit uint64, state guest.Pointer) int64 {
	return mbrtowc(p, 0, from, limit, state)
}

func mbtowc(p *guest.Process, to, from guest.Pointer, limit uint64) int64 {
	return max(new(shiftState).convert(p, to, p.Target.WideCharSize, from, limit), invalidSequence)
}

func mblen(p *guest.Process, from guest.Pointer, limit uint64) int64 {
	return mbtowc(p, 0, from, limit)
}

func mbsinit(p *guest.Process, state guest.Pointer) bool {
	return state == 0 || p.LoadUint(state, 1) == 0
}

// encodeChar returns no bytes, and sets errno, for a character that the locale lacks.
func encodeChar(p *guest.Process, buffer *[utf8.UTFMax]byte, c uint32) []byte {
	if c >= utf8.RuneSelf && (!usesUTF8(p) || !utf8.ValidRune(rune(c))) {
		errno.Set(p, errno.EILSEQ)
		return nil
	}
	return utf8.AppendRune(buffer[:0], rune(c))
}

func wctomb(p *guest.Process, to guest.Pointer, c uint32) int64 {
	if to == 0 {
		return 0 // no encoding has shift states
	}
	sequence := encodeChar(p, new([utf8.UTFMax]byte), c)
	if sequence == nil {
		return invalidSequence
	}
	return int64(copy(p.Write(to, uint64(len(sequence))), sequence))
}

func wcrtomb(p *guest.Process, to guest.Pointer, c uint32) int64 {
	if to == 0 {
		return 1 // for a NUL
	}
	return wctomb(p, to, c)
}

// sameInBothWidths is btowc and wctob: only ASCII characters are ever one byte long.
func sameInBothWidths(_ *guest.Process, c uint32) int32 {
	if c >= utf8.RuneSelf {
		return -1
	}
	return int32(c)
}

func multibyteH() guest.Library {
	return guest.Library{Header: "wchar.h", Functions: []guest.Function{
		guest.Func0("__ctype_get_mb_cur_max", mbCurMax).Also("___mb_cur_max", "___mb_cur_max_func"),
		guest.Func2("mblen", mblen),
		guest.Func3("mbrlen", mbrlen).Also("__mbrlen"),
		guest.Func3("mbtowc", mbtowc),
		guest.Func4("mbrtowc", mbrtowc),
		guest.Func4("mbrtoc32", mbrtoc32),
		guest.Func1("mbsinit", mbsinit),
		guest.Func2("wctomb", wctomb).Also("__wctomb_chk"),
		guest.Func2("wcrtomb", wcrtomb).Also("c32rtomb", "__wcrtomb_chk"),
		guest.Func1("btowc", sameInBothWidths).Also("wctob"),
	}}
}
