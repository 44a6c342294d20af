package scanf

import "slices"

// A set holds the characters that %c, %s or %[ reads.
type set struct {
	listed  [256]bool
	spans   []span // those that reach past the table
	isSpace bool   // it lists white space, and nothing else
	negated bool
}

type span struct{ low, high int }

func (members *set) add(low, high int) {
	for c := low; c <= min(high, len(members.listed)-1); c++ {
		members.listed[c] = true
	}
	if high >= len(members.listed) {
		members.spans = append(members.spans, span{low: low, high: high})
	}
}

func (s *scanner) isIn(members *set, c int) bool {
	switch {
	case c == EOF:
		return false
	case members.isSpace:
		return s.isSpace(c) != members.negated
	case c < len(members.listed):
		return members.listed[c] != members.negated
	}
	return slices.ContainsFunc(members.spans, func(s span) bool { return s.low <= c && c <= s.high }) != members.negated
}

// parseSet reads a scan set from after its opening bracket.
func (s *scanner) parseSet(format []byte) (members set, rest []byte, ok bool) {
	if len(format) > 0 && format[0] == '^' {
		members.negated = true
		format = format[1:]
	}
	at := func(i int) int { return s.first(format[i:]) }
	for i, c := range format {
		s.tick()
		isInside := i > 0 && i+1 < len(format) && format[i+1] != ']' // a - at either end stands for itself
		switch {
		case c == ']' && i > 0:
			return members, format[i+1:], true
		case c == '-' && isInside && at(i-1) <= at(i+1):
			members.add(at(i-1), at(i+1))
		default:
			members.add(at(i), at(i))
		}
	}
	return members, nil, false
}
