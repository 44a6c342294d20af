package regex

// A piece is the translation of a part of a pattern.
type piece struct {
	syntax     string
	atoms      int
	mayBeEmpty bool // it can match no bytes
	traits     traits
}

// Traits find the patterns that glibc matches in a way of its own.
type traits uint16

const (
	takesNewline traits = 1 << iota
	hasStartAnchor
	hasEndAnchor
	hasWordAnchor
	hasGroup
	endsInAnchor // or in what can be empty after one
	// Of several ways to match the same text, glibc prefers one that does not end in an anchor.
	endsInOptionalAnchor
	// Even without REG_NEWLINE, glibc lets ^ and $ match beside a newline that is a part of the match.
	anchorsAtNewline
	// What glibc reports for a group that is repeated, and matches nothing, depends on the order of its own nodes.
	hasEmptyRepeat

	hasAnchor    = hasStartAnchor | hasEndAnchor | hasWordAnchor
	unsureGroups = endsInOptionalAnchor | hasEmptyRepeat
)

func (p piece) has(some traits) bool { return p.traits&some != 0 }

// followedBy returns the traits of one piece after another.
func (p piece) followedBy(next piece) traits {
	if !next.mayBeEmpty {
		p.traits &^= endsInAnchor | endsInOptionalAnchor
	}
	both := p.traits | next.traits
	if p.has(takesNewline) && next.has(hasStartAnchor) || p.has(hasEndAnchor) && next.has(takesNewline) {
		both |= anchorsAtNewline
	}
	canAnchorMove := both&(hasWordAnchor|anchorsAtNewline) != 0
	if p.has(endsInAnchor) && canAnchorMove && next.atoms > 1 { // a match can end at the anchor, or go on
		both |= endsInOptionalAnchor
	}
	return both
}

// optional returns the traits of a piece that a match can pass by.
func (p piece) optional() traits {
	if p.has(endsInAnchor) {
		return p.traits | endsInOptionalAnchor
	}
	return p.traits
}

// A repeat is how often a piece may occur.
type repeat struct {
	syntax      string
	least, most int
}

const unbounded = -1

func (r repeat) isLoop() bool { return r.most > 1 || r.most == unbounded }

func (p piece) times(r repeat) piece {
	if r.isLoop() {
		p.traits = p.followedBy(p)
	}
	if r.most == 0 || r.isLoop() && p.mayBeEmpty && p.has(hasGroup) {
		p.traits |= hasEmptyRepeat
	}
	return piece{
		syntax:     "(?:" + p.syntax + ")" + r.syntax,
		atoms:      p.atoms*max(r.least, r.most, 1) + 1,
		mayBeEmpty: p.mayBeEmpty || r.least == 0,
		traits:     p.optional(),
	}
}
