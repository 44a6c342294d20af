package diagnose

import (
	"cmp"
	"fmt"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

func (d *Describer) explainFault(found ending.Fault) *Fault {
	f := &Fault{Kind: string(found.Kind), Message: found.Message, Stack: d.stack()}
	if object, ok := d.space.Find(found.Subject); ok && !found.Subject.IsNull() {
		f.Object = d.HistoryOf(&object)
	}
	f.Hint = cmp.Or(found.Hint, d.hintForFault(f))
	return f
}

// A badAccess is a violation, and the instruction that has made it.
type badAccess struct {
	*memory.Violation
	in *ir.Instruction // nil within the library
}

func (d *Describer) explainViolation(v *memory.Violation) *Fault {
	access := badAccess{v, d.currentInstruction()}
	f := &Fault{Kind: string(v.Kind), Stack: d.stack(), Object: d.HistoryOf(v.Object)}
	switch v.Action {
	case memory.Calling:
		f.Message = d.describeCall(v)
	case memory.Freeing:
		f.Message = d.describeFree(v, cmp.Or(f.Stack.innermost().Function, "free"))
	default:
		f.Message = d.describeAccess(access)
	}
	if v.Object == nil {
		f.Hint = d.hintForFormat(v)
	}
	switch {
	case f.Hint != "":
	case v.Kind == fault.NullDereference:
		d.explainNull(v, f)
	case v.Kind == fault.UseAfterFree, v.Kind == fault.DoubleFree:
		d.explainSharedBlock(v, f)
	}
	if f.Hint == "" && f.Notes == nil {
		f.Hint = d.hintForViolation(access, f)
	}
	return f
}

// explainOverrun reports an aligned load that ran past the end of an object, now that the excess is known to matter.
func (d *Describer) explainOverrun(use ending.UndefinedUse, load memory.Cause) *Fault {
	object, offset, size := load.Object(), use.Operands[0], use.Operands[1]
	f := &Fault{Kind: string(fault.OutOfBounds), Stack: d.recordedStack(load.Place), Object: d.HistoryOf(&object)}
	f.Notes = d.noteAtUse("the bytes from past the end are used here", f.Stack)
	if object.Size == 0 { // it has been forgotten
		f.Message = fmt.Sprintf("read of %d bytes runs past the end of an object", size)
		return f
	}
	v := &memory.Violation{Kind: fault.OutOfBounds, Pointer: object.First.After(offset), Size: size, Object: &object}
	access := badAccess{v, d.instructionAt(load.Place)}
	f.Message, f.Hint = d.describeAccess(access), d.hintForViolation(access, f)
	return f
}

// deaths finishes a sentence about an object that is dead.
var deaths = map[memory.State]string{
	memory.Freed:       "which was freed",
	memory.Reallocated: "which realloc has replaced",
	memory.Collected:   "which the collector has taken for garbage",
	memory.Released:    "which was released with its region",
	memory.Returned:    "which has returned",
	memory.ThreadEnded: "which was thread-local to a thread that has ended",
	memory.OutOfScope:  "after its scope ended",
}

func offsetIn(v *memory.Violation) int64 { return int64(v.Pointer.Sub(v.Object.First)) }

func startsInside(v *memory.Violation) bool { return uint64(offsetIn(v)) < v.Object.Size }

func (d *Describer) describeAccess(v badAccess) string {
	access := "read of " + spell.Count(v.Size, "byte")
	if v.Action == memory.Writing {
		access = "write of " + spell.Count(v.Size, "byte")
	}
	if v.Object == nil {
		return access + " " + describeStray(v.Violation)
	}
	if v.Page != nil {
		state := describePage(v.Page.State)
		return fmt.Sprintf("%s reaches offset %d of a mapping, in a page that %s", access, v.Page.Offset, state)
	}
	if v.Kind == fault.OutOfBounds {
		if found := d.indexOf(v); found != nil && !startsInside(v.Violation) {
			access += " " + found.String()
		}
	}
	name, offset, size := d.nameOf(v.Object), offsetIn(v.Violation), int64(v.Object.Size)
	switch {
	case v.Object.State != memory.Live:
		return fmt.Sprintf("%s at offset %d of %s, %s", access, offset, name, deaths[v.Object.State])
	case v.Kind == fault.InvalidPointer:
		return fmt.Sprintf("%s from the code of %s", access, name)
	case v.Kind == fault.WriteToConstant:
		return fmt.Sprintf("%s at offset %d of %s", access, offset, name)
	case offset < 0:
		return fmt.Sprintf("%s, %s before the start of %s", access, spell.Count(uint64(-offset), "byte"), name)
	case offset >= size:
		return fmt.Sprintf("%s, %s past the end of %s", access, spell.Count(uint64(offset-size), "byte"), name)
	}
	excess := spell.Count(v.Size-uint64(size-offset), "byte")
	return fmt.Sprintf("%s at offset %d runs %s past the end of %s", access, offset, excess, name)
}

func describePage(state memory.PageState) string {
	switch {
	case state&memory.Unmapped != 0:
		return "was unmapped"
	case state&memory.BeyondFile != 0:
		return "lies past the end of its file"
	case state&memory.Protection == 0:
		return "is protected from all access"
	}
	return "is read-only"
}

// describeStray says where a pointer leads that belongs to no known object.
func describeStray(v *memory.Violation) string {
	switch {
	case v.Pointer.IsNull():
		return "through a null pointer"
	case v.Kind == fault.NullDereference:
		return fmt.Sprintf("at offset %d from a null pointer", int64(v.Pointer.Address))
	case v.Kind == fault.UseAfterFree, v.Kind == fault.DoubleFree:
		return "through a pointer to a heap block that was freed long ago"
	case v.Kind == fault.UseAfterReturn:
		return "through a pointer to a local whose function returned long ago"
	}
	return fmt.Sprintf("through the pointer %#x, which belongs to no object", v.Pointer.Address)
}

func (d *Describer) describeCall(v *memory.Violation) string {
	switch {
	case v.Object == nil:
		return "call " + describeStray(v)
	case v.Object.Region == memory.Function:
		return fmt.Sprintf("call to offset %d of %s", offsetIn(v), d.nameOf(v.Object))
	}
	return fmt.Sprintf("call to data, not to a function: the pointer points at %s", d.nameOf(v.Object))
}

// The ways to allocate and to free a block of each family.
var (
	allocators = map[memory.Family]string{
		memory.Malloc: "malloc", memory.New: "new", memory.NewArray: "new[]",
		memory.Mapped: "mmap", memory.Break: "sbrk", memory.GC: "GC_malloc",
	}
	releasers = map[memory.Family]string{
		memory.Malloc: "free", memory.New: "delete", memory.NewArray: "delete[]",
		memory.Mapped: "munmap", memory.Break: "sbrk", memory.GC: "GC_free",
	}
)

func (d *Describer) describeFree(v *memory.Violation, function string) string {
	action := releasers[v.Family]
	if v.Family == memory.Malloc || v.Family == memory.GC {
		action = function // free, realloc, or what calls them
	}
	if v.Object == nil {
		return action + " " + describeStray(v)
	}
	name := d.nameOf(v.Object)
	switch offset := offsetIn(v); {
	case v.Object.Region != memory.Heap:
		return fmt.Sprintf("%s of something that is not on the heap: %s", action, name)
	case v.Object.State == memory.Freed:
		return fmt.Sprintf("%s of %s, which was already freed", action, name)
	case v.Object.State != memory.Live:
		return fmt.Sprintf("%s of %s, %s", action, name, deaths[v.Object.State])
	case v.Kind == fault.MismatchedFree:
		return fmt.Sprintf("%s of %s, which came from %s", action, name, allocators[v.Object.Family.Releaser()])
	case offset < 0:
		distance := spell.Count(uint64(-offset), "byte")
		return fmt.Sprintf("%s of a pointer %s before the start of %s", action, distance, name)
	default:
		distance := spell.Count(uint64(offset), "byte")
		return fmt.Sprintf("%s of a pointer %s after the start of %s", action, distance, name)
	}
}
