// Package transcode converts text between the encodings of std::codecvt.
//
// It keeps no state: a character that is cut short is left for the next call.
package transcode

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// A Result is a codecvt_base::result.
type Result int32

// The results.
const (
	OK Result = iota
	Partial
	Error
	NoConversion
)

// An Encoding is UTF-8 if its units are bytes, and else UTF-16 or plain code points.
type Encoding struct {
	Unit      int  // in bytes
	Pairs     bool // a character may be two surrogates
	BigEndian bool
}

// UTF8 is that encoding.
var UTF8 = Encoding{Unit: 1}

func (e Encoding) unit(text []byte) rune {
	var word [4]byte
	copy(word[:], text[:e.Unit])
	if e.BigEndian {
		slices.Reverse(word[:e.Unit])
	}
	return rune(binary.LittleEndian.Uint32(word[:]))
}

func (e Encoding) decode(text []byte) (c rune, size int, result Result) {
	const firstLowSurrogate = 0xdc00
	switch {
	case len(text) < e.Unit, e.Unit == 1 && !utf8.FullRune(text):
		return 0, 0, Partial
	case e.Unit == 1:
		c, size = utf8.DecodeRune(text)
		if c == utf8.RuneError && size == 1 {
			return 0, 0, Error
		}
		return c, size, OK
	}
	c = e.unit(text)
	switch {
	case utf8.ValidRune(c):
		return c, e.Unit, OK
	case !e.Pairs || !utf16.IsSurrogate(c) || c >= firstLowSurrogate:
		return 0, 0, Error
	case len(text) < 2*e.Unit:
		return 0, 0, Partial
	}
	c = utf16.DecodeRune(c, e.unit(text[e.Unit:]))
	if c == utf8.RuneError {
		return 0, 0, Error
	}
	return c, 2 * e.Unit, OK
}

// Append encodes a character.
func (e Encoding) Append(text []byte, c rune) []byte {
	if e.Unit == 1 {
		return utf8.AppendRune(text, c)
	}
	if e.Pairs && utf16.RuneLen(c) == 2 {
		high, low := utf16.EncodeRune(c)
		return e.Append(e.Append(text, high), low)
	}
	start := len(text)
	text = binary.LittleEndian.AppendUint32(text, uint32(c))[:start+e.Unit]
	if e.BigEndian {
		slices.Reverse(text[start:])
	}
	return text
}

// A Conversion goes from one encoding to another, and refuses the characters past Greatest.
type Conversion struct {
	From, To Encoding
	Greatest rune
}

// Convert hands emit the new bytes of each character, until they would exceed room in all.
// It returns how many bytes of text it has converted.
func (c Conversion) Convert(text []byte, room uint64, emit func([]byte)) (taken int, result Result) {
	var encoded []byte
	for taken < len(text) {
		character, size, result := c.From.decode(text[taken:])
		if result != OK {
			return taken, result
		}
		if character > c.Greatest {
			return taken, Error
		}
		encoded = c.To.Append(encoded[:0], character)
		if uint64(len(encoded)) > room {
			return taken, Partial
		}
		emit(encoded)
		taken += size
		room -= uint64(len(encoded))
	}
	return taken, OK
}
