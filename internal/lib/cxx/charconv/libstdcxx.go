package charconv

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// libstdcxxH returns what <charconv> leaves out of line.
func libstdcxxH() guest.Library {
	library := guest.Library{Header: "charconv"}
	for _, each := range []struct {
		name   string
		format func(*guest.Process) softfloat.Format
	}{
		{"float", func(*guest.Process) softfloat.Format { return softfloat.Single }},
		{"double", func(*guest.Process) softfloat.Format { return softfloat.Double }},
		{"long double", func(p *guest.Process) softfloat.Format { return p.Target.LongDouble }},
		{"_Float128", func(*guest.Process) softfloat.Format { return softfloat.Quad }},
	} {
		from := guest.Function{
			Name: "std::from_chars(char const*, char const*, " + each.name + "&, std::chars_format)",
			Run:  func(p *guest.Process, c *guest.Call) { fromChars(p, c, each.format(p)) },
		}
		library.Functions = append(library.Functions, toChars(each.name, spell), from)
	}
	return library
}

func fromChars(p *guest.Process, c *guest.Call, format softfloat.Format) {
	first, last, result, style := c.Pointer(), c.Pointer(), c.Pointer(), notation(c.Int(4))
	value, length, code := read(p, first, last, format, style)
	if code == 0 {
		p.StoreFloat(result, value)
	}
	returnResult(p, c, first.Plus(length), code)
}
