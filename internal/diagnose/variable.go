package diagnose

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/ir"
)

// A Variable is what reports say of a local, a global, a function, or an object of the library's.
type Variable struct {
	Name       string // empty if it has none worth giving
	Kind       string // such as "local of `main`" or "string literal"
	Owner      string // the function of a local
	Declared   Stack  // in the source if there is debug info; empty if it is not known
	SourceType *debuginfo.Type
	Storage    ir.Value // the alloca, byval parameter or global, if there is one
}

// Line returns where the variable is declared, or 0.
func (v Variable) Line() int { return v.Declared.innermost().Line }

// IsOfLibrary reports whether the variable is declared in a system header.
func (v Variable) IsOfLibrary() bool { return v.Declared.innermost().Library }

// VariableOf describes an object that is not on the heap.
func (d *Describer) VariableOf(object memory.Object) Variable {
	switch object.Region {
	case memory.Stack:
		return d.localAt(object.Origin)
	case memory.Global, memory.Function:
		return d.globalAt(object.Origin)
	case memory.Runtime:
		return Variable{Kind: d.machine.Process.Label(object.Origin)}
	}
	return Variable{}
}

// localAt describes the objects that an instruction makes on the stack.
func (d *Describer) localAt(origin uint32) Variable {
	place := d.machine.Describe(machine.Site(origin))
	if place.Function == nil {
		return Variable{Kind: "area of variadic arguments"}
	}
	frames := d.FramesAt(machine.Site(origin))
	switch op := place.Code.Op; {
	case op == bytecode.PushRoots:
		owner := frames[0].Function
		kind := fmt.Sprintf("shadow stack entry of `%s`", owner)
		return Variable{Name: "gc_frame", Kind: kind, Owner: owner, Declared: frames} // the name is LLVM's
	case op != bytecode.Alloca && op != bytecode.AllocaArray && op != bytecode.Undefine:
		return Variable{Kind: "area of variadic arguments", Declared: frames}
	case place.Code.K > 0: // the copy of a byval parameter, which K numbers from 1
		return d.describeLocal(place.Function, place.Function.Params()[place.Code.K-1], frames)
	}
	return d.describeLocal(place.Function, place.Instruction, frames)
}

// describeLocal describes an alloca or a byval parameter, given some frames in its function.
func (d *Describer) describeLocal(function *ir.Function, storage ir.Value, frames Stack) Variable {
	local := Variable{Owner: frames[len(frames)-1].Function, Declared: frames, Storage: storage}
	source, known := d.localsOf(function)[storage]
	if known && source.Name == "this" { // which no line declares
		source.Declared, _ = debuginfo.OfFunction(function)
	}
	if known && source.Declared.Line > 0 {
		local.Declared = Stack{frameInSource(source.Declared, frames[0].IR)}
		local.Name, local.SourceType = source.Name, source.Type
		local.Owner = local.Declared[0].Function // which may have been inlined
	} else if _, hasDebugInfo := debuginfo.OfFunction(function); hasDebugInfo {
		local.Kind = fmt.Sprintf("temporary of `%s`", local.Owner)
		local.Declared = firstUse(storage, frames)
		return local
	} else {
		local.Name = ir.Describe(storage)
	}
	if typed, isLine := function.Attributes().Function.Find(compile.LineAttribute); isLine {
		local.Name, local.Kind = typed.Value, "local of the top level"
		return local
	}
	local.Kind = fmt.Sprintf("local of `%s`", local.Owner)
	return local
}

// RememberLocals reads the names of a function's locals now, so that its body may be deleted.
func (d *Describer) RememberLocals(function *ir.Function) { d.localsOf(function) }

// ForgetLocals drops what has been read of all functions, some of which may have been replaced.
func (d *Describer) ForgetLocals() { clear(d.locals) }

func (d *Describer) localsOf(function *ir.Function) map[ir.Value]debuginfo.Variable {
	if _, known := d.locals[function]; !known {
		d.locals[function] = debuginfo.Locals(function)
	}
	return d.locals[function]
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

func (d *Describer) globalAt(origin uint32) Variable {
	if int(origin) >= len(d.program.Symbols) { // a function of the library's, whose origin is its site
		return Variable{Name: d.FramesAt(machine.Site(origin))[0].Function}
	}
	global := d.program.Symbols[origin].Global
	if section, isShared := d.program.SectionOf(global); isShared {
		return Variable{Name: section, Kind: "section"}
	}
	described := Variable{Name: ir.Describe(global), Kind: "global", Storage: global}
	described.Declared = Stack{frameInIR(global, d.ShowPosition(global.Pos()))}
	if readable := symbol.Readable(global.Name(), false); readable != global.Name() {
		described.Name = readable
	}
	switch global := global.(type) {
	case *ir.Function:
		if location, ok := debuginfo.OfFunction(global); ok {
			described.Declared = Stack{frameInSource(location, global.Pos())}
			described.Name = described.Declared[0].Function
		}
	case *ir.Variable:
		if global.IsReadOnly() {
			described.Kind = "constant"
		}
		if source, ok := debuginfo.Global(global); ok {
			described.Name, described.SourceType = source.Name, source.Type
			described.Declared = Stack{frameInSource(source.Declared, global.Pos())}
		}
		if isStringLiteral(global) {
			described.Name, described.Kind = "", "string literal"
		}
	}
	described.Declared[0].Function = "" // a global is in none
	if global.IsDeclaration() {
		described.Declared = nil
	}
	return described
}

func isStringLiteral(global *ir.Variable) bool {
	_, isText := global.Initializer().(ir.ConstString)
	return isText && global.IsReadOnly() && strings.HasPrefix(global.Name(), ".str")
}
