package spell

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// OneLine spells out what a terminal would act on or hide, since names and source come from the program.
func OneLine(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(text[:size])
			safe.WriteString(quoted[1 : len(quoted)-1])
		} else {
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return safe.String()
}
