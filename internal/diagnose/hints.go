package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// A hint names the usual cause of a fault. A wrong one misleads, so each needs clear signs.

func (d *Describer) hintForFault(f *Fault) string {
	switch fault.Kind(f.Kind) {
	case fault.Overlap:
		return "memmove is the one copy whose source and destination may overlap"
	case fault.BadCall:
		return d.hintForScanf()
	case fault.StackOverflow:
		return d.hintForOverflow(f)
	case fault.Unreachable:
		return "a function may have run off its end without returning a value, " +
			"or the optimiser took undefined behaviour to be impossible"
	}
	return ""
}

func (d *Describer) hintForOverflow(f *Fault) string {
	in := d.currentInstruction()
	count, _ := d.machine.AllocaCount()
	switch {
	case isNegative(count):
		return hintForNegative(count)
	case slices.ContainsFunc(f.Stack, func(frame Frame) bool { return frame.Omitted > 0 }):
		return "the recursion may never reach its base case; if it is meant to go this deep, raise --max-stack"
	case in != nil && in.Op() == ir.Alloca && isInCycle(in.Block()):
		return "an alloca in a loop takes new stack at each round, until its function returns; " +
			"move it to the entry block"
	case in != nil && in.Op() == ir.Alloca:
		return "something this large belongs on the heap; or raise --max-stack"
	}
	return ""
}

func (d *Describer) currentInstruction() *ir.Instruction {
	for site := range d.machine.Stack() {
		return d.machine.Describe(site).Instruction
	}
	return nil
}

// isInCycle reports whether control can come back to a block, by a loop or by any other way.
func isInCycle(block *ir.Block) bool {
	successors := func(list []*ir.Block, from *ir.Block) []*ir.Block { return append(list, from.Successors()...) }
	reachable := cfg.ReversePostorder(block, 0, successors)
	return slices.ContainsFunc(reachable, func(each *ir.Block) bool {
		return slices.Contains(each.Successors(), block)
	})
}

func (d *Describer) hintForViolation(v badAccess, f *Fault) string {
	switch {
	case v.Kind == fault.NullDereference && d.space.HeapStats().Refusals > 0:
		return d.hintForRefusal()
	case v.Kind == fault.NullDereference && f.Stack.innermost().Function == "strlen" && isMakingString(f.Stack):
		return hintForNullString
	case v.Kind == fault.InvalidPointer && v.Object == nil && d.space.IsCutTo32Bits(v.Pointer.Address):
		return "this looks like a pointer that was kept in 32 bits, such as in an int or an i32"
	case v.Page != nil && v.Page.State&memory.BeyondFile != 0:
		return "mmap does not lengthen a file; give it its size first, with ftruncate"
	case v.Object == nil, v.Page != nil:
		return ""
	}
	switch v.Kind {
	case fault.OutOfBounds:
		return cmp.Or(
			hintForNegative(v.Size), d.hintForWrap(v), d.hintForBox(v.Violation),
			d.hintForOverrun(v, f), d.hintForScanOverrun(v.Violation),
		)
	case fault.UseAfterFree, fault.DoubleFree:
		return cmp.Or(hintForStale(v.Violation, f), d.hintForFreeInLoop(v))
	case fault.UseAfterReturn:
		return "a local dies when its function returns; " +
			"to outlive the call it must be on the heap, or belong to the caller"
	case fault.UseAfterScope:
		return "a local dies at the end of the block that declares it, and a temporary at the end of its statement"
	case fault.MismatchedFree:
		family := v.Object.Family.Releaser()
		return fmt.Sprintf("a block from %s goes back with %s", allocators[family], releasers[family])
	case fault.InvalidFree:
		return d.hintForInvalidFree(v.Violation)
	case fault.WriteToConstant:
		if strings.Contains(f.Message, "string literal") {
			return `a string literal cannot be changed; copy it into an array, as in char text[] = "..."`
		}
	}
	return ""
}

func (d *Describer) hintForInvalidFree(v *memory.Violation) string {
	release, allocate := releasers[v.Family], allocators[v.Family]
	rule := fmt.Sprintf("%s takes only the very pointer that %s returned", release, allocate)
	if d.VariableOf(*v.Object).Kind == "string literal" {
		return rule + `; p = "..." points p at the literal, and it takes strcpy to copy that into a block`
	}
	return rule
}

// hintForFreeInLoop looks for a loop that frees a list's node, and then reads from it the link to the next.
func (d *Describer) hintForFreeInLoop(v badAccess) string {
	load := v.in
	if load == nil || load.Op() != ir.Load || load.Type().Kind() != ir.PointerKind || !isInCycle(load.Block()) {
		return ""
	}
	cursor := instructionOf(baseOf(load.Operand(0)), ir.Load)
	advancesCursor := cursor != nil && slices.ContainsFunc(load.Uses(), func(use ir.Use) bool {
		store := instructionOf(use.User, ir.Store)
		return store != nil && store.Operand(1) == cursor.Operand(0)
	})
	if !advancesCursor || v.Object.Region != memory.Heap {
		return ""
	}
	for site := range d.machine.Recorded(v.Object.End) {
		if free := d.machine.Describe(site).Instruction; free != nil {
			if free.Block().Function() == load.Block().Function() && isInCycle(free.Block()) {
				return "the link to the next node goes with the node; copy it to a variable before the node is freed"
			}
			break
		}
	}
	return ""
}

