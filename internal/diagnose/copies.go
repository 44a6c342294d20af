package diagnose

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// A class is one of the program's own C++ classes.
type class struct {
	name   string // with its namespaces, and without template arguments
	source *debuginfo.Type
}

// explainSharedBlock looks for a breach of the rule of three. The signs are that a class's destructor has freed the
// block, that the class has come back to it, and that the program copies the class in a way that it does not define.
func (d *Describer) explainSharedBlock(v *memory.Violation, f *Fault) {
	if v.Object == nil || v.Object.Region != memory.Heap || v.Object.State != memory.Freed {
		return
	}
	for destructor := range d.functionsOf(d.machine.Recorded(v.Object.End)) {
		owner, isDestructor := classDestroyedBy(destructor)
		if !isDestructor || !d.isAccessBy(owner) {
			continue
		}
		missing, copies := missingCopies(owner), d.implicitCopiesOf(owner)
		if missing == "" || copies == nil {
			continue
		}
		f.Hint = fmt.Sprintf("`%s` has a destructor but %s, so a copy shares the original's block, and the first "+
			"of the two to be destroyed frees it; define a copy that gets its own block (the rule of three)",
			owner.name, missing)
		if at := d.FramesOf(copies[0]); len(copies) == 1 && !at.innermost().Library {
			f.Notes = append(f.Notes, Note{Message: fmt.Sprintf("`%s` is copied here", owner.name), Stack: at})
		}
		return
	}
}

func (d *Describer) functionsOf(sites iter.Seq[machine.Site]) iter.Seq[*ir.Function] {
	return func(yield func(*ir.Function) bool) {
		for site := range sites {
			if function := d.machine.Describe(site).Function; function != nil && !yield(function) {
				return
			}
		}
	}
}

// classDestroyedBy returns the class of a destructor of the program's, if that class has a raw pointer.
func classDestroyedBy(function *ir.Function) (owner class, isDestructor bool) {
	name, _, isDestructor := strings.Cut(symbol.Readable(function.Name(), false), "::~")
	location, _ := debuginfo.OfFunction(function)
	source := debuginfo.ClassOf(function)
	isPointer := func(member debuginfo.Member) bool { return member.Type.Underlying().Kind() == debuginfo.Pointer }
	isOwn := source != nil && !frameInSource(location, ir.Pos{}).Library
	return class{name: name, source: source}, isDestructor && isOwn && slices.ContainsFunc(source.Members(), isPointer)
}

// isAccessBy reports whether the program stands in a member function of a class, or uses a pointer from one's field.
func (d *Describer) isAccessBy(owner class) bool {
	callers := d.callers()
	isMember := func(in *ir.Instruction) bool {
		return in != nil && debuginfo.ClassOf(in.Block().Function()).Name() == owner.source.Name()
	}
	isField := func(operand ir.Value) bool {
		load := instructionOf(baseOf(operand), ir.Load)
		return load != nil && owner.is(storagePlaceOf(load.Operand(0)).holder)
	}
	if callers == nil {
		return false
	}
	return slices.ContainsFunc(callers, isMember) || slices.ContainsFunc(callers[0].Operands(), isField)
}

func missingCopies(owner class) string {
	switch hasConstructor, hasAssignment := owner.source.DeclaredCopies(); {
	case hasConstructor && hasAssignment:
		return ""
	case hasConstructor:
		return "no copy assignment (operator=)"
	case hasAssignment:
		return "no copy constructor"
	}
	return "no copy constructor or copy assignment"
}

// implicitCopiesOf finds the copies that the compiler has written: as a function, or for a simple class as a memcpy.
func (d *Describer) implicitCopiesOf(owner class) (copies []*ir.Instruction) {
	for _, function := range definedFunctions(d.program.Image) {
		for in := range function.Instructions() {
			if callee := calleeOf(in); callee != nil && (d.isMemcpyOf(owner, in) || owner.isCopiedBy(callee)) {
				copies = append(copies, in)
			}
		}
	}
	return copies
}

func (c class) isCopiedBy(function *ir.Function) bool {
	return debuginfo.IsImplicitCopy(function) && debuginfo.ClassOf(function).Name() == c.source.Name()
}

func (d *Describer) isMemcpyOf(owner class, call *ir.Instruction) bool {
	if !hasAnyPrefix(calledName(call), "llvm.memcpy.") || len(call.Args()) < 3 {
		return false
	}
	size, isConstant := call.Args()[2].(ir.ConstInt)
	padding := owner.source.Size() - size.Uint64() // which an assignment leaves out
	pointsAtOwner := func(pointer ir.Value) bool { return d.pointsAt(owner, pointer) }
	return isConstant && padding < uint64(d.program.Target.PointerSize) &&
		slices.ContainsFunc(call.Args()[:2], pointsAtOwner)
}

func (d *Describer) pointsAt(owner class, pointer ir.Value) bool {
	if cast := instructionOf(pointer, ir.BitCast); cast != nil {
		pointer = cast.Operand(0)
	}
	if load := instructionOf(pointer, ir.Load); load != nil {
		variable := d.localsOf(load.Block().Function())[load.Operand(0)]
		return variable.Type.Underlying().Elem().Underlying().Name() == owner.source.Name()
	}
	in := instructionOf(pointer, ir.Alloca, ir.GetElementPtr)
	if in == nil {
		return false
	}
	t := in.ElemType()
	for _, index := range in.Operands()[min(2, len(in.Operands())):] {
		constant, _ := index.(ir.ConstInt)
		t = t.Member(constant.Uint64())
	}
	return owner.is(t)
}

// clangTypeName matches the name that clang gives a class's type, with the numbers that keep such names apart.
var clangTypeName = regexp.MustCompile(`^%"?(?:class|struct)\.(.*?)(?:\.\d+)*"?$`)

func (c class) is(t *ir.Type) bool {
	if t == nil {
		return false
	}
	parts := clangTypeName.FindStringSubmatch(t.String())
	return parts != nil && parts[1] == c.name
}
