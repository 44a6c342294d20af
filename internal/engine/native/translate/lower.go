package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A word is what a register holds.
type word struct{ bits, tags *node }

// A lowering makes the nodes of one block after another.
type lowering struct {
	*graph
	block    *block
	values   []*node    // by variable
	followed []variable // those that have had a value in this block
	computed map[computation]*node
	// since is the index of the first instruction after the last place that nothing but variables outlasts.
	since int

	group *group // the latest in this block

	// Of the instruction that is being lowered.
	index   int
	in      *bytecode.Instr
	outlook outlook
	results []binding
	// lastExit is the number of the block's nodes up to the last that may leave the instruction to the interpreter.
	lastExit int
}

// A computation is the key by which a block finds arithmetic that it has done already.
type computation struct {
	op   isa.Op
	size uint8
	a, b *node
}

// An outlook is what liveness says of one instruction.
type outlook struct {
	unneeded []bytecode.Reg // of its operands and results, afterwards
	// These are set only if it may call, or be left to Go.
	during, liveAfter regSet
}

func (g *graph) lower() {
	l := &lowering{graph: g, values: make([]*node, 2*g.Body.FrameSize), computed: map[computation]*node{}}
	for _, b := range g.blocks {
		l.begin(b)
		outlooks := g.outlooksOf(b)
		for l.index = b.start; l.index < b.end; l.index++ {
			l.in, l.outlook = &g.Code[l.index], outlooks[l.index-b.start]
			l.instruction()
		}
		l.end()
	}
	for _, b := range g.blocks {
		for _, each := range b.phis {
			each.inputs = make([]*node, len(b.entries))
			for i, in := range b.entries {
				each.inputs[i] = in.from.valueAtEnd(each.variable)
			}
		}
	}
}

func (b *block) valueAtEnd(v variable) *node {
	at, _ := slices.BinarySearchFunc(b.leaving, v, func(each binding, v variable) int { return int(each.variable - v) })
	return b.leaving[at].value
}

func (g *graph) outlooksOf(b *block) []outlook {
	outlooks, after := make([]outlook, b.end-b.start), g.livenessAfter(b)
	for index := b.end - 1; index >= b.start; index-- {
		in, o := &g.Code[index], &outlooks[index-b.start]
		noteUnneeded := func(first bytecode.Reg, words uint64) {
			g.spend(int(min(words, 1<<30)))
			for reg := first; reg < first+bytecode.Reg(words); reg++ {
				if reg >= bytecode.FirstParam && !after.needed.has(reg) {
					o.unneeded = append(o.unneeded, reg)
				}
			}
		}
		g.eachRead(in, noteUnneeded)
		g.eachWritten(in, noteUnneeded)
		if mayBeServed(in.Op) {
			o.liveAfter = g.newRegSet()
			o.liveAfter.addAll(after.live)
		}
		g.undoWrites(after, b, index)
		if in.Op.Calls() {
			o.during = slices.Clone(after.needed)
		}
		g.undoReads(after, index)
	}
	return outlooks
}

// begin gives each variable its value at the start of a block.
func (l *lowering) begin(b *block) {
	l.block, l.index, l.group = b, b.start, nil
	l.forgetComputed()
	b.followsCall = !b.isHead && len(b.entries) > 0
	for _, in := range b.entries {
		if !b.isHead {
			b.sincePoll = max(b.sincePoll, in.from.sincePoll)
			b.followsCall = b.followsCall && (in.from.followsCall || in.from.hasCall)
		}
	}
	switch {
	case len(b.entries) == 0:
		for reg := range b.live.all() {
			l.takeFromHome(reg)
		}
		l.add(node{kind: entry})
		return
	case len(b.entries) == 1:
		b.bindings = make([]binding, 0, len(b.entries[0].from.leaving))
		for _, each := range b.entries[0].from.leaving {
			if b.needed.has(each.variable.reg()) {
				b.bindings = append(b.bindings, each)
			}
		}
	default:
		b.bindings = make([]binding, 0, 2*b.live.count())
		for reg := range b.live.all() {
			b.bindings = append(b.bindings, l.join(bitsOf(reg)), l.join(tagsOf(reg)))
		}
	}
	l.spend(len(b.bindings) * len(b.entries) / 4)
	for _, each := range b.bindings {
		l.values[each.variable], l.followed = each.value, append(l.followed, each.variable)
	}
	followsCallAtOnce := func(in *edge) bool { return !in.isUnwinding && in.from.endsInCall }
	if b.isHead || slices.ContainsFunc(b.entries, followsCallAtOnce) {
		l.addEntry()
	}
}

func (l *lowering) join(v variable) binding {
	b := l.block
	mayChange := b.isHead && (len(b.loop.heads) > 1 || b.loop.assigned.has(v.reg()) || l.Body.ReturnsTwice)
	var common *node
	for _, in := range b.entries {
		if mayChange || in.isBack() {
			continue
		}
		value := in.from.valueAtEnd(v)
		mayChange, common = common != nil && value != common, value
	}
	if mayChange {
		common = l.newNode(node{kind: phi, variable: v, block: b})
		b.phis = append(b.phis, common)
	}
	return binding{v, common}
}

