package iostream

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
)

var libstdcxxHabits = habits{
	sentryCatches: true, afterBadOutput: ios.Failed, afterShortNumber: ios.Bad, endUnit: output.syncOrGoBad,
}

var libstdcxxWiring = &wiring{
	newBuffer: streambuf.NewLibstdcxxConsole, flushesUnitBuffered: true, syncWithStdio: syncWithStdio,
}

func libstdcxxHeaders() (all []guest.Library) {
	for _, ch := range chartype.All {
		all = append(all,
			libstdcxxOstreamH(ch), libstdcxxIstreamH(ch), iomanipH(ch), complexH(ch), sstreamH(ch), fstreamH(ch))
	}
	libraryInit := guest.Proc0("std::ios_base_library_init()", func(*guest.Process) {})
	return append(all, iostreamH(libstdcxxWiring, libraryInit), syncstreamH())
}

// syncWithStdio, when asked not to, gives the streams buffers of their own that bypass C's. There is no way back.
func syncWithStdio(p *guest.Process, wanted int32) (was bool) {
	c := consoles.Of(p)
	was = !c.isUnsynced
	if was && wanted&1 == 0 {
		c.isUnsynced = true
		for _, s := range c.streams {
			s.Attach(streambuf.StandardFile(p, s.Char, s.file, s.mode))
		}
	}
	return was
}

var onNothing = constructor{"", func(s stream, _ *guest.Call) { s.Init(guest.Null) }}

// defineMovable is define with the members that move and swap, which every stream has out of line.
func (c *class) defineMovable(library *guest.Library, ch chartype.Type, constructors ...constructor) {
	move := constructor{parameters: c.qualified() + "&&", finish: c.move}
	c.define(library, abi.Libstdcxx, ch, append(constructors, move)...)
	c.add(library, ch, c.swapMember(), c.assignMember())
}

func (c *class) move(s stream, call *guest.Call) {
	other := streamOf(s.Sibling(call.Pointer()))
	s.Move(other.IOS)
	if c.reads {
		s.object().Exchange(other.object(), countField, inputSize)
	}
	if c.buffer != nil {
		buffer := c.bufferOf(s.object())
		c.buffer.move(buffer, c.bufferOf(other.object()).This)
		s.SetBuffer(buffer.This)
	}
}
