package locale

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale/transcode"
)

// A codec is what one codecvt facet does.
type codec struct {
	internal, external transcode.Encoding
	greatest           rune
	longest            int32 // the bytes that a character may take
	consumesMark       bool
	generatesMark      bool
	followsMark        bool // which may give the other order of bytes
	stallsOnError      bool // bytes that are no character give partial
}

const byteOrderMark = 0xfeff

// Codecvt returns a locale's codecvt facet.
func Codecvt(p *guest.Process, char chartype.Type, locale guest.Pointer) guest.Pointer {
	return use(p, locale, standardIndex(char, codecvtKind))
}

// A CodecvtFunction is one of the virtual functions of a codecvt.
type CodecvtFunction int

// The functions, in their order in libstdc++.
const (
	DoOut CodecvtFunction = iota
	DoUnshift
	DoIn
	DoEncoding
	DoAlwaysNoconv
	DoLength
	DoMaxLength
)

// AskCodecvt calls a function of a codecvt.
func AskCodecvt(p *guest.Process, facet guest.Pointer, function CodecvtFunction, args ...guest.Word) int32 {
	place := int(function)
	if isSwapped := dialectOf(p).unshiftPlace == int(DoIn); isSwapped && (function == DoIn || function == DoUnshift) {
		place = int(DoIn + DoUnshift - function)
	}
	return int32(itanium.AskVirtual(p, facet, slot(p, place), args...).Bits)
}

// isIdentity reports whether the program's side is bytes too.
func (c codec) isIdentity() bool { return c.internal.Unit == 1 }

// inward returns the conversion of external text, and the length of any mark that it starts with.
func (c codec) inward(text []byte) (conversion transcode.Conversion, mark int) {
	for _, bigEndian := range []bool{false, true} {
		marked := c.external
		marked.BigEndian = bigEndian
		heeds := c.consumesMark && (c.followsMark || marked == c.external)
		if prefix := marked.Append(nil, byteOrderMark); heeds && bytes.HasPrefix(text, prefix) {
			c.external = marked
			mark = len(prefix)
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

func (t *transfer) room() uint64 { return t.toEnd.Sub(t.to) }

func (t *transfer) emit(text []byte) {
	t.p.Store(t.to, text)
	t.to = t.to.Plus(len(text))
}

func (c codec) in(t *transfer, text []byte) (int, transcode.Result) {
	conversion, mark := c.inward(text)
	taken, result := conversion.Convert(text[mark:], t.room(), t.emit)
	isFull := t.room() == 0 // and then nothing is looked at natively
	if result == transcode.Error && (isFull || c.stallsOnError) {
		result = transcode.Partial
	}
	return mark + taken, result
}

func (c codec) out(t *transfer, text []byte) (int, transcode.Result) {
	if c.generatesMark {
		mark := c.external.Append(nil, byteOrderMark)
		if uint64(len(mark)) > t.room() {
			return 0, transcode.Partial
		}
		t.emit(mark)
	}
	conversion := transcode.Conversion{From: c.internal, To: c.external, Greatest: c.greatest}
	return conversion.Convert(text, t.room(), t.emit)
}

// length is do_length: it returns how many bytes of external text make at most so many characters.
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

// A direction is codec.in or codec.out. It returns how many bytes of text it took.
type direction func(c codec, t *transfer, text []byte) (int, transcode.Result)

// transfer returns do_in or do_out.
func (of codecOf) transfer(convert direction) func(*guest.Process, *guest.Call) {
	return func(p *guest.Process, c *guest.Call) {
		codec := of(p, c.Pointer())
		c.Pointer() // the mbstate_t, which no codec needs
		t := transfer{p: p}
		t.from, t.fromEnd, t.fromNext = c.Pointer(), c.Pointer(), c.Pointer()
		t.to, t.toEnd, t.toNext = c.Pointer(), c.Pointer(), c.Pointer()
		taken, result := 0, transcode.NoConversion
		if !codec.isIdentity() {
			chartype.Narrow.Range(p, t.from, t.fromEnd).Scan(p, func(text []byte) int {
				taken, result = convert(codec, &t, text)
				return taken
			})
		}
		p.StorePointer(t.fromNext, t.from.Plus(taken))
		p.StorePointer(t.toNext, t.to)
		guest.Return(c, int32(result))
	}
}

// virtuals returns the functions of a codecvt between two types.
func (of codecOf) virtuals(d *dialect, internal, external string) []guest.Function {
	source := func(t string) string { return t + " const*, " + t + " const*, " + t + " const*&" }
	target := func(t string) string { return t + "*, " + t + "*, " + t + "*&" }
	name := func(member string, parameters ...string) string {
		return member + "(__mbstate_t&, " + strings.Join(parameters, ", ") + ") const"
	}
	virtuals := []guest.Function{
		{Name: name("do_out", source(internal), target(external)), Run: of.transfer(codec.out)},
		{Name: name("do_in", source(external), target(internal)), Run: of.transfer(codec.in)},
		guest.Func1("do_encoding() const", of.hasOneByteEach),
		guest.Func1("do_always_noconv() const", of.isIdentity),
		guest.Func5(name("do_length", external+" const*", external+" const*", "unsigned long"), of.length),
		guest.Func1("do_max_length() const", of.longest),
	}
	return slices.Insert(virtuals, d.unshiftPlace, guest.Func5(name("do_unshift", target(external)), unshift))
}

// unshift has nothing to write, since no codec has a state.
func unshift(p *guest.Process, _, _, to, _, next guest.Pointer) int32 {
	p.StorePointer(next, to)
	return int32(transcode.NoConversion)
}

func (of codecOf) hasOneByteEach(p *guest.Process, this guest.Pointer) bool {
	return of(p, this).longest == 1
}

func (of codecOf) isIdentity(p *guest.Process, this guest.Pointer) bool {
	return of(p, this).isIdentity()
}

func (of codecOf) longest(p *guest.Process, this guest.Pointer) int32 { return of(p, this).longest }

func (of codecOf) length(p *guest.Process, this, _, first, last guest.Pointer, most uint64) int32 {
	return of(p, this).length(p, chartype.Narrow.Range(p, first, last), most)
}

// localCodecvt returns the facet between a type and the bytes of its locale. The wide one has a locale_t.
func (d *dialect) localCodecvt(char chartype.Type, size uint64) *standardFacet {
	var of codecOf = func(p *guest.Process, this guest.Pointer) codec {
		c := codec{
			internal: transcode.Encoding{Unit: char.Size()}, external: transcode.UTF8,
			greatest: unicode.MaxASCII, longest: 1, stallsOnError: d.stallsOnBadBytes,
		}
		if char == chartype.Wide && isUnicode(p, this) {
			c.greatest = unicode.MaxRune
			c.longest = 6 // MB_CUR_MAX
		}
		return c
	}
	between := arguments{spelled: "CHAR, char, __mbstate_t", mangled: "I@c11__mbstate_tE"}
	return d.newFacet(char, "codecvt", between, size, ctypeCategory, of.virtuals(d, "CHAR", "char")...)
}
