package vm

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/source/symbol"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/ir"
)

// suggestFunction returns the end of a sentence about a name that may be mistaken, or nothing.
func (p *Program) suggestFunction(name string) string {
	bare, whole := symbol.Readable(name, false), symbol.Readable(name, true)
	for f := range p.definedFunctions { // other parameters, or a forgotten extern "C"
		if symbol.Readable(f.Name(), false) == bare && symbol.Readable(f.Name(), true) != whole {
			return fmt.Sprintf("; did you mean %s?", describeGlobal(f))
		}
	}
	if near, ok := spell.Nearest(name, p.definedNames); ok && whole == name { // nobody types a mangled name
		return fmt.Sprintf("; did you mean @%s?", near)
	}
	return ""
}

func describeGlobal(global ir.Global) string {
	if readable := symbol.Readable(global.Name(), true); readable != global.Name() {
		return fmt.Sprintf("%s (%s)", readable, ir.Describe(global))
	}
	return ir.Describe(global)
}

func (p *Program) definedFunctions(yield func(*ir.Function) bool) {
	for _, each := range p.compiled.Symbols {
		if f, ok := each.Global.(*ir.Function); ok && each.Binding == link.Defined && !yield(f) {
			return
		}
	}
}

func (p *Program) definedNames(yield func(string) bool) {
	p.definedFunctions(func(f *ir.Function) bool { return yield(f.Name()) })
}
