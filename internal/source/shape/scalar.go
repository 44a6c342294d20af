package shape

import (
	"fmt"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/support/softfloat"
)

// scalar prints all but pointers and aggregates, from just their own bytes.
func (s *Shape) scalar(bytes []byte) string {
	switch s.Kind {
	case Integer:
		return s.Int(bytes).String()
	case Character:
		return s.Int(bytes).String() + " " + quote(bytes, '\'')
	case Boolean:
		if n := s.Int(bytes); n.BitLen() > 1 {
			return n.String()
		}
		return fmt.Sprint(s.Int(bytes).Sign() != 0)
	case Enum:
		return s.enumerator(s.Int(bytes))
	case Float:
		return formatFloat(s.format, bytes[:min(len(bytes), s.format.Bits()/8)])
	}
	const mostShown = 32
	if len(bytes) == 0 || len(bytes) > mostShown {
		return "<" + s.Name + ">"
	}
	return fmt.Sprintf("<% x>", bytes)
}

// enumerator compares in the type's own width, as old metadata gives large unsigned values as negative.
func (s *Shape) enumerator(n *big.Int) string {
	for _, each := range s.enumerators {
		if difference := new(big.Int).Sub(each.Value, n); difference.Sign() == 0 || uint64(difference.TrailingZeroBits()) >= 8*s.Size {
			return each.Name
		}
	}
	return n.String()
}

func formatFloat(format softfloat.Format, bytes []byte) string {
	value := softfloat.Float{Format: format, Low: uint64(PointerIn(bytes)), High: uint64(PointerIn(bytes[min(len(bytes), 8):]))}
	if value.IsNaN() {
		return "nan"
	}
	return strings.TrimPrefix(strings.ToLower(value.Big().Text('g', -1)), "+")
}

// IsText guesses whether bytes that are not declared as characters are some.
func IsText(bytes []byte) bool {
	return len(bytes) > 1 && utf8.Valid(bytes) &&
		!strings.ContainsFunc(string(bytes), func(c rune) bool { return !unicode.IsPrint(c) && c != '\n' && c != '\t' })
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
