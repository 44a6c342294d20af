package repl

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

// The REPL reads only so much of IR as it needs to wrap a piece of it into a module. The rest is up to the parser.

const namePattern = `(?:"[^"\n]*"|[-\w$.]+)`

var patterns = sync.OnceValue(func() (p struct{ token, result, typeDefinition, definition, aside *regexp.Regexp }) {
	p.token = regexp.MustCompile(`[@%]` + namePattern + `|"[^"]*"|;[^\n]*|[(){}\[\]]`)
	p.result = regexp.MustCompile(`^\s*(%` + namePattern + `)\s*=`)
	p.typeDefinition = regexp.MustCompile(`(?m)^[ \t]*(%` + namePattern + `)\s*=\s*type\b.*`)
	p.definition = regexp.MustCompile(`^\s*(define\b|declare\b|@)`)
	p.aside = regexp.MustCompile(`^\s*(attributes\s+#\d+|target\s+\w+|source_filename|[!$]` + namePattern + `)\s*=`)
	return p
})

// tokens yields the names and brackets of a text, each with its offset.
func tokens(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, span := range patterns().token.FindAllStringIndex(text, -1) {
			if token := text[span[0]:span[1]]; token[0] != '"' && token[0] != ';' && !yield(span[0], token) {
				return
			}
		}
	}
}

// replaceTokens rewrites each name and bracket.
func replaceTokens(text string, replace func(token string) string) string {
	var result strings.Builder
	done := 0
	for at, token := range tokens(text) {
		result.WriteString(text[done:at] + replace(token))
		done = at + len(token)
	}
	return result.String() + text[done:]
}

// A draft is an entry of IR that is being read, a line at a time.
type draft struct {
	lines     []string
	depth     int // of brackets
	lastToken string
}

func (d *draft) add(line string) {
	d.lines = append(d.lines, line)
	for _, token := range tokens(line) {
		switch d.lastToken = token; token {
		case "(", "{", "[":
			d.depth++
		case ")", "}", "]":
			d.depth--
		}
	}
}

// isUnfinished reports whether a bracket is still open, or a function has yet to get its body.
// To give up, one types an empty line, or within a body a lone brace.
func (d *draft) isUnfinished() bool {
	last := d.lines[len(d.lines)-1]
	switch isFunction := strings.HasPrefix(strings.TrimSpace(d.lines[0]), "define"); {
	case isFunction && d.depth > 0:
		return last != "}"
	case isFunction && d.depth == 0:
		return d.lastToken != "}" && last != ""
	}
	return d.depth > 0 && last != ""
}

// isBlank reports whether an entry has nothing but a comment.
func isBlank(entry string) bool {
	code, _, _ := strings.Cut(entry, ";")
	return strings.TrimSpace(code) == ""
}

// firstGlobal returns the name that a definition defines.
func firstGlobal(entry string) string {
	for _, token := range tokens(entry) {
		if token[0] == '@' {
			return token
		}
	}
	return ""
}

// bare returns a name without its sigil and its quotes.
func bare(name string) string { return strings.Trim(name[1:], `"`) }
