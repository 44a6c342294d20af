package streambuf

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

type method = member.Method[Buffer]

// A class has the virtual functions of a streambuf. A Go type for a derived class embeds the one for its base.
type class interface {
	imbue(b Buffer, with guest.Pointer)
	setbuf(b Buffer, at guest.Pointer, count int64) guest.Pointer
	seekoff(b Buffer, offset int64, whence int32, mode Mode) Position
	seekpos(b Buffer, to Position, mode Mode) Position
	sync(b Buffer) int32
	showmanyc(b Buffer) int64
	xsgetn(b Buffer, to guest.Pointer, count int64) int64
	underflow(b Buffer) rune
	uflow(b Buffer) rune
	pbackfail(b Buffer, c rune) rune
	xsputn(b Buffer, text chartype.Text) int64
	overflow(b Buffer, c rune) rune

	// file returns the FILE that the buffer is on, or null.
	file(b Buffer) guest.Pointer
}

// The slots of those functions in the vtable.
const (
	imbueSlot = itanium.FirstVirtualSlot + iota
	setbufSlot
	seekoffSlot
	seekposSlot
	syncSlot
	showmanycSlot
	xsgetnSlot
	underflowSlot
	uflowSlot
	pbackfailSlot
	xsputnSlot
	overflowSlot
)

// virtuals returns some of a class's virtual functions, as rows for an [itanium.Class].
func virtuals(names *member.Names, ch chartype.Type, of class, slots ...int) []guest.Function {
	all := [...]method{
		imbueSlot:     member.Proc1("imbue(std::locale const&)", of.imbue),
		setbufSlot:    member.Func2("setbuf(CHAR*, long)", of.setbuf),
		seekoffSlot:   seekoffMethod(names, "seekoff", of.seekoff),
		seekposSlot:   seekposMethod(names, "seekpos", of.seekpos),
		syncSlot:      member.Func0("sync()", of.sync),
		showmanycSlot: member.Func0("showmanyc()", of.showmanyc),
		xsgetnSlot:    member.Func2("xsgetn(CHAR*, long)", of.xsgetn),
		underflowSlot: member.Func0("underflow()", of.underflow),
		uflowSlot:     member.Func0("uflow()", of.uflow),
		pbackfailSlot: member.Func1("pbackfail(INT)", of.pbackfail),
		xsputnSlot: member.Func2("xsputn(CHAR const*, long)", func(b Buffer, from guest.Pointer, count int64) int64 {
			return of.xsputn(b, b.text(from, count))
		}),
		overflowSlot: member.Func1("overflow(INT)", func(b Buffer, c guest.Carried) rune {
			b.checkCarried(c)
			return b.keepCarried(c, of.overflow(b, c.Int32()))
		}),
	}
	var chosen []method
	for _, slot := range slots {
		chosen = append(chosen, all[slot])
	}
	return member.Bind(ch, "", Of, chosen...)
}

const (
	baseName   = "std::streambuf"
	stringName = "std::stringbuf"
	fileName   = "std::filebuf"
)

// A kind is the dynamic type of a buffer. Kinds are compared by their addresses.
type kind struct {
	class
	name         string
	isString     bool // it only stores what it is given
	isNarrowOnly bool // the library leaves the class for wchar_t to the program
}

var (
	baseKind    = &kind{class: baseClass{}, name: baseName}
	foreignKind = &kind{class: foreignClass{}}
)

// kinds has the classes of each library, the most used first.
var kinds = [...][]*kind{
	abi.Libstdcxx: {consoleKind, stringKind, fileKind, baseKind},
	abi.Libcxx:    {stdoutKind, stdinKind, libcxxStringKind, libcxxFileKind, baseKind},
}

// A knownClass says what the first word of an object of one of the library's classes holds.
type knownClass struct {
	virtualPointer guest.Pointer
	kind           *kind
	char           chartype.Type
}

var knownClasses = guest.NewState(func(p *guest.Process) *[]knownClass {
	var known []knownClass
	for _, ch := range chartype.All {
		for _, each := range kinds[p.Target.Cxx] {
			if each.isNarrowOnly && ch != chartype.Narrow {
				continue
			}
			class := itanium.Class{Name: ch.SpellStream(each.name)}
			known = append(known, knownClass{virtualPointer: class.VirtualPointer(p), kind: each, char: ch})
		}
	}
	return &known
})

