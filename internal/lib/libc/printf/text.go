package printf

import (
	"iter"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func truncate(text []byte, precision int) []byte {
	if precision >= 0 && precision < len(text) {
		return text[:precision]
	}
	return text
}

// text pads with spaces, whatever the flags say.
func (p *printer) text(d *directive, text []byte) {
	after := p.padBefore(d, len(text))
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
	case p.isWide():
		character = charset.Charset{}.Decode(byte(character), nil)
	default:
		p.text(d, []byte{byte(character)})
		return
	}
	after := p.padBefore(d, p.measure(character))
	p.emitCharacter(character)
	p.repeat(spaces, after)
}

// measure returns how much a character adds to the count, and fails if the locale cannot encode it.
// For narrow output it leaves the encoding in p.digits.
func (p *printer) measure(character rune) int {
	length, ok := 1, character != charset.Invalid
	if !p.isWide() {
		p.digits, ok = charset.Of(p.process).Append(p.digits[:0], character)
		length = len(p.digits)
	}
	if !ok {
		p.fail(errno.EILSEQ)
	}
	return length
}

// emitCharacter prints the character that was measured last.
func (p *printer) emitCharacter(character rune) {
	if p.isWide() {
		p.emitWide(character)
	} else {
		p.emit(p.digits)
	}
}

func (p *printer) string(d *directive, at guest.Pointer) {
	const null = "(null)"
	switch {
	case at.IsNull() && p.isDarwin():
		p.text(d, truncate([]byte(null), d.precision))
	case at.IsNull() && 0 <= d.precision && d.precision < len(null), d.precision == 0:
		p.text(d, nil)
	case at.IsNull():
		p.text(d, []byte(null))
	case d.takesWide():
		p.converted(d, charset.Wide(p.process, at))
	case p.isWide():
		p.converted(d, charset.Narrow(p.process, at))
	default:
		p.text(d, p.process.CStringN(at, uint64(d.precision)))
	}
}

// converted prints the whole characters that fit the precision.
func (p *printer) converted(d *directive, characters iter.Seq[rune]) {
	length := p.eachThatFits(d, characters, func(rune) {})
	after := p.padBefore(d, length)
	p.eachThatFits(d, characters, p.emitCharacter)
	p.repeat(spaces, after)
}

// eachThatFits measures and visits characters up to the precision, and returns their total length.
func (p *printer) eachThatFits(d *directive, characters iter.Seq[rune], visit func(rune)) (length int) {
	for character := range characters {
		size := p.measure(character)
		if p.err != nil || d.precision >= 0 && length+size > d.precision {
			break
		}
		visit(character)
		length += size
		if length == d.precision { // the next one must not be read: the array may end here
			break
		}
	}
	return length
}
