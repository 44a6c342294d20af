package translate

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// maxWords bounds the operands of an instruction that is spelt out a word at a time.
const maxWords = 24

// mayBeServed reports whether Go can execute an instruction by itself, without the interpreter's loop.
func mayBeServed(op bytecode.Op) bool {
	return op > bytecode.Tick || op.Calls() || op == bytecode.Copy || op == bytecode.Fill
}

// isServed reports whether the current instruction is always left to Go.
func (l *lowering) isServed() bool {
	in := l.in
	switch in.Op {
	case bytecode.Call:
		return in.X >= isa.MaxCallees
	case bytecode.CallPointer:
		return false
	}
	if !mayBeServed(in.Op) {
		return false
	}
	isWide := false
	in.Extents(func(_ bytecode.Reg, words uint64, _ bytecode.Role) { isWide = isWide || words > maxWords })
	return isWide || l.doubts(l.index, Slow) || !l.canSpellOut()
}

func (l *lowering) canSpellOut() bool {
	switch in := l.in; in.Op {
	case bytecode.Copy, bytecode.Fill, bytecode.LoadBytes, bytecode.StoreBytes, bytecode.ReturnWords:
		return true
	case bytecode.CallLibrary:
		return !l.needsLibrary()
	case bytecode.MemCopy, bytecode.MemMove, bytecode.MemSet:
		size := l.bits(in.D)
		return !size.isConstant() || uint64(size.number-1) < maxCopiedBytes
	case bytecode.Splice, bytecode.Pack, bytecode.Unpack:
		return l.movesWholeCells() || !l.betsAreOff()
	case bytecode.Touch:
		return !l.WatchesRaces || l.sizeOfTouch() > 0
	case bytecode.Alloca, bytecode.Leave, bytecode.Release, bytecode.EnterScope, bytecode.LeaveScope:
		return l.canChangeLocals()
	case bytecode.Integer:
		return l.canSpellOutInteger()
	}
	return false
}

func (l *lowering) serve() {
	l.add(node{kind: serve})
	l.resume()
}

func (l *lowering) call() {
	in := l.in
	if in.Op == bytecode.Call {
		l.add(node{kind: admit, args: [4]*node{l.constant(in.X)}})
	} else {
		l.add(node{kind: admitPointer, args: [4]*node{l.bits(in.E), l.tags(in.E)}})
	}
	for i, reg := range []bytecode.Reg{in.B, in.C, in.D, in.E}[:l.operandWords(in)] {
		to := l.firstArgument() + bytecode.Reg(i)
		l.results = append(l.results, binding{bitsOf(to), l.bits(reg)}, binding{tagsOf(to), l.tags(reg)})
	}
	for _, each := range l.results {
		l.bind(each.variable, each.value)
	}
	l.outlook.during.add(l.firstArgument(), uint64(l.ArgumentWords(in.K)))
	l.unbindAllBut(l.outlook.during)
	l.add(node{kind: call})
	l.resume()
}

// losesHome in the number of an unbind says that the variable's home may have been overwritten.
const losesHome = 1

// resume goes on after a call or after Go, with what is live in its home.
func (l *lowering) resume() {
	in, b, liveAfter := l.in, l.block, l.outlook.liveAfter
	isNativeCall := b.nodes[len(b.nodes)-1].kind == call
	first := len(b.nodes)
	l.unbindAllBut(liveAfter)
	for _, n := range b.nodes[first:] {
		n.number = losesHome
	}
	takeAnew := func(first bytecode.Reg, words uint64) {
		for reg := first; reg < first+bytecode.Reg(words); reg++ {
			if liveAfter.has(reg) && (reg != in.A || !isNativeCall) {
				l.takeFromHome(reg)
			}
		}
	}
	if l.Body.ReturnsTwice && in.Op.Calls() { // the frame may be as a longjmp has left it
		takeAnew(0, uint64(l.Body.FrameSize))
	} else {
		l.eachWritten(in, takeAnew)
	}
	if in.Op == bytecode.CallPointer && slices.Contains(l.History[l.index].Watched, in.E) { // it is defined from now on
		takeAnew(in.E, 1)
	}
	if isNativeCall {
		l.takeResult()
	}
	b.hasCall, b.endsInCall, b.sincePoll = true, l.index == b.end-1, 0
	l.index++
	if isNativeCall {
		l.add(node{kind: verify})
	}
	if !b.endsInCall {
		l.addEntry()
	}
	l.index--
}

