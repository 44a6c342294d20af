package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A group is some instructions in a row that each do the same to the next lane. The first computes the whole vector.
// Each is then lowered as usual, for its tags, and has its bits replaced.
type group struct {
	*lowering
	members []bytecode.Instr
	first   int   // the index of the first
	size    uint8 // of a lane
	result  *node

	hasFailed bool
	mustFit   []*node // values that are spread over the lanes, and of which all bits count
	doubtful  *node   // a vector that has a bit set if the interpreter has to do the work
}

// A laneRule says how to do an opcode to all lanes at once.
type laneRule struct {
	operands  int   // from B on
	leastSize uint8 // of a lane
	isMasked  bool  // the result has only the bits Y, so only those of a sum's operands count
	hasNumber bool  // X is an operand, which may differ from lane to lane
	op        isa.Op
}

var laneRules = map[bytecode.Op]laneRule{
	bytecode.Add:    {operands: 2, isMasked: true, op: isa.AddLanes},
	bytecode.Sub:    {operands: 2, isMasked: true, op: isa.SubLanes},
	bytecode.Mul:    {operands: 2, isMasked: true, leastSize: 2, op: isa.MulLanes},
	bytecode.AddImm: {operands: 1, isMasked: true, hasNumber: true, op: isa.AddLanes},
	bytecode.MulImm: {operands: 1, isMasked: true, hasNumber: true, leastSize: 2, op: isa.MulLanes},
	bytecode.MulAdd: {operands: 3, isMasked: true, leastSize: 2},
	bytecode.Linear: {operands: 2, isMasked: true, leastSize: 2},

	bytecode.And:    {operands: 2, op: isa.AndLanes},
	bytecode.Or:     {operands: 2, op: isa.OrLanes},
	bytecode.Xor:    {operands: 2, op: isa.XorLanes},
	bytecode.AndImm: {operands: 1, hasNumber: true, op: isa.AndLanes},
	bytecode.OrImm:  {operands: 1, hasNumber: true, op: isa.OrLanes},
	bytecode.XorImm: {operands: 1, hasNumber: true, op: isa.XorLanes},

	bytecode.ShlImm:  {operands: 1, isMasked: true, leastSize: 2},
	bytecode.LShrImm: {operands: 1, leastSize: 2},
	bytecode.AShrImm: {operands: 1, isMasked: true, leastSize: 2},
	bytecode.Funnel:  {operands: 2, isMasked: true, leastSize: 2},

	bytecode.Min: {operands: 2}, bytecode.Max: {operands: 2}, bytecode.Select: {operands: 3},
	bytecode.Equal: {operands: 2}, bytecode.NotEqual: {operands: 2},
	bytecode.Less: {operands: 2}, bytecode.LessEqual: {operands: 2}, bytecode.InRange: {operands: 1},

	bytecode.FAdd32: {operands: 2, leastSize: 4, op: isa.FAddLanes},
	bytecode.FSub32: {operands: 2, leastSize: 4, op: isa.FSubLanes},
	bytecode.FMul32: {operands: 2, leastSize: 4, op: isa.FMulLanes},
	bytecode.FDiv32: {operands: 2, leastSize: 4, op: isa.FDivLanes},
	bytecode.FAdd64: {operands: 2, leastSize: 8, op: isa.FAddLanes},
	bytecode.FSub64: {operands: 2, leastSize: 8, op: isa.FSubLanes},
	bytecode.FMul64: {operands: 2, leastSize: 8, op: isa.FMulLanes},
	bytecode.FDiv64: {operands: 2, leastSize: 8, op: isa.FDivLanes},

	bytecode.FMulAdd32: {operands: 3, leastSize: 4}, bytecode.FMulAdd64: {operands: 3, leastSize: 8},
}

// laneOpOf returns the opcode that gives an instruction's bits, but for overflow.
func laneOpOf(in *bytecode.Instr) bytecode.Op {
	if plain, isTagged := in.Op.PlainForm(); isTagged && in.K != bytecode.Checked {
		return plain
	} else if isTagged {
		return in.Op
	}
	return in.Unchecked().Op
}

func operandsOf(in *bytecode.Instr, rule laneRule) []bytecode.Reg {
	return []bytecode.Reg{in.B, in.C, in.D}[:rule.operands]
}

// computeInGroup is [lowering.computation] for an instruction that may be one of a group.
func (l *lowering) computeInGroup() {
	if l.group == nil || l.index >= l.group.first+len(l.group.members) {
		l.group = l.findGroup()
	}
	if l.group == nil {
		l.computation()
		return
	}
	l.in = new(l.in.Unchecked())
	if l.computation(); len(l.results) > 0 {
		l.results[0].value = l.laneOf(l.group.result, l.index-l.group.first, l.group.size)
	}
}

// findGroup returns the one that begins at the current instruction, or nil.
func (l *lowering) findGroup() *group {
	op := laneOpOf(l.in)
	rule, hasRule := laneRules[op]
	if !hasRule || l.doubts(l.index, Slow) {
		return nil
	}
	g := &group{lowering: l, first: l.index}
	for _, reg := range operandsOf(l.in, rule) {
		if value := l.bits(reg); l.isLane(value) {
			g.size = max(g.size, value.size)
		}
	}
	if g.size == 0 {
		return nil
	}
	g.size = max(g.size, rule.leastSize, sizeNeededBy(op, l.in, rule))
	if !g.findMembers(rule) {
		return nil
	}
	if g.result = g.compute(op, rule); g.hasFailed {
		return nil
	}
	g.takeExits()
	return g
}

func sizeNeededBy(op bytecode.Op, in *bytecode.Instr, rule laneRule) uint8 {
	switch {
	case op == bytecode.AShrImm:
		return sizeOfNumber(in.Y | allBits>>(in.N&63))
	case rule.isMasked:
		return sizeOfNumber(in.Y)
	case op == bytecode.OrImm, op == bytecode.XorImm, op == bytecode.Min, op == bytecode.Max,
		op == bytecode.Less, op == bytecode.LessEqual:
		return sizeOfNumber(in.X)
	}
	return 1
}

func (g *group) findMembers(rule laneRule) (areFound bool) {
	end := g.first + isa.VectorBytes/int(g.size)
	if end > g.block.end {
		return false
	}
	g.members = g.Code[g.first:end]
	withoutOperands := func(in bytecode.Instr) bytecode.Instr {
		if in.A, in.B, in.C = 0, 0, 0; rule.operands == 3 {
			in.D = 0
		}
		if rule.hasNumber {
			in.X = 0
		}
		return in
	}
	for i := range g.members {
		in, history := &g.members[i], &g.History[g.first+i]
		isWrittenHere := func(reg bytecode.Reg) bool {
			return slices.ContainsFunc(g.members[:i], func(earlier bytecode.Instr) bool { return earlier.A == reg })
		}
		isPlain := len(history.Watched) == 0 && !history.IsCareful && (i == 0 || history.Doubts&Entered == 0)
		if !isPlain || withoutOperands(*in) != withoutOperands(*g.in) ||
			slices.ContainsFunc(operandsOf(in, rule), isWrittenHere) {
			return false
		}
	}
	return true
}
