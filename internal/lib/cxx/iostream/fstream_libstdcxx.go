package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
)

var fileBuffer = &bufferClass{
	size:    streambuf.FileSize,
	mangle:  chartype.Type.Mangle,
	destroy: func(o member.Object) { streambuf.FileOf(o).Destroy() },
	move:    streambuf.MoveFile,
	assign:  func(o member.Object, from guest.Pointer) { streambuf.FileOf(o).Assign(from) },
	swap:    func(o member.Object, with guest.Pointer) { streambuf.FileOf(o).Swap(with) },
}

func (c *class) fileOf(s stream) streambuf.File { return streambuf.FileOf(c.bufferOf(s.object())) }

func (c *class) defineFileStream(library *guest.Library, ch chartype.Type) {
	closed := c.holding("", func(b member.Object, _ *guest.Call) { streambuf.ConstructFile(b) })
	isOpen := func(s stream) bool { return c.fileOf(s).IsOpen() }
	constructors := []constructor{closed}
	methods := []member.Method[stream]{
		member.Func0("is_open()", isOpen),
		member.Func0("is_open() const", isOpen),
		member.Proc0("close()", func(s stream) { s.Raise(unless(!c.fileOf(s).Close().IsNull(), ios.Failed)) }),
	}
	addOpen := func(parameters string, open func(stream, *guest.Call)) {
		methods = append(methods, member.Proc("open("+parameters+")", open))
		finish := func(s stream, call *guest.Call) {
			closed.finish(s, call)
			open(s, call)
		}
		constructors = append(constructors, constructor{parameters: parameters, finish: finish})
	}
	addOpen("char const*, std::_Ios_Openmode", func(s stream, call *guest.Call) {
		s.noteOpening(c.fileOf(s).Open(call.Pointer(), c.takeMode(call)))
	})
	addOpen("PATH const&, std::_Ios_Openmode", func(s stream, call *guest.Call) {
		s.noteOpening(c.fileOf(s).Open(streambuf.PathOf(s.P, call.Pointer()), c.takeMode(call)))
	})
	c.defineMovable(library, ch, constructors...)
	library.Functions = slices.Concat(library.Functions,
		member.Bind(ch, c.qualified()+"::", member.Raw, c.rdbuf()),
		member.Bind(ch, c.qualified()+"::", streamOf, methods...))
}

func fstreamH(ch chartype.Type) guest.Library {
	library := guest.Library{Header: "fstream"}
	for _, c := range family("fstream", fileBuffer) {
		c.defineFileStream(&library, ch)
	}
	return library
}
