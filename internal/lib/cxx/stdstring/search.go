package stdstring

import (
	"bytes"
	"cmp"
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

const npos = math.MaxUint64

// index returns where some characters first occur among others, or npos.
func (s String) index(all, wanted []byte) uint64 {
	for start := 0; start <= len(all); start++ {
		found := bytes.Index(all[start:], wanted)
		if found < 0 {
			break
		}
		start += found
		if s.isBoundary(start) { // a match may straddle wide characters
			return s.char.Count(uint64(start))
		}
		s.pollAfter(s.char.Count(uint64(start)), wanted)
	}
	return npos
}

func (s String) isBoundary(offset int) bool { return offset&(s.char.Size()-1) == 0 }

// find reads the string only as far as the end of the first match.
func (s String) find(wanted operand, from uint64) (found uint64) {
	length := s.Len()
	if from > length || wanted.count > length-from {
		return npos
	}
	s.firstCharacters(length).Skip(s.char.Bytes(from)).Scan(s.process, func(rest []byte) int {
		found = s.index(rest, s.view(wanted, new(characterRoom)))
		if found == npos {
			return len(rest)
		}
		return int(s.char.Bytes(found + wanted.count))
	})
	if found == npos {
		return npos
	}
	return from + found
}

// findLast reads the string only from the last match on.
func (s String) findLast(wanted operand, from uint64) uint64 {
	length := s.Len()
	if wanted.count > length {
		return npos
	}
	all := s.firstCharacters(length)
	view, part := all.Preview(), s.view(wanted, new(characterRoom))
	last := min(from, length-wanted.count)
	i := last
	for i != npos && !bytes.HasPrefix(view[s.char.Bytes(i):], part) {
		s.pollAfter(i, part)
		i--
	}
	s.markRead(all, orElse(i, 0), last+wanted.count)
	return i
}

// markRead reads the characters from one index up to another, which a search has looked at through a preview.
func (s String) markRead(all chartype.Text, first, end uint64) {
	if first < end {
		all.Head(s.char.Bytes(end)).Skip(s.char.Bytes(first)).Read(s.process)
	}
}

// orElse returns the result of a search, or another index if that is npos.
func orElse(found, otherwise uint64) uint64 {
	if found == npos {
		return otherwise
	}
	return found
}

// A setSearch looks for a character that is in a set, or for one that is not.
type setSearch struct{ backwards, inSet bool }

func (how setSearch) find(s String, set operand, from uint64) uint64 {
	all := s.Text()
	view, length := all.Preview(), s.count(all)
	members := s.view(set, new(characterRoom))
	stride := uint64(1)
	if how.backwards {
		from = min(from, length-1)
		stride = npos // that is, -1
	}
	i := from
	for ; i < length; i += stride {
		isMember := s.index(members, view[s.char.Bytes(i):][:s.char]) != npos
		if isMember == how.inSet {
			break
		}
		s.pollAfter(i, members)
	}
	if i >= length {
		i = npos
	}
	if how.backwards {
		s.markRead(all, orElse(i, 0), min(from+1, length))
	} else {
		s.markRead(all, from, min(orElse(i, length)+1, length))
	}
	return i
}

// pollAfter polls now and then between comparisons, so that a search that takes quadratic time can be stopped.
func (s String) pollAfter(index uint64, compared []byte) {
	const interval = 1024
	if index%interval == interval-1 || len(compared) > interval {
		s.process.Poll()
	}
}

// A search is one of the members that look for something from an index on.
type search func(s String, wanted operand, from uint64) uint64

var searches = []struct {
	name string
	search
}{
	{"find", String.find},
	{"rfind", String.findLast},
	{"find_first_of", setSearch{inSet: true}.find},
	{"find_first_not_of", setSearch{}.find},
	{"find_last_of", setSearch{backwards: true, inSet: true}.find},
	{"find_last_not_of", setSearch{backwards: true}.find},
}

// addSearch adds the overload that takes a pointer and a count, and those for some forms.
func (t *table) addSearch(name string, find search, forms ...form) {
	for _, f := range forms {
		t.member(name+"("+f.parameters+", unsigned long) const", func(s String, c *guest.Call) {
			guest.Return(c, find(s, f.take(s, c, ""), c.Uint(8)))
		})
	}
	t.member(name+"(CHAR const*, unsigned long, unsigned long) const", func(s String, c *guest.Call) {
		at, from, count := c.Pointer(), c.Uint(8), c.Uint(8)
		guest.Return(c, find(s, operand{at: at, count: count}, from))
	})
}

// compare gives what memcmp or wmemcmp would, and failing that goes by the lengths.
func (s String) compare(left, right operand) int32 {
	if order := s.compareCharacters(left.at, right.at, min(left.count, right.count)); order != 0 {
		return order
	}
	return s.layout().compareLengths(left.count, right.count)
}

// compareCharacters is memcmp or wmemcmp. What follows the first difference decides nothing.
func (s String) compareCharacters(left, right guest.Pointer, count uint64) int32 {
	size := s.char.Bytes(count)
	difference := s.process.CompareBytes(left, right, size)
	if difference == 0 || s.char == chartype.Narrow {
		return difference
	}
	a, b := s.process.Pass(left, size), s.process.Pass(right, size)
	i := 0
	for s.char.At(a, i) == s.char.At(b, i) {
		i++
	}
	return int32(cmp.Compare(s.char.At(a, i), s.char.At(b, i)))
}

func (t *table) addComparison(f form) {
	t.member("compare("+f.parameters+") const", func(s String, c *guest.Call) {
		guest.Return(c, s.compare(s.all(), f.take(s, c, "")))
	})
}

func (t *table) addComparisonOfPart(f form, who string) {
	t.member("compare(unsigned long, unsigned long, "+f.parameters+") const", func(s String, c *guest.Call) {
		guest.Return(c, s.compare(s.part(c.Uint(8), c.Uint(8), who), f.take(s, c, who)))
	})
}