func (l *lowering) takeResult() {
	in := l.in
	l.forgetComputed()
	if slices.Contains(l.outlook.unneeded, in.A) {
		return
	}
	bits := l.add(node{kind: returned, number: int64(isa.Result)})
	tags := l.add(node{kind: returned, number: int64(isa.ResultTags)})
	l.bind(tagsOf(in.A), tags)
	l.bind(bitsOf(in.A), l.masked(bits, ^uint64(0)>>(in.N&63)))
}

func (l *lowering) terminator() {
	switch in := l.in; in.Op {
	case bytecode.Jump:
	case bytecode.Table:
		l.add(node{kind: dispatch, args: [4]*node{l.plus(l.bits(in.B), -in.X)}})
	case bytecode.Return:
		l.giveBack(word{l.plus(l.bits(in.B), in.X), l.tags(in.B)}, 0)
	case bytecode.ReturnWords:
		l.returnWords()
	default:
		l.add(l.conditionOfJump().in(branch))
	}
}

// returnWords leaves the result where the caller's window has the first argument.
func (l *lowering) returnWords() {
	in := l.in
	first := l.word(bytecode.Zero)
	for i := range bytecode.Reg(in.Y) {
		to, value := bytecode.FirstParam+i, l.word(in.B+i)
		l.results = append(l.results, binding{bitsOf(to), value.bits}, binding{tagsOf(to), value.tags})
		if i == 0 {
			first = value
		}
	}
	for _, each := range l.results {
		l.bind(each.variable, each.value)
	}
	l.giveBack(first, in.Y)
}

// giveBack returns a word. So many more are to be left in the homes of the first parameters.
func (l *lowering) giveBack(result word, words uint64) {
	kept := l.newRegSet()
	kept.add(bytecode.FirstParam, words)
	l.unbindAllBut(kept)
	l.add(node{kind: giveBack, args: [4]*node{result.bits, result.tags}})
}

// A condition compares two integers of a size, or two floats.
type condition struct {
	cond isa.Cond
	size uint8
	a, b *node
}

func (c condition) not() condition {
	c.cond = c.cond.Not()
	return c
}

func (c condition) in(k kind) node {
	return node{kind: k, cond: c.cond, size: c.size, args: [4]*node{c.a, c.b}}
}

func (l *lowering) exitIf(c condition) *node { return l.add(c.in(exitIf)) }

func (l *lowering) exitIfBoth(first, second condition) *node {
	n := first.in(exitIfBoth)
	n.second, n.args[2], n.args[3] = second.cond, second.a, second.b
	return l.add(n)
}

func (l *lowering) compare(cond isa.Cond, a *node, b uint64) condition {
	return condition{cond: cond, size: 8, a: a, b: l.constant(b)}
}

var comparisonOfJump = map[bytecode.Op]bytecode.Op{
	bytecode.JumpEqual: bytecode.Equal, bytecode.JumpNotEqual: bytecode.NotEqual,
	bytecode.JumpLess: bytecode.Less, bytecode.JumpLessEqual: bytecode.LessEqual,
	bytecode.JumpInRange: bytecode.InRange, bytecode.JumpF32: bytecode.FCompare32,
	bytecode.JumpF64: bytecode.FCompare64,
}

func (l *lowering) conditionOfJump() condition { return l.conditionOf(comparisonOfJump[l.in.Op]) }

