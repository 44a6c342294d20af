package printf

import (
	"bytes"
	"math"

	"github.com/irrun/irrun/internal/lib/libc/errno"
)

const bufferSize = 8 << 10

func (p *printer) isWide() bool { return p.putWide != nil }

func (p *printer) fail(code errno.Code) {
	if p.err == nil {
		p.flush()
		p.err = code
		errno.Set(p.process, code)
	}
}

// admit counts output that is about to be made, and reports whether it may be.
func (p *printer) admit(length int) bool {
	p.count += length
	if p.count > math.MaxInt32 {
		p.fail(errno.EOVERFLOW)
	}
	return p.err == nil
}

// emit prints bytes, which must be ASCII if the output is wide.
func (p *printer) emit(text []byte) {
	switch {
	case len(text) == 0:
	case p.isWide():
		for _, c := range text {
			p.emitWide(rune(c))
		}
	case p.admit(len(text)):
		p.buffer(text)
	}
}

func (p *printer) emitWide(character rune) {
	if p.admit(1) {
		p.err = p.putWide(character)
		p.tick()
	}
}

func (p *printer) buffer(text []byte) {
	for len(p.output)+len(text) > bufferSize {
		room := bufferSize - len(p.output)
		p.output = append(p.output, text[:room]...)
		text = text[room:]
		p.flush()
		if p.err != nil {
			return
		}
		p.process.Poll()
	}
	p.output = append(p.output, text...)
}

func (p *printer) flush() {
	if len(p.output) > 0 && p.err == nil {
		_, p.err = p.to.Write(p.output)
	}
	p.output = p.output[:0]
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

// A field is a converted number. Its runs of zeros are counts, since they can be of any length.
type field struct {
	sign, radix   string
	leadingZeros  int
	digits        []byte
	trailingZeros int
	exponent      []byte
}

func (p *printer) field(d *directive, f *field) {
	length := len(f.sign) + len(f.radix) + f.leadingZeros + len(f.digits) + f.trailingZeros + len(f.exponent)
	padding := d.width - length
	if padding > 0 && !d.left {
		if d.zero {
			f.leadingZeros += padding
		} else {
			p.repeat(spaces, padding)
		}
		padding = 0
	}
	if f.sign != "" || f.radix != "" {
		p.emit([]byte(f.sign + f.radix))
	}
	p.repeat(zeros, f.leadingZeros)
	p.emit(f.digits)
	p.repeat(zeros, f.trailingZeros)
	p.emit(f.exponent)
	p.repeat(spaces, padding)
}
