package memory

import "github.com/irrun/irrun/internal/engine/fault"

// An Action is something that a program does through a pointer.
type Action uint8

// The actions.
const (
	Reading Action = iota
	Writing
	Freeing
	Calling
)

// A Violation is an action that memory refused, with the facts that explain it.
type Violation struct {
	Kind    fault.Kind
	Action  Action
	Pointer Pointer
	Size    uint64  // of a read or write
	Family  Family  // of a free
	Object  *Object // nil if the pointer belongs to none, or to one too long dead
	Clipped bool    // the pointer is a live object's, with the top 16 bits lost
	Page    *Page   // nil unless the state of a page is to blame
}

// A Page is the place in a mapping at which an action was refused.
type Page struct {
	At     Pointer
	Offset uint64 // from the start of the mapping
	State  PageState
}

// IsProtected reports whether only the page's protection is in the way.
func (p *Page) IsProtected() bool { return p.State&(Unmapped|BeyondFile) == 0 }

// Explain says why a read, write or call is not allowed.
func (m *Memory) Explain(action Action, p Pointer, size uint64) *Violation {
	v := &Violation{Action: action, Pointer: p, Size: size}
	m.identify(v)
	m.identifyPage(v)
	switch object := v.Object; {
	case isNull(p):
		v.Kind = fault.NullDereference
	case action == Calling:
		v.Kind = fault.BadCall
	case v.Page != nil:
		v.Kind = kindOfPage(v.Page.State)
	case object == nil:
		v.Kind = m.kindOfForgotten(v)
	case object.State == Returned:
		v.Kind = fault.UseAfterReturn
	case object.State == OutOfScope:
		v.Kind = fault.UseAfterScope
	case object.State != Live:
		v.Kind = fault.UseAfterFree
	case object.Region == Function:
		v.Kind = fault.InvalidPointer
	case action == Writing && object.ReadOnly && distance(*object, p) == 0:
		v.Kind = fault.WriteToConstant
	default:
		v.Kind = fault.OutOfBounds
	}
	return v
}

// identifyPage finds the first page of a mapping that refuses the action, and the block that stands for it.
func (m *Memory) identifyPage(v *Violation) {
	found := m.mappingAt(v.Pointer)
	if found == nil {
		return
	}
	block := m.objectAt(m.slotOf(found.blocks[0]))
	at := v.Pointer + Pointer(m.permittedByPages(v.Action, v.Pointer, v.Size))
	offset := uint64(at - found.start)
	if offset >= found.size {
		return // it runs off the end, as off that of any block
	}
	state := found.runs[found.runs.indexOf(at.Address())].state
	if isReused := m.plain && state&Unmapped != 0 && v.Object != nil && v.Object.Family != Mapped; !isReused {
		v.Object, v.Page = &block, &Page{at, offset, state}
	}
}

func kindOfPage(state PageState) fault.Kind {
	switch {
	case state&Unmapped != 0:
		return fault.UseAfterFree
	case state.permits(Reading):
		return fault.WriteToConstant
	}
	return fault.OutOfBounds
}

func (m *Memory) explainFree(p Pointer, family Family) *Violation {
	v := &Violation{Kind: fault.InvalidFree, Action: Freeing, Pointer: p, Family: family}
	m.identify(v)
	switch object := v.Object; {
	case object == nil:
		if m.kindOfForgotten(v) == fault.UseAfterFree {
			v.Kind = fault.DoubleFree
		}
	case object.Region != Heap:
	case object.State != Live:
		v.Kind = fault.DoubleFree
	case object.Family.Releaser() != family && (p == object.First || isArrayCookie(*object, p)):
		v.Kind = fault.MismatchedFree
	}
	return v
}

// isArrayCookie reports whether p follows the element count that new[] keeps before an array.
func isArrayCookie(object Object, p Pointer) bool {
	offset := uint64(p - object.First)
	return object.Family == NewArray && offset <= object.Size && (offset == 4 || offset == 8 || offset == 16)
}

func isNull(p Pointer) bool { return -nullZone < int64(p) && int64(p) < nullZone-regionAlign }

func (m *Memory) identify(v *Violation) {
	if isNull(v.Pointer) {
		return
	}
	if object, ok := m.findClipped(v.Pointer); ok {
		v.Clipped = object.First.tag() != v.Pointer.tag()
		if v.Clipped {
			return
		}
	}
	object, ok := m.Find(v.Pointer)
	neighbour, found := m.findAcrossCarry(v.Pointer)
	if found && (!ok || distance(neighbour, v.Pointer) < distance(object, v.Pointer)) {
		object, ok = neighbour, true
	}
	if ok && object.Family == Mapped && m.mappingAt(v.Pointer) != nil { // the block may have a tag of its own
		object.First = v.Pointer - Pointer(v.Pointer.Address()-object.First.Address())
	}
	if ok && distance(object, v.Pointer) < 1<<32 {
		v.Object = &object
	}
}

// findAcrossCarry finds the owner of a pointer whose index was so wild that it
// left the space and carried into the tag.
func (m *Memory) findAcrossCarry(p Pointer) (Object, bool) {
	if m.plain || p.Address() < m.heap.usable {
		return Object{}, false
	}
	owner, found := m.findByTag(p.tag() + 1)
	// A made-up address such as 0xdeadbeef has no tag, and so seems to have borrowed from the first object's.
	const plausibleDistance = 256 << 20
	if found && p.tag() == 0 && (owner.Region == Function || distance(owner, p) > plausibleDistance) {
		return Object{}, false
	}
	return owner, found
}

// findClipped finds a live object around p's address whose tag ends in the same 16 bits.
func (m *Memory) findClipped(p Pointer) (Object, bool) {
	if m.plain || p.tag() > 0xffff || m.lastTag <= 0xffff {
		return Object{}, false
	}
	for slot := uint64(p.tag()) & m.mask; slot <= m.mask; slot += 1 << 16 {
		first := m.bounds[slot].first
		endsAlike := first != 0 && uint16(first.tag()) == uint16(p.tag())
		if endsAlike && p.Address()-first.Address() <= uint64(m.records[slot].size) {
			return m.objectAt(slot), true
		}
	}
	return Object{}, false
}

// kindOfForgotten judges a pointer to no known object by where it points.
func (m *Memory) kindOfForgotten(v *Violation) fault.Kind {
	tag, address := v.Pointer.tag(), v.Pointer.Address()
	wasIssued := tag != 0 && (tag <= m.lastTag || m.tagsWrapped)
	switch {
	case !wasIssued || v.Clipped:
		return fault.InvalidPointer
	case contains(m.stack.span, address) && m.stack.dead.hasForgotten():
		return fault.UseAfterReturn
	case m.heap.span.Start <= address && address <= m.heap.reached && m.heap.dead.hasForgotten():
		return fault.UseAfterFree
	}
	return fault.InvalidPointer
}
