package format

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// isTerminal tells std::print whether to flush first.
func isTerminal(p *guest.Process, stream guest.Pointer) bool {
	file, err := descriptor.Of(p).File(stdio.StreamAt(p, stream).Descriptor())
	return err == nil && file.IsTerminal()
}

func libcxxH() guest.Library {
	library := guest.Library{Header: "format", Functions: []guest.Function{
		guest.Func1("std::__is_posix_terminal(_IO_FILE*)", isTerminal).Also("std::__is_posix_terminal(__sFILE*)"),
	}}
	// Up to version 16, the header leaves the destructor out of line.
	itanium.Define(&library,
		itanium.DerivedException("std::format_error", chartype.InLibcxx("format_error"), itanium.RuntimeError))
	return library
}
