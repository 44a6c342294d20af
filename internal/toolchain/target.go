package toolchain

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/ir"
)

// A Target is what the IR inputs say of their platform. C and C++ that are linked with them are compiled to agree.
// The zero value says nothing.
type Target struct {
	triple string
	layout *ir.Layout // nil if no input states one

	// A linked program has the first triple of its inputs. That is the host's if a source comes before the IR,
	// and IR for another 64-bit platform can run under it unless it uses a convention of its own platform.
	followsSource bool
	hasConvention bool

	hasCXXSource bool
}

// TargetOf returns the target of a program. It takes each input's path and its module, which is nil for a source.
func TargetOf(paths []string, modules []*ir.Module) Target {
	var target Target
	for i, module := range modules {
		if module == nil {
			target.hasCXXSource = target.hasCXXSource || files.KindByName(paths[i]) == files.CXX
			target.followsSource = target.followsSource || target.triple == ""
			continue
		}
		target.triple = cmp.Or(target.triple, module.Triple())
		if target.layout == nil && module.Layout().String() != "" {
			target.layout = module.Layout()
		}
		target.hasConvention = target.hasConvention || slices.ContainsFunc(module.Globals(), usesConvention)
	}
	return target
}

// usesConvention reports whether a global shows that its module reads a va_list, or passes a struct or a long double.
func usesConvention(global ir.Global) bool {
	function, ok := global.(*ir.Function)
	if !ok {
		return false
	}
	if name := function.Name(); strings.HasPrefix(name, "llvm.") {
		return strings.HasPrefix(name, "llvm.va_")
	}
	signature := function.ValueType()
	return isPassedByConvention(signature.Result()) || slices.ContainsFunc(signature.Params(), isPassedByConvention)
}

func isPassedByConvention(t *ir.Type) bool {
	return t.IsAggregate() || t.Kind() == ir.VectorKind || t.Kind() == ir.FloatKind && t.Bits() > 64
}

func (t Target) isNarrow() bool { return t.layout != nil && t.layout.PointerBits() == 32 }

// standIn returns a triple for 32-bit IR that has none, or one that clang cannot use.
func (t Target) standIn() string {
	if t.triple == "" && t.layout.AlignOf(ir.I64) < 8 {
		return "i686-unknown-linux-gnu"
	}
	return "riscv32-unknown-linux-gnu" // irrun's library gives an unknown processor the C types of this one
}

// A platform is a target as clang knows it.
type platform struct {
	triple string
	layout *ir.Layout
	flags  []string // that choose it
}

func (p *platform) types() *abi.Target { return abi.TargetOf(p.triple, p.layout.PointerBits()/8) }

func (p *platform) isAsWideAs(other *platform) bool {
	return p.layout.PointerBits() == other.layout.PointerBits()
}

// hasTypesOf reports whether C's types and calls are the same on two platforms, whatever their systems.
func (p *platform) hasTypesOf(other *platform) bool {
	mine, theirs := *p.types(), *other.types()
	mine.System = theirs.System
	return mine == theirs && (mine.Arch != abi.OtherArch || p.triple == other.triple)
}

// withPrevailingLayout makes sure that a compiled source keeps its own alignments when it is linked, since its sizeof
// and offsetof are already numbers. The linker prefers a layout that has every part of the other, and within a layout
// the later part wins. The IR inputs are then laid out as clang would lay them out in a native build.
func (t Target) withPrevailingLayout(text []byte, own *ir.Layout) []byte {
	if t.layout == nil {
		return text
	}
	longAlign, doubleAlign := own.AlignOf(ir.I64), own.AlignOf(ir.Double)
	if t.layout.AlignOf(ir.I64) == longAlign && t.layout.AlignOf(ir.Double) == doubleAlign {
		return text
	}
	const line = `target datalayout = "`
	prefix := fmt.Appendf(nil, "%s%s-i64:%d-f64:%d-", line, t.layout, 8*longAlign, 8*doubleAlign)
	return bytes.Replace(text, []byte(line), prefix, 1)
}
