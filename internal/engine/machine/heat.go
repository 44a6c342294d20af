package machine

import (
	"errors"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/native"
	"github.com/irrun/irrun/internal/engine/native/translate"
)

// A function is compiled once the interpreter has spent about as long on it as compiling will take. It is compiled
// anew once its exits have. So neither can cost much more than it saves. All is counted in steps, and never in time,
// so a run takes the same course each time.
const (
	leastHeat          = 10_000
	heatPerInstruction = 2000
	heatPerCrossing    = 40 // from native code to the interpreter and back
)

// A record is what a machine knows of how a function runs.
type record struct {
	start, symbol int
	body          *bytecode.Function
	heat          int
	isRefused     bool // it stays with the interpreter
	isWatched     bool // see [deletionWatch]

	unit   *native.Unit
	taken  []int // how often each of the unit's exits has been
	gained int   // the steps that native code took before those

	doubts      []translate.Doubt // by instruction
	unitDoubts  []translate.Doubt // as they were when the unit was made
	mayLoseTags bool
	hasLearnt   bool // since the unit was made
}

func (m *Machine) isHot(r *record) bool {
	if m.engine == Native {
		return r.unit == nil || r.heat > heatPerCrossing*(1+len(r.body.Code)/16)
	}
	return r.heat >= leastHeat+heatPerInstruction*len(r.body.Code)
}

// sample is told that the interpreter has come to the end of its leash.
func (m *Machine) sample() {
	index, wasSeeking := m.indexOf(m.fiber.at.in), m.seeking > 0
	heat := -m.leash
	if !wasSeeking {
		heat += longLeash
	}
	m.seeking = max(m.seeking-1, 0)
	switch r := m.functionAround(index).record; {
	case r == nil || r.isRefused:
	case r.unit == nil:
		m.warmInterpreted(r, heat)
	case !wasSeeking:
		m.seeking = maxSought
	case m.seeking == 0 && m.mayGoNative() && m.entry() == 0: // as in a loop that only an exception leads to
		r.learn(index-r.start, translate.Entered)
		m.warm(r, longLeash)
	}
	if m.engine == Native && m.seeking == 0 {
		m.seeking = maxSought
	}
	if m.leash = 0; m.seeking == 0 {
		m.leash = longLeash
	}
}

func (m *Machine) warmInterpreted(r *record, heat int) {
	if r.heat += heat; m.isHot(r) {
		m.compile(r)
		m.seeking = maxSought
	}
}

// crossToInterpreter is told that native code has called or returned to a place with no way in. The function there
// may be too short for a sample ever to fall in it.
func (m *Machine) crossToInterpreter() {
	r := m.functionAround(m.indexOf(m.fiber.at.in)).record
	if m.tier != nil && r != nil && !r.isRefused && r.unit == nil {
		m.warmInterpreted(r, 2*heatPerCrossing)
	}
}

func (r *record) learn(index int, doubt translate.Doubt) {
	r.hasLearnt = r.hasLearnt || r.doubts[index]&doubt != doubt
	r.doubts[index] |= doubt
}

// countExit is told that native code has left an instruction to the interpreter, after so many steps.
func (m *Machine) countExit(r *record, number, steps int) {
	r.taken[number]++
	r.gained += steps
	m.warm(r, heatPerCrossing)
}

// warm gives a function that has code the heat of what the interpreter has had to do for it.
func (m *Machine) warm(r *record, heat int) {
	if r.heat += heat; !m.isHot(r) {
		return
	}
	exits := 0
	for _, count := range r.taken {
		exits += count
	}
	for number, count := range r.taken {
		if count > 0 {
			r.learnFrom(&r.unit.Exits[number], count > exits/16)
		}
	}
	const leastGain = 12 // steps for each exit, below which the interpreter alone is faster
	switch {
	case r.hasLearnt:
		m.discard(r)
		m.compile(r)
	case r.gained < leastGain*exits && m.engine != Native:
		m.discard(r)
		r.isRefused = true
	default:
		r.heat, r.gained = 0, 0
		clear(r.taken)
	}
}

