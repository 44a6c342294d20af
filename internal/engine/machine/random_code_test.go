package machine_test

import (
	"math/rand/v2"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/ir"
)

// This file makes the frames, the control flow and the calls of random functions.

type (
	reg   = bytecode.Reg
	instr = bytecode.Instr
)

// A kind is what a register holds all its life. As in compiled code, a number has no bits above its width.
type kind struct {
	bits int
	// flavour only makes a register likelier to be chosen for what suits it, except as said below.
	flavour byte
}

var (
	word, integer, single, double = kind{64, 'i'}, kind{32, 'i'}, kind{32, 'f'}, kind{64, 'f'}
	// A base points at the start of an object of objectBytes, and a cursor at most maxCursor bytes further.
	base, cursor = kind{64, 'b'}, kind{64, 'c'}
)

// A style is what all the functions of a program share. Each leaves much out, so that the rest is not drowned.
type style struct {
	*rand.Rand
	image       *link.Image
	statements  []func(*writer)
	widths      []int
	isCareless  bool // it makes mistakes that end a call
	hasPointers bool // in its numbers
	isWritten   bool // its objects start so
}

// A writer makes one function.
type writer struct {
	*style
	number int
	code   []instr // whose jumps have labels
	spans  []span

	kinds          []kind // by register
	groups         []bytecode.Group
	window         reg
	isConservative bool

	fuel, counters, temporaries, runs reg
	temporariesTaken, depth           reg

	places   []int // of each label
	unplaced []int // labels that any statement may go to
	anywhere []int
	end      int
}

const (
	maxDepth, temporaryCount, runCount, runWords = 3, 24, 3, 4
	windowWords                                  = 12
)

func pick[T any](s *style, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *style) oneIn(count int) bool { return s.IntN(count) == 0 }

// slips reports whether to make a mistake here.
func (s *style) slips() bool { return s.isCareless && s.oneIn(40) }

func newStyle(random *rand.Rand, image *link.Image) *style {
	s := &style{Rand: random, image: image, widths: []int{1, 8, 16, 32, 32, 64, 64, 2 + random.IntN(62)}}
	s.isCareless, s.hasPointers, s.isWritten = s.oneIn(3), s.oneIn(2), s.oneIn(2)
	type w = *writer
	s.statements = []func(w){w.arithmetic, w.countedLoop}
	for _, statement := range []func(w){
		w.arithmetic, w.shift, w.divide, w.checked, w.tagged, w.choose, w.move, w.swap, w.float, w.convert,
		w.wideInteger, w.lanes, w.splice, w.poison, w.undefine, w.require, w.tick,
		w.load, w.load, w.store, w.store, w.fields, w.bulk, w.movePointer, w.keepPointer, w.renew, w.scope, w.walk,
		w.branch, w.countedLoop, w.table, w.goTo, w.call, w.callLibrary,
	} {
		s.statements = append(s.statements, slices.Repeat([]func(w){statement}, pick(s, 0, 0, 0, 1, 1, 2, 5))...)
	}
	return s
}

func (s *style) write(number int) *writer {
	w := &writer{style: s, number: number, isConservative: s.oneIn(2)}
	w.layOutFrame()
	w.end = w.newLabel()
	for range 4 {
		w.anywhere = append(w.anywhere, w.newLabel())
	}
	w.unplaced = w.anywhere
	w.prologue()
	w.statement(func(w *writer) { w.block(pick(s, 3, 8, 20)) })
	for _, label := range append(w.unplaced, w.end) {
		w.place(label)
	}
	w.epilogue()
	return w
}

// A span is the code of a statement. The function is sound without it, so a failure can be shrunk.
type span struct {
	start, end int
	isDropped  bool
}

func (w *writer) statement(write func(*writer)) {
	number := len(w.spans)
	w.spans, w.temporariesTaken = append(w.spans, span{start: len(w.code)}), 0
	write(w)
	w.spans[number].end = len(w.code)
}

