package numeral

import (
	"io"
	"slices"
	"strconv"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/printf"
)

// A Style is what a stream says about the look of the next number.
type Style struct {
	Flags            Flags
	Width, Precision int64
	Fill             rune
}

// A field is a number on its way out. Its text is in the C locale until it is encoded.
type field struct {
	*dialect
	text, encoded []byte
	prefix        int // the length of a sign or a "0x", which internal padding follows
}

func (f *field) Write(piece []byte) (int, error) {
	f.text = append(f.text, piece...)
	return len(piece), nil
}

// The field of the last call is kept for the next, so that a call allocates nothing.
var spares = guest.NewState[*field](nil)

// TakesWidth reports whether a stream's width applies to a number, and so is to be set back to zero.
func TakesWidth(p *guest.Process, t Type, flags Flags) bool {
	return t != Bool || flags&BoolAlpha == 0 || dialectOf(p).padsNames
}

// Put writes a number, as characters lie in memory, and reports whether all of it was taken.
// The width is the caller's affair: see [TakesWidth].
func Put(p *guest.Process, to io.Writer, value Value, style Style, pn *Punctuation) bool {
	spare := spares.Of(p)
	f := *spare
	*spare = nil // the writer may run code of the program's that writes numbers too
	if f == nil {
		f = new(field)
	}
	*f = field{dialect: dialectOf(p), text: f.text[:0], encoded: f.encoded[:0]}
	switch {
	case value.Type == Bool && style.Flags&BoolAlpha != 0:
		f.name(value.Whole != 0, pn)
	case value.Type.IsFloat():
		f.float(p, value, style, pn)
	case value.Type == Pointer && f.printsPointers:
		f.pointer(p, value.Whole, pn)
	default:
		f.integer(p, value, style.Flags, pn)
	}
	taken := f.emit(p, to, style, pn.Char)
	*spare = f
	return taken
}

func (f *field) name(truth bool, pn *Punctuation) {
	name := pn.FalseName
	if truth {
		name = pn.TrueName
	}
	for _, c := range name {
		f.encoded = pn.Char.Append(f.encoded, c)
	}
}

func (f *field) pointer(p *guest.Process, address uint64, pn *Punctuation) {
	printf.PrintValues(p, f, "%p", printf.Value{Whole: address})
	if f.text[0] == '0' {
		f.prefix = len("0x")
	}
	f.encode(pn)
}

func (f *field) integer(p *guest.Process, value Value, flags Flags, pn *Punctuation) {
	if value.Type == Pointer {
		flags = flags&^(BaseField|Uppercase) | Hex | ShowBase
	}
	magnitude := value.Whole
	base := flags.base()
	signed := types[value.Type].signed && (value.Type != Bool || f.signsBool)
	switch {
	case base != 10:
		magnitude &= ^uint64(0) >> (64 - value.Type.bits())
	case signed && int64(magnitude) < 0:
		f.text = append(f.text, '-')
		magnitude = -magnitude
	case signed && flags&ShowPos != 0:
		f.text = append(f.text, '+')
	}
	marked := flags&ShowBase != 0 && magnitude != 0
	if marked && base == 16 {
		f.text = append(f.text, "0x"...)
	}
	f.prefix = len(f.text)
	start := len(f.text)
	if marked && base == 8 {
		f.text = append(f.text, '0')
		if !f.groupsOctalMark {
			start++
		}
	}
	f.text = strconv.AppendUint(f.text, magnitude, base)
	if flags&Uppercase != 0 {
		for i, c := range f.text {
			if c >= 'a' {
				f.text[i] = c - 'a' + 'A'
			}
		}
	}
	f.group(p, start, len(f.text), pn)
	f.encode(pn)
}