func (r *record) learnFrom(exit *translate.Exit, isFrequent bool) {
	isNews := func(index int) bool { return r.doubts[index]&exit.Doubt != exit.Doubt }
	switch op := r.body.Code[exit.Index].Op; {
	case slices.ContainsFunc(exit.Blamed, isNews):
		for _, index := range exit.Blamed {
			r.learn(index, exit.Doubt)
		}
	case !isFrequent:
	case exit.DoubtsAllTags:
		r.hasLearnt, r.mayLoseTags = r.hasLearnt || !r.mayLoseTags, true
	case len(exit.Blamed) == 1 && !op.EndsBlock() && !r.hasJustDoubted(exit):
		r.learn(exit.Index, translate.Slow)
		r.learn(exit.Index+1, translate.Entered)
	}
}

// hasJustDoubted reports whether an exit has only been taken for a bet that another exit has already ended.
func (r *record) hasJustDoubted(exit *translate.Exit) bool {
	return r.unitDoubts[exit.Blamed[0]] != r.doubts[exit.Blamed[0]]
}

func (m *Machine) compile(r *record) {
	if m.tier == nil && m.openTier() != nil || m.tier == nil {
		m.engine = Interpreter
		return
	}
	if r.doubts == nil {
		r.doubts = make([]translate.Doubt, len(r.body.Code))
	}
	m.watchForDeletion(r)
	f := m.Program.forTranslation(r.body)
	f.Start, f.MayLoseTags, f.MayBeInterrupted = r.start, r.mayLoseTags, m.hasHandlers
	f.Code = slices.Clone(m.codeMemory.Items[r.start:][:len(r.body.Code)])
	f.WatchesRaces, f.StartsWritten = m.Memory.Races != nil, m.LevelOf(fault.ForUninitialized) == fault.Allow
	f.BuiltinOf = m.builtinOf
	for i := range f.Code {
		in := &m.codeMemory.Items[r.start+i]
		f.Code[i].Op, f.History[i].Doubts = m.opOf(in), r.doubts[i]
		if g := m.guardOf(in); m.searches[r.body] != nil || in.Op == guarded {
			history := &f.History[i]
			history.Watched, history.IsCareful, history.MayBeUndefined = g.watched[:g.count], g.always != 0, g.hasSpread
		}
	}
	unit, err := m.tier.Compile(f, r.symbol)
	switch {
	case err == nil:
		unit.Owner = r
		r.unit, r.taken, r.unitDoubts = unit, make([]int, len(unit.Exits)), slices.Clone(r.doubts)
		r.heat, r.gained, r.hasLearnt = 0, 0, false
	case errors.Is(err, native.ErrUnavailable):
		_ = m.closeTier() // its pages are in no known state
	case errors.Is(err, translate.ErrTooComplex), errors.Is(err, native.ErrNoRoom):
		r.isRefused = true
	default:
		panic(err)
	}
}

// discard frees a function's code, if it has any.
func (m *Machine) discard(r *record) {
	if r != nil && r.unit != nil {
		m.tier.Free(r.unit)
		r.unit, r.taken, r.heat = nil, nil, 0
	}
}

func (m *Machine) discardAll() {
	for _, function := range m.loaded {
		m.discard(function.record)
	}
}

// noteChange is told that a loaded instruction, or its guard, is no longer what native code has made of it.
func (m *Machine) noteChange(in *instr) {
	if m.tier != nil {
		m.discard(m.functionAround(m.indexOf(in)).record)
	}
}

// forTranslation describes a function of which nothing has been learnt.
func (p *Program) forTranslation(body *bytecode.Function) *translate.Function {
	signatures := p.Signatures()
	return &translate.Function{
		Body: body, Code: body.Code, History: make([]translate.History, len(body.Code)),
		WatchesRaces:  p.Starts == guest.StartsThreads,
		ArgumentWords: func(signature uint16) int { return signatures[signature].Words() },
		BuiltinOf: func(call *instr) translate.Builtin {
			return builtinNamed(p.calleeInLibrary(call), signatures[call.K])
		},
	}
}
