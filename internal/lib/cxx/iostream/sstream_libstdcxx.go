package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
)

var stringBuffer = &bufferClass{
	size:    func(*abi.Target) int { return streambuf.StringSize },
	mangle:  chartype.Type.MangleWithAllocator,
	destroy: func(o member.Object) { streambuf.StringOf(o).Destroy() },
	move:    streambuf.MoveString,
	assign:  func(o member.Object, from guest.Pointer) { streambuf.StringOf(o).Assign(from) },
	swap:    func(o member.Object, with guest.Pointer) { streambuf.StringOf(o).Swap(with) },
}

// holding returns a constructor that constructs the stream's buffer, and puts the stream on it.
func (c *class) holding(parameters string, construct func(buffer member.Object, call *guest.Call)) constructor {
	return constructor{parameters: parameters, finish: func(s stream, call *guest.Call) {
		buffer := c.bufferOf(s.object())
		construct(buffer, call)
		s.Init(buffer.This)
	}}
}

func (c *class) rdbuf() member.Method[member.Object] {
	return member.Func0("rdbuf() const", func(o member.Object) guest.Pointer { return c.bufferOf(o).This })
}

func (c *class) stringConstructors() []constructor {
	withMode := func(b member.Object, call *guest.Call) { streambuf.ConstructString(b, c.takeMode(call)) }
	return []constructor{
		c.holding("", func(b member.Object, _ *guest.Call) { streambuf.ConstructString(b, c.defaultMode()) }),
		c.holding("std::_Ios_Openmode", withMode),
		c.holding("std::_Ios_Openmode, std::allocator<CHAR> const&", withMode),
		c.holding("std::string const&, std::_Ios_Openmode", func(b member.Object, call *guest.Call) {
			streambuf.ConstructStringCopy(b, call.Pointer(), c.takeMode(call))
		}),
		c.holding("std::string&&, std::_Ios_Openmode", func(b member.Object, call *guest.Call) {
			streambuf.ConstructStringTaking(b, call.Pointer(), c.takeMode(call))
		}),
	}
}

func sstreamH(ch chartype.Type) guest.Library {
	library := guest.Library{Header: "sstream"}
	for _, c := range family("stringstream", stringBuffer) {
		c.defineMovable(&library, ch, c.stringConstructors()...)
		prefix := c.qualified() + "::"
		buffer := func(o member.Object) streambuf.String { return streambuf.StringOf(c.bufferOf(o)) }
		library.Functions = slices.Concat(library.Functions,
			member.Bind(ch, prefix, member.Raw, c.rdbuf()),
			member.Bind(ch, prefix, buffer, streambuf.StringAccessors()...))
	}
	return library
}
