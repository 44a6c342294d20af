// Package printf formats text as glibc's printf does.
//
// Output reaches its writer in one piece unless it is long, and then in pieces of
// bounded size, so no width or precision costs memory.
package printf

import (
	"bytes"
	"io"
	"math"
	"unicode/utf8"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

const pieceSize = 8 << 10

// The printer of the last call is kept for the next, so that a call allocates nothing.
var spares = guest.NewState[*printer](nil)

type printer struct {
	process *guest.Process
	to      io.Writer
	wide    bool // the text is UTF-8, and is counted in characters
	count   int
	err     error

	arguments guest.Arguments
	values    []Value // all the arguments, if they were taken ahead
	taken     int

	directive      directive
	output, digits []byte
}

// newPrinter takes the spare, so that a call within this one cannot use it too.
func newPrinter(process *guest.Process, to io.Writer, arguments guest.Arguments) *printer {
	spare := spares.Of(process)
	p := *spare
	if *spare = nil; p == nil {
		p = new(printer)
	}
	*p = printer{process: process, to: to, arguments: arguments, output: p.output, digits: p.digits}
	return p
}

// Print formats a program's arguments. It returns the number of bytes, or -1.
// Setting errno for a write that fails is up to the writer.
func Print(p *guest.Process, to io.Writer, format []byte, arguments guest.Arguments) int32 {
	return newPrinter(p, to, arguments).run(format)
}

// PrintWide is Print for wprintf. The format and each piece of output are UTF-8, and it counts characters.
func PrintWide(p *guest.Process, to io.Writer, format []byte, arguments guest.Arguments) int32 {
	wide := newPrinter(p, to, arguments)
	wide.wide = true
	return wide.run(format)
}

// PrintValues is Print for a format of the library's own, which must be given all its values.
func PrintValues(p *guest.Process, to io.Writer, format string, values ...Value) int32 {
	own := newPrinter(p, to, nil)
	own.values = values
	return own.run([]byte(format))
}

func (p *printer) run(format []byte) int32 {
	if p.values == nil && bytes.IndexByte(format, '$') >= 0 {
		format = bytes.Clone(format) // a %n could change it, and so the arguments that it needs
		p.takeAll(format)
	}
	p.walk(format)
	p.spill()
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
		p.emit(literal)
		if !found {
			return
		}
		var err error
		if format, err = d.parse(rest, p.process.Target); err != nil {
			p.fail(errno.Of(err))
			return
		}
		p.takeAmounts(d)
		p.convert(d, p.argument(d.valueFrom, d.kind()))
	}
}

func (p *printer) takeAmounts(d *directive) {
	if d.widthFrom != noArgument {
		if d.width = int(int32(p.argument(d.widthFrom, intKind).Whole)); d.width < 0 {
			d.width, d.left = -d.width, true
		}
	}
	if d.precisionFrom != noArgument {
		d.precision = int(int32(p.argument(d.precisionFrom, intKind).Whole))
	}
}

func (p *printer) convert(d *directive, value Value) {
	switch at := guest.Pointer(value.Whole); d.verb {
	case 'd', 'i':
		p.signed(d, value.Whole)
	case 'u', 'o', 'x', 'X', 'b', 'B':
		p.unsigned(d, value.Whole)
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		p.float(d, value.Float)
	case 'c', 'C':
		p.character(d, rune(value.Whole))
	case 's', 'S':
		p.string(d, at)
	case 'p':
		p.pointer(d, value.Whole)
	case 'n':
		p.process.StoreInt(at, d.length.Size, int64(p.count))
	case 'm':
		p.text(d, truncate([]byte(errno.Get(p.process).Message()), d.precision))
	case '%':
		p.emitString("%")
	default:
		p.digits = d.appendSpelling(p.digits[:0])
		p.emit(p.digits)
	}
}

func (p *printer) fail(code errno.Code) {
	if p.err == nil {
		p.spill()
		p.err = code
		errno.Set(p.process, code)
	}
}

// admit counts output that is about to be made, and reports whether it may be.
func (p *printer) admit(length int) bool {
	if p.count += length; p.count > math.MaxInt32 {
		p.fail(errno.EOVERFLOW)
	}
	return p.err == nil
}

func (p *printer) length(text []byte) int {
	if p.wide {
		return utf8.RuneCount(text)
	}
	return len(text)
}

func (p *printer) emit(text []byte) {
	if len(text) == 0 || !p.admit(p.length(text)) {
		return
	}
	for len(p.output)+len(text) > pieceSize && p.err == nil {
		cut := max(pieceSize-len(p.output), 0)
		for p.wide && cut > 0 && !utf8.RuneStart(text[cut]) {
			cut--
		}
		p.output, text = append(p.output, text[:cut]...), text[cut:]
		p.spill()
		p.process.Poll()
	}
	if p.err == nil {
		p.output = append(p.output, text...)
	}
}

// emitString is for a few ASCII characters.
func (p *printer) emitString(text string) {
	if text != "" && p.admit(len(text)) {
		p.output = append(p.output, text...)
	}
}

var (
	spaces = bytes.Repeat([]byte{' '}, 256)
	zeros  = bytes.Repeat([]byte{'0'}, 256)
)

func (p *printer) repeat(filler []byte, count int) {
	for ; count > 0 && p.err == nil; count -= len(filler) {
		p.emit(filler[:min(count, len(filler))])
	}
}

func (p *printer) spill() {
	if len(p.output) > 0 && p.err == nil {
		_, p.err = p.to.Write(p.output)
	}
	p.output = p.output[:0]
}

// A field is a converted number. Its runs of zeros are counts, since they can be of any length.
type field struct {
	sign, radix   string
	leadingZeros  int
	digits        []byte
	trailingZeros int
	exponent      []byte
}

func (p *printer) field(d *directive, f *field) {
	padding := d.width - (len(f.sign) + len(f.radix) + f.leadingZeros + len(f.digits) + f.trailingZeros + len(f.exponent))
	if padding > 0 && !d.left {
		if d.zero {
			f.leadingZeros += padding
		} else {
			p.repeat(spaces, padding)
		}
		padding = 0
	}
	p.emitString(f.sign)
	p.emitString(f.radix)
	p.repeat(zeros, f.leadingZeros)
	p.emit(f.digits)
	p.repeat(zeros, f.trailingZeros)
	p.emit(f.exponent)
	p.repeat(spaces, padding)
}
