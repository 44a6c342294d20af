package stdstring

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

const npos = math.MaxUint64

// index returns where one text first occurs in another, in characters.
func (s String) index(text, wanted []byte) uint64 {
	for start := 0; start <= len(text); {
		found := bytes.Index(text[start:], wanted)
		if found < 0 {
			break
		}
		if start += found; s.isBoundary(start) {
			return s.char.Count(uint64(start))
		}
		s.pollAfter(s.char.Count(uint64(start)), wanted)
		start++
	}
	return npos
}

func (s String) isBoundary(offset int) bool { return offset&(s.char.Size()-1) == 0 }

func (s String) find(wanted text, from uint64) uint64 {
	if length := s.Len(); from > length || wanted.count > length-from {
		return npos
	}
	if found := s.index(s.Bytes()[s.char.Bytes(from):], s.view(&wanted)); found != npos {
		return from + found
	}
	return npos
}

func (s String) findLast(wanted text, from uint64) uint64 {
	if wanted.count > s.Len() {
		return npos
	}
	text, part := s.Bytes(), s.view(&wanted)
	for i := min(from, s.Len()-wanted.count); i != npos; i-- {
		if bytes.HasPrefix(text[s.char.Bytes(i):], part) {
			return i
		}
		s.pollAfter(i, part)
	}
	return npos
}

// A scan looks for a character that is in a set, or for one that is not.
type scan struct{ backwards, inSet bool }

func (how scan) find(s String, set text, from uint64) uint64 {
	text, members, length, step := s.Bytes(), s.view(&set), s.Len(), uint64(1)
	if how.backwards {
		from, step = min(from, length-1), npos
	}
	for i := from; i < length; i += step {
		if c := text[s.char.Bytes(i):][:s.char]; (s.index(members, c) != npos) == how.inSet {
			return i
		}
		s.pollAfter(i, members)
	}
	return npos
}

// pollAfter follows a comparison with some text at an index, and lets a search whose time is quadratic be stopped.
func (s String) pollAfter(index uint64, compared []byte) {
	const interval = 1024
	if index%interval == interval-1 || len(compared) > interval {
		s.process.Poll()
	}
}

func (t *table) addSearch(name string, search func(s String, wanted text, from uint64) uint64) {
	for _, f := range []form{whole, terminated, single} {
		t.member(name+"("+f.parameters+", unsigned long) const", func(s String, c *guest.Call) {
			guest.Return(c, search(s, f.take(s, c, ""), c.Uint(8)))
		})
	}
	t.member(name+"(CHAR const*, unsigned long, unsigned long) const", func(s String, c *guest.Call) {
		at, from, count := c.Pointer(), c.Uint(8), c.Uint(8)
		guest.Return(c, search(s, text{at: at, count: count}, from))
	})
}

func (t *table) addSearches() {
	t.addSearch("find", String.find)
	t.addSearch("rfind", String.findLast)
	t.addSearch("find_first_of", scan{inSet: true}.find)
	t.addSearch("find_first_not_of", scan{}.find)
	t.addSearch("find_last_of", scan{backwards: true, inSet: true}.find)
	t.addSearch("find_last_not_of", scan{backwards: true}.find)
}

// compare gives what memcmp or wmemcmp would, and failing that the difference in length.
func (s String) compare(left, right text) int32 {
	size := s.char.Bytes(min(left.count, right.count))
	a, b := s.process.Read(left.at, size), s.process.Read(right.at, size)
	if bytes.Equal(a, b) {
		return compareLengths(left.count, right.count)
	}
	i := 0
	for a[i] == b[i] {
		i++
	}
	if s.char == chartype.Narrow {
		return int32(a[i]) - int32(b[i])
	}
	i &^= int(chartype.Wide - 1)
	return int32(cmp.Compare(int32(binary.LittleEndian.Uint32(a[i:])), int32(binary.LittleEndian.Uint32(b[i:]))))
}

func compareLengths(left, right uint64) int32 {
	return int32(min(max(int64(left-right), math.MinInt32), math.MaxInt32))
}

func (t *table) addComparisons() {
	const who = "basic_string::compare"
	for _, f := range []form{whole, terminated} {
		t.member("compare("+f.parameters+") const", func(s String, c *guest.Call) {
			guest.Return(c, s.compare(s.all(), f.take(s, c, who)))
		})
	}
	for _, f := range []form{whole, part, terminated, counted} {
		t.member("compare(unsigned long, unsigned long, "+f.parameters+") const", func(s String, c *guest.Call) {
			guest.Return(c, s.compare(s.part(c.Uint(8), c.Uint(8), who), f.take(s, c, who)))
		})
	}
	for _, f := range []form{viewed, terminated, single} {
		t.member("starts_with("+f.parameters+") const", func(s String, c *guest.Call) {
			prefix := f.take(s, c, "")
			guest.Return(c, bytes.HasPrefix(s.Bytes(), s.view(&prefix)))
		})
		t.member("ends_with("+f.parameters+") const", func(s String, c *guest.Call) {
			suffix := f.take(s, c, "")
			guest.Return(c, bytes.HasSuffix(s.Bytes(), s.view(&suffix)))
		})
	}
}
