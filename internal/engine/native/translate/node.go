package translate

import (
	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// A variable is the bits of a register, or its tags. Past the frame's come the places that values are spilled to.
type variable int32

func bitsOf(reg bytecode.Reg) variable { return variable(2 * reg) }

func tagsOf(reg bytecode.Reg) variable { return variable(2*reg + 1) }

func (v variable) reg() bytecode.Reg { return bytecode.Reg(v / 2) }

// A binding says what value a variable has.
type binding struct {
	variable variable
	value    *node
}

// A kind is what a node does. Below, a to d are its arguments.
type kind uint8

const (
	// Values.
	constant     kind = iota
	inHome            // what the variable's home holds now
	phi               // the variable, as the block begins
	arithmetic        // op of a and b
	comparison        // whether cond holds of a and b
	selection         // c if cond holds of a and b, else d
	opaque            // a, though the interpreter may have something else in its place
	returned          // the processor's register number, after a call
	load              // from the address
	loadFirstTag      // the tag of the byte at the address
	scan              // the index of the first byte that differs at the addresses a and b, or c if that is less
	onVectors         // op of the vectors a and b; a Move puts the word a in the low half
	lane              // of the vector a
	laneInVector      // one that only exits need, and that is left where it is
	newestLocal       // the address of the alloca that has just been made
	newestTag         // its tag

	// Values that may take an exit.
	checked     // op of a and b, unless that overflows
	betOnNoTags // zero, unless a is not
	room        // how many bytes its object has from the address a on, whose tag is b
	loadTags    // the cells at the address

	// These may take an exit.
	exitIf            // cond holds of a and b
	exitIfBoth        // cond holds of a and b, and the second condition of c and d
	checkLoad         // the address cannot be read, or is not written
	checkStore        // the address cannot be written; otherwise it counts as written from now on
	checkRun          // the bytes at a, whose tag is b, are not written up to and with index c
	expectUntaggedRun // the bytes at a, up to and with index b, share a cell with a tag
	expectNoTags      // there are tags at the address
	storeTags         // the address gets the tags d
	admit             // a call of symbol a
	admitPointer      // a call of the function at a, whose tag is b
	tick
	touch        // the address is in a race
	changeLocals // as the instruction says; a is the address of a scope's alloca, and b its tag
	poll         // the steps are running out
	verify       // a bet does not hold of what is in the homes

	store   // d at the address
	markRun // the bytes at a, whose tag is b, count as written up to and with index c
	fillRun // the bytes at a get those of the word b, up to and with index c
	copyRun // the bytes at a get those at b, likewise
	bind    // the variable has the value a
	unbind  // nothing will read the variable
	entry   // the interpreter may come in here
	// At these all homes are right, and nothing else lasts.
	call
	serve // Go executes the instruction

	// These end a block.
	branch   // on cond of a and b
	dispatch // on a
	giveBack // a, with the tags b
)

func (k kind) mayExit() bool { return k >= checked && k <= verify }

func (k kind) isValue() bool { return k <= loadTags }

// isObserver reports whether the interpreter may come to read the variables there.
func (k kind) isObserver() bool { return k.mayExit() || k >= entry }

// The arguments of a node that has an address. That is base + index*scale + number, and size bytes lie there.
const (
	baseArg = iota
	indexArg
	tagArg
	valueArg
)

// A node is a value, or a step of an instruction.
type node struct {
	kind         kind
	op           isa.Op
	size, scale  uint8
	cond, second isa.Cond
	doubt        Doubt // that its exit raises; for an access, those that it has
	variable     variable
	index        int32 // of its instruction
	number       int64
	args         [4]*node
	block        *block
	inputs       []*node // of a phi, by the block's entries

	// vector is set for a lane, and for a load of half of what that loads.
	vector        *node
	laneIndex     uint8
	isNeededAlone bool // by something other than an exit, so it cannot be left in its vector

	// standsFor is the value that it always equals, itself at worst. It is nil while that is not known.
	standsFor *node
	isUsed    bool
	isFloat   bool // it is best kept in a register for floats

	isNearTags bool // an access is likely to be to a page that has some
	isHoisted  bool
	cache      *cache // of a check, if a loop keeps its bounds at hand
	blamed     []int  // the instructions whose checks it stands for
	parts      []part // of its range, which those access

	allocation
}

func (g *graph) newNode(n node) *node {
	if len(g.slab) == cap(g.slab) {
		g.slab = make([]node, 0, min(4*len(g.Code), 1024))
	}
	g.spend(4)
	g.slab = append(g.slab, n)
	made := &g.slab[len(g.slab)-1]
	if n.kind == constant {
		made.standsFor = made
	}
	return made
}

func (g *graph) constant(value uint64) *node {
	if g.constants[value] == nil {
		g.constants[value] = g.newNode(node{kind: constant, number: int64(value)})
	}
	return g.constants[value]
}

func (n *node) isConstant() bool { return n.kind == constant }

func (n *node) is(value uint64) bool { return n.kind == constant && uint64(n.number) == value }

// isNarrow reports whether a value is known to have at most 32 bits.
func (n *node) isNarrow() bool {
	switch n.kind {
	case constant:
		return n.number>>32 == 0
	case arithmetic:
		return n.op != isa.Extend && n.size == 4 || n.op == isa.And && n.args[1].isConstant() && n.args[1].isNarrow()
	case checked, load, lane:
		return n.size <= 4
	}
	return n.kind == comparison
}

// isInvariantIn reports whether a value is computed before a loop. An absent argument is.
func (n *node) isInvariantIn(l *loop) bool { return n == nil || !l.contains(n.block) }
