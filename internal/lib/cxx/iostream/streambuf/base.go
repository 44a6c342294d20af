package streambuf

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// baseClass is std::streambuf itself, which has no characters but those in its areas.
type baseClass struct{}

func (baseClass) file(Buffer) guest.Pointer { return guest.Null }

func (baseClass) imbue(Buffer, guest.Pointer) {}

func (baseClass) setbuf(b Buffer, _ guest.Pointer, _ int64) guest.Pointer { return b.This }

func (baseClass) seekoff(Buffer, int64, int32, Mode) Position { return Nowhere }

func (baseClass) seekpos(Buffer, Position, Mode) Position { return Nowhere }

func (baseClass) sync(Buffer) int32 { return 0 }

func (baseClass) showmanyc(Buffer) int64 { return 0 }

func (baseClass) underflow(Buffer) rune { return EOF }

func (baseClass) pbackfail(Buffer, rune) rune { return EOF }

func (baseClass) overflow(Buffer, rune) rune { return EOF }

func (baseClass) uflow(b Buffer) rune {
	if b.class.underflow(b) == EOF {
		return EOF
	}
	c := b.characterAt(b.area(getArea).next)
	b.bump(getArea, 1)
	return c
}

func (baseClass) xsgetn(b Buffer, to guest.Pointer, count int64) (got int64) {
	for got < count {
		next := b.Char.Advance(to, got)
		if ready := b.ready(); ready.Size() > 0 {
			piece := min(b.Count(ready), count-got)
			ready.Head(b.Char.StreamBytes(piece)).CopyTo(b.P, next)
			b.consume(piece)
			got += piece
			continue
		}
		if !b.uflowTo(next) {
			break
		}
		got++
	}
	return got
}

// uflowTo stores the character that uflow gives, and reports whether there was one.
// A stringbuf's is in memory already, so it is copied without being looked at.
func (b Buffer) uflowTo(to guest.Pointer) bool {
	if b.class.isString && b.Char == chartype.Narrow { // a wchar_t may be equal to EOF
		if b.class.underflow(b) == EOF {
			return false
		}
		b.text(b.area(getArea).next, 1).CopyTo(b.P, to)
		b.bump(getArea, 1)
		return true
	}
	c := b.class.uflow(b)
	if c == EOF {
		return false
	}
	b.Char.Store(b.P, to, c)
	return true
}

func (baseClass) xsputn(b Buffer, text chartype.Text) int64 {
	rest := text
	for rest.Size() > 0 {
		if put := b.area(putArea); b.left(put) > 0 {
			piece := min(b.left(put), b.Count(rest))
			size := b.Char.StreamBytes(piece)
			rest.Head(size).CopyTo(b.P, put.next)
			b.bumpFrom(putArea, put.next, piece)
			rest = rest.Skip(size)
			continue
		}
		if !b.overflowWith(rest.Head(uint64(b.Char))) {
			break
		}
		rest = rest.Skip(uint64(b.Char))
	}
	return b.Count(text) - b.Count(rest)
}

// overflowWith hands one character to overflow, and reports whether it was taken.
// A stringbuf only stores it, so for one of those it counts as copied and not as read.
func (b Buffer) overflowWith(character chartype.Text) bool {
	if !b.class.isString {
		return b.class.overflow(b, b.Char.At(character.Preview(), 0)) != EOF
	}
	c := b.Char.At(character.Preview(), 0)
	if b.class.overflow(b, c) == EOF {
		return false
	}
	// Overflow has stored only the value. Copy the original over that, unless growing the string has disturbed it.
	isStillThere := b.P.Extent(character.Start()) >= character.Size()
	if c != EOF && isStillThere && b.Char.At(character.Preview(), 0) == c {
		character.CopyTo(b.P, b.Char.Advance(b.area(putArea).next, -1))
	}
	return true
}

// notEOF is what overflow and pbackfail return when they succeed.
func notEOF(c rune) rune {
	if c == EOF {
		return 0
	}
	return c
}

// stepBack is the pbackfail of a buffer that puts back only into its get area.
// A character that differs from the one there is refused unless the area may be written.
func (b Buffer) stepBack(c rune, isWritable bool) rune {
	get := b.area(getArea)
	if !get.hasPrevious() {
		return EOF
	}
	if last := b.Sibling(b.Char.Advance(get.next, -1)); c != EOF && c != last.Character(0) {
		if !isWritable {
			return EOF
		}
		last.SetCharacter(0, c)
	}
	b.bump(getArea, -1)
	return notEOF(c)
}

// next is snextc.
func (b Buffer) next() rune {
	if b.Get() == EOF {
		return EOF
	}
	return b.Peek()
}

