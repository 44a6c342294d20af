// Package textfile reads text as people save it.
package textfile

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Normalize returns UTF-8 whose lines end in a line feed. Any other byte is kept, since it may be part of a string.
func Normalize(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n"), err
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}
