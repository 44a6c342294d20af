// Package textfile reads text as people save it.
package textfile

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Normalize decodes text that has a UTF-8 or UTF-16 byte-order mark, and makes its lines end in a line feed.
// It keeps every other byte, even invalid UTF-8, since that may be part of a string. A lone carriage return ends a
// line only in a text without line feeds.
func Normalize(data []byte) (string, error) { return NormalizeString(string(data)) }

// NormalizeString is like [Normalize], and makes no copy of a text that needs no change.
func NormalizeString(text string) (_ string, err error) {
	if text != "" && text[0] >= utf8.RuneSelf { // as every byte-order mark begins
		text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text)
	}
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n"), err
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}
