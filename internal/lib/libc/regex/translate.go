package regex

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A match takes memory in proportion to the product of these. Atoms are counted with the repeats written out.
const (
	maxAtoms  = 10_000
	maxGroups = 100
)

// A translator turns a basic or an extended pattern into Go's syntax. At its first problem it skips to the end.
type translator struct {
	rest          string
	flags         int32
	groups, depth int
	problem       problem
}

// A piece is the translation of a part of a pattern.
type piece struct {
	syntax string
	atoms  int
}

func (t *translator) hasFailed() bool { return t.problem != problem{} }

func (t *translator) stop(p problem) { t.problem, t.rest = cmp.Or(t.problem, p), "" }

func (t *translator) fail(s status) { t.stop(problem{status: s}) }

func (t *translator) isExtended() bool { return t.flags&extended != 0 }

// operator spells one of those that need a backslash in a basic pattern.
func (t *translator) operator(name string) string {
	if t.isExtended() {
		return name
	}
	return `\` + name
}

func (t *translator) isAt(text string) bool { return strings.HasPrefix(t.rest, text) }

func (t *translator) take(text string) (isTaken bool) {
	t.rest, isTaken = strings.CutPrefix(t.rest, text)
	return isTaken
}

func (t *translator) takeByte() byte {
	c := t.rest[0]
	t.rest = t.rest[1:]
	return c
}

func (t *translator) isAtEndOfBranch() bool {
	return t.rest == "" || t.isAt(t.operator("|")) || t.depth > 0 && t.isAt(t.operator(")"))
}

func (t *translator) limit(atoms int) int {
	if atoms > maxAtoms {
		t.stop(problem{lack: fmt.Sprintf("over %d parts, counting each repeat,", maxAtoms)})
	}
	return atoms
}

func (t *translator) alternatives() piece {
	var syntax strings.Builder
	atoms := 1
	for {
		for isFirst := true; !t.isAtEndOfBranch(); isFirst = false {
			next, isAnchor := t.anchor(isFirst)
			if !isAnchor {
				next = t.repeated(t.atom())
			}
			syntax.WriteString(next.syntax)
			atoms = t.limit(atoms + next.atoms)
		}
		if !t.take(t.operator("|")) {
			return piece{syntax.String(), atoms}
		}
		syntax.WriteByte('|')
	}
}

// anchor takes what matches a place, and so cannot be repeated.
func (t *translator) anchor(isFirst bool) (_ piece, isAnchor bool) {
	start := *t
	switch {
	case (isFirst || t.isExtended()) && t.take("^"):
	case t.take("$") && (t.isExtended() || t.isAtEndOfBranch()):
	case t.rest == start.rest && (t.take(`\b`) || t.take(`\B`)):
	default:
		*t = start
		return piece{}, false
	}
	return piece{strings.TrimSuffix(start.rest, t.rest), 1}, true
}

func (t *translator) atom() piece {
	var set byteSet
	switch {
	case t.take(t.operator("(")):
		return t.group()
	case t.isAt(t.operator("{")), t.isExtended() && strings.Contains("*+?", t.rest[:1]):
		t.fail(nothingToRepeat)
	case !t.isExtended() && t.isAt(`\)`):
		t.fail(unmatchedParenthesis)
	case t.take("."):
		set[0] = true
		set = t.allBut(set)
	case t.take("["):
		set = t.bracket()
	case t.take(`\`):
		set = t.escape()
	default:
		set = t.literal()
	}
	return piece{set.syntax(t.flags), 1}
}

func (t *translator) group() piece {
	t.groups++
	if t.groups > maxGroups {
		t.stop(problem{lack: fmt.Sprintf("over %d groups", maxGroups)})
	}
	t.depth++
	inner := t.alternatives()
	t.depth--
	if !t.take(t.operator(")")) {
		t.fail(unmatchedParenthesis)
	}
	return piece{"(" + inner.syntax + ")", inner.atoms}
}

func (t *translator) repeated(p piece) piece {
	for isFirst := true; ; isFirst = false {
		var repeat string
		switch {
		case !isFirst && !t.isExtended() && (t.isAt("*") || t.isAt(`\{`)):
			t.fail(nothingToRepeat)
		case t.take("*"):
			repeat = "*"
		case t.take(t.operator("+")):
			repeat = "+"
		case t.take(t.operator("?")):
			repeat = "?"
		case t.take(t.operator("{")):
			var copies int
			repeat, copies = t.interval()
			p.atoms *= max(copies, 1)
		default:
			return p
		}
		p = piece{"(?:" + p.syntax + ")" + repeat, t.limit(p.atoms + 1)}
	}
}

// interval follows an opening brace. It also returns the greatest number that is written in it.
func (t *translator) interval() (syntax string, copies int) {
	const greatestCount = 0x7fff
	inside, rest, isClosed := strings.Cut(t.rest, t.operator("}"))
	t.rest = rest
	first, second, isRange := strings.Cut(inside, ",")
	least, most := countIn(first), countIn(second)
	switch {
	case !isClosed && (least >= 0 || !isRange):
		t.fail(unmatchedBrace)
	case inside == "", least < 0, most < 0, second != "" && most < least:
		t.fail(badCount)
	case max(least, most) > greatestCount:
		t.fail(tooBig)
	case !isRange:
		return fmt.Sprintf("{%d}", least), least
	case second == "":
		return fmt.Sprintf("{%d,}", least), least
	default:
		return fmt.Sprintf("{%d,%d}", least, most), most
	}
	return "", 0
}

// countIn returns 0 for no digits, and -1 for anything but digits.
func countIn(digits string) int {
	if strings.Trim(digits, "0123456789") != "" {
		return -1
	}
	count, _ := strconv.ParseUint(digits, 10, 16) // one that is too large becomes the greatest
	return int(count)
}
