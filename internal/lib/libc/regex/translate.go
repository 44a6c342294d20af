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

func (t *translator) alternatives() (whole piece) {
	var branches []string
	for isFirst := true; isFirst || t.take(t.operator("|")); isFirst = false {
		next := t.branch()
		branches = append(branches, next.syntax)
		whole.atoms = t.limit(whole.atoms + next.atoms + 1)
		whole.mayBeEmpty = whole.mayBeEmpty || next.mayBeEmpty
		whole.traits |= next.traits
	}
	if len(branches) > 1 {
		whole.traits = whole.optional()
		if branches[0] == "" { // glibc tries the second before an empty first
			branches[0], branches[1] = branches[1], ""
		}
	}
	whole.syntax = strings.Join(branches, "|")
	return whole
}

func (t *translator) branch() piece {
	var syntax strings.Builder
	whole := piece{mayBeEmpty: true}
	for isFirst := true; !t.isAtEndOfBranch(); isFirst = false {
		next, isAnchor := t.anchor(isFirst)
		if !isAnchor {
			next = t.repeated(t.atom())
		}
		syntax.WriteString(next.syntax)
		whole.atoms = t.limit(whole.atoms + next.atoms)
		whole.mayBeEmpty = whole.mayBeEmpty && next.mayBeEmpty
		whole.traits = whole.followedBy(next)
	}
	whole.syntax = syntax.String()
	return whole
}

// anchor takes what matches a place, and so cannot be repeated.
func (t *translator) anchor(isFirst bool) (_ piece, isAnchor bool) {
	start, anchor := *t, piece{atoms: 1, mayBeEmpty: true, traits: endsInAnchor}
	switch {
	case (isFirst || t.isExtended()) && t.take("^"):
		anchor.traits |= hasStartAnchor
	case t.take(`\b`):
		anchor.traits |= hasWordAnchor
	case t.take("$") && (t.isExtended() || t.isAtEndOfBranch()):
		anchor.traits |= hasEndAnchor
	default:
		*t = start
		return piece{}, false
	}
	anchor.syntax = strings.TrimSuffix(start.rest, t.rest)
	return anchor, true
}

func (t *translator) atom() piece {
	var set byteSet
	switch {
	case t.take(t.operator("(")):
		return t.group()
	case t.isAt(t.operator("{")), t.isExtended() && strings.ContainsAny(t.rest[:1], "*+?"):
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
	atom := piece{syntax: set.syntax(t.flags), atoms: 1}
	if set['\n'] {
		atom.traits = takesNewline
	}
	return atom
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
	inner.syntax = "(" + inner.syntax + ")"
	inner.traits |= hasGroup
	return inner
}

func (t *translator) repeated(p piece) piece {
	for isFirst := true; ; isFirst = false {
		var r repeat
		switch {
		case !isFirst && !t.isExtended() && (t.isAt("*") || t.isAt(`\{`)):
			t.fail(nothingToRepeat)
		case t.take("*"):
			r = repeat{"*", 0, unbounded}
		case t.take(t.operator("+")):
			r = repeat{"+", 1, unbounded}
		case t.take(t.operator("?")):
			r = repeat{"?", 0, 1}
		case t.take(t.operator("{")):
			r = t.interval()
		default:
			return p
		}
		if r.isLoop() && p.has(hasAnchor) { // glibc loses or misplaces it in the copies that it makes
			t.stop(problem{lack: `^, $ or \b in a repeated group`})
		}
		p = p.times(r)
		t.limit(p.atoms)
	}
}

// interval follows an opening brace.
func (t *translator) interval() repeat {
	const greatestCount = 0x7fff
	inside, isClosed := t.takeUpTo(t.operator("}"))
	first, second, isRange := strings.Cut(inside, ",")
	least, most := countIn(first), countIn(second)
	switch {
	case !isClosed && (least >= 0 || !isRange) && !strings.Contains(second, ","):
		t.fail(unmatchedBrace)
	case inside == "", least < 0, most < 0, !isClosed, second != "" && most < least:
		t.fail(badCount)
	case max(least, most) > greatestCount:
		t.fail(tooBig)
	case !isRange:
		return repeat{fmt.Sprintf("{%d}", least), least, least}
	case second == "":
		return repeat{fmt.Sprintf("{%d,}", least), least, unbounded}
	default:
		return repeat{fmt.Sprintf("{%d,%d}", least, most), least, most}
	}
	return repeat{}
}

// takeUpTo takes all up to an operator, and that too. To glibc, \, and \0 are a comma and a digit.
func (t *translator) takeUpTo(end string) (before string, isFound bool) {
	var text []byte
	for t.rest != "" {
		if t.take(end) {
			return string(text), true
		}
		if t.isAt(`\,`) || t.isAt(`\0`) {
			t.take(`\`)
		} else if len(t.rest) > 1 && t.isAt(`\`) {
			text = append(text, t.takeByte())
		}
		text = append(text, t.takeByte())
	}
	return string(text), false
}

// countIn returns 0 for no digits, and -1 for anything but digits.
func countIn(digits string) int {
	if strings.Trim(digits, "0123456789") != "" {
		return -1
	}
	count, _ := strconv.ParseUint(digits, 10, 16) // one that is too large becomes the greatest
	return int(count)
}
