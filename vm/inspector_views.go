package vm

import (
	"iter"
	"strings"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/inspect"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/ir"
)

func (s *inspector) Space() *memory.Memory { return &s.Memory }
func (s *inspector) Layout() *ir.Layout    { return s.Program.Layout }

func (s *inspector) Calls() iter.Seq[inspect.Call] {
	return func(yield func(inspect.Call) bool) {
		for call := range s.Activations() {
			if !yield(inspect.Call{Site: uint32(call.Site), Frame: call.Frame, Instruction: s.Describe(call.Site).Instruction}) {
				return
			}
		}
	}
}

func (s *inspector) FramesOfCall(call inspect.Call) Stack { return s.framesAt(machine.Site(call.Site)) }
func (s *inspector) FramesOf(in *ir.Instruction) Stack    { return s.framesOf(in) }

func (s *inspector) ValueOf(call inspect.Call, value ir.Value) (inspect.Value, bool) {
	if constant, ok := value.(ir.Constant); ok {
		var words []uint64
		refusal := link.Try(func() { words = s.Program.InMemoryForm(constant) })
		return inspect.Value{Type: value.Type(), Words: words}, refusal == ""
	}
	words, ok := s.ValueIn(machine.Activation{Site: machine.Site(call.Site), Frame: call.Frame}, value)
	return inspect.Value{Type: value.Type(), Words: words}, ok
}

func (s *inspector) LiveValues(call inspect.Call) []ir.Value {
	return s.LiveIn(machine.Site(call.Site))
}

func (s *inspector) Format(value inspect.Value, pointer func(memory.Pointer) string) (text string) {
	if refusal := link.Try(func() { text = formatter{s.Program.Layout, pointer}.format(value.Type, value.Words) }); refusal != "" {
		return "(" + string(refusal) + ")"
	}
	return text
}

func (s *inspector) Globals() iter.Seq2[ir.Global, memory.Pointer] {
	return func(yield func(ir.Global, memory.Pointer) bool) {
		for _, symbol := range s.Program.Symbols {
			if symbol.Binding == link.Defined && symbol.Global.Name() != inspect.LineName && !yield(symbol.Global, symbol.Pointer) {
				return
			}
		}
	}
}

func (s *inspector) Global(name string) (ir.Global, memory.Pointer, bool) {
	number, ok := s.Program.Lookup(name)
	if !ok || s.Program.Symbols[number].Binding == link.Missing {
		return nil, 0, false
	}
	return s.Program.Symbols[number].Global, s.Program.Symbols[number].Pointer, true
}

func (*inspector) LibraryNames() []string { return lib.CFunctionNames() }

func (*inspector) IsLibraryFunction(name string) bool {
	_, ok := lib.Catalog{}.FindFunction(name)
	return ok
}

func (s *inspector) VariableOf(object memory.Object) inspect.Variable {
	var v variable
	switch object.Region {
	case memory.Stack:
		v = s.localAt(object.Origin)
	case memory.Global, memory.Function:
		v = s.globalAt(object.Origin)
	case memory.Runtime:
		v.kind = s.Process.Label(object.Origin)
	}
	described := inspect.Variable{Name: v.name, Kind: v.kind, Owner: v.owner, SourceType: v.sourceType, Storage: v.storage}
	if len(v.declared) > 0 {
		described.Line, described.IsOfLibrary = v.declared[0].Line, v.declared[0].Library
	}
	return described
}

func (s *inspector) HistoryOf(object memory.Object) *Object { return s.exportObject(&object) }

func (s *inspector) PathTo(block memory.Pointer) (string, bool) {
	graph := s.Graph()
	target, ok := graph.BlockAt(block)
	if !ok || !gc.Mark(graph).Has(target) {
		return "", false
	}
	return s.pathsTo(graph, []gc.Block{target})[target], true
}

func (s *inspector) Summary(withLeaks bool) *Result {
	summary := &Result{Steps: s.Clock, Heap: s.heapStats()}
	if s.options.FindPaths = true; withLeaks {
		summary.Leaks = s.findLeaks()
	}
	return summary
}

// Listing is of the code that a run would use, not of that which is stepped.
func (s *inspector) Listing(function *ir.Function) string {
	return strings.TrimSuffix((&Program{machine.NewProgram(s.Program.Image, compile.Optimized)}).listing(function), "\n")
}
