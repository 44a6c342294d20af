package stdio

import (
	"io"
	"regexp"
	"sync"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	formatting "github.com/irrun/irrun/internal/lib/libc/printf"
	"github.com/irrun/irrun/internal/support/softfloat"
)

var strfromFormat = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^%(\.[0-9]*)?[aAeEfFgG]`) })

func strfroml(p *guest.Process, to guest.Pointer, size uint64, formatAt guest.Pointer, value softfloat.Float) int32 {
	const longestFormat = 32
	format := strfromFormat().Find(p.CStringN(formatAt, longestFormat))
	if format == nil {
		p.Fault(fault.BadCall, guest.Null,
			"the format should be one conversion of a floating-point number, with no flags and no width")
	}
	return printBounded(p, to, size, func(w io.Writer) int32 {
		charset.DecimalPoint.Require(p)
		return formatting.PrintValues(p, w, string(format), formatting.Value{Float: value})
	})
}

func strfromd(p *guest.Process, to guest.Pointer, size uint64, format guest.Pointer, value float64) int32 {
	return strfroml(p, to, size, format, softfloat.FromFloat64(softfloat.Double, value))
}

func strfromH() guest.Library {
	return header("stdlib.h", []guest.Function{
		guest.Func4("strfromd", strfromd).Also("strfromf"),
		guest.Func4("strfroml", strfroml),
	})
}
