package printf

import "strconv"

func (p *printer) signed(d *directive, bits uint64) {
	unused := 64 - 8*d.length.Size
	value := int64(bits) << unused >> unused
	magnitude := uint64(value)
	if value < 0 {
		magnitude = -magnitude
	}
	p.integer(d, &field{sign: d.sign(value < 0)}, magnitude, 10)
}

func (p *printer) unsigned(d *directive, bits uint64) {
	value := bits & (^uint64(0) >> (64 - 8*d.length.Size))
	base, radix := 10, ""
	switch d.verb {
	case 'o':
		base = 8
	case 'x':
		base, radix = 16, "0x"
	case 'X':
		base, radix = 16, "0X"
	case 'b':
		base, radix = 2, "0b"
	case 'B':
		base, radix = 2, "0B"
	}
	if !d.alternate || value == 0 {
		radix = ""
	}
	p.integer(d, &field{radix: radix}, value, base)
}

func (p *printer) pointer(d *directive, value uint64) {
	if value == 0 && !p.isDarwin() {
		p.text(d, []byte("(nil)"))
		return
	}
	p.integer(d, &field{sign: d.sign(false), radix: "0x"}, value, 16)
}

// integer prints a magnitude in a field that has its sign and radix already.
func (p *printer) integer(d *directive, f *field, magnitude uint64, base int) {
	if magnitude != 0 || d.precision != 0 {
		p.digits = strconv.AppendUint(p.digits[:0], magnitude, base)
		f.digits = p.digits
	}
	if d.verb == 'X' {
		toUpper(f.digits)
	}
	if d.precision >= 0 {
		f.leadingZeros = max(d.precision-len(f.digits), 0)
		d.zero = false // a precision overrides the 0 flag
	}
	if base == 8 && d.alternate && (magnitude != 0 || d.precision == 0) {
		f.leadingZeros = max(f.leadingZeros, 1) // %#o always starts with a zero
	}
	p.field(d, f)
}

func toUpper(text []byte) {
	for i, c := range text {
		if 'a' <= c && c <= 'z' {
			text[i] = c - 'a' + 'A'
		}
	}
}