func (f *field) float(p *guest.Process, value Value, style Style, pn *Punctuation) {
	const greatestPrecision = 1 << 23 // beyond which the native library runs out of stack
	precision := int32(style.Precision)
	switch form := style.Flags & (FloatField | ShowPoint); {
	case form&FloatField == FloatField:
		precision = -1
	case form == 0:
		precision = min(precision, greatestPrecision) // its zeros are dropped anyway
	case precision > greatestPrecision:
		p.Unsupported("the program writes a number with a precision of %d digits", precision)
	}
	directive := style.Flags.Directive(p)
	printf.PrintValues(p, f, directive, printf.Value{Whole: uint64(precision)}, printf.Value{Float: value.Float})
	start := 0
	if f.text[0] == '-' || f.text[0] == '+' {
		start = 1
		f.prefix = 1
	} else if style.Flags&FloatField == FloatField && f.text[0] == '0' {
		f.prefix = len("0x")
	}
	end := start
	for end < len(f.text) && isDigit(rune(f.text[end])) {
		end++
	}
	f.group(p, start, end, pn)
	f.encode(pn)
}

var directives = [...]map[Flags]string{
	abi.Libstdcxx: dialects[abi.Libstdcxx].directives(),
	abi.Libcxx:    dialects[abi.Libcxx].directives(),
}

// directives returns printf's directive for each mix of the flags that matter.
func (d *dialect) directives() map[Flags]string {
	verbs := map[Flags]string{
		0: "g", Uppercase: "G", Fixed: "f", Fixed | Uppercase: d.capitalFixed,
		Scientific: "e", Scientific | Uppercase: "E", FloatField: "a", FloatField | Uppercase: "A",
	}
	all := map[Flags]string{}
	for flags, verb := range verbs {
		for more, marks := range map[Flags]string{0: "", ShowPos: "+", ShowPoint: "#", ShowPos | ShowPoint: "+#"} {
			all[flags|more] = "%" + marks + ".*" + verb
		}
	}
	return all
}

// Directive returns printf's directive for a double, which takes a precision.
func (f Flags) Directive(p *guest.Process) string {
	return directives[p.Target.Cxx][f&(FloatField|Uppercase|ShowPos|ShowPoint)]
}

// group puts commas among the digits from start to end.
func (f *field) group(p *guest.Process, start, end int, pn *Punctuation) {
	if pn.Region != "" {
		f.requirePlainMarks(p, end-start, pn.Region)
	}
	for at := range pn.Breaks(end - start) {
		f.text = slices.Insert(f.text, start+at, ',')
	}
}

func (f *field) requirePlainMarks(p *guest.Process, digits int, region string) {
	const shortestGroup = 3
	if digits > shortestGroup {
		charset.DigitGroups.RequireIn(p, region)
	}
	if slices.Contains(f.text, '.') {
		charset.DecimalPoint.RequireIn(p, region)
	}
}

// encode turns the text into characters, with the locale's marks in place of points and commas.
func (f *field) encode(pn *Punctuation) {
	if pn.Char == chartype.Narrow && pn.DecimalPoint == '.' && pn.ThousandsSep == ',' {
		f.text, f.encoded = f.encoded, f.text
		return
	}
	for _, b := range f.text {
		c := rune(b)
		switch b {
		case '.':
			c = pn.DecimalPoint
		case ',':
			c = pn.ThousandsSep
		}
		f.encoded = pn.Char.Append(f.encoded, c)
	}
}

// emit writes the encoded text with its padding, in as few pieces as the dialect allows.
func (f *field) emit(p *guest.Process, to io.Writer, style Style, char chartype.Type) bool {
	const piece = 1024
	size := char.Size()
	length := int64(len(f.encoded) / size)
	if style.Width <= length {
		return write(to, f.encoded)
	}
	padding := style.Width - length
	before := 0 // how many bytes go before the padding
	switch style.Flags & AdjustField {
	case Left:
		before = len(f.encoded)
	case Internal:
		before = f.prefix * size
	}
	f.text = append(f.text[:0], f.encoded[:before]...)
	if f.padsApart && !f.flush(to) {
		return false
	}
	for ; padding > 0; padding-- {
		f.text = char.Append(f.text, style.Fill)
		if len(f.text) >= piece {
			p.Poll()
			if !f.flush(to) {
				return false
			}
		}
	}
	if f.padsApart && !f.flush(to) {
		return false
	}
	f.text = append(f.text, f.encoded[before:]...)
	return f.flush(to)
}

// flush writes what emit has gathered.
func (f *field) flush(to io.Writer) bool {
	taken := len(f.text) == 0 || write(to, f.text)
	f.text = f.text[:0]
	return taken
}

func write(to io.Writer, text []byte) bool {
	n, err := to.Write(text)
	return err == nil && n == len(text)
}
