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
	at := v.Pointer.After(m.permittedByPages(v.Action, v.Pointer, v.Size))
	offset := at.Sub(found.start)
	if offset >= found.size {
		return // it runs off the end, as off that of any block
	}
	state := found.runs[found.runs.indexOf(at.low())].state
	v.Object, v.Page = &block, &Page{at, offset, state}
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
	case object.Family.Releaser() != family && (p.Equal(object.First) || isArrayCookie(*object, p)):
		v.Kind = fault.MismatchedFree
	}
	return v
}

// isArrayCookie reports whether p follows the element count that new[] keeps before an array.
func isArrayCookie(object Object, p Pointer) bool {
	offset := p.Sub(object.First)
	return object.Family == NewArray && offset <= object.Size && (offset == 4 || offset == 8 || offset == 16)
}

func isNull(p Pointer) bool {
	return -nullZone < int64(p.Address) && int64(p.Address) < nullZone-regionAlign
}

// identify finds the pointer's object, however far the pointer has strayed. It finds none for
// a pointer that has lost its high half, since no offset is then to blame.
func (m *Memory) identify(v *Violation) {
	object, ok := m.Find(v.Pointer)
	isCut := m.IsCutTo32Bits(v.Pointer.Address) && v.Pointer.low()-object.First.low() <= object.Size
	if ok && !isCut && !isNull(v.Pointer) {
		v.Object = &object
	}
}

// kindOfForgotten judges a pointer to no known object by where it points.
func (m *Memory) kindOfForgotten(v *Violation) fault.Kind {
	low := v.Pointer.low()
	switch {
	case v.Pointer.Tag == 0 || m.widen(low) != v.Pointer.Address:
		return fault.InvalidPointer
	case contains(m.stack.span, low) && m.stack.dead.hasForgotten():
		return fault.UseAfterReturn
	case m.heap.span.Start <= low && low <= m.heap.reached && m.heap.dead.hasForgotten():
		return fault.UseAfterFree
	}
	return fault.InvalidPointer
}
