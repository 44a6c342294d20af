package format

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/charconv"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/support/softfloat"
)

const (
	integerOptions       = "+#0L"
	integerPresentations = "bBdoxX"
)

// A numberText is a number in the parts that padding and a locale treat differently.
type numberText struct {
	prefix string // the sign and the base, which zeros go after
	whole  string // the digits that are grouped
	rest   string // from the point or the exponent on
}

func (f *formatter) writeNumber(s spec, number numberText) {
	whole, rest := []rune(number.whole), []rune(number.rest)
	if s.isLocalized {
		punctuation := f.punctuation()
		if strings.HasPrefix(number.rest, ".") {
			rest[0] = punctuation.DecimalPoint
		}
		for at := range punctuation.Breaks(len(whole)) {
			whole = slices.Insert(whole, at, punctuation.ThousandsSep)
		}
	}
	body := slices.Concat(whole, rest)
	prefix := f.char.Encode([]rune(number.prefix)...)
	columns := uint64(len(number.prefix) + len(body))
	if s.padsWithZeros && s.align == 0 {
		f.valueOf(s.width) // so that nothing is written if that throws
		f.write(chartype.Made(prefix))
		prefix = nil
		s.fill = f.char.Encode('0')
	}
	f.pad(s, append(prefix, f.char.Encode(body...)...), columns, '>')
}

func (s spec) signOf(isNegative bool) string {
	switch {
	case isNegative:
		return "-"
	case s.sign == '+' || s.sign == ' ':
		return string(s.sign)
	}
	return ""
}

func (f *formatter) writeInteger(s spec, value *big.Int) {
	base, mark := 10, ""
	switch s.presentation {
	case 'b', 'B':
		base, mark = 2, "0"+string(s.presentation)
	case 'x', 'X':
		base, mark = 16, "0"+string(s.presentation)
	case 'o':
		base = 8
		if value.Sign() != 0 {
			mark = "0"
		}
	}
	number := numberText{prefix: s.signOf(value.Sign() < 0), whole: new(big.Int).Abs(value).Text(base)}
	if s.isAlternate {
		number.prefix += mark
	}
	if s.presentation == 'X' {
		number.whole = strings.ToUpper(number.whole)
	}
	f.writeNumber(s, number)
}

func (f *formatter) formatInteger(value *big.Int) {
	s := f.parseSpec(integerOptions, integerPresentations+"c")
	if s.presentation != 'c' {
		f.writeInteger(s, value)
		return
	}
	least, greatest := f.characterRange()
	if !value.IsInt64() || value.Int64() < least || value.Int64() > greatest {
		f.fail("integer not representable as character")
	}
	f.writeCharacter(s, rune(value.Int64()))
}

// parseTextOrInteger serves a type that is text unless it is presented as an integer.
func (f *formatter) parseTextOrInteger(asText rune, typeName string) (s spec, isText bool) {
	s = f.parseSpec(integerOptions, integerPresentations+string(asText))
	isText = s.presentation == 0 || s.presentation == asText
	if isText && (s.sign != 0 || s.isAlternate || s.padsWithZeros) {
		f.fail("format-spec contains invalid formatting options for '" + typeName + "'")
	}
	return s, isText
}

func (f *formatter) formatCharacter(value uint64) {
	if s, isText := f.parseTextOrInteger('c', "charT"); isText {
		f.writeCharacter(s, rune(value))
	} else {
		f.writeInteger(s, new(big.Int).SetUint64(value))
	}
}

func (f *formatter) formatBool(value bool) {
	s, isText := f.parseTextOrInteger('s', "bool")
	names := [][]rune{[]rune("false"), []rune("true")}
	index := 0
	if value {
		index = 1
	}
	if !isText {
		f.writeInteger(s, big.NewInt(int64(index)))
		return
	}
	if s.isLocalized {
		names = [][]rune{f.punctuation().FalseName, f.punctuation().TrueName}
	}
	f.pad(s, f.char.Encode(names[index]...), uint64(len(names[index])), '<')
}

func (f *formatter) formatPointer(value guest.Pointer) {
	s := f.parseSpec("0", "pP")
	s.isAlternate = true
	if s.presentation == 'P' {
		s.presentation = 'X'
	} else {
		s.presentation = 'x'
	}
	f.writeInteger(s, new(big.Int).SetUint64(value.Address))
}

// maxPrecision bounds the host's memory that one number takes.
const maxPrecision = 1 << 20

func (f *formatter) formatFloat(value softfloat.Float) {
	s := f.parseSpec("+#0.L", "aAeEfFgG")
	style := unicode.ToLower(s.presentation)
	precision := int64(charconv.Shortest)
	if s.precision.isGiven {
		if f.valueOf(s.precision) > maxPrecision {
			f.Unsupported("std::format is asked for over %d digits of one number", maxPrecision)
		}
		precision = int64(f.valueOf(s.precision))
	} else if style != 0 && style != 'a' {
		precision = 6
	}
	text := bytes.TrimPrefix(charconv.Format(f.Process, value, style, precision), []byte("-"))

	number := numberText{prefix: s.signOf(value.Signbit())}
	if value.IsInf() || value.IsNaN() {
		number.rest = string(text)
		s.padsWithZeros = false
	} else {
		number.whole, number.rest = splitFloat(string(text), s, precision)
	}
	if unicode.IsUpper(s.presentation) {
		number.whole, number.rest = strings.ToUpper(number.whole), strings.ToUpper(number.rest)
	}
	f.writeNumber(s, number)
}

// splitFloat cuts a number after its whole part. It gives the alternate form its point and, for g, its trailing zeros.
func splitFloat(text string, s spec, precision int64) (whole, rest string) {
	style := unicode.ToLower(s.presentation)
	mark := "e"
	if style == 'a' {
		mark = "p"
	}
	significand, _, _ := strings.Cut(text, mark)
	whole, fraction, _ := strings.Cut(significand, ".")
	if !s.isAlternate {
		return whole, text[len(whole):]
	}
	if style == 'g' {
		significant := max(len(strings.TrimLeft(whole+fraction, "0")), 1)
		fraction += strings.Repeat("0", max(int(precision)-significant, 0))
	}
	return whole, "." + fraction + text[len(significand):]
}
