package bounds

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// The standard containers are checked where a member is called, from the fields that their library's ABI fixes.
// The library's own assertions would give neither the index nor the size, could not go on after a warning,
// and would accuse &v[v.size()].

// A Storage is the way in which a container keeps its size.
type Storage uint8

// The kinds of storage.
const (
	Fixed       Storage = iota // the size is [ContainerUse.Length]
	Counted                    // it is the word at [ContainerUse.Offset]
	Flagged                    // it is the byte there
	Vector                     // pointers to the first element and past the last
	Bits                       // likewise, each followed by the number of a bit
	Deque                      // two iterators, at offsets 16 and 48
	Circular                   // the first link leads back to the container if that is empty
	ShortOrLong                // one byte says which, and has the size of a short string; a long one is Counted
)

// accessors has the members that need an element, by the ends of their symbols.
var accessors = []struct{ mangled, name string }{
	{"EixEm", "operator[]"},
	{"E5frontEv", "front()"},
	{"E4backEv", "back()"},
	{"E8pop_backEv", "pop_back()"},
	{"E9pop_frontEv", "pop_front()"},
	{"EdeEv", "operator*"},
	{"EptEv", "operator->"},
}

// A ContainerUse is a call of a member that needs an element.
type ContainerUse struct {
	Storage   Storage
	Container ir.Value
	Index     ir.Value // nil if any element will do
	// AllowsEnd is set if the index may equal the size: a string has a NUL there, and others have an address.
	AllowsEnd bool
	Length    uint64
	Offset    uint64
	Stride    uint64 // of the elements of a Vector or a Deque that is indexed

	function      Function
	class, member string
}

// ContainerUse returns false for a call that is none, or that need not or cannot be checked.
func (f Function) ContainerUse(call *ir.Instruction) (ContainerUse, bool) {
	called, caller := calleeOf(call), identify(f.IR.Name())
	of := called.class()
	if of == nil || !f.isCallOnObject(call) || caller.isOfLibrary() && !caller.is(caller.adaptors...) {
		return ContainerUse{}, false
	}
	member := accessorOf(called)
	if member == "" {
		return ContainerUse{}, false
	}
	use := ContainerUse{
		Storage: of.storage, Container: call.Args()[0], Offset: of.offset, function: f, class: of.name, member: member,
	}
	wantsOnlyAddress := isPointer(call) && !f.isDereferenced(call, maxDepth)
	if member == "operator[]" {
		if len(call.Args()) != 2 || call.Args()[1].Type() != ir.I64 {
			return use, false
		}
		use.Index = call.Args()[1]
		use.AllowsEnd = wantsOnlyAddress || of.name == "string"
	} else if wantsOnlyAddress && of.storage != Flagged {
		return use, false // &v.front() is an old spelling of v.data()
	}
	argument := called.lastTemplateArgument()
	if of.hasAllocator && !called.hasPlainAllocator(argument) {
		return use, false
	}
	isKnown := use.findLayout(call.Callee().(*ir.Function), argument)
	return use, isKnown
}

// isCallOnObject reports whether a call passes what a member takes first, on a target whose layouts are known.
func (f Function) isCallOnObject(call *ir.Instruction) bool {
	return f.Layout.PointerBits() == 64 && len(call.Args()) > 0 && isPointer(call.Args()[0])
}

func accessorOf(member callee) string {
	for _, accessor := range accessors {
		if member.endsIn(accessor.mangled) {
			return accessor.name
		}
	}
	return ""
}

// findLayout fills in what depends on the template's arguments, and reports whether it could.
func (u *ContainerUse) findLayout(member *ir.Function, lastArgument string) bool {
	layout := u.function.Layout
	switch {
	case u.class == "array", u.class == "span":
		const dynamicExtent = math.MaxUint64
		length, err := strconv.ParseUint(strings.TrimSuffix(lastArgument, "ul"), 10, 64)
		if length != dynamicExtent {
			u.Storage, u.Length = Fixed, length
		}
		return err == nil
	case u.Storage == Flagged:
		payload := findIndexedType(member, 4, func(gep *ir.Instruction) bool {
			t := gep.ElemType()
			return hasTypeName(t, identify(member.Name()).optional) && t.Len() >= 2 && t.Member(1) == ir.I8
		})
		if payload != nil {
			u.Offset = layout.OffsetOf(payload, 1)
		}
		return payload != nil
	case u.Index != nil && (u.Storage == Vector || u.Storage == Deque):
		element := findIndexedType(member, 4, func(gep *ir.Instruction) bool { return len(gep.Operands()) == 2 })
		if element != nil {
			u.Stride = layout.SizeOf(element)
		}
		return u.Stride != 0
	}
	return u.Index == nil || u.Storage != Circular
}

