package memory

// A program can lead a pointer from its own object into another, and mean it. It adds the distance between the two, as
// offset pointers and rebasing after realloc do. Or it finds an old pointer equal to a new one, and keeps the old.
type relations struct {
	related  tagSet // the objects between which a pointer may move; they stay in it after their death
	unmoored tagSet // those of them whose pointers may reach any object
	// details tell a pointer that was moved from one that is merely stale. Any that are missing count in its favour.
	details map[Tag]relation
	heirs   map[Tag]Tag // from a dead object to the one that the program takes for it
}

type relation struct {
	address, size uint64 // of the object, or 0 if it was dead and forgotten
	next          Tag    // where its pointers were last led
}

// maxDetails bounds the memory that relations take, to some 10 MB beside a bit for each object.
const maxDetails = 1 << 17

// Relate notes that the program has taken the distance between two pointers, and may add it to one of them.
// If they belong to different objects, a pointer into either may from now on reach any other such object.
//
// The distance to null is the first half of p - old + new. Where that ends is not known, so it may be anywhere.
func (m *Memory) Relate(to, from Pointer) {
	// Either may have come from yet another object, so both its own tag and that of its place count.
	target, origin := m.Resolve(to).Tag, m.Resolve(from).Tag
	isWithinOne := target == origin && (to.Tag == from.Tag || to.Tag == 0 || from.Tag == 0)
	if origin == 0 || target == 0 && !to.IsNull() || isWithinOne {
		return
	}
	for _, tag := range [...]Tag{to.Tag, target, from.Tag, origin} {
		m.related.add(tag)
	}
	if to.IsNull() {
		m.unmoored.add(from.Tag)
		m.unmoored.add(origin)
		return
	}
	m.noteDetails(origin, target)
	m.noteDetails(target, origin)
}

func (m *Memory) noteDetails(tag, next Tag) {
	if m.details == nil || len(m.details) == maxDetails {
		m.details = map[Tag]relation{}
	}
	detail := m.details[tag]
	if slot, isLive := m.slotOfTag(tag); isLive {
		detail.address, detail.size = m.firstOf(slot).Address, uint64(m.records[slot].size)
	}
	if _, isLive := m.slotOfTag(next); isLive {
		detail.next = next
	}
	m.details[tag] = detail
}

// mayHaveBeenLed reports whether a pointer may have been led from its own object into the one around its address.
func (m *Memory) mayHaveBeenLed(p Pointer, into Tag) bool {
	if m.unmoored.has(p.Tag) {
		return into != 0
	}
	if !m.related.has(into) {
		return false
	}
	own := m.details[p.Tag]
	if p.Address-own.address >= own.size {
		return true
	}
	// It lies where its object did. So it is stale, unless rebasing has come round to the same place,
	// by way of objects that were each given up in turn.
	const maxRebasings = 64
	for range maxRebasings {
		if own.next == into {
			return true
		}
		_, isLive := m.slotOfTag(own.next)
		if own = m.details[own.next]; isLive || own.next == 0 || own.next == p.Tag {
			return false
		}
	}
	return false
}

// Equate notes that the program has found two pointers with different tags to be equal. If one is stale, it may
// go on with that one. It may do so if realloc left the block in place. After a free it may only if that is the
// purpose of the comparison, as in "if (kept != p) kept = p". Otherwise it has merely seen the address reused.
func (m *Memory) Equate(a, b Pointer, keepsEither bool) {
	a.Tag, b.Tag = m.heirOf(a.Tag), m.heirOf(b.Tag)
	if m.isAround(a.Tag, a.Address) {
		a, b = b, a
	}
	stale, fresh := a, b
	if _, isLive := m.slotOfTag(stale.Tag); isLive || stale.Tag == 0 || !m.isAround(fresh.Tag, fresh.Address) {
		return
	}
	if !keepsEither && !m.heap.resizedInPlace(stale.Tag, fresh.Tag) {
		return
	}
	if m.heirs == nil || len(m.heirs) == maxDetails {
		m.heirs = map[Tag]Tag{}
	}
	m.heirs[stale.Tag] = fresh.Tag
	if m.related.has(stale.Tag) { // offsets that led into it now lead into its heir
		m.related.add(fresh.Tag)
		m.noteDetails(stale.Tag, fresh.Tag)
	}
}

// heirOf returns the tag that stands for one now, which is itself unless its object has an heir.
func (m *Memory) heirOf(tag Tag) Tag {
	heir, hasHeir := m.heirs[tag]
	if !hasHeir {
		return tag
	}
	for next, hasNext := m.heirs[heir]; hasNext; next, hasNext = m.heirs[heir] {
		heir = next
	}
	m.heirs[tag] = heir
	return heir
}

// A tagSet has a bit for each tag.
type tagSet map[Tag]uint64

func (s tagSet) has(tag Tag) bool { return len(s) > 0 && s[tag/tagStep/64]>>(tag/tagStep%64)&1 != 0 }

func (s tagSet) add(tag Tag) {
	if tag != 0 {
		s[tag/tagStep/64] |= 1 << (tag / tagStep % 64)
	}
}
