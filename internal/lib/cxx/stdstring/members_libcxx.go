package stdstring

import (
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

// addLibcxx adds the members that libc++ instantiates. A program has its own copies of the others.
func (t *table) addLibcxx() {
	t.addLibcxxConstructors()
	t.addLibcxxEdits()
	t.addLibcxxGrowth()
	t.addFromString()
	t.addToString()
	t.member("at(unsigned long)", checkedSubscript)
	t.member("at(unsigned long) const", checkedSubscript)
	t.member("copy(CHAR*, unsigned long, unsigned long) const", copyOut)
	for _, each := range searches {
		if strings.HasSuffix(each.name, "_of") {
			t.addSearch(each.name, each.search)
		} else {
			t.addSearch(each.name, each.search, single)
		}
	}
	t.addComparison(terminated)
	t.addComparisonOfPart(terminated, "")
	t.addComparisonOfPart(measured, "")
	t.addComparisonOfPart(part, viewSubstr)
}

// measured is counted, for a member that refuses npos.
var measured = form{parameters: counted.parameters, take: func(s String, c *guest.Call, who string) operand {
	characters := takeCounted(s, c, who)
	if characters.count == npos {
		s.throw(itanium.OutOfRange, who)
	}
	return characters
}}

func initializerOf(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		from := f.take(s, c, "")
		s.fill(s.construct(from.count), from)
	}
}

// addLibcxxConstructors adds them as modifiers, since they return this on Apple's arm64.
func (t *table) addLibcxxConstructors() {
	t.modifier("basic_string(STRING const&)", initializerOf(whole))
	t.modifier("basic_string(STRING const&"+withAllocator, initializerOf(whole))
	t.modifier("basic_string("+part.parameters+withAllocator, initializerOf(part))
	t.modifier("~basic_string()", func(s String, _ *guest.Call) { s.Destroy() })
	t.member("__init("+counted.parameters+")", initializerOf(counted))
	t.member("__init("+repeated.parameters+")", initializerOf(repeated))
	t.member("__init("+counted.parameters+", unsigned long)", initializeWithRoom)
	if t.char == chartype.Narrow {
		t.method("std::operator+<char>(char const*, std::string const&)", concatenate)
	}
}

func initializeWithRoom(s String, c *guest.Call) {
	from, room := counted.take(s, c, ""), c.Uint(8)
	s.construct(room)
	s.SetLen(0)
	s.append(from)
}

func concatenate(sum String, c *guest.Call) {
	left, right := sum.source(terminated.take(sum, c, "")), sum.source(whole.take(sum, c, ""))
	data := sum.construct(sum.count(left) + sum.count(right))
	left.CopyTo(sum.process, data)
	right.CopyTo(sum.process, data.After(left.Size()))
}

func (t *table) addLibcxxEdits() {
	for _, f := range []form{whole, single} {
		t.modifier("operator=("+f.parameters+")", assignerOf(f))
	}
	for _, f := range []form{part, terminated, counted, repeated} {
		t.modifier("assign("+f.parameters+")", assignerOf(f))
		t.modifier("append("+f.parameters+")", appenderOf(f))
		t.modifier("insert(unsigned long, "+f.parameters+")", inserterAtIndex(f, ""))
		t.modifier("replace(unsigned long, unsigned long, "+f.parameters+")", replacerOf(f))
	}
	t.member("insert(std::__wrap_iter<CHAR const*>, CHAR)", inserterAtIterator(single))
	t.member("push_back(CHAR)", pushBack)
	t.modifier("erase(unsigned long, unsigned long)", eraseAtIndex)
	t.member("resize(unsigned long, CHAR)", resizeWith)
	t.member("reserve(unsigned long)", reserve)
}

// A growth is the arguments of __grow_by: a splice into a new block, which has some room.
type growth struct{ room, index, removed, added uint64 }

func takeGrowth(s String, c *guest.Call) growth {
	oldCapacity, extra := c.Uint(8), c.Uint(8)
	c.Uint(8) // the length, which the string knows
	g := growth{room: oldCapacity + extra, index: c.Uint(8), removed: c.Uint(8), added: c.Uint(8)}
	if !s.canGrow(oldCapacity, extra) {
		s.throwTooLong("")
	}
	return g
}

func (g growth) apply(s String, from chartype.Text) (block guest.Pointer, length uint64) {
	length = s.Len() - g.removed + g.added
	return s.relocateWithin(g.room, g.index, g.removed, g.added, from), length
}

func (t *table) addLibcxxGrowth() {
	parameters := strings.Repeat("unsigned long, ", 5) + "unsigned long"
	t.member("__grow_by("+parameters+")", func(s String, c *guest.Call) {
		s.setLenOf(takeGrowth(s, c).apply(s, chartype.Text{}))
	})
	t.member("__grow_by_and_replace("+parameters+", CHAR const*)", func(s String, c *guest.Call) {
		g := takeGrowth(s, c)
		s.setLenOf(g.apply(s, s.source(operand{at: c.Pointer(), count: g.added})))
	})
}

// libcxxStdexceptH returns the constructors of exceptions that take a string.
func libcxxStdexceptH() guest.Library {
	return guest.Library{
		Header: "stdexcept",
		Functions: itanium.StringConstructors(func(p *guest.Process, at guest.Pointer) (guest.Pointer, uint64) {
			message := At(p, at, chartype.Narrow).all()
			return message.at, message.count
		}),
	}
}