// findIndexedType returns the type of the first getelementptr that suits, in a function or in so many levels of its
// callees. Nothing else in the IR gives the size of a template's argument. It returns nil if there is none.
func findIndexedType(function *ir.Function, levels int, suits func(gep *ir.Instruction) bool) *ir.Type {
	const maxVisits = 1024
	visits := 0
	var search func(*ir.Function, int) *ir.Type
	search = func(function *ir.Function, levels int) *ir.Type {
		if levels < 0 || !function.Attributes().Function.Has("optnone") {
			return nil
		}
		for in := range function.Instructions() {
			visits++
			if visits > maxVisits {
				return nil
			}
			if in.Op() == ir.GetElementPtr && suits(in) {
				return in.ElemType()
			}
			// An assertion in the member calls size(), which may index something else.
			if calleeName(in) != "" && !calleeOf(in).endsIn("E4sizeEv") {
				if found := search(in.Callee().(*ir.Function), levels-1); found != nil {
					return found
				}
			}
		}
		return nil
	}
	return search(function, levels)
}

// isDereferenced reports whether the program is sure to need what a pointer leads to, and not just the address.
func (f Function) isDereferenced(pointer *ir.Instruction, depth int) bool {
	for _, use := range pointer.Uses() {
		user := use.User.(*ir.Instruction)
		switch op := user.Op(); {
		case op == ir.Load, op == ir.Store && use.Index == 1:
			return true
		case op == ir.Ret && f.IR.Attributes().Result.Has("dereferenceable"):
			return true
		case op == ir.GetElementPtr && len(user.Operands()) > 2 && depth > 0 && f.isDereferenced(user, depth-1):
			return true
		case user.IsCall() && use.Index > 0 && needsObject(user, use.Index-1):
			return true
		}
	}
	return false
}

// needsObject reports whether a call takes a reference, or copies from or to its argument.
func needsObject(call *ir.Instruction, argument int) bool {
	if called := calleeOf(call); called.is(called.addressOf...) {
		return false
	}
	return sizeCopiedBy(call) > 0 || call.Attributes().Param(argument).Has("dereferenceable")
}

// isOfLibrary reports whether the function is one of the C++ library's templates.
func (f Function) isOfLibrary() bool { return identify(f.IR.Name()).isOfLibrary() }

// subject names the container, and the member that the program has called.
func (u ContainerUse) subject() (container, member string) {
	f := u.function
	if !f.isOfLibrary() {
		return named(f.placeOf(u.Container, 0), "std::"+u.class, "a std::"+u.class), u.member
	}
	adaptor, member, _ := strings.Cut(identify(f.IR.Name()).path(), "::")
	return "a std::" + adaptor, member + "()"
}

// Explain words a use of a container that has too few elements.
func (u ContainerUse) Explain(index, size uint64) ending.Fault {
	container, member := u.subject()
	switch {
	case u.Storage == Flagged:
		return ending.Fault{
			Message: fmt.Sprintf("%s on %s, which has no value", member, container),
			Hint:    "test it with has_value() first, or use value_or()",
		}
	case u.Index == nil:
		return ending.Fault{
			Message: fmt.Sprintf("%s on %s, which is empty", member, container),
			Hint:    "test it with empty() first",
		}
	}
	unit := "element"
	if strings.HasPrefix(u.class, "string") {
		unit = "character"
	}
	return ending.Fault{
		Message: fmt.Sprintf("use of index %d of %s, which has %s", int64(index), container, spell.Count(size, unit)),
		Hint:    u.hintForIndex(index, size),
	}
}

func (u ContainerUse) hintForIndex(index, size uint64) string {
	canGrow := u.class == "vector" || u.class == "deque" || u.class == "string"
	switch {
	case int64(index) < 0:
		return "an index is unsigned, so one below zero wraps round to a huge one, as size() - 1 does if the size is 0"
	case size == 0 && canGrow:
		return "[] never adds an element, and reserve only makes room; use push_back, or resize it first"
	case size == 0:
		return "test it with empty() first"
	case canGrow:
		return fmt.Sprintf("the indices are 0 to %d; [] never adds an element, as push_back and resize do", size-1)
	}
	return fmt.Sprintf("the indices are 0 to %d", size-1)
}
