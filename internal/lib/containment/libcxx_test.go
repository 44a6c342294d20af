package containment

import (
	"encoding/binary"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/lib/cxx"
	"github.com/irrun/irrun/internal/lib/libc"
	"github.com/irrun/irrun/vm"
)

// A libcxxKit does the work of the constructors that libc++ has only in its headers.
type libcxxKit struct{}

var isNeededToBuild = regexp.MustCompile(`^VTT for |^vtable for std::stringbuf$|>::id$`)

func (libcxxKit) standardStreams() []string {
	return []string{"_ZNSt3__13cinE", "_ZNSt3__14coutE", "_ZNSt3__14wcinE", "_ZNSt3__15wcoutE"}
}

// string relies on zeros being an empty string in either layout.
func (libcxxKit) string(c *caller, w width) value {
	this := c.zeros()
	if w == "" {
		c.build("std::string::assign(char const*)", this, c.text(pick(c, texts)))
	} else {
		c.build("std::wstring::assign(wchar_t const*)", this, c.wideText(pick(c, texts)))
	}
	return value{this.word, "a std::" + string(w) + "string"}
}

func (v value) plus(offset uint64) value { return value{v.word + offset, v.origin} }

func (c *caller) store(at, word value) {
	_ = c.machine.Write(vm.Pointer(at.word), binary.LittleEndian.AppendUint64(nil, word.word)) // it may be null
}

// stream is always narrow, since the library has no wide stringbuf or filebuf.
func (k libcxxKit) stream(c *caller, _ width, class string) value {
	const addressPoint, modeField = 16, 96
	this := value{c.block("room", make([]byte, 2*blockSize)).word, "a std::" + class}
	base, buffer := "iostream", this.plus(24)
	switch class[0] {
	case 'i':
		base, buffer = "istream", this.plus(16)
	case 'o':
		base, buffer = "ostream", this.plus(8)
	}
	constructor := "std::" + base + "::basic_" + base + "(std::streambuf*) [base]"
	c.build(constructor, this, k.vtt(c, class), buffer)
	if strings.HasSuffix(class, "fstream") {
		c.build("std::filebuf::basic_filebuf()", buffer)
		c.build("std::filebuf::open(char const*, unsigned int)", buffer, c.path(), inAndOut)
		return this
	}
	c.build("std::streambuf::basic_streambuf()", buffer)
	c.store(buffer, c.global("vtable for std::stringbuf").plus(addressPoint))
	c.store(buffer.plus(modeField), inAndOut)
	c.build("std::stringbuf::str(std::string const&)", buffer, k.string(c, ""))
	return this
}

// vtt returns the part of a class's VTT that is for its base. The library has none for fstream.
func (libcxxKit) vtt(c *caller, class string) value {
	if class != "fstream" {
		return c.global("VTT for std::" + class).plus(8)
	}
	const toState = 432 // past the largest filebuf
	vtable := c.zeros()
	c.store(vtable, number(toState))
	return c.fill("a VTT", func(value) value { return vtable.plus(24) })
}

func (libcxxKit) facet(c *caller, class string) value {
	id := c.global(strings.Replace(class, "_byname", "", 1) + "::id")
	return c.build("std::locale::use_facet(std::locale::id&) const", c.locale(), id)
}

// The objects must be sound, or the rows would never get past their first checks.
func TestLibcxxKit(t *testing.T) {
	for _, triple := range []string{"x86_64-unknown-linux-gnu", "arm64-apple-macosx"} {
		program := compile(triple, "e", abi.Libcxx, slices.Concat(libc.Headers(), cxx.Headers(abi.Libcxx)))
		c := newCaller(t, program, vm.Options{})
		c.random, c.library = rand.New(rand.NewPCG(1, 1)), abi.Libcxx
		ostreamOffsets := map[string]uint64{"ostringstream": 0, "stringstream": 16, "ofstream": 0, "fstream": 16}
		for class, ostream := range ostreamOffsets {
			if !c.gives("std::ostream::operator<<(int)", c.kit().stream(c, "", class).plus(ostream), number(1)) {
				t.Errorf("%s: a %s cannot be written to", triple, class)
			}
		}
		if c.kit().facet(c, "std::ctype<wchar_t>").word == 0 {
			t.Errorf("%s: there is no ctype", triple)
		}
		c.close()
	}
}
