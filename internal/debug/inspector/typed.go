package inspector

import (
	"math"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/machine"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/launch"
	"github.com/irrun/irrun/ir"
)

// Define adds typed IR. A definition takes the place of any with the same name.
func (m *Machine) Define(unit Unit) error {
	module, err := unit.Parse()
	if err != nil {
		return err
	}
	describer := m.run.Describer
	describer.ForgetLocals()
	remember := func(site machine.Site) any { return describer.FramesAt(site) }
	end := ending.Catch(func() { err = m.engine.Extend(module, remember) })
	if end != nil {
		return describer.Explain(end)
	}
	return showTypedIn(err)
}

// Hold makes a root of a value that the user has given a name, in place of any that had it.
func (m *Machine) Hold(name string, value Value) {
	pointers := possiblePointers(value.Contents().Scrubbed(), m.Space().PointerSize())
	held := typedValues.Of(m.engine.Process)
	if place, isKnown := held.places[name]; isKnown {
		held.values[place] = pointers
		return
	}
	held.places[name] = len(held.values)
	held.values = append(held.values, pointers)
}

// possiblePointers returns each aligned word of a value, and any other that has a tag, as in a packed struct.
func possiblePointers(value memory.Contents, size int) (pointers []memory.Pointer) {
	for offset := 0; offset+size <= len(value.Bytes); offset++ {
		if p := value.PointerAt(uint64(offset), size); offset%size == 0 || p.Tag != 0 {
			pointers = append(pointers, p)
		}
	}
	return pointers
}

// heldPointers are those that the REPL has given names to, in the order of the names.
type heldPointers struct {
	values [][]memory.Pointer
	places map[string]int
}

var typedValues = guest.NewState(func(*guest.Process) *heldPointers {
	return &heldPointers{places: map[string]int{}}
})

func (h *heldPointers) HeldPointers(visit func(guest.Pointer)) {
	for _, value := range h.values {
		for _, p := range value {
			visit(p)
		}
	}
}

// StartLine is like [Machine.StartMain], for the line that was last defined.
func (m *Machine) StartLine(args []Value) {
	m.base = m.engine.Position()
	m.start(func(outcome *Outcome) { outcome.Value = m.callLine(args) })
}

// RunLine runs that line whole, on top of a live thread's calls, and leaves them as they were.
// It takes no time on the clock, stops at no trap, and lets no other thread run.
func (m *Machine) RunLine(thread *Thread, args []Value) (outcome Outcome) {
	m.engine.Process.InThread(thread, func() { outcome = m.runLineHere(args) })
	return outcome
}

func (m *Machine) runLineHere(args []Value) (outcome Outcome) {
	stepping, position := m.engine.Stepping, m.engine.Position()
	m.engine.Stepping.Alarm = math.MaxUint64
	m.engine.Stepping.Hook = func() {}
	defer m.engine.Process.Threads.Pin()()
	m.whileCancellable(func() {
		outcome = m.attempt(func(outcome *Outcome) { outcome.Value = m.callLine(args) })
	})
	m.engine.Unwind(position)
	m.engine.Stepping = stepping
	return outcome
}

// callLine calls the function that stands for a typed line, and returns the value of its first instruction.
func (m *Machine) callLine(args []Value) Value {
	if !m.hasBegun {
		m.hasBegun = true
		m.run.Start()
	}
	engine := m.engine
	symbol, _ := launch.DefinedFunction(engine.Program.Image, LineName)
	function := symbol.Global.(*ir.Function)
	typed := function.Blocks()[0].Instructions()[0]
	caller := engine.Frame(engine.Position())
	call := engine.CallOf(symbol.Pointer)

	snapshots := make([]machine.Snapshot, len(args))
	for i, arg := range args {
		snapshots[i] = arg.Snapshot
	}
	engine.InvokeWith(symbol.Pointer, snapshots)
	engine.KeepLocalsIn(caller) // the line's allocas outlive it
	held, ok := engine.ValueIn(call, typed)
	if !ok || typed.Type() == ir.Void {
		return Value{}
	}
	return Value{Type: typed.Type(), Snapshot: held}
}
