package libc

import (
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// What a conversion returns in place of a length.
const (
	invalidSequence    = -1
	incompleteSequence = -2
	restOfCharacter    = -3 // which an earlier call has read
)

func mbCurMax(p *guest.Process) int32 {
	if usesUTF8(p) {
		return 6 // as glibc has it, though no character takes more than 4
	}
	return 1
}

// darwinMbCurMax is MB_CUR_MAX there, unless the program includes xlocale.h.
var darwinMbCurMax = &guest.Variable{Name: "__mb_cur_max", Size: guest.IntSize, Init: storeMbCurMax}

func storeMbCurMax(p *guest.Process, at guest.Pointer) { p.StoreInt(at, 4, int64(mbCurMax(p))) }

// A shiftState is the start of an mbstate_t: a count, and that many bytes of a character not yet complete.
type shiftState [shiftStateSize]byte

const shiftStateSize = 4

// hiddenState declares the mbstate_t that one function uses when it is given none.
func hiddenState(function string) *guest.Variable {
	return staticBuffer("the mbstate_t of "+function, shiftStateSize)
}

var mbrtowcState, mbrlenState = hiddenState("mbrtowc"), hiddenState("mbrlen")

// shiftStateAt returns the caller's mbstate_t, or the function's own if that is null.
func shiftStateAt(p *guest.Process, at guest.Pointer, hidden *guest.Variable) guest.Pointer {
	if at.IsNull() {
		return p.AddressOf(hidden)
	}
	return at
}

// updateShiftState lets a conversion read and change the mbstate_t that [shiftStateAt] chooses.
func updateShiftState(p *guest.Process, at guest.Pointer, hidden *guest.Variable, convert func(*shiftState)) {
	p.Update(shiftStateAt(p, at, hidden), shiftStateSize, func(view []byte) { convert((*shiftState)(view)) })
}

// decode reads the next character, or the rest of one, and returns how many bytes it took.
func (s *shiftState) decode(p *guest.Process, from guest.Pointer, limit uint64) (c uint32, length int64) {
	var buffer [utf8.UTFMax]byte
	pending := s[0] % utf8.UTFMax // the program may have stored any count
	sequence := append(buffer[:0], s[1:1+pending]...)
	*s = shiftState{}
	for text := narrow.open(p, from); !utf8.FullRune(sequence); length++ {
		if uint64(length) == limit {
			s[0] = byte(copy(s[1:], sequence))
			return 0, incompleteSequence
		}
		sequence = append(sequence, byte(text.Char(uint64(length))))
		if sequence[0] >= utf8.RuneSelf && !usesUTF8(p) {
			return 0, int64(errno.Fail(p, errno.EILSEQ))
		}
	}
	r, size := utf8.DecodeRune(sequence)
	if r == utf8.RuneError && size == 1 {
		return 0, int64(errno.Fail(p, errno.EILSEQ))
	}
	return uint32(r), length
}

// restart is decode as mbrtowc does it: a null pointer stands for "", and a NUL has the length 0.
func (s *shiftState) restart(p *guest.Process, from guest.Pointer, limit uint64) (c uint32, length int64) {
	if from.IsNull() {
		isInitial := s[0] == 0
		*s = shiftState{}
		if !isInitial {
			return 0, int64(errno.Fail(p, errno.EILSEQ))
		}
		return 0, 0
	}
	c, length = s.decode(p, from, limit)
	if c == 0 {
		return 0, min(length, 0)
	}
	return c, length
}

// convert is mbrtowc, for a character of any size.
func (s *shiftState) convert(p *guest.Process, to guest.Pointer, size int, from guest.Pointer, limit uint64) int64 {
	c, length := s.restart(p, from, limit)
	if !to.IsNull() && !from.IsNull() && length >= 0 {
		p.StoreUint(to, size, uint64(c))
	}
	return length
}

func mbrtowc(p *guest.Process, to, from guest.Pointer, limit uint64, state guest.Pointer) (length int64) {
	updateShiftState(p, state, mbrtowcState, func(s *shiftState) {
		length = s.convert(p, to, p.Target.WideCharSize, from, limit)
	})
	return length
}

func mbrlen(p *guest.Process, from guest.Pointer, limit uint64, state guest.Pointer) (length int64) {
	updateShiftState(p, state, mbrlenState, func(s *shiftState) { _, length = s.restart(p, from, limit) })
	return length
}

func mbtowc(p *guest.Process, to, from guest.Pointer, limit uint64) int64 {
	return max(new(shiftState).convert(p, to, p.Target.WideCharSize, from, limit), invalidSequence)
}

func mblen(p *guest.Process, from guest.Pointer, limit uint64) int64 {
	return mbtowc(p, guest.Null, from, limit)
}

func mbsinit(p *guest.Process, state guest.Pointer) bool {
	return state.IsNull() || p.LoadUint(state, 1) == 0
}

// encodeChar returns no bytes, and sets errno, for a character that the locale lacks.
func encodeChar(p *guest.Process, buffer *[utf8.UTFMax]byte, c uint32) []byte {
	sequence, exists := charset.Of(p).Append(buffer[:0], rune(c))
	if !exists {
		errno.Set(p, errno.EILSEQ)
		return nil
	}
	return sequence
}

func wctomb(p *guest.Process, to guest.Pointer, c uint32) int64 {
	if to.IsNull() {
		return 0 // no encoding has shift states
	}
	sequence := encodeChar(p, new([utf8.UTFMax]byte), c)
	if sequence == nil {
		return invalidSequence
	}
	p.Store(to, sequence)
	return int64(len(sequence))
}

func wcrtomb(p *guest.Process, to guest.Pointer, c uint32) int64 {
	if to.IsNull() {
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
		guest.Func1("mbsinit", mbsinit),
		guest.Func2("wctomb", wctomb).Also("__wctomb_chk"),
		guest.Func2("wcrtomb", wcrtomb).Also("__wcrtomb_chk"),
		guest.Func1("btowc", sameInBothWidths).Also("wctob"),
	}}
}
