package streambuf

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

var libcxxNames = member.NamesIn(abi.Libcxx)

var (
	libcxxStringKind = &kind{class: libcxxStringClass{}, name: stringName, isString: true, isNarrowOnly: true}
	libcxxFileKind   = &kind{class: libcxxFileClass{}, name: fileName, isNarrowOnly: true}
	stdinKind        = &kind{class: stdinClass{}, name: "std::__stdinbuf<CHAR>"}
	stdoutKind       = &kind{class: stdoutClass{}, name: "std::__stdoutbuf<CHAR>"}
)

func libcxxHeaders() (all []guest.Library) {
	for _, ch := range chartype.All {
		all = append(all, streambufH(libcxxNames, ch), stdStreamH(ch))
	}
	return append(all, libcxxStringbufH(), libcxxFilebufH())
}

// OutputFile returns the FILE that the buffer writes to, if it is a filebuf or is that of cout or cerr, and else null.
func (b Buffer) OutputFile() guest.Pointer {
	switch b.class {
	case stdinKind:
		return guest.Null
	case foreignKind:
		typeInfo := func(class string) guest.Word { return b.P.Symbol("typeinfo for " + class).Word() }
		cast := b.P.Call(b.P.Symbol("__dynamic_cast"),
			b.This.Word(), typeInfo(baseName), typeInfo(fileName), guest.Number(0))
		if cast.Pointer().IsNull() {
			return guest.Null
		}
		return libcxxFileClass{}.file(b)
	}
	return b.class.file(b)
}

// writeTo returns a function that gives bytes to one of C's streams, and reports whether it took them all.
func writeTo(p *guest.Process, file guest.Pointer) func([]byte) bool {
	return func(data []byte) bool {
		written, _ := stdio.StreamAt(p, file).Write(data) // the count tells of a failure
		return written == len(data)
	}
}
