// Package native runs bytecode as machine code. It holds one machine's code, and decides when to make that anew.
//
// Package translate makes the code, isa says what it may touch, and amd64 and arm64 encode it. The machine stays in
// charge: it says which functions are hot, and executes whatever the code leaves to it.
//
// Native code keeps nothing on Go's stack, and frames hold no address of it. So whenever Go runs, no code is in use,
// and any may be freed.
package native

import (
	"errors"
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/native/isa"
	"github.com/irrun/irrun/internal/engine/native/translate"
)

// A Tier is the machine code of one machine.
type Tier struct {
	*isa.Context
	code    codeStore
	sites   hostmem.Array[isa.Site]
	callees hostmem.Array[isa.Callee]
	units   []*Unit // by number; nil for one that is free
	spare   []int   // those numbers
	values  []uint64
}

// A Unit is the code of one function.
type Unit struct {
	Exits []translate.Exit
	// Owner is for the machine.
	Owner any

	number, symbol int
	start, length  int // of its bytecode
	code           span
}

// ErrUnavailable is the error where there can be no native tier.
var ErrUnavailable = errors.New("this system cannot run machine code that irrun has made")

// Open returns a tier with no code, for a machine that has room for so many instructions of bytecode.
func Open(chart memory.Chart, tagsDistance uintptr, instructions int) (*Tier, error) {
	if Host == nil {
		return nil, ErrUnavailable
	}
	t := &Tier{Context: (*isa.Context)(chart.Annex)}
	var errs [3]error
	t.sites, errs[0] = hostmem.Reserve[isa.Site](uint64(instructions))
	t.callees, errs[1] = hostmem.Reserve[isa.Callee](isa.MaxCallees + 1)
	errs[2] = t.code.open()
	if err := errors.Join(errs[:]...); err != nil {
		return nil, errors.Join(ErrUnavailable, err, t.Close())
	}
	t.TagsDistance = tagsDistance
	t.Bases = [isa.NumAreas]unsafe.Pointer{
		isa.InContext: chart.Annex, isa.Space: chart.Space, isa.Bounds: chart.Bounds, isa.PageUses: chart.PageUses,
		isa.Cells: chart.Cells, isa.Written: chart.Written, isa.Records: chart.Records, isa.Races: chart.Races,
		isa.Ledger:  chart.Ledger,
		isa.Callees: unsafe.Pointer(&t.callees.Items[0]), isa.Sites: unsafe.Pointer(&t.sites.Items[0]),
	}
	return t, nil
}

// Close frees all code.
func (t *Tier) Close() error {
	return errors.Join(t.code.close(), t.sites.Release(), t.callees.Release())
}

var noCode = isa.Callee{FrameBytes: 1 << 62}

// Grow makes room for a machine's symbols and bytecode, or returns false if the system has none.
func (t *Tier) Grow(symbols, instructions int) bool {
	count := uint64(min(symbols, isa.MaxCallees))
	if !t.callees.Commit(count) || !t.sites.Commit(uint64(instructions)) {
		return false
	}
	for ; t.Symbols < count; t.Symbols++ {
		t.callees.Items[t.Symbols] = noCode
	}
	return true
}

// EntryAt returns the way into code at an instruction, which is given by its offset in bytes; or 0.
func (t *Tier) EntryAt(offset int) uintptr {
	return (*isa.Site)(unsafe.Add(t.Bases[isa.Sites], offset)).Entry
}

// Compile makes the code of the function that a symbol names. An error leaves the function to the interpreter.
func (t *Tier) Compile(f *translate.Function, symbol int) (*Unit, error) {
	if len(t.spare) == 0 {
		t.spare, t.units = append(t.spare, len(t.units)), append(t.units, nil)
	}
	f.Number = t.spare[len(t.spare)-1]
	translation, encoded, err := assemble(f, Host, int64(t.TagsDistance))
	if err != nil {
		return nil, err
	}
	code, err := t.code.add(encoded.Bytes)
	if err != nil {
		return nil, err
	}
	unit := &Unit{
		Exits: translation.Exits, number: f.Number, symbol: symbol, start: f.Start, length: len(f.Code), code: code,
	}
	t.units[f.Number], t.spare = unit, t.spare[:len(t.spare)-1]
	addressOf := func(label isa.Label) uintptr { return t.code.addressOf(code) + uintptr(encoded.Labels[label]) }
	for _, door := range translation.Entries {
		t.sites.Items[f.Start+door.Index].Entry = addressOf(door.Label)
	}
	for _, door := range translation.Landings {
		t.sites.Items[f.Start+door.Index].Landing = addressOf(door.Label)
	}
	if symbol < isa.MaxCallees {
		t.callees.Items[symbol] = isa.Callee{
			Code: addressOf(translation.Call), FrameBytes: 8 * uintptr(f.Body.FrameSize),
			NativeBytes: f.Body.NativeBytes, Signature: uint64(f.Body.SignatureNumber),
		}
	}
	return unit, nil
}

func assemble(f *translate.Function, processor *isa.Processor, tagsDistance int64) (
	*translate.Translation, isa.Encoded, error,
) {
	translation, err := translate.Translate(f, processor)
	if err != nil {
		return nil, isa.Encoded{}, err
	}
	encoded, fits := processor.Encode(translation.Program, tagsDistance)
	if !fits {
		return nil, isa.Encoded{}, translate.ErrTooComplex
	}
	return translation, encoded, nil
}

// Free ends a unit. The calls of it that are in progress go on in the interpreter, or in its next unit.
func (t *Tier) Free(unit *Unit) {
	clear(t.sites.Items[unit.start:][:unit.length])
	if unit.symbol < isa.MaxCallees {
		t.callees.Items[unit.symbol] = noCode
	}
	t.code.remove(unit.code)
	t.units[unit.number], t.spare = nil, append(t.spare, unit.number)
}

// CodeBytes returns the size of all the units' code.
func (t *Tier) CodeBytes() uint64 { return t.code.used }

// TakeExit serves a Reason that names a unit. It brings the frame up to date, and returns the exit's number.
func (t *Tier) TakeExit() (*Unit, int) {
	unit, number := t.units[^t.Reason], int(t.Saved[isa.ScratchB])
	restores := unit.Exits[number].Restores
	t.values = t.values[:0]
	for i := range restores {
		if from := &restores[i].From; from.Kind == isa.IsConstant {
			t.values = append(t.values, uint64(from.Value))
		} else {
			t.values = append(t.values, *t.wordAt(from)&bytecode.Mask(8*int(from.Size)))
		}
	}
	for i, value := range t.values {
		*t.wordAt(&restores[i].Home) = value
	}
	return unit, number
}

// Paused returns the pause of the exit that code has taken, or one of size 0, and the index of its instruction.
func (t *Tier) Paused() (pause translate.Pause, index int) {
	unit := t.units[^t.Reason]
	exit := &unit.Exits[t.Saved[isa.ScratchB]]
	return exit.Pause, unit.start + exit.Index
}

// LandingAt returns where code goes on after a pause at the instruction of an index.
func (t *Tier) LandingAt(index int) uintptr { return t.sites.Items[index].Landing }

func (t *Tier) wordAt(o *isa.Operand) *uint64 {
	base := t.Frame
	switch o.Area {
	case isa.FrameTags:
		base = unsafe.Add(base, t.TagsDistance)
	case isa.InContext:
		base = unsafe.Pointer(t.Context)
	}
	return (*uint64)(unsafe.Add(base, o.Value))
}

// Each site lies at the same offset as its instruction.
var _ [bytecode.InstrSize]byte = [unsafe.Sizeof(isa.Site{})]byte{}
