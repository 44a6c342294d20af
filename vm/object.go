package vm

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// An Object is the heap block, local, global or function that a fault concerns.
type Object struct {
	// ID numbers a heap block by order of allocation, from 1. It is 0 for anything else.
	ID uint64
	// Region is "heap", "stack", "global", "function" or "library".
	Region string
	Size   uint64
	// Allocated is where the object was allocated or declared. Recursion is folded out of it.
	Allocated Stack
	// Freed is where its life ended, if it has.
	Freed Stack
	// End says how that happened: "freed", "reallocated", "collected", "released", "returned" or "out of scope".
	End string
}

var (
	regionNames = map[memory.Region]string{
		memory.Heap: "heap", memory.Stack: "stack", memory.Global: "global", memory.Function: "function", memory.Runtime: "library",
	}
	endNames = map[memory.State]string{
		memory.Freed: "freed", memory.Reallocated: "reallocated", memory.Returned: "returned", memory.OutOfScope: "out of scope",
		memory.Collected: "collected", memory.Released: "released",
	}
)

func (r *run) exportObject(object *memory.Object) *Object {
	if object == nil {
		return nil
	}
	exported := &Object{ID: object.Number, Region: regionNames[object.Region], Size: object.Size, End: endNames[object.State]}
	switch object.Region {
	case memory.Heap:
		exported.Allocated, exported.Freed = r.stackOf(r.Recorded(object.Origin)), r.stackOf(r.Recorded(object.End))
	case memory.Runtime:
		exported.Freed = r.stackOf(r.Recorded(object.End))
	case memory.Stack:
		if exported.Allocated = r.localAt(object.Origin).declared; object.End != 0 {
			exported.Freed = r.framesAt(machine.Site(object.End))
		}
	default:
		exported.Allocated = r.globalAt(object.Origin).declared
	}
	return exported
}

// A variable is what reports say of a local or a global.
type variable struct {
	name       string // empty if it has none worth giving
	kind       string // such as "local of `main`"
	owner      string // the function of a local
	declared   Stack
	sourceType *debuginfo.Type
	storage    ir.Value // the alloca, byval parameter or global, if there is one
}

func (r *run) localAt(origin uint32) variable {
	place := r.Describe(machine.Site(origin))
	if place.Function == nil {
		return variable{kind: "area of variadic arguments"}
	}
	frames := r.framesAt(machine.Site(origin))
	switch op := place.Code.Op; {
	case op == bytecode.PushRoots:
		owner := frames[0].Function
		kind := fmt.Sprintf("shadow stack entry of `%s`", owner)
		return variable{name: "gc_frame", kind: kind, owner: owner, declared: frames} // the name is LLVM's
	case op != bytecode.Alloca && op != bytecode.AllocaArray:
		return variable{kind: "area of variadic arguments", declared: frames}
	case place.Code.K > 0:
		return r.describeLocal(place.Function, place.Function.Params()[place.Code.K-1], frames)
	}
	return r.describeLocal(place.Function, place.Instruction, frames)
}

// describeLocal describes an alloca or a byval parameter, given some frames in its function.
func (r *run) describeLocal(function *ir.Function, storage ir.Value, frames Stack) variable {
	local := variable{owner: frames[len(frames)-1].Function, declared: frames, storage: storage}
	source, known := r.localsOf(function)[storage]
	if known && source.Declared.Line > 0 {
		local.declared = Stack{frameInSource(source.Declared, frames[0].IR)}
		local.name, local.owner, local.sourceType = source.Name, local.declared[0].Function, source.Type
	} else if _, hasDebugInfo := debuginfo.OfFunction(function); hasDebugInfo {
		local.kind, local.declared = fmt.Sprintf("temporary of `%s`", local.owner), firstUse(storage, frames)
		return local
	} else {
		local.name = ir.Describe(storage)
	}
	if typed, isLine := function.Attributes().Function.Find(compile.LineAttribute); isLine {
		local.name, local.kind = typed.Value, "local of the top level"
		return local
	}
	local.kind = fmt.Sprintf("local of `%s`", local.owner)
	return local
}

func (r *run) localsOf(function *ir.Function) map[ir.Value]debuginfo.Variable {
	if _, known := r.locals[function]; !known {
		r.locals[function] = debuginfo.Locals(function)
	}
	return r.locals[function]
}

// firstUse returns the source line that an unnamed alloca was made for.
func firstUse(storage ir.Value, fallback Stack) Stack {
	if alloca, ok := storage.(*ir.Instruction); ok && alloca.Location() == nil {
		for _, use := range alloca.Uses() {
			user := use.User.(*ir.Instruction)
			if locations := debuginfo.Locations(user); len(locations) > 0 {
				return Stack{frameInSource(locations[0], user.Pos())}
			}
		}
	}
	return fallback
}

func (r *run) globalAt(origin uint32) variable {
	if int(origin) >= len(r.Program.Symbols) { // a function of the library's, whose origin is its site
		return variable{name: r.framesAt(machine.Site(origin))[0].Function}
	}
	global := r.Program.Symbols[origin].Global
	described := variable{name: ir.Describe(global), kind: "global", storage: global, declared: Stack{frameInIR(global, r.shown(global.Pos()))}}
	if section, isShared := r.Program.SectionOf(global); isShared {
		return variable{name: section, kind: "section"}
	}
	if readable := symbol.Readable(global.Name(), false); readable != global.Name() {
		described.name = readable
	}
	switch global := global.(type) {
	case *ir.Function:
		if location, ok := debuginfo.OfFunction(global); ok {
			described.declared = Stack{frameInSource(location, global.Pos())}
			described.name = described.declared[0].Function
		}
	case *ir.Variable:
		if global.IsReadOnly() {
			described.kind = "constant"
		}
		if source, ok := debuginfo.Global(global); ok {
			described.name, described.sourceType = source.Name, source.Type
			described.declared = Stack{frameInSource(source.Declared, global.Pos())}
		}
		if isStringLiteral(global) {
			described.name, described.kind = "", "string literal"
		}
	}
	if described.declared[0].Function = ""; global.IsDeclaration() {
		described.declared = nil
	}
	return described
}

func isStringLiteral(global *ir.Variable) bool {
	_, isText := global.Initializer().(ir.ConstString)
	return isText && global.IsReadOnly() && strings.HasPrefix(global.Name(), ".str")
}

// nameOf returns a phrase for an object. One with a comma in it needs another if the sentence goes on.
func (r *run) nameOf(object *memory.Object) string {
	var described variable
	switch object.Region {
	case memory.Heap:
		return fmt.Sprintf("heap block #%d (%s)", object.Number, spell.Count(object.Size, "byte"))
	case memory.Runtime:
		return fmt.Sprintf("%s (%s)", r.Process.Label(object.Origin), spell.Count(object.Size, "byte"))
	case memory.Function:
		return fmt.Sprintf("the function `%s`", r.globalAt(object.Origin).name)
	case memory.Stack:
		described = r.localAt(object.Origin)
	default:
		described = r.globalAt(object.Origin)
	}
	phrase := fmt.Sprintf("%s %d-byte %s", article(object.Size), object.Size, described.kind)
	if described.name == "" {
		return phrase
	}
	return fmt.Sprintf("`%s`, %s", described.name, phrase)
}

// article returns "an" before a number that is spoken starting with eight, eleven or eighteen.
func article(number uint64) string {
	for number >= 1000 {
		number /= 1000
	}
	if number == 8 || number == 11 || number == 18 || number/10 == 8 || number/100 == 8 {
		return "an"
	}
	return "a"
}