// A growth is the members that move a container's contents to a larger block, by the starts of their names.
// Those with _M_ are libstdc++'s, and those with __ are libc++'s.
type growth struct{ classes, members []string }

var (
	vectorGrowth = growth{
		classes: []string{"std::vector::"},
		members: []string{
			"reserve", "resize", "insert", "_M_realloc", "__push_back_slow_path", "__emplace_back_slow_path",
		},
	}
	stringGrowth = growth{
		classes: []string{"std::basic_string::", "std::string::"}, // irrun's library has the second spelling
		members: []string{
			"reserve", "resize", "insert", "append", "push_back", "operator+=",
			"_M_mutate", "_M_append", "_M_replace", "__grow_by", "__assign_external", "__assign_no_alias",
		},
	}
)

func (g growth) isAt(frame Frame) bool {
	return frame.Library && slices.ContainsFunc(g.classes, func(class string) bool {
		member, isOfClass := strings.CutPrefix(frame.Function, class)
		return isOfClass && hasAnyPrefix(member, g.members...)
	})
}

func hintForStale(v *memory.Violation, f *Fault) string {
	freedIn := func(g growth) bool { return slices.ContainsFunc(f.Object.Freed, g.isAt) }
	switch {
	case v.Object.State == memory.Reallocated:
		return "realloc ends the life of the old block, and of every pointer into it; " +
			"use only the pointer that it returns"
	case v.Object.State == memory.Collected && v.Object.Family.IsBoehms():
		return "the collector cannot see a pointer that is kept only in a block from malloc, " +
			"in an atomic block, or in disguise, such as XORed"
	case v.Object.State == memory.Collected:
		return "the collector cannot see a pointer that is kept only in disguise, " +
			"such as XORed or shifted"
	case v.Object.Region == memory.Runtime && f.Object.Freed.innermost().Function == "fclose":
		return "the file has been closed; after fclose its FILE cannot be used, nor closed again"
	case freedIn(vectorGrowth):
		return "a vector that grows moves its elements, which ends every pointer, reference and iterator into it"
	case freedIn(stringGrowth):
		return "a string that grows moves its characters, which ends what c_str and data returned"
	}
	return ""
}

// hintForBox looks for a pointer that would be good without what the program keeps in its top bits.
func (d *Describer) hintForBox(v *memory.Violation) string {
	bare := v.Pointer
	bare.Address &= 1<<memory.AddressBits - 1
	if bare.Equal(v.Pointer) || bare.Sub(v.Object.First) >= v.Object.Size {
		return ""
	}
	return fmt.Sprintf("the pointer is %#x, with bits set above its address; "+
		"a type or a flag that is kept there must be cleared first", v.Pointer.Address)
}

// stringWriters are the functions that write a string and its NUL.
var stringWriters = []string{
	"strcpy", "stpcpy", "strcat", "strncat", "sprintf", "vsprintf", "scanf", "fscanf", "sscanf", "gets",
}

func (d *Describer) hintForOverrun(v badAccess, f *Fault) string {
	offset, width, size := offsetIn(v.Violation), int64(v.Size), int64(v.Object.Size)
	culprit := f.Stack.innermost()
	inLibrary := culprit.File == ""
	if offset < 0 {
		if !inLibrary && offset == -width {
			return "this is index -1; the first element is at index 0"
		}
		return ""
	}
	if size == 0 && v.Object.Region == memory.Heap {
		return "the block was allocated with the size 0; did the count have its value yet?"
	}
	if offset+width == size+1 {
		if hint := hintForOneByteOver(v, culprit); hint != "" {
			return hint
		}
	}
	if inLibrary {
		return ""
	}
	isOnHeap := v.Object.Region == memory.Heap
	found := d.indexOf(v)
	mayBeShortString := width <= 1 && offset <= size
	switch {
	case isOnHeap && size == int64(d.program.Target.PointerSize) && !mayBeShortString:
		return "the block is just the size of a pointer; " +
			"was it allocated with sizeof of the pointer, not of what that points at?"
	case !v.isLoadOrStore():
		return ""
	case isOnHeap && size%width != 0 && offset%width == 0:
		return fmt.Sprintf("the block's size is no multiple of %d; "+
			"was a count of elements given where bytes were wanted?", width)
	case found != nil && !found.isOfScalars:
		return ""
	case offset == size && size > width && size%width == 0:
		count := size / width
		return fmt.Sprintf("as an array of %d-byte elements it has the indices 0 to %d, and this is index %d",
			width, count-1, count)
	}
	return ""
}

// hintForOneByteOver looks for a string whose NUL has been forgotten.
func hintForOneByteOver(v badAccess, culprit Frame) string {
	writesNUL := slices.Contains(stringWriters, culprit.Function) || v.isStoringNUL()
	seeksNUL := culprit.File == "" && !hasAnyPrefix(culprit.Function, "mem", "fwrite", "write")
	switch {
	case v.Action == memory.Writing && writesNUL:
		return "there is no room for the NUL that ends a string, which takes one byte more than strlen counts"
	case v.Action == memory.Reading && seeksNUL:
		return "the string has no NUL at its end, so reading it runs on"
	}
	return ""
}

func (v badAccess) isLoadOrStore() bool {
	return v.in != nil && (v.in.Op() == ir.Load || v.in.Op() == ir.Store)
}

func (v badAccess) isStoringNUL() bool {
	return v.in != nil && v.in.Op() == ir.Store && v.in.Operand(0) == ir.NewZero(ir.I8)
}
