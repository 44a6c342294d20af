// Package number reads the number at the start of a text, as strtol and strtod do.
// It takes time in proportion to what it looks at, however long the text is.
package number

// Longest is the most bytes that a program's number may have, which bounds the time and memory of a reading.
const Longest = 16 << 20

// A Scan says how a reading went.
type Scan struct {
	// Length counts the bytes of the number and the white space before it. It is zero if there is no number.
	Length int
	// SawEnd is set if the reading looked for a byte past the text, so that more text might change it.
	SawEnd bool
	// OutOfRange is set if the value is not the number, but the nearest that its type holds.
	OutOfRange bool
}

// IsSpace reports whether a byte is white space in the C locale.
func IsSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// Digit returns the value of a digit or letter, which is 36 for any other byte.
func Digit(c byte) int {
	switch letter := c | 0x20; {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= letter && letter <= 'z':
		return int(letter-'a') + 10
	}
	return 36
}

type cursor struct {
	text   []byte
	at     int
	sawEnd bool
}

// peek returns the next byte, or NUL at the end.
func (c *cursor) peek() byte {
	if c.at == len(c.text) {
		c.sawEnd = true
		return 0
	}
	return c.text[c.at]
}

// accept moves past a word, given in lower case and found in either, or stays where it is.
func (c *cursor) accept(word string) bool {
	start := c.at
	for _, want := range []byte(word) {
		next := c.peek()
		if 'A' <= next && next <= 'Z' {
			next += 'a' - 'A'
		}
		if next != want {
			c.at = start
			return false
		}
		c.at++
	}
	return true
}

func (c *cursor) skipSpace() {
	for IsSpace(c.peek()) {
		c.at++
	}
}

// sign moves past a plus or a minus, if there is one.
func (c *cursor) sign() (negative bool) { return !c.accept("+") && c.accept("-") }

// skipDigits returns how many digits it moved past.
func (c *cursor) skipDigits(base int) int {
	start := c.at
	for Digit(c.peek()) < base {
		c.at++
	}
	return c.at - start
}

func (c *cursor) found(outOfRange bool) Scan {
	return Scan{Length: c.at, SawEnd: c.sawEnd, OutOfRange: outOfRange}
}

func (c *cursor) foundNothing() Scan { return Scan{SawEnd: c.sawEnd} }