func (w *writer) assemble() *bytecode.Function {
	function := w.image.Module.Global(shapes[w.number].name).(*ir.Function)
	sources := function.Blocks()[0].Instructions()
	body := &bytecode.Function{
		IR: function, First: sources[0], Window: w.window, FrameSize: w.window + windowWords, NativeBytes: 32,
		Groups: w.groups, Conservative: w.isConservative,
		Requirements: []bytecode.Requirement{{Check: fault.ForBrokenPromise, Explain: explainRequirement}},
	}
	body.SignatureNumber, body.Signature = w.signatureOf(function)
	isDropped, movedTo := make([]bool, len(w.code)), make([]int, len(w.code))
	for _, each := range w.spans {
		for i := each.start; each.isDropped && i < each.end; i++ {
			isDropped[i] = true
		}
	}
	for i, in := range w.code {
		if movedTo[i] = len(body.Code); !isDropped[i] {
			body.Code = append(body.Code, in)
			body.Sources = append(body.Sources, bytecode.Source{Instruction: sources[i%(len(sources)-1)]})
		}
	}
	for i := range body.Code {
		if in := &body.Code[i]; in.Op.Jumps() {
			in.E = uint32((movedTo[w.places[in.E]] - i) * bytecode.InstrSize)
		}
	}
	must(0, body.CheckConfined(w.image.Signatures(), len(w.image.Symbols)))
	return body
}

func explainRequirement(value, other memory.Word) ending.Fault {
	return ending.Fault{Message: spell(value.Bits, other.Bits, other.Tags)}
}

func (s *style) signatureOf(function *ir.Function) (uint16, *abi.Signature) {
	t := function.ValueType()
	return s.image.NumberSignature(s.image.SignatureOf(t.Result(), t.Params(), function.Attributes()))
}

func (w *writer) layOutFrame() {
	w.kinds = slices.Concat(make([]kind, bytecode.FirstParam), shapes[w.number].params)
	add := func(k kind, count int) (first reg) {
		w.kinds = append(w.kinds, slices.Repeat([]kind{k}, count)...)
		return reg(len(w.kinds) - count)
	}
	for _, bits := range w.widths {
		add(kind{bits, 'i'}, pick(w.style, 1, 1, 3))
	}
	for _, k := range []kind{single, double, base, cursor} {
		add(k, pick(w.style, 1, 2, 3, 9))
	}
	w.runs = add(word, runCount*runWords)
	w.fuel, w.counters, w.temporaries = add(kind{}, 1), add(kind{}, maxDepth), add(kind{}, temporaryCount)
	for r := bytecode.FirstParam; int(r) < len(w.kinds); r++ {
		group := bytecode.Group{First: r, Words: 1, IsTransient: r >= w.fuel || w.oneIn(2)}
		if !group.IsTransient && w.oneIn(3) {
			group.Variable = w.image.Module.Global("out") // any value will do
		}
		w.groups = append(w.groups, group)
	}
	w.window = reg(len(w.kinds))
}

// prologue sets every register, so that control may go anywhere after it.
func (w *writer) prologue() {
	first := bytecode.FirstParam + reg(len(shapes[w.number].params))
	w.emit(instr{Op: bytecode.Fill, A: first, Y: uint64(w.window - first)})
	w.emit(instr{Op: bytecode.Const, A: w.fuel, X: 1 + w.Uint64N(12)})
	for r := first; r < w.fuel; r++ {
		w.statement(func(w *writer) { w.initialize(r) })
	}
}

func (w *writer) initialize(r reg) {
	switch k := w.kinds[r]; {
	case k.isPointer():
		w.pointAtObject(r)
	case w.oneIn(2):
		w.emit(instr{Op: bytecode.Const, A: r, X: w.constant(k)})
	case k == single || k == double:
		w.emit(instr{Op: byWidth(k, bytecode.IntToF32, bytecode.IntToF64), A: r, B: seedParam, N: 56})
	default:
		w.emit(instr{Op: bytecode.MulImm, A: r, B: seedParam, X: w.constant(word), Y: bytecode.Mask(k.bits)})
	}
}

