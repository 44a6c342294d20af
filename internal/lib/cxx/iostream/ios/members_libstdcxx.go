package ios

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

func (libstdcxx) baseMembers(class *itanium.Class) []guest.Function {
	return member.Bind(chartype.Narrow, baseName+"::", baseOf,
		member.Proc0("ios_base()", func(b Base) {
			class.Construct(b.P, b.This)
			constructBase(b.Object)
		}),
		member.Proc0("_M_init()", Base.resetFormat),
		member.Proc1("_M_move(std::ios_base&)", Base.move),
		member.Proc1("_M_swap(std::ios_base&)", Base.swap),
		member.Func1("_M_grow_words(int, bool)", Base.growWords),
		member.Proc2(registerCallback, Base.registerCallback),
		member.Proc1("_M_call_callbacks(std::ios_base::event)", Base.announce),
		member.Proc0("_M_dispose_callbacks()", Base.releaseCallbacks),
	)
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
		member.Proc1("_M_setstate(std::_Ios_Iostate)", IOS.markInHandler),
		member.Func0("exceptions() const", func(s IOS) uint32 { return uint32(s.exceptions()) }),
		member.Proc1("exceptions(std::_Ios_Iostate)", IOS.setExceptions),
	}
}

func (libstdcxx) members(ch chartype.Type, class *itanium.Class) []guest.Function {
	construct := func(s IOS) {
		class.Construct(s.P, s.This)
		Construct(s.Object)
	}
	move := func(s IOS, other guest.Pointer) { s.Move(Of(s.Sibling(other))) }
	return member.Bind(ch, Name+"::", Of, slices.Concat(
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
		})...)
}
