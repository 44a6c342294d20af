package iostream

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// libc++'s headers inline the insertion and extraction of all but numbers, and nearly all of the string
// and file streams. The library has only some of those, and only for char.

var libcxxHabits = habits{catchesOwnFailure: true, afterShortNumber: ios.Bad | ios.Failed, endUnit: syncQuietly}

var libcxxWiring = &wiring{newBuffer: streambuf.NewLibcxxConsole, sharesBuffer: true, syncWithStdio: noteSyncing}

func libcxxHeaders() (all []guest.Library) {
	for _, ch := range chartype.All {
		all = append(all, libcxxOstreamH(ch), libcxxIstreamH(ch))
	}
	return append(all, libcxxSstreamH(), libcxxFstreamH(), iostreamH(libcxxWiring))
}

// takingWideInt has how the names end whose last parameter is a wint_t.
var takingWideInt = []string{"::overflow(unsigned int)", "::pbackfail(unsigned int)", "::ignore(long, unsigned int)"}

// withDarwinNames adds the names that rows have where wint_t is signed.
func withDarwinNames(headers []guest.Library) []guest.Library {
	for _, header := range headers {
		for i, row := range header.Functions {
			if slices.ContainsFunc(takingWideInt, func(end string) bool { return strings.HasSuffix(row.Name, end) }) {
				header.Functions[i] = row.Also(strings.TrimSuffix(row.Name, "unsigned int)") + "int)")
			}
		}
	}
	return headers
}

func syncQuietly(o output) {
	if o.State() != ios.Good {
		return
	}
	if caught := itanium.Try(o.P, o.syncOrGoBad); caught != nil {
		caught.Discard()
	}
}

// noteSyncing is sync_with_stdio, which changes nothing but its own next result.
func noteSyncing(p *guest.Process, wanted int32) (was bool) {
	c := consoles.Of(p)
	was, c.isUnsynced = !c.isUnsynced, wanted&1 == 0
	return was
}

// libcxxWrite does not trouble the buffer with an empty text.
func libcxxWrite(o output, from guest.Pointer, count int64) {
	if count == 0 {
		o.guard(0, func() {})
	} else {
		o.write(from, count)
	}
}

// libcxxInsertAll is operator<< for a streambuf.
func libcxxInsertAll(o output, from guest.Pointer) {
	o.guard(0, func() {
		if from.IsNull() {
			o.Raise(ios.Bad)
		} else {
			o.Try(ios.Failed, func() { o.Raise(o.copyFrom(from)) })
		}
	})
}

// fileOfOutput lets std::print find out whether a stream leads to a terminal.
func fileOfOutput(o output) guest.Pointer {
	if !o.HasBuffer() {
		return guest.Null
	}
	return o.Buffer().OutputFile()
}

func libcxxOstreamH(ch chartype.Type) guest.Library {
	own := []member.Method[output]{
		member.Proc2(outputPrefix+"write(CHAR const*, long)", libcxxWrite),
		member.Proc1(outputPrefix+"operator<<(std::streambuf*)", libcxxInsertAll),
		streambuf.ReturnsPosition(outputPrefix+"tellp()", output.tell),
	}
	if ch == chartype.Narrow {
		own = append(own, member.Func0("std::__get_ostream_file(std::ostream&)", fileOfOutput))
	}
	library := ostreamH(abi.Libcxx, ch, own...)
	ostream.defineSwappable(&library, ch)
	return library
}

func libcxxIstreamH(ch chartype.Type) guest.Library {
	library := istreamH(abi.Libcxx, ch, libcxxReader)
	istream.defineSwappable(&library, ch)
	if ch == chartype.Narrow {
		iostream.defineSwappable(&library, ch)
	}
	return library
}

func (c *class) defineSwappable(library *guest.Library, ch chartype.Type) {
	c.define(library, abi.Libcxx, ch, onBuffer)
	c.add(library, ch, c.swapMember())
}

func libcxxSstreamH() guest.Library {
	buffer := &bufferClass{
		size:    func(*abi.Target) int { return streambuf.LibcxxStringSize },
		mangle:  chartype.Type.MangleInLibcxxWithAllocator,
		destroy: func(o member.Object) { streambuf.LibcxxStringOf(o).Destroy() },
		assign:  func(o member.Object, from guest.Pointer) { streambuf.LibcxxStringOf(o).Assign(from) },
	}
	library := guest.Library{Header: "sstream"}
	for _, c := range family("stringstream", buffer) {
		c.define(&library, abi.Libcxx, chartype.Narrow)
		c.add(&library, chartype.Narrow, c.assignMember())
	}
	return library
}

func libcxxFstreamH() guest.Library {
	buffer := &bufferClass{
		size:    streambuf.LibcxxFileSize,
		mangle:  chartype.Type.MangleInLibcxx,
		destroy: func(o member.Object) { streambuf.LibcxxFileOf(o).Destroy() },
	}
	library := guest.Library{Header: "fstream"}
	for _, c := range slices.DeleteFunc(family("fstream", buffer), (*class).hasBoth) {
		open := func(o member.Object, path guest.Pointer, mode streambuf.Mode) {
			streamOf(o).noteOpening(streambuf.LibcxxFileOf(c.bufferOf(o)).Open(path, mode|c.defaultMode()))
		}
		c.define(&library, abi.Libcxx, chartype.Narrow)
		c.add(&library, chartype.Narrow,
			member.Proc2("open(char const*, unsigned int)", open),
			member.Proc2("open(std::string const&, unsigned int)",
				func(o member.Object, path guest.Pointer, mode streambuf.Mode) {
					open(o, streambuf.PathOf(o.P, path), mode)
				}))
	}
	return library
}
