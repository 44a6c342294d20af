// Package paths walks the functions of a module as control would.
//
// A walk for each allocation, each as long as its function, would take quadratic time.
// So all the walks of a module share one allowance, and a walk that overdraws it gives up.
package paths

import "github.com/irrun/irrun/ir"

// The allowance, in steps. No function that a person writes comes near it.
const (
	stepsPerModule      = 1 << 21
	stepsPerInstruction = 16
	stepsPerWalk        = 256 // which even the last walk gets
)

// A Walker is good until the module is edited.
type Walker struct {
	positions map[*ir.Instruction]int // filled a block at a time
	enteredIn map[*ir.Block]int       // the last walk to enter each
	walks     int
	allowance int
}

// NewWalker returns a walker with an allowance that suits the size of the module.
func NewWalker(m *ir.Module) *Walker {
	w := &Walker{positions: map[*ir.Instruction]int{}, enteredIn: map[*ir.Block]int{}, allowance: stepsPerModule}
	for _, global := range m.Globals() {
		if f, ok := global.(*ir.Function); ok {
			for _, block := range f.Blocks() {
				w.allowance += stepsPerInstruction * len(block.Instructions())
			}
		}
	}
	return w
}

// Position returns an instruction's index in its block.
func (w *Walker) Position(in *ir.Instruction) int {
	if _, isKnown := w.positions[in]; !isKnown {
		for i, each := range in.Block().Instructions() {
			w.positions[each] = i
		}
	}
	return w.positions[in]
}

// BeginWork opens a piece of work that pays for its steps with [Walker.Spend], as a walk does.
func (w *Walker) BeginWork() { w.allowance = max(w.allowance, stepsPerWalk) }

// Spend takes steps from the allowance, and reports whether it had them.
func (w *Walker) Spend(steps int) bool {
	w.allowance -= steps
	return w.allowance >= 0
}

// A Verdict says how a walk goes on from an instruction, and how it has ended.
type Verdict uint8

// The verdicts.
const (
	Continue Verdict = iota
	EndPath          // as a walk's result: every path has ended
	Found
	TooFar // only a walk's result: the allowance is spent
)

// After visits the instructions that may run after one, the nearest first.
// Control goes from a block to those that next gives. A visit must not start another walk.
func (w *Walker) After(
	start *ir.Instruction, next func(*ir.Block) []*ir.Block, visit func(*ir.Instruction) Verdict,
) Verdict {
	w.walks++
	w.BeginWork()
	pending := [][]*ir.Instruction{start.Block().Instructions()[w.Position(start):]}
	for i := 0; i < len(pending); i++ {
		run, block := pending[i], pending[i][0].Block()
		if i == 0 {
			run = run[1:]
		}
		switch verdict := w.along(run, visit); verdict {
		case EndPath:
			continue
		case Found, TooFar:
			return verdict
		}
		if !w.Spend(len(block.Terminator().Operands())) {
			return TooFar
		}
		for _, successor := range next(block) {
			if w.enteredIn[successor] != w.walks {
				w.enteredIn[successor] = w.walks
				pending = append(pending, successor.Instructions())
			}
		}
	}
	return EndPath
}

func (w *Walker) along(run []*ir.Instruction, visit func(*ir.Instruction) Verdict) Verdict {
	for _, in := range run {
		if !w.Spend(1) {
			return TooFar
		}
		if verdict := visit(in); verdict != Continue {
			return verdict
		}
	}
	return Continue
}