func (b Buffer) assign(other guest.Pointer) {
	from := Buffer{Object: b.Sibling(other)}
	b.copyAreas(from)
	locale.Assign(b.P, b.locale(), from.locale())
}

func (b Buffer) swap(other guest.Pointer) { b.Exchange(b.Sibling(other), firstField, baseSize) }

func (b Buffer) copyLocale(to guest.Pointer) { locale.Copy(b.P, to, b.locale()) }

func (b Buffer) replaceLocale(old, with guest.Pointer) {
	b.copyLocale(old)
	if caught := itanium.Try(b.P, func() { b.Imbue(with) }); caught != nil {
		locale.Destroy(b.P, old)
		caught.Rethrow()
	}
}

func areaMethods(field int, start, next, end, bump string) []method {
	return []method{
		member.Func0(start+"() const", func(b Buffer) guest.Pointer { return b.area(field).start }),
		member.Func0(next+"() const", func(b Buffer) guest.Pointer { return b.area(field).next }),
		member.Func0(end+"() const", func(b Buffer) guest.Pointer { return b.area(field).end }),
		member.Proc1(bump+"(int)", func(b Buffer, count int32) { b.bump(field, int64(count)) }),
	}
}

func describeBase(names *member.Names, ch chartype.Type) *itanium.Class {
	return &itanium.Class{
		Name: ch.SpellStream(baseName), Own: "basic_streambuf", Mangled: names.Mangle(ch, "basic_streambuf"),
		Destroy: func(p *guest.Process, this guest.Pointer) {
			locale.Destroy(p, this.Plus(layouts[p.Target.Cxx].locale))
		},
		Virtuals: virtuals(names, ch, baseClass{}, imbueSlot, setbufSlot, seekoffSlot, seekposSlot, syncSlot,
			showmanycSlot, xsgetnSlot, underflowSlot, uflowSlot, pbackfailSlot, xsputnSlot, overflowSlot),
	}
}

func streambufH(names *member.Names, ch chartype.Type) guest.Library {
	const prefix = baseName + "::"
	library := guest.Library{Header: "streambuf", Functions: slices.Concat(
		member.Bind(ch, prefix, member.Raw,
			member.Proc0("basic_streambuf()", func(o member.Object) { construct(o, baseKind) }),
			member.Proc1("basic_streambuf(std::streambuf const&)", func(o member.Object, other guest.Pointer) {
				constructCopy(o, baseKind, Of(o.Sibling(other)))
			})),
		member.Bind(ch, prefix, Of, areaMethods(getArea, "eback", "gptr", "egptr", "gbump")...),
		member.Bind(ch, prefix, Of, areaMethods(putArea, "pbase", "pptr", "epptr", "pbump")...),
		member.Bind(ch, prefix, Of,
			member.Proc3("setg(CHAR*, CHAR*, CHAR*)", func(b Buffer, start, next, end guest.Pointer) {
				b.setArea(getArea, area{start: start, next: next, end: end})
			}),
			member.Proc2("setp(CHAR*, CHAR*)", func(b Buffer, start, end guest.Pointer) {
				b.setArea(putArea, area{start: start, next: start, end: end})
			}),
			member.Proc1("operator=(std::streambuf const&)", Buffer.assign),
			member.Proc1("swap(std::streambuf&)", Buffer.swap),
			member.Make0("getloc() const", Buffer.copyLocale),
			member.Make1("pubimbue(std::locale const&)", Buffer.replaceLocale),
			member.Func2("pubsetbuf(CHAR*, long)", func(b Buffer, at guest.Pointer, count int64) guest.Pointer {
				return b.class.setbuf(b, at, count)
			}),
			seekoffMethod(names, "pubseekoff", Buffer.SeekBy),
			seekposMethod(names, "pubseekpos", Buffer.SeekTo),
			member.Func0("pubsync()", Buffer.Sync),
			member.Func0("in_avail()", Buffer.Available),
			member.Func0("sgetc()", Buffer.Peek),
			member.Func0("sbumpc()", Buffer.Get),
			member.Func0("snextc()", Buffer.next),
			member.Func2("sgetn(CHAR*, long)", Buffer.GetInto),
			member.Func0("sungetc()", func(b Buffer) rune { return b.Unget(EOF) }),
			member.Func1("sputbackc(CHAR)", func(b Buffer, c rune) rune { return b.Unget(ch.Truncate(c)) }),
			member.Func1("sputc(CHAR)", Buffer.PutCarried),
			member.Func2("sputn(CHAR const*, long)", Buffer.PutFrom)),
	)}
	itanium.Define(&library, describeBase(names, ch))
	return library
}
