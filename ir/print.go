package ir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A printer writes IR as text. Its zero value writes a fragment, with the names and numbers of the source.
type printer struct {
	out   strings.Builder
	names map[any]string // replaces the names of values and types
	whole *wholeModule   // nil for a fragment
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out.WriteString(part)
	}
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.out, format, args...) }

func (p *printer) unsigned(n uint64) { p.write(strconv.FormatUint(n, 10)) }

// list writes count items with commas between them.
func (p *printer) list(opening string, count int, item func(int), closing string) {
	p.write(opening)
	for i := range count {
		if i > 0 {
			p.write(", ")
		}
		item(i)
	}
	p.write(closing)
}

// name writes the name of a value or a type, its owner, or the replacement that the printer has chosen for it.
func (p *printer) name(sigil, name string, owner any) {
	if replacement, ok := p.names[owner]; ok {
		name = replacement
	}
	p.write(sigil, quoteIfNeeded(name))
}

// quoteIfNeeded returns a name as it must be written after its sigil.
func quoteIfNeeded(name string) string {
	if irlex.IsPlainName(name) {
		return name
	}
	// Names keep their letters of other alphabets, since they appear in messages.
	var quoted strings.Builder
	for _, r := range strings.SplitAfter(name, "") {
		if len(r) > 1 && strconv.IsPrint([]rune(r)[0]) {
			quoted.WriteString(r)
		} else {
			quoted.WriteString(escape(r))
		}
	}
	return `"` + quoted.String() + `"`
}

func quote(text string) string { return `"` + escape(text) + `"` }

// escape writes each byte that is not printable ASCII as a backslash and two hex digits.
func escape(text string) string {
	const hexDigits = "0123456789ABCDEF"
	escaped := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			escaped = append(escaped, '\\', hexDigits[c>>4], hexDigits[c&15])
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}