func classOf(o member.Object) *kind {
	virtualPointer := o.Pointer(0)
	for _, known := range *knownClasses.Of(o.P) {
		if known.virtualPointer.Equal(virtualPointer) && known.char == o.Char {
			return known.kind
		}
	}
	return foreignKind
}

// construct makes raw memory a buffer of one of the library's classes, with empty areas and the global locale.
func construct(o member.Object, of *kind) Buffer {
	b := Buffer{Object: o}
	b.clearAreas()
	locale.Construct(o.P, b.locale())
	return become(o, of)
}

// constructCopy is like construct, but takes the areas and the locale of another buffer.
func constructCopy(o member.Object, of *kind, other Buffer) Buffer {
	b := Buffer{Object: o}
	b.copyAreas(other)
	locale.Copy(o.P, b.locale(), other.locale())
	return become(o, of)
}

// become sets the vtable pointer of a buffer.
func become(o member.Object, of *kind) Buffer {
	for _, known := range *knownClasses.Of(o.P) {
		if known.kind == of && known.char == o.Char {
			o.SetPointer(0, known.virtualPointer)
		}
	}
	return Buffer{Object: o, class: of}
}

// foreignClass is any class of the program's own.
type foreignClass struct{}

func call(b Buffer, slot int, args ...guest.Word) guest.Word {
	return itanium.CallVirtual(b.P, b.This, slot, args...)
}

func ask(b Buffer, slot int, args ...guest.Word) guest.Word {
	return itanium.AskVirtual(b.P, b.This, slot, args...)
}

func callForCharacter(b Buffer, slot int, args ...guest.Word) rune {
	if c := rune(call(b, slot, args...).Bits); c != EOF {
		return b.Char.Truncate(c)
	}
	return EOF
}

func (foreignClass) file(Buffer) guest.Pointer { return guest.Null }

func (foreignClass) imbue(b Buffer, with guest.Pointer) { call(b, imbueSlot, with.Word()) }

func (foreignClass) sync(b Buffer) int32 { return int32(ask(b, syncSlot).Bits) }

func (foreignClass) showmanyc(b Buffer) int64 { return int64(ask(b, showmanycSlot).Bits) }

func (foreignClass) underflow(b Buffer) rune { return callForCharacter(b, underflowSlot) }

func (foreignClass) uflow(b Buffer) rune { return callForCharacter(b, uflowSlot) }

func (foreignClass) pbackfail(b Buffer, c rune) rune {
	return callForCharacter(b, pbackfailSlot, guest.Number(uint64(c)))
}

func (foreignClass) overflow(b Buffer, c rune) rune {
	return callForCharacter(b, overflowSlot, guest.Number(uint64(c)))
}

func (foreignClass) setbuf(b Buffer, at guest.Pointer, count int64) guest.Pointer {
	return call(b, setbufSlot, at.Word(), guest.Number(uint64(count))).Pointer()
}

func (foreignClass) xsgetn(b Buffer, to guest.Pointer, count int64) int64 {
	return int64(ask(b, xsgetnSlot, to.Word(), guest.Number(uint64(count))).Bits)
}

func (foreignClass) putFrom(b Buffer, from guest.Pointer, count int64) int64 {
	return int64(ask(b, xsputnSlot, from.Word(), guest.Number(uint64(count))).Bits)
}

func (f foreignClass) xsputn(b Buffer, text chartype.Text) (taken int64) {
	Lend(b.P, text.Size(), func(at guest.Pointer) {
		text.CopyTo(b.P, at)
		taken = f.putFrom(b, at, b.Count(text))
	})
	return taken
}

// Lend runs work with memory that the program can reach, where native code would use its stack.
func Lend(p *guest.Process, size uint64, work func(at guest.Pointer)) {
	at := p.NewObject("a local of the stream library", size)
	caught := itanium.Try(p, func() { work(at) })
	p.FreeObject(at)
	if caught != nil {
		caught.Rethrow()
	}
}
