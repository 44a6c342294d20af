package stdstring

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

func (s String) replace(index, removed uint64, t operand) {
	if t.isRun {
		s.replaceWithRun(index, removed, t)
		return
	}
	if !s.canGrow(s.Len()-removed, t.count) {
		s.throwTooLong("basic_string::_M_replace")
	}
	s.splice(index, removed, t.count, s.source(t))
}

func (s String) replaceWithRun(index, removed uint64, run operand) {
	if !s.canGrow(s.Len()-removed, run.count) {
		s.throwTooLong("basic_string::_M_replace_aux")
	}
	s.splice(index, removed, run.count, chartype.Text{})
	s.fill(s.pointerTo(index), run)
}

// replaceFrom replaces at most count characters from an index that is still to be checked.
func (s String) replaceFrom(index, count uint64, t operand, who string) {
	s.replace(index, s.part(index, count, who).count, t)
}

func (s String) append(t operand) {
	data, length, capacity := s.layout().contents(s)
	switch {
	case t.isRun:
		s.replaceWithRun(length, 0, t)
	case length <= capacity && t.count <= capacity-length: // the usual case, which is spared the work of a splice
		s.source(t).CopyTo(s.process, s.char.Advance(data, int64(length)))
		s.setLenOf(data, length+t.count)
	case s.canGrow(length, t.count):
		s.splice(length, 0, t.count, s.source(t))
	default:
		s.throwTooLong("basic_string::append")
	}
}

func (s String) erase(index, count uint64) { s.splice(index, count, 0, chartype.Text{}) }

func assignerOf(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) { s.replace(0, s.Len(), f.take(s, c, "basic_string::assign")) }
}

func appenderOf(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) { s.append(f.take(s, c, "basic_string::append")) }
}

func pushBack(s String, c *guest.Call) {
	character := c.Carried()
	s.Push(character.Int32())
	if !character.IsDefined() {
		s.process.KeepUndefined(s.last(), s.char.Size(), character)
	}
}

func inserterAtIndex(f form, who string) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		index := c.Uint(8)
		s.replaceFrom(index, 0, f.take(s, c, "basic_string::insert"), who)
	}
}

func inserterAtIterator(f form) func(String, *guest.Call) {
	return func(s String, c *guest.Call) {
		index := s.indexOf(c.Pointer())
		s.replace(index, 0, f.take(s, c, ""))
		guest.Return(c, s.pointerTo(index))
	}
}

func eraseAtIndex(s String, c *guest.Call) {
	index := c.Uint(8)
	s.erase(index, s.part(index, c.Uint(8), "basic_string::erase").count)
}

func replacerOf(f form) func(String, *guest.Call) {
	const who = "basic_string::replace"
	return func(s String, c *guest.Call) { s.replaceFrom(c.Uint(8), c.Uint(8), f.take(s, c, who), who) }
}

// resize pads the string with a run's character, or cuts it, to the run's length.
func (s String) resize(run operand) {
	if length := s.Len(); run.count > length {
		run.count -= length
		s.append(run)
	} else {
		s.SetLen(run.count)
	}
}

func resizeWith(s String, c *guest.Call) { s.resize(repeated.take(s, c, "")) }

func reserve(s String, c *guest.Call) { s.Reserve(c.Uint(8)) }
