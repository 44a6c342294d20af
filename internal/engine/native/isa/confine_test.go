package isa

import (
	"slices"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/memory"
)

const frameSize = 8

var (
	scratchA, scratchB = In(ScratchA), In(ScratchB)
	result             = In(Result)
	depart             = Instr{Op: Depart}
	inSpace            = At(Space, 0, 8).Indexed(ScratchA, 1)
	narrow             = Instr{Op: Sum, Size: 4, To: scratchA, A: result}
	widen              = move(scratchA, result)
	admit              = Instr{Op: Admit, A: Constant(1), Number: 4, Label: way}
	admitOrJoin        = Instr{Op: Admit, A: Constant(1), Number: 4, Label: join}
	mayReplace         = Instr{Op: MoveIf, Size: 8, Cond: Equal, To: scratchA, A: result}
	call               = Instr{Op: Call, A: Constant(0), Number: 4}
	land               = Instr{Op: Land, Number: 4}
)

// The labels. Each case is put between the entrance at start and a departure at way.
const (
	start Label = iota
	way
	inner
	join
	labels
)

func move(to, from Operand) Instr { return Instr{Op: Move, Size: 8, To: to, A: from} }
func load(from Operand) Instr     { return move(result, from) }
func store(to Operand) Instr      { return move(to, result) }
func place(label Label) Instr     { return Instr{Op: Place, Label: label} }
func entrance(label Label) Instr  { return Instr{Op: Place, Label: label, Number: IsEntrance} }
func jump(label Label) Instr      { return Instr{Op: Jump, Label: label} }
func branch(label Label) Instr    { return Instr{Op: Branch, Cond: Equal, Label: label} }

// pastSpace returns a word of which so many bytes lie outside, at the highest low address.
func pastSpace(bytes int64) Operand {
	return At(Space, memory.WideBytes-1<<32-7+bytes, 8).Indexed(ScratchA, 1)
}

func onResult(op Op) Instr { return Instr{Op: op, Size: 4, To: result, A: result, B: result} }

func toScratch(op Op, size uint8, a, b Operand) Instr {
	return Instr{Op: op, Size: size, To: scratchA, A: a, B: b}
}

func check(code []Instr) error {
	whole := slices.Concat([]Instr{entrance(start)}, code, []Instr{place(way), depart})
	return CheckConfined(Program{Code: whole, Labels: int(labels)}, frameSize)
}

