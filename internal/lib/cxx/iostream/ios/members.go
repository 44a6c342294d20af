package ios

import (
	"io"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/failure"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/cxx/locale/numeral"
)

const (
	baseName = "std::ios_base"
	// Name is the name of basic_ios, for [chartype.Type.SpellStream] to spell.
	Name = "std::ios"
)

// Libraries returns what <ios> leaves out of line, but for what concerns the standard streams.
func Libraries() []guest.Library {
	base := &itanium.Class{
		Name: baseName, Mangled: "St8ios_base",
		Destroy: func(p *guest.Process, this guest.Pointer) { Base{member.At(p, chartype.Narrow, this)}.Destroy() },
	}
	return []guest.Library{baseH(base), iosH(chartype.Narrow, base), iosH(chartype.Wide, base), failure.Library()}
}

func baseH(class *itanium.Class) guest.Library {
	library := guest.Library{Header: "ios", Variables: constants()}
	library.Functions = append(member.Bind(chartype.Narrow, baseName+"::", baseOf,
		member.Proc0("ios_base()", func(b Base) {
			class.Construct(b.P, b.This)
			constructBase(b.Object)
		}),
		member.Proc0("_M_init()", Base.resetFormat),
		member.Proc1("_M_move(std::ios_base&)", Base.move),
		member.Proc1("_M_swap(std::ios_base&)", Base.swap),
		member.Make1("imbue(std::locale const&)", Base.imbue),
		member.Func1("_M_grow_words(int, bool)", Base.growWords),
		member.Proc2("register_callback(void (*)(std::ios_base::event, std::ios_base&, int), int)",
			Base.registerCallback),
		member.Proc1("_M_call_callbacks(std::ios_base::event)", Base.announce),
		member.Proc0("_M_dispose_callbacks()", Base.releaseCallbacks),
	), guest.Func0(baseName+"::xalloc()", allocateIndex))
	itanium.Define(&library, class)
	return library
}

// constants returns the static members, which have addresses only for a program that takes one by reference.
func constants() (all []*guest.Variable) {
	define := func(name string, value uint32) {
		all = append(all, &guest.Variable{
			Name: baseName + "::" + name,
			Size: guest.IntSize,
			Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 4, uint64(value)) },
		})
	}
	// Each line names the bits of one type, the lowest first.
	for _, bits := range []string{
		"boolalpha dec fixed hex internal left oct right scientific " +
			"showbase showpoint showpos skipws unitbuf uppercase",
		"badbit eofbit failbit",
		"app ate binary in out trunc",
	} {
		for i, name := range strings.Fields(bits) {
			define(name, 1<<i)
		}
	}
	define("adjustfield", uint32(numeral.AdjustField))
	define("basefield", uint32(numeral.BaseField))
	define("floatfield", uint32(numeral.FloatField))
	define("goodbit", uint32(Good))
	define("beg", io.SeekStart)
	define("cur", io.SeekCurrent)
	define("end", io.SeekEnd)
	return all
}

// property returns the two overloads that get a value, and that set it and return the old one.
func property[T int32 | guest.Pointer](name, valueType string, get func(IOS) T, set func(IOS, T)) []member.Method[IOS] {
	return []member.Method[IOS]{
		member.Func0(name+"() const", get),
		member.Func1(name+"("+valueType+")", func(s IOS, value T) T {
			old := get(s)
			set(s, value)
			return old
		}),
	}
}

func stateMethods() []member.Method[IOS] {
	return []member.Method[IOS]{
		member.Func0("rdstate() const", func(s IOS) uint32 { return uint32(s.State()) }),
		member.Func0("good() const", func(s IOS) bool { return s.State() == Good }),
		member.Func0("eof() const", func(s IOS) bool { return s.State()&AtEnd != 0 }),
		member.Func0("bad() const", func(s IOS) bool { return s.State()&Bad != 0 }),
		member.Func0("fail() const", IOS.HasFailed),
		member.Func0("operator!() const", IOS.HasFailed),
		member.Func0("operator bool() const", func(s IOS) bool { return !s.HasFailed() }),
		member.Func0("operator void*() const", func(s IOS) guest.Pointer {
			if s.HasFailed() {
				return guest.Null
			}
			return s.This
		}),
		member.Proc1("clear(std::_Ios_Iostate)", IOS.Reset),
		member.Proc1("setstate(std::_Ios_Iostate)", func(s IOS, state State) { s.Reset(s.State() | state) }),
		member.Proc1("_M_setstate(std::_Ios_Iostate)", func(s IOS, state State) {
			if s.mark(state) {
				s.P.Call(s.P.Symbol("__cxa_rethrow"))
			}
		}),
		member.Func0("exceptions() const", func(s IOS) uint32 { return uint32(s.exceptions()) }),
		member.Proc1("exceptions(std::_Ios_Iostate)", IOS.setExceptions),
	}
}

func iosH(ch chartype.Type, base *itanium.Class) guest.Library {
	class := &itanium.Class{Name: ch.SpellStream(Name), Own: "basic_ios", Mangled: ch.Mangle("basic_ios"), Base: base}
	construct := func(s IOS) {
		class.Construct(s.P, s.This)
		Construct(s.Object)
	}
	move := func(s IOS, other guest.Pointer) { s.Move(Of(s.Sibling(other))) }
	library := guest.Library{Header: "ios", Functions: member.Bind(ch, Name+"::", Of, slices.Concat(
		stateMethods(),
		property("tie", "std::ostream*", IOS.Tie, IOS.SetTie),
		property("fill", "CHAR", IOS.Fill, IOS.SetFill),
		property("rdbuf", "std::streambuf*", func(s IOS) guest.Pointer { return s.Pointer(bufferField) }, IOS.Attach),
		[]member.Method[IOS]{
			member.Proc0("basic_ios()", construct),
			member.Proc1("basic_ios(std::streambuf*)", func(s IOS, buffer guest.Pointer) {
				construct(s)
				s.Init(buffer)
			}),
			member.Proc1("init(std::streambuf*)", IOS.Init),
			member.Proc1("set_rdbuf(std::streambuf*)", IOS.SetBuffer),
			member.Proc1("move(std::ios&)", move),
			member.Proc1("move(std::ios&&)", move),
			member.Proc1("swap(std::ios&)", func(s IOS, other guest.Pointer) { s.Swap(Of(s.Sibling(other))) }),
			member.Proc1("copyfmt(std::ios const&)", IOS.copyFormat),
			member.Make1("imbue(std::locale const&)", IOS.imbue),
			member.Proc1("_M_cache_locale(std::locale const&)", IOS.cacheFacets),
			member.Func1("widen(char) const", func(s IOS, c int32) rune { return s.Widen(byte(c)) }),
			member.Func2("narrow(CHAR, char) const", func(s IOS, c, otherwise rune) int32 {
				return int32(locale.Narrow(s.P, s.Char, s.ctype(), ch.Truncate(c), byte(otherwise)))
			}),
		})...)}
	itanium.Define(&library, class)
	return library
}