// epilogue keeps some of the registers alive to the end.
func (w *writer) epilogue() {
	out, share := w.global("out"), pick(w.style, 1, 2, 6)
	for r := bytecode.FirstParam; r < w.fuel; r++ {
		if w.oneIn(share) {
			keep := instr{Op: bytecode.Store64, A: r, Y: out.Address + 8*uint64(r), E: reg(out.Tag), K: w.hint()}
			w.statement(func(w *writer) { w.emit(keep) })
		}
	}
	w.emit(instr{Op: bytecode.Leave})
	switch results := shapes[w.number].results; {
	case len(results) > 1:
		w.emit(instr{Op: bytecode.ReturnWords, B: w.run(), Y: uint64(len(results))})
	case len(results) == 0 || results[0] != base && w.oneIn(8):
		w.emit(instr{Op: bytecode.Return, X: uint64(len(results)) * w.constant(integer)})
	default:
		w.emit(instr{Op: bytecode.Return, B: w.source(results[0])})
	}
}

func (w *writer) emit(in instr) { w.code = append(w.code, in) }

func (w *writer) takeTemporaries(count reg) reg {
	w.temporariesTaken += count
	return w.temporaries + w.temporariesTaken - count
}

// compute emits an instruction whose result lasts until the next statement.
func (w *writer) compute(in instr) reg {
	in.A = w.takeTemporaries(1)
	w.emit(in)
	return in.A
}

func (w *writer) define(k kind, in instr) {
	in.A = w.target(k)
	w.emit(in)
}

func (w *writer) anyOf(suits func(kind) bool) reg {
	for {
		if r := bytecode.FirstParam + w.Uint32N(w.fuel-bytecode.FirstParam); suits(w.kinds[r]) {
			return r
		}
	}
}

func (k kind) isPointer() bool { return k == base || k == cursor }

// source returns a register whose value is of a kind.
func (w *writer) source(k kind) reg {
	switch choice := w.IntN(16); {
	case k.isPointer():
		return w.anyOf(func(other kind) bool { return other == k || other == base })
	case choice == 0:
		return bytecode.Zero
	case choice < 3:
		return w.compute(instr{Op: bytecode.Const, X: w.constant(k)})
	case choice < 6 || !slices.Contains(w.kinds, k):
		return w.anyOf(func(other kind) bool { return other.bits <= k.bits && (w.hasPointers || !other.isPointer()) })
	}
	return w.anyOf(func(other kind) bool { return other == k })
}

// target returns a register that may be given a value of a kind.
func (w *writer) target(k kind) reg {
	if !k.isPointer() && (w.oneIn(6) || !slices.Contains(w.kinds, k)) {
		return w.anyOf(func(other kind) bool { return other.bits >= k.bits && !other.isPointer() })
	}
	return w.anyOf(func(other kind) bool { return other == k })
}

func (w *writer) run() reg { return w.runs + runWords*w.Uint32N(runCount) }

func (w *writer) newLabel() int {
	w.places = append(w.places, 0)
	return len(w.places) - 1
}

func (w *writer) place(label int) { w.places[label] = len(w.code) }

func (w *writer) jump(in instr, label int) {
	in.E = reg(label)
	w.emit(in)
}

func (w *writer) block(size int) {
	for range 1 + w.IntN(size) {
		const enough = 400 // instructions
		if len(w.unplaced) > 0 && w.oneIn(8) {
			w.place(w.unplaced[0])
			w.unplaced = w.unplaced[1:]
		}
		if len(w.code) < enough {
			w.statement(pick(w.style, w.statements...))
		}
	}
	w.temporariesTaken = 0
}

func (w *writer) nested(size int) {
	if w.depth++; w.depth < maxDepth {
		w.block(size)
	}
	w.depth--
}

func (w *writer) jumpAtRandom(label int) {
	in := w.comparison()
	in.Op = map[bytecode.Op]bytecode.Op{
		bytecode.Equal: bytecode.JumpEqual, bytecode.NotEqual: bytecode.JumpNotEqual, bytecode.Less: bytecode.JumpLess,
		bytecode.LessEqual: bytecode.JumpLessEqual, bytecode.InRange: bytecode.JumpInRange,
		bytecode.FCompare32: bytecode.JumpF32, bytecode.FCompare64: bytecode.JumpF64,
	}[in.Op]
	w.jump(in, label)
}

func (w *writer) branch() {
	otherwise, done := w.newLabel(), w.newLabel()
	w.jumpAtRandom(otherwise)
	w.nested(4)
	if w.oneIn(2) {
		w.jump(instr{Op: bytecode.Jump}, done)
	}
	w.place(otherwise)
	w.nested(3)
	w.place(done)
}

