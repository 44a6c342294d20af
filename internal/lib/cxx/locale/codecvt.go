package locale

import (
	"bytes"
	"unicode"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/transcode"
)

// A codec is what one codecvt facet does.
type codec struct {
	internal, external transcode.Encoding
	greatest           rune
	longest            int32 // the bytes that a character may take
	consumesMark       bool
	generatesMark      bool
}

const byteOrderMark = 0xfeff

// Codecvt returns a locale's codecvt facet.
func Codecvt(p *guest.Process, char chartype.Type, locale guest.Pointer) guest.Pointer {
	return use(p, locale, standardIndex(char, codecvtKind))
}

// isIdentity reports whether the program's side is bytes too.
func (c codec) isIdentity() bool { return c.internal.Unit == 1 }

// inward returns the conversion of external text, and the length of any mark that it starts with.
func (c codec) inward(text []byte) (conversion transcode.Conversion, mark int) {
	for _, bigEndian := range []bool{false, true} {
		marked := c.external
		marked.BigEndian = bigEndian
		if prefix := marked.Append(nil, byteOrderMark); c.consumesMark && bytes.HasPrefix(text, prefix) {
			c.external, mark = marked, len(prefix)
			break
		}
	}
	return transcode.Conversion{From: c.external, To: c.internal, Greatest: c.greatest}, mark
}

// A transfer is the arguments of do_in and do_out.
type transfer struct {
	p                       *guest.Process
	from, fromEnd, fromNext guest.Pointer
	to, toEnd, toNext       guest.Pointer
}

func (t *transfer) room() uint64 { return uint64(t.toEnd - t.to) }

func (t *transfer) emit(text []byte) {
	t.p.Store(t.to, text)
	t.to = t.to.Plus(len(text))
}

func (c codec) in(t *transfer, text []byte) (int, transcode.Result) {
	conversion, mark := c.inward(text)
	taken, result := conversion.Convert(text[mark:], t.room(), t.emit)
	return mark + taken, result
}

func (c codec) out(t *transfer, text []byte) (int, transcode.Result) {
	if mark := c.external.Append(nil, byteOrderMark); c.generatesMark {
		if uint64(len(mark)) > t.room() {
			return 0, transcode.Partial
		}
		t.emit(mark)
	}
	return transcode.Conversion{From: c.internal, To: c.external, Greatest: c.greatest}.Convert(text, t.room(), t.emit)
}

// length is do_length: it returns how many bytes the first characters of external text take, at most so many of them.
func (c codec) length(p *guest.Process, text chartype.Text, most uint64) (length int32) {
	most = min(most, text.Size())
	if c.isIdentity() {
		return int32(most)
	}
	text.Scan(p, func(external []byte) int {
		conversion, mark := c.inward(external)
		taken, _ := conversion.Convert(external[mark:], most*uint64(c.internal.Unit), func([]byte) {})
		length = int32(mark + taken)
		return mark + taken
	})
	return length
}

// A codecOf returns the codec of a facet.
type codecOf func(p *guest.Process, this guest.Pointer) codec

func (of codecOf) transfer(direction func(codec, *transfer, []byte) (int, transcode.Result)) func(*guest.Process, *guest.Call) {
	return func(p *guest.Process, c *guest.Call) {
		codec, _ := of(p, c.Pointer()), c.Pointer()
		t := transfer{p: p, from: c.Pointer(), fromEnd: c.Pointer(), fromNext: c.Pointer(), to: c.Pointer(), toEnd: c.Pointer(), toNext: c.Pointer()}
		taken, result := 0, transcode.NoConversion
		if !codec.isIdentity() {
			chartype.Narrow.Range(p, t.from, t.fromEnd).Scan(p, func(text []byte) int {
				taken, result = direction(codec, &t, text)
				return taken
			})
		}
		p.StorePointer(t.fromNext, t.from.Plus(taken))
		p.StorePointer(t.toNext, t.to)
		guest.Return(c, int32(result))
	}
}

// virtuals returns the functions of a codecvt between two types.
func (of codecOf) virtuals(internal, external string) []guest.Function {
	source := func(t string) string { return t + " const*, " + t + " const*, " + t + " const*&" }
	target := func(t string) string { return t + "*, " + t + "*, " + t + "*&" }
	return []guest.Function{
		{Name: "do_out(__mbstate_t&, " + source(internal) + ", " + target(external) + ") const", Run: of.transfer(codec.out)},
		guest.Func5("do_unshift(__mbstate_t&, "+target(external)+") const", func(p *guest.Process, _, _, to, _, next guest.Pointer) int32 {
			p.StorePointer(next, to)
			return int32(transcode.NoConversion)
		}),
		{Name: "do_in(__mbstate_t&, " + source(external) + ", " + target(internal) + ") const", Run: of.transfer(codec.in)},
		guest.Func1("do_encoding() const", func(p *guest.Process, this guest.Pointer) bool { return of(p, this).longest == 1 }),
		guest.Func1("do_always_noconv() const", func(p *guest.Process, this guest.Pointer) bool { return of(p, this).isIdentity() }),
		guest.Func5("do_length(__mbstate_t&, "+external+" const*, "+external+" const*, unsigned long) const",
			func(p *guest.Process, this, _, first, last guest.Pointer, most uint64) int32 {
				return of(p, this).length(p, chartype.Narrow.Range(p, first, last), most)
			}),
		guest.Func1("do_max_length() const", func(p *guest.Process, this guest.Pointer) int32 { return of(p, this).longest }),
	}
}

func codecvtFacet(char chartype.Type) *standardFacet {
	f := newFacet(char, "std::codecvt<CHAR, char, __mbstate_t>", "St7codecvtI@c11__mbstate_tE", 24, ctypeCategory,
		codecOf(func(p *guest.Process, this guest.Pointer) codec {
			c := codec{internal: transcode.Encoding{Unit: char.Size()}, external: transcode.UTF8, greatest: unicode.MaxASCII, longest: 1}
			if isUnicode(p, char, this) {
				c.greatest, c.longest = unicode.MaxRune, 6 // glibc's MB_CUR_MAX
			}
			return c
		}).virtuals("CHAR", "char")...)
	f.byName, f.fill = char.Spell("St14codecvt_bynameI@c11__mbstate_tE"), keepCLocale
	return f
}