func TestConfinedProgramsPass(t *testing.T) {
	slot := At(Bounds, memory.WritableOffset, 4).Indexed(ScratchA, memory.SlotScale)
	pageUse := At(PageUses, 0, 1).Indexed(ScratchA, 1)
	for name, code := range map[string][]Instr{
		"a low address":     {narrow, load(inSpace), store(inSpace)},
		"the space's end":   {narrow, load(pastSpace(0))},
		"a masked tag":      {toScratch(And, 4, result, TagMaskField), store(slot)},
		"a page":            {narrow, toScratch(ShiftRight, 4, scratchA, Constant(memory.PageShift)), load(pageUse)},
		"the frame's start": {load(At(Frame, 0, 8)), store(At(Frame, 16, 8))},
		"the frame's end":   {store(At(FrameTags, 8*frameSize-8, 8))},
		"the context":       {load(BackField), store(ReasonField), store(ScratchField(ScratchWords - 1))},
		"the frame's stack": {store(StackOfFrame)},
		"a loop":            {narrow, place(inner), load(inSpace), narrow, branch(inner)},
		"a call":            {admit, store(At(Frame, 48, 8)), call, entrance(inner), land},
		"an arrival":        {depart, entrance(inner), {Op: Arrive}, {Op: Return}},
		"a switch":          {{Op: Switch, A: result, Number: 1}, jump(way), jump(inner), place(inner)},
	} {
		if err := check(code); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// escapes has the programs that must be refused, under some words of the reason.
var escapes = map[string]map[string][]Instr{
	"outside its area": {
		"a vector that ends past the frame":   {{Op: MoveVector, To: At(Frame, 8*frameSize-8, 16), A: In(FirstFloat)}},
		"an index that nothing has narrowed":  {load(inSpace)},
		"an index that is no scratch":         {load(At(Space, 0, 8).Indexed(Result, 1))},
		"an index of 33 bits":                 {narrow, toScratch(ShiftLeft, 8, scratchA, Constant(1)), load(inSpace)},
		"an index that has been added to":     {narrow, toScratch(Add, 8, scratchA, Constant(1)), load(inSpace)},
		"an index with its sign extended":     {narrow, toScratch(Extend, 4, scratchA, Operand{}), load(inSpace)},
		"an index shifted with its sign":      {toScratch(ShiftSigned, 8, result, Constant(40)), load(inSpace)},
		"an index shifted by 64, which is 0":  {toScratch(ShiftRight, 8, result, Constant(64)), load(inSpace)},
		"an index under a negative mask":      {toScratch(And, 8, result, Constant(-4)), load(inSpace)},
		"an index that may have been changed": {narrow, mayReplace, load(inSpace)},
		"an index lost to a division":         {narrow, onResult(Div), load(inSpace)},
		"an index lost to a shift":            {narrow, onResult(ShiftLeft), load(inSpace)},
		"an index lost to an entrance":        {narrow, entrance(inner), load(inSpace)},
		"an index lost to a return":           {narrow, {Op: Return}, load(inSpace)},
		"an index that one way skips":         {branch(inner), narrow, place(inner), load(inSpace)},
		"an index that a loop widens":         {narrow, place(inner), load(inSpace), widen, branch(inner)},
		"an index that is scaled":             {narrow, load(inSpace.Indexed(ScratchA, 2))},
		"a low address in the table":          {narrow, load(At(Bounds, 0, 8).Indexed(ScratchA, 1))},
		"a low address among the pages":       {narrow, load(At(PageUses, 0, 1).Indexed(ScratchA, 1))},
		"a second operand":                    {{Op: Add, Size: 8, To: result, A: result, B: inSpace}},
		"a byte past the space":               {narrow, load(pastSpace(1))},
		"a byte before the space":             {load(At(Space, -1, 1))},
		"an offset that x86 takes as signed":  {load(At(Space, 1<<31, 1))},
		"a byte past the frame":               {load(At(Frame, 8*frameSize-7, 8))},
		"the caller's frame":                  {load(At(FrameTags, -8, 8))},
		"a write to the zero register":        {store(At(Frame, 0, 8))},
		"a write to the link":                 {store(At(Frame, 15, 1))},
		"a write to all of the link":          {store(At(Frame, 8, 8))},
		"a wide index in the race shadow":     {load(At(Races, 0, 8).Indexed(ScratchA, 1))},
		"a write to the depth":                {store(At(FrameTags, 8, 8))},
		"a write to the way back":             {store(BackField)},
		"a write to the frame's limit":        {store(FrameLimitField)},
		"a write to the mask":                 {store(TagMaskField)},
		"a write to the callee":               {store(CalleeField)},
		"a write to the last base":            {store(BaseField(NumAreas - 1))},
		"a write past the context":            {store(ScratchField(ScratchWords))},
		"a write to the callees":              {store(At(Callees, 0, 8))},
		"a write to the sites":                {store(At(Sites, 0, 8))},
	},
	"no room for": {
		"a call with no admission":     {call, entrance(inner), land},
		"a call that one way admits":   {branch(join), admit, place(join), call, entrance(inner), land},
		"a call that has been refused": {admitOrJoin, depart, place(join), call, entrance(inner), land},
		"a call with another window": {
			{Op: Admit, A: Constant(1), Number: 3, Label: way}, call, entrance(inner), land,
		},
		"a window over the link":          {{Op: Admit, A: Constant(1), Number: 1, Label: way}},
		"a window past the frame":         {{Op: Admit, A: Constant(1), Number: frameSize - 1, Label: way}},
		"a window whose bytes overflow":   {{Op: Admit, A: Constant(1), Number: 1<<61 + 4, Label: way}},
		"a symbol past the table":         {{Op: Admit, A: Constant(MaxCallees), Number: 4, Label: way}},
		"a symbol that has too many bits": {narrow, {Op: Admit, A: scratchA, Number: 4, Label: way}},
	},
	"nowhere to land": {"a call whose frame stays up": {admit, call, entrance(inner)}},
	"moves the frame down": {
		"a landing with no call":        {depart, entrance(inner), land},
		"a landing with another window": {admit, call, entrance(inner), {Op: Land, Number: 5}},
	},
	"follow an entrance": {
		"a landing after a plain label": {admit, call, place(inner), land},
		"an arrival in mid code":        {load(Constant(0)), {Op: Arrive}},
	},
	"reached from within": {
		"a second landing":             {admit, call, entrance(inner), land, branch(inner)},
		"an arrival that is run up to": {entrance(inner), {Op: Arrive}},
	},
	"lacks its jumps": {
		"a switch with too few":           {{Op: Switch, A: result, Number: 1}, jump(way)},
		"a switch that outruns the code":  {{Op: Switch, A: result, Number: 1 << 40}, jump(way)},
		"a switch with a negative number": {{Op: Switch, A: result, Number: -1}},
		"a switch that nothing reaches":   {depart, {Op: Switch, A: result}},
	},
	"leads nowhere": {"a label that has no place": {jump(inner)}, "a label that does not exist": {branch(labels)}},
	"not its own":   {"a label with two places": {place(inner), place(inner)}, "a negative label": {place(-1)}},
	"malformed": {
		"a scale of 0, which x86 takes as 1":  {narrow, load(At(PageUses, 0, 1).Indexed(ScratchA, 0))},
		"memory of no size":                   {move(scratchA, At(Frame, 0, 0)), load(inSpace)},
		"a double in four bytes":              {{Op: FSqrt, Size: 8, To: In(FirstFloat), A: At(Frame, 60, 4)}},
		"a result with no register":           {narrow, {Op: Add, Size: 8, A: result, B: result}, load(inSpace)},
		"a sum into memory":                   {narrow, {Op: Add, Size: 8, To: inSpace, A: result, B: result}},
		"a branch hidden in a mask":           {{Op: And, Size: 8, To: result, A: result, B: result, Cond: Equal}},
		"a symbol in memory":                  {{Op: Admit, A: At(Frame, 0, 1), Number: 4, Label: way}},
		"a link that is computed":             {admit, {Op: Call, A: result, Number: 4}, entrance(inner), land},
		"a wide constant beside a far area":   {move(At(Cells, 0, 8), Constant(1<<40))},
		"a divisor in a register that's lost": {{Op: Div, Size: 8, To: result, A: result, B: scratchB}},
		"an area that does not exist":         {load(At(NumAreas, 0, 1))},
		"a vector in eight bytes":             {{Op: MoveVector, To: At(Frame, 16, 8), A: In(FirstFloat)}},
		"a word in sixteen bytes":             {store(At(Frame, 16, 16))},
		"lanes in memory": {
			{Op: AddLanes, Size: 4, To: In(FirstFloat), A: In(FirstFloat), B: At(Frame, 16, 16)},
		},
		"an operation that does not exist": {{Op: NumOps}},
	},
}

func TestEscapesAreRefused(t *testing.T) {
	for reason, cases := range escapes {
		for name, code := range cases {
			if err := check(code); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("%s: got %v, want %q", name, err, reason)
			}
		}
	}
}

func TestRunningOffTheEndIsRefused(t *testing.T) {
	for _, last := range []Instr{load(Constant(0)), branch(start), {Op: Return}, entrance(way)} {
		err := CheckConfined(Program{Code: []Instr{entrance(start), last}, Labels: int(labels)}, frameSize)
		if err == nil || !strings.Contains(err.Error(), "off its end") {
			t.Errorf("after %+v: got %v", last, err)
		}
	}
}
