// Package printf formats text as glibc's printf does.
//
// Output reaches its writer in one piece unless it is long, and then in pieces of
// bounded size, so no width or precision costs memory. Wide output goes a character
// at a time. The locale has no say in how numbers look.
package printf

import (
	"bytes"
	"io"
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/modifier"
)

// The printer of the last call is kept for the next, so that a call allocates nothing.
var spares = guest.NewState[*printer](nil)

type printer struct {
	process *guest.Process
	format  modifier.Format
	to      io.Writer
	putWide func(rune) error // for wide output, in place of the writer
	count   int              // of what has been printed
	ticks   int
	err     error

	arguments guest.Arguments
	values    []Value // all the arguments, if they were taken ahead
	taken     int     // how many of the values have gone to directives that give no position

	directive directive
	output    []byte // not yet given to the writer
	digits    []byte // scratch space for one conversion
}

// newPrinter removes the spare printer, since a signal handler may call printf in the middle of this call.
func newPrinter(process *guest.Process, to io.Writer, arguments guest.Arguments) *printer {
	spare := spares.Of(process)
	p := *spare
	*spare = nil
	if p == nil {
		p = new(printer)
	}
	*p = printer{process: process, to: to, arguments: arguments, output: p.output, digits: p.digits}
	return p
}

func (p *printer) isDarwin() bool { return p.process.Target.System == abi.Darwin }

// Print formats a program's arguments. It returns the number of bytes, or -1.
// Setting errno for a write that fails is up to the writer.
func Print(p *guest.Process, to io.Writer, format []byte, arguments guest.Arguments) int32 {
	return newPrinter(p, to, arguments).run(modifier.Format{Bytes: format})
}

// PrintWide is Print for wprintf. It counts characters.
func PrintWide(p *guest.Process, put func(rune) error, format guest.Pointer, arguments guest.Arguments) int32 {
	wide := newPrinter(p, nil, arguments)
	wide.putWide = put
	return wide.run(modifier.WideFormat(p, format))
}

// PrintValues is Print for a format of the library's own, which must be given all its values.
func PrintValues(p *guest.Process, to io.Writer, format string, values ...Value) int32 {
	own := newPrinter(p, to, nil)
	own.values = values
	return own.run(modifier.Format{Bytes: []byte(format)})
}

func (p *printer) run(format modifier.Format) int32 {
	if p.values == nil && bytes.IndexByte(format.Bytes, '$') >= 0 {
		format.Bytes = bytes.Clone(format.Bytes) // or a %n could change which arguments it needs
		p.takeAll(format.Bytes)
	}
	p.format = format
	p.walk(format.Bytes)
	p.flush()
	*spares.Of(p.process) = p
	if p.err != nil {
		return -1
	}
	return int32(p.count)
}

func (p *printer) walk(format []byte) {
	d := &p.directive
	for p.err == nil && len(format) > 0 {
		literal, rest, found := cutLiteral(format)
		p.literal(format, len(literal))
		if !found {
			return
		}
		var err error
		format, err = d.parse(rest, p.process.Target)
		if err != nil {
			p.fail(errno.Of(err))
			return
		}
		p.takeAmounts(d)
		if p.err == nil {
			p.convert(d, p.argument(d.valueFrom, d.kind()))
		}
		p.tick()
	}
}

// tick counts a small piece of work, since a format can do any amount and print nothing.
func (p *printer) tick() {
	const pollInterval = 64
	p.ticks++
	if p.ticks%pollInterval == 0 {
		p.process.Poll()
	}
}

// literal prints the first characters of what is left of the format.
func (p *printer) literal(rest []byte, length int) {
	if !p.isWide() {
		p.emit(rest[:length])
		return
	}
	for i := range length {
		p.emitWide(p.format.First(rest[i:]))
	}
}

// takeAmounts takes the arguments for a width and a precision that are given as *.
func (p *printer) takeAmounts(d *directive) {
	if d.widthFrom != noArgument {
		d.width = int(int32(p.argument(d.widthFrom, intKind).Whole))
		if d.width < 0 {
			d.width = -d.width
			d.left = true
		}
		if d.width > math.MaxInt32 {
			p.fail(errno.EOVERFLOW)
		}
	}
	if d.precisionFrom != noArgument {
		d.precision = int(int32(p.argument(d.precisionFrom, intKind).Whole))
	}
}

func (p *printer) convert(d *directive, value Value) {
	if d.grouped {
		charset.DigitGroups.Require(p.process) // the C locale has none
	}
	switch d.verb {
	case 'd', 'i':
		p.signed(d, value.Whole)
	case 'u', 'o', 'x', 'X', 'b', 'B':
		p.unsigned(d, value.Whole)
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		p.float(d, value.Float)
	case 'c', 'C':
		p.character(d, rune(value.Whole))
	case 's', 'S':
		p.string(d, value.pointer())
	case 'p':
		p.pointer(d, value.Whole)
	case 'n':
		p.process.StoreInt(value.pointer(), d.length.Size, int64(p.count))
	case 'm':
		p.text(d, truncate([]byte(errno.DescribeCurrent(p.process)), d.precision))
	case '%':
		p.emit([]byte("%"))
	default:
		p.digits = d.appendSpelling(p.digits[:0])
		p.emit(p.digits)
		p.literal(d.fromVerb, 1)
	}
}
