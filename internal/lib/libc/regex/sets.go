package regex

import (
	"fmt"
	"strings"
)

// A byteSet has the bytes that one atom matches.
type byteSet [256]bool

// classes has each class of the C locale, as the first and the last byte of each of its ranges.
var classes = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f", "digit": "09", "graph": "!~",
	"lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "\t\r  ", "upper": "AZ", "xdigit": "09AFaf",
}

func (s *byteSet) add(ranges string) {
	for ; ranges != ""; ranges = ranges[2:] {
		for c := int(ranges[0]); c <= int(ranges[1]); c++ {
			s[c] = true
		}
	}
}

func (s *byteSet) invert() {
	for c := range s {
		s[c] = !s[c]
	}
}

func (s *byteSet) syntax(flags int32) string {
	var members strings.Builder
	rest := *s
	if rest['\n'] {
		rest['\n'] = false
		fmt.Fprintf(&members, `\x{%x}`, runeFor('\n', flags))
	}
	for c, isMember := range rest {
		if isMember && (c == 0 || !rest[c-1]) {
			fmt.Fprintf(&members, `\x{%x}-`, c)
		}
		if isMember && (c == len(rest)-1 || !rest[c+1]) {
			fmt.Fprintf(&members, `\x{%x}`, c)
		}
	}
	if members.Len() == 0 {
		return `[^\s\S]`
	}
	return "[" + members.String() + "]"
}

// folded adds the other case of each letter, if case is ignored.
func (t *translator) folded(set byteSet) byteSet {
	for lower, upper := 'a', 'A'; lower <= 'z' && t.flags&ignoreCase != 0; lower, upper = lower+1, upper+1 {
		set[lower] = set[lower] || set[upper]
		set[upper] = set[lower]
	}
	return set
}

func (t *translator) allBut(set byteSet) byteSet {
	set['\n'] = set['\n'] || t.flags&byLines != 0
	set.invert()
	return set
}

func (t *translator) literal() (set byteSet) {
	set[t.takeByte()] = true
	return t.folded(set)
}

// escape follows a backslash that starts no operator.
func (t *translator) escape() (set byteSet) {
	if t.rest == "" {
		t.fail(trailingBackslash)
		return set
	}
	switch c := t.rest[0]; {
	case c == 'w', c == 'W':
		set.add(classes["alnum"] + "__")
	case c == 's', c == 'S':
		set.add(classes["space"])
	case '1' <= c && c <= '9' && int(c-'0') > t.groups:
		t.fail(badReference)
		return set
	case strings.ContainsAny(t.rest[:1], "123456789B<>`'"):
		t.stop(problem{lack: `\` + t.rest[:1]})
		return set
	case t.flags&ignoreCase != 0 && 'a' <= c && c <= 'z': // glibc compares it with the text in capitals
		t.takeByte()
		return set
	default:
		return t.literal()
	}
	if c := t.takeByte(); c == 'W' || c == 'S' {
		set.invert()
	}
	return set
}

// bracket follows an opening bracket.
func (t *translator) bracket() (set byteSet) {
	isNegated := t.take("^")
	if t.rest == "" {
		t.fail(badPattern)
	}
	for isFirst := true; isFirst || !t.take("]"); isFirst = false {
		if t.rest == "" {
			t.fail(unmatchedBracket)
			break
		}
		if !isFirst && t.isAtRange() {
			t.fail(badRange)
		}
		set.add(t.member())
	}
	if isNegated {
		return t.allBut(t.folded(set))
	}
	return t.folded(set)
}

func (t *translator) isAtRange() bool { return t.isAt("-") && !t.isAt("-]") }

// member takes a class, a character or a range, and returns it in the form of [classes].
func (t *translator) member() (ranges string) {
	switch {
	case t.take("[:"):
		ranges = classes[t.nameBefore(":]")]
		if ranges == "" {
			t.fail(badClass)
		}
		return ranges
	case t.take("[="):
		only := t.namedCharacter("=]")
		return string([]byte{only, only})
	}
	first := t.character()
	last := first
	if t.isAtRange() {
		t.take("-")
		if start := t.rest; t.take("[:") || t.take("[=") {
			t.nameBefore(start[1:2] + "]")
			t.fail(badRange)
		}
		if last = t.character(); last < first {
			t.fail(badRange)
		}
	}
	return string([]byte{first, last})
}

// character takes one inside brackets. Where case is ignored, glibc reads a range as if it were in capitals.
func (t *translator) character() (c byte) {
	switch {
	case t.rest == "":
		t.fail(unmatchedBracket)
	case t.take("[."):
		c = t.namedCharacter(".]")
	default:
		c = t.takeByte()
	}
	if t.flags&ignoreCase != 0 && 'a' <= c && c <= 'z' {
		c -= 'a' - 'A'
	}
	return c
}

func (t *translator) namedCharacter(end string) byte {
	name := t.nameBefore(end)
	if end == ".]" && (t.rest == "" || t.rest == "-") { // glibc looks ahead for a range before it judges the name
		t.fail(unmatchedBracket)
	}
	if len(name) != 1 {
		t.fail(badCollation)
		return 0
	}
	return name[0]
}

func (t *translator) nameBefore(end string) (name string) {
	name, rest, isClosed := strings.Cut(t.rest, end)
	t.rest = rest
	if !isClosed {
		t.fail(unmatchedBracket)
	}
	return name
}
