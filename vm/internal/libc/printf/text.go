package printf

import (
	"iter"
	"unicode/utf8"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/charset"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

func truncate(text []byte, precision int) []byte {
	if precision >= 0 && precision < len(text) {
		return text[:precision]
	}
	return text
}

// text pads with spaces, whatever the flags say.
func (p *printer) text(d *directive, text []byte) {
	after := p.padBefore(d, p.length(text))
	p.emit(text)
	p.repeat(spaces, after)
}

// padBefore pads on the left, or returns the padding that is due on the right.
func (p *printer) padBefore(d *directive, length int) int {
	if d.left {
		return d.width - length
	}
	p.repeat(spaces, d.width-length)
	return 0
}

func (d *directive) takesWide() bool { return d.length.Long || d.verb == 'C' || d.verb == 'S' }

func (p *printer) character(d *directive, character rune) {
	switch {
	case d.takesWide():
		p.text(d, p.encode(character))
	case p.wide:
		p.text(d, p.encode(charset.Charset{}.Decode(byte(character), nil)))
	default:
		p.digits = append(p.digits[:0], byte(character))
		p.text(d, p.digits)
	}
}

// encode returns a character as the output has it.
func (p *printer) encode(character rune) []byte {
	ok := character != charset.Invalid
	if p.wide {
		p.digits = utf8.AppendRune(p.digits[:0], character)
	} else {
		p.digits, ok = charset.Of(p.process).Append(p.digits[:0], character)
	}
	if !ok {
		p.fail(errno.EILSEQ)
	}
	return p.digits
}

func (p *printer) string(d *directive, at guest.Pointer) {
	const null = "(null)"
	switch {
	case at == 0 && 0 <= d.precision && d.precision < len(null), d.precision == 0:
		p.text(d, nil)
	case at == 0:
		p.text(d, []byte(null))
	case d.takesWide():
		p.converted(d, charset.Wide(p.process, at))
	case p.wide:
		p.converted(d, charset.Narrow(p.process, at))
	default:
		p.text(d, p.process.CStringN(at, uint64(d.precision)))
	}
}

// converted prints the whole characters that fit the precision.
func (p *printer) converted(d *directive, characters iter.Seq[rune]) {
	within := func(visit func(encoded []byte)) (length int) {
		for character := range characters {
			encoded := p.encode(character)
			if p.err != nil || d.precision >= 0 && length+p.length(encoded) > d.precision {
				break
			}
			visit(encoded)
			if length += p.length(encoded); length == d.precision {
				break
			}
		}
		return length
	}
	after := p.padBefore(d, within(func([]byte) {}))
	within(p.emit)
	p.repeat(spaces, after)
}