func (l *lowering) conditionOf(op bytecode.Op) condition {
	in := l.in
	if op == bytecode.InRange {
		return l.inRange(l.bits(in.B), in.X, in.Y)
	}
	b, c := l.bits(in.B), l.bits(in.C)
	switch op {
	case bytecode.Equal:
		return l.equality()
	case bytecode.NotEqual:
		return l.equality().not()
	case bytecode.Less:
		return l.less(b, c)
	case bytecode.LessEqual:
		return l.less(c, b).not()
	case bytecode.FCompare32:
		return l.compareFloats(b, c, 4, in.N)
	}
	return l.compareFloats(b, c, 8, in.N)
}

// equality leaves it to memory to hear of pointers that are equal but for their tags.
func (l *lowering) equality() condition {
	b, c := l.word(l.in.B), l.word(l.in.C)
	areEqual := condition{cond: isa.Equal, size: 8, a: b.bits, b: c.bits}
	l.exitIfBoth(areEqual, condition{cond: isa.NotEqual, size: 8, a: b.tags, b: c.tags}).number = needsTwoTags
	return areEqual
}

// needsTwoTags in the number of an exitIfBoth says that its exit can be spared if c or d is zero.
const needsTwoTags = 1

func (l *lowering) less(a, b *node) condition {
	switch signBit := l.in.X; signBit {
	case 0:
		return condition{cond: isa.Below, size: 8, a: a, b: b}
	case 1 << 31:
		return condition{cond: isa.Less, size: 4, a: a, b: b}
	case 1 << 63:
		return condition{cond: isa.Less, size: 8, a: a, b: b}
	default:
		flip := l.constant(signBit)
		return condition{cond: isa.Below, size: 8, a: l.op(isa.Xor, 8, a, flip), b: l.op(isa.Xor, 8, b, flip)}
	}
}

// inRange is value-first <= extent, unsigned.
func (l *lowering) inRange(value *node, first, extent uint64) condition {
	last := first + extent
	switch {
	case extent == ^uint64(0):
		return l.compare(isa.Always, l.constant(0), 0)
	case extent == 0:
		return l.compare(isa.Equal, value, first)
	case first == 0:
		return l.compare(isa.BelowEqual, value, last)
	case first == 1<<63:
		return l.compare(isa.LessEqual, value, last)
	case extent >= 1<<63:
		return l.inRange(value, last+1, ^extent-1).not()
	case last == 1<<63-1:
		return l.compare(isa.GreaterEqual, value, first)
	}
	return l.compare(isa.BelowEqual, l.plus(value, -first), extent)
}

// compareFloats takes a set of outcomes, as fcmp numbers them.
func (l *lowering) compareFloats(a, b *node, size, outcomes uint8) condition {
	const equal, greater, less, unordered = 1, 2, 4, 8
	switch outcomes &= 15; {
	case outcomes&unordered != 0:
		return l.compareFloats(a, b, size, ^outcomes).not()
	case outcomes == 0:
		return l.compare(isa.Never, l.constant(0), 0)
	case outcomes&(less|greater) == less:
		return l.compareFloats(b, a, size, outcomes-less+greater)
	}
	conds := [...]isa.Cond{
		equal: isa.FEqual, greater: isa.FGreater, greater | equal: isa.FGreaterEqual,
		less | greater: isa.FDifferent, less | greater | equal: isa.Ordered,
	}
	return condition{cond: conds[outcomes], size: size, a: a, b: b}
}

// isSet returns the condition that a value is not zero. If that is a recent comparison, it compares again.
func (l *lowering) isSet(value *node) condition {
	if value.kind == comparison && value.block == l.block && int(value.index) >= l.since {
		return condition{cond: value.cond, size: value.size, a: value.args[0], b: value.args[1]}
	}
	return l.compare(isa.NotEqual, value, 0)
}

func (l *lowering) choose(c condition, then, otherwise *node) *node {
	if then == otherwise {
		return then
	}
	n := c.in(selection)
	n.args[2], n.args[3] = then, otherwise
	return l.add(n)
}