func (l *lowering) end() {
	slices.Sort(l.followed)
	l.followed = slices.Compact(l.followed)
	l.block.leaving = make([]binding, 0, len(l.followed))
	for _, v := range l.followed {
		if l.values[v] != nil {
			l.block.leaving, l.values[v] = append(l.block.leaving, binding{v, l.values[v]}), nil
		}
	}
	l.followed = l.followed[:0]
}

func (l *lowering) add(n node) *node {
	n.block, n.index = l.block, int32(l.index)
	made := l.newNode(n)
	l.block.nodes = append(l.block.nodes, made)
	if n.kind.mayExit() {
		l.lastExit = len(l.block.nodes)
	}
	return made
}

// addEntry lets the interpreter in before the current instruction.
func (l *lowering) addEntry() {
	nodes := l.block.nodes
	if last := len(nodes) - 1; last < 0 || nodes[last].kind != entry || int(nodes[last].index) != l.index {
		l.add(node{kind: entry})
		l.forgetComputed()
	}
}

func (l *lowering) forgetComputed() {
	clear(l.computed)
	l.since = l.index
}

func (l *lowering) bits(reg bytecode.Reg) *node {
	if reg < bytecode.FirstParam {
		return l.constant(0)
	}
	return l.values[bitsOf(reg)]
}

func (l *lowering) tags(reg bytecode.Reg) *node {
	if reg < bytecode.FirstParam {
		return l.constant(0)
	}
	return l.values[tagsOf(reg)]
}

func (l *lowering) word(reg bytecode.Reg) word { return word{l.bits(reg), l.tags(reg)} }

// set gives a register its value, once the instruction is sure to be done here.
func (l *lowering) set(reg bytecode.Reg, value word) {
	// From an operand with undefined bits the interpreter may get a result that has none, and so other tags.
	history := &l.History[l.index]
	if history.MayBeUndefined || len(history.Watched) > 0 && value.tags != l.constant(0) {
		value.tags = l.add(node{kind: opaque, args: [4]*node{value.tags}})
	}
	if !slices.Contains(l.outlook.unneeded, reg) {
		l.results = append(l.results, binding{bitsOf(reg), value.bits}, binding{tagsOf(reg), value.tags})
	}
}

func (l *lowering) setNumber(bits *node) { l.set(l.in.A, word{bits, l.constant(0)}) }

func (l *lowering) bind(v variable, value *node) {
	l.add(node{kind: bind, variable: v, args: [4]*node{value}})
	l.values[v], l.followed = value, append(l.followed, v)
}

func (l *lowering) takeFromHome(reg bytecode.Reg) {
	for _, v := range [...]variable{bitsOf(reg), tagsOf(reg)} {
		l.bind(v, l.add(node{kind: inHome, variable: v}))
	}
}

func (l *lowering) unbind(v variable) {
	if l.values[v] != nil {
		l.add(node{kind: unbind, variable: v})
		l.values[v] = nil
	}
}

func (l *lowering) unbindAllBut(kept regSet) {
	l.spend(len(l.followed))
	l.followed = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(l.followed))), func(v variable) bool {
		if !kept.has(v.reg()) {
			l.unbind(v)
		}
		return l.values[v] == nil
	})
}

func (l *lowering) instruction() {
	b := l.block
	if l.doubts(l.index, Entered) {
		l.addEntry()
	}
	if b.sincePoll++; b.sincePoll >= isa.StepMargin {
		l.add(node{kind: poll})
		b.sincePoll = 1
	}
	l.results, l.lastExit = l.results[:0], len(b.nodes)
	if l.isServed() {
		l.serve()
		return
	}
	l.watchOperands()
	switch op := l.in.Op; {
	case op == bytecode.Call, op == bytecode.CallPointer:
		l.call()
	case op.EndsBlock():
		l.terminator()
	default:
		l.computeInGroup()
		l.commit()
	}
}

// watchOperands leaves the instruction to the interpreter if it would meet undefined bits.
func (l *lowering) watchOperands() {
	history := &l.History[l.index]
	if history.IsCareful {
		l.exitIf(condition{cond: isa.Always, size: 8, a: l.constant(0), b: l.constant(0)})
	}
	for _, reg := range history.Watched {
		if tags := l.tags(reg); tags != nil {
			l.exitIf(condition{cond: isa.Less, size: 8, a: tags, b: l.constant(0)})
		}
	}
}

// commit binds the results. The operands that die are let go as early as they can be,
// so that a result may take an operand's register.
func (l *lowering) commit() {
	b := l.block
	computing := len(b.nodes)
	for _, reg := range l.outlook.unneeded {
		l.unbind(bitsOf(reg))
		l.unbind(tagsOf(reg))
	}
	for _, each := range l.results {
		l.unbind(each.variable)
	}
	slices.Reverse(b.nodes[l.lastExit:computing])
	slices.Reverse(b.nodes[computing:])
	slices.Reverse(b.nodes[l.lastExit:])
	for _, each := range l.results {
		l.bind(each.variable, each.value)
	}
}