func (w *writer) countedLoop() {
	counter, head := w.counters+w.depth, w.newLabel()
	w.emit(instr{Op: bytecode.Const, A: counter})
	w.place(head)
	w.nested(pick(w.style, 2, 6, 14))
	w.emit(instr{Op: bytecode.AddImm, A: counter, B: counter, X: 1, Y: bytecode.Mask(64)})
	w.jump(instr{Op: bytecode.JumpInRange, B: counter, Y: w.Uint64N(maxCursor)}, head)
}

// burnFuel comes before whatever may make a cycle.
func (w *writer) burnFuel() {
	w.emit(instr{Op: bytecode.AddImm, A: w.fuel, B: w.fuel, X: ^uint64(0), Y: bytecode.Mask(64)})
	w.jump(instr{Op: bytecode.JumpInRange, B: w.fuel}, w.end)
}

func (w *writer) goTo() {
	w.burnFuel()
	w.jumpAtRandom(pick(w.style, w.anywhere...))
}

func (w *writer) table() {
	cases := []int{w.newLabel(), w.newLabel(), w.newLabel()}
	targets := cases
	if w.oneIn(2) {
		w.burnFuel()
		targets = slices.Concat(cases, w.anywhere)
	}
	in := instr{Op: bytecode.Table, B: w.small(7), X: pick[uint64](w.style, 0, 0, 2, ^uint64(1)), Y: 1 + w.Uint64N(7)}
	w.emit(in)
	for range in.Y + 1 {
		w.jump(instr{Op: bytecode.Jump}, pick(w.style, targets...))
	}
	for _, label := range cases {
		w.place(label)
		w.nested(2)
	}
}

// emitCall calls a function by its name, or through the register E if the opcode says so.
func (w *writer) emitCall(in instr, name string, args ...reg) {
	number, _ := w.image.Lookup(name)
	symbol := &w.image.Symbols[number]
	fields := []*reg{&in.B, &in.C, &in.D, &in.E}
	switch {
	case in.Op != bytecode.Call:
		fields = fields[:bytecode.InlineArgs-1]
	case symbol.Binding == link.FromLibrary:
		in.Op, in.X = bytecode.CallLibrary, uint64(symbol.Function)
	default:
		in.X = uint64(number)
	}
	for i, arg := range args {
		if i < len(fields) {
			*fields[i] = arg
		} else {
			w.emit(instr{Op: bytecode.Move, A: w.window + bytecode.FirstParam + reg(i), B: arg})
		}
	}
	in.K, _ = w.signatureOf(symbol.Global.(*ir.Function))
	if in.Y = uint64(w.window); in.A == 0 {
		in.A = w.window
	}
	w.emit(in)
}

func (w *writer) call() {
	number := w.number + 1 + w.IntN(len(shapes))
	if number >= len(shapes) && !w.slips() { // which is likely to overflow the stack
		return
	}
	callee, in := shapes[number%len(shapes)], instr{Op: bytecode.Call}
	if w.oneIn(3) {
		at := w.global(callee.name)
		if w.slips() {
			at.Address++
		}
		constant := instr{Op: bytecode.Const, X: at.Address, Y: uint64(at.Tag) * min(w.Uint64N(8), 1)}
		in = instr{Op: bytecode.CallPointer, E: w.compute(constant)}
	}
	var args []reg
	for _, param := range callee.params {
		args = append(args, w.source(param))
	}
	if len(callee.results) == 1 {
		result := callee.results[0]
		if result == word && w.oneIn(4) {
			result = integer
		}
		in.A, in.N = w.target(result), uint8(64-result.bits)
	}
	w.emitCall(in, callee.name, args...)
	if words := uint64(len(callee.results)); words > 1 {
		w.emit(instr{Op: bytecode.Copy, A: w.run(), B: w.window + bytecode.FirstParam, Y: words})
	}
}

func (w *writer) callLibrary() {
	if w.oneIn(2) {
		w.emitCall(instr{Op: bytecode.Call, A: w.target(double)}, "sqrt", w.source(double))
	} else {
		w.emitCall(instr{Op: bytecode.Call}, "observe", w.source(word))
	}
}
