package shape

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// scalar prints all but aggregates and written pointers, from just their own bytes.
func (s *Shape) scalar(data memory.Contents) string {
	if s.Kind != Opaque && !s.IsWrittenIn(data) {
		return s.partlyWritten(data)
	}
	bytes := data.Bytes
	switch s.Kind {
	case Integer:
		n := s.Int(bytes)
		if c := rune(n.Int64()); s.isCodePoint && utf8.ValidRune(c) {
			return quote([]byte(string(c)), '\'')
		}
		return n.String()
	case Character:
		return s.Int(bytes).String() + " " + quote(bytes, '\'')
	case Boolean:
		n := s.Int(bytes)
		if n.BitLen() > 1 { // neither 0 nor 1
			return n.String()
		}
		return strconv.FormatBool(n.Sign() != 0)
	case Enum:
		return s.enumerator(s.Int(bytes))
	case Float:
		return strings.TrimPrefix(formatFloat(s.format, bytes), "+") // C writes inf where the IR has +inf
	}
	const mostShown = 32
	if len(bytes) == 0 || len(bytes) > mostShown {
		return "<" + s.Name + ">"
	}
	return "<" + SpellBytes(data) + ">"
}

// areEqual compares only as many bits as the type has, since metadata may give large unsigned values as negative.
func (s *Shape) areEqual(a, b *big.Int) bool {
	difference := new(big.Int).Sub(a, b)
	return difference.Sign() == 0 || uint64(difference.TrailingZeroBits()) >= 8*s.Size
}

// enumerator returns the name that an enum has for a number, or else the number.
func (s *Shape) enumerator(n *big.Int) string {
	for _, each := range s.enumerators {
		if s.areEqual(each.Value, n) {
			return each.Name
		}
	}
	return n.String()
}

// formatFloat prints the shortest decimal that reads back as the same value, or else nan, +inf or -inf.
func formatFloat(format softfloat.Format, bytes []byte) string {
	var encoding [16]byte
	copy(encoding[:format.Bits()/8], bytes)
	value := softfloat.Float{
		Format: format,
		Low:    binary.LittleEndian.Uint64(encoding[:8]),
		High:   binary.LittleEndian.Uint64(encoding[8:]),
	}
	if value.IsNaN() {
		return "nan"
	}
	return strings.ToLower(value.Big().Text('g', -1))
}

// IsText guesses whether bytes that are not declared as characters are text all the same.
func IsText(bytes []byte) bool {
	isUnprintable := func(c rune) bool { return !unicode.IsPrint(c) && c != '\n' && c != '\t' }
	return len(bytes) > 1 && utf8.Valid(bytes) && !strings.ContainsFunc(string(bytes), isUnprintable)
}

var escapes = map[rune]string{0: `\0`, '\n': `\n`, '\t': `\t`, '\r': `\r`, '\\': `\\`}

func quote(text []byte, mark rune) string {
	var quoted strings.Builder
	for len(text) > 0 {
		c, size := utf8.DecodeRune(text)
		switch {
		case c == mark:
			quoted.WriteString(`\` + string(mark))
		case escapes[c] != "":
			quoted.WriteString(escapes[c])
		case c == utf8.RuneError || !unicode.IsPrint(c):
			size = 1
			fmt.Fprintf(&quoted, `\x%02x`, text[0])
		default:
			quoted.WriteRune(c)
		}
		text = text[size:]
	}
	return string(mark) + quoted.String() + string(mark)
}
