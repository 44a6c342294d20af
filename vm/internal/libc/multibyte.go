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

// decodeString returns the count of characters, and where it stopped: null if at the string's end.
// With no destination it only counts.
func (s *shiftState) decodeString(p *guest.Process, to, from guest.Pointer, limit, room uint64) (int64, guest.Pointer) {
	count := uint64(0)
	for ; to == 0 || count < room; count++ {
		c, length := s.decode(p, from, limit)
		switch {
		case length == invalidSequence:
			return invalidSequence, from
		case length == incompleteSequence:
			return int64(count), from + guest.Pointer(limit)
		case to != 0:
			wide.store(p, wide.plus(p, to, count), c)
		}
		if c == 0 {
			return int64(count), 0
		}
		from, limit = from.Plus(int(length)), limit-uint64(length)
	}
	return int64(count), from
}

// encodeString is the inverse of decodeString. It writes no part of a character that does not fit.
func encodeString(p *guest.Process, to, from guest.Pointer, limit, room uint64) (int64, guest.Pointer) {
	text, used, i := wide.open(p, from), uint64(0), uint64(0)
	for ; i < limit && (to == 0 || used < room); i++ {
		sequence := encodeChar(p, new([utf8.UTFMax]byte), text.char(i))
		size := uint64(len(sequence))
		switch {
		case sequence == nil:
			return invalidSequence, text.pointer(i)
		case to != 0 && used+size > room:
			return int64(used), text.pointer(i)
		case to != 0:
			copy(p.Write(to+guest.Pointer(used), size), sequence)
		}
		if sequence[0] == 0 {
			return int64(used), 0
		}
		used += size
	}
	return int64(used), text.pointer(i)
}

func mbstowcs(p *guest.Process, to, from guest.Pointer, room uint64) int64 {
	count, _ := new(shiftState).decodeString(p, to, from, noLimit, room)
	return count
}

func mbsnrtowcs(p *guest.Process, to, source guest.Pointer, limit, room uint64, stateAt guest.Pointer) int64 {
	state := *shiftStateAt(p, stateAt)
	count, rest := state.decodeString(p, to, p.LoadPointer(source), limit, room)
	if to != 0 {
		p.StorePointer(source, rest)
		*shiftStateAt(p, stateAt) = state
	}
	return count
}

func mbsrtowcs(p *guest.Process, to, source guest.Pointer, room uint64, state guest.Pointer) int64 {
	return mbsnrtowcs(p, to, source, noLimit, room, state)
}

func wcstombs(p *guest.Process, to, from guest.Pointer, room uint64) int64 {
	count, _ := encodeString(p, to, from, noLimit, room)
	return count
}

func wcsnrtombs(p *guest.Process, to, source guest.Pointer, limit, room uint64) int64 {
	count, rest := encodeString(p, to, p.LoadPointer(source), limit, room)
	if to != 0 {
		p.StorePointer(source, rest)
	}
	return count
}

func wcsrtombs(p *guest.Process, to, source guest.Pointer, room uint64) int64 {
	return wcsnrtombs(p, to, source, noLimit, room)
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
		guest.Func3("mbstowcs", mbstowcs),
		guest.Func4("mbsrtowcs", mbsrtowcs).Also("__mbsrtowcs_chk"),
		guest.Func5("mbsnrtowcs", mbsnrtowcs).Also("__mbsnrtowcs_chk"),
		guest.Func3("wcstombs", wcstombs),
		guest.Func3("wcsrtombs", wcsrtombs).Also("__wcsrtombs_chk"),
		guest.Func4("wcsnrtombs", wcsnrtombs).Also("__wcsnrtombs_chk"),
	}}
}
