package machine

import (
	"iter"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/ir"
)

// Every allocation and every free records its whole call stack, in one number.
// The stacks form a tree, each node a site below its caller's node, and a frame
// remembers its own node, so recording costs the same at any depth.
//
// Recursion is folded away: a site in a function that is already on the path
// replaces the path from there down. So the tree follows the size of the
// program, not the length of the run, and a leaked tree is one entry in the report.
type contextTable struct {
	nodes   []contextNode // the first is the empty stack
	numbers map[contextKey]uint32
	recent  [1 << recentBits]cachedContext
	pending []frame
}

// A contextKey goes by the IR, which is the same however many copies of it inlining has made.
type contextKey struct {
	parent      uint32
	instruction *ir.Instruction
	library     string
}

type contextNode struct {
	contextKey
	site Site
}

func (k contextKey) sharesFunctionWith(other contextKey) bool {
	if k.instruction == nil || other.instruction == nil {
		return k.library == other.library
	}
	return k.instruction.Block().Function() == other.instruction.Block().Function()
}

type cachedContext struct {
	parent uint32
	site   Site
	number uint32
}

const (
	// maxContexts bounds the tree. Past it, a new stack keeps only its innermost call.
	maxContexts = 1 << 20
	// maxCycle is the longest chain of calls that is recognised as recursion.
	maxCycle = 64
	// recentBits sizes the cache in front of the tree.
	recentBits = 10
)

// Here returns the number of the current call stack.
func (m *Machine) Here() uint32 {
	if m.fiber.at.in == nil {
		return 0
	}
	current := m.fiber.innermostFrame()
	context := uint32(current.r[bytecode.Link]>>32) - 1
	if context == math.MaxUint32 {
		context = m.contextOf(current)
	}
	context = m.extend(context, m.siteOf(current))
	if m.fiber.at.function == none {
		return context
	}
	return m.extend(context, librarySite(m.fiber.at.function))
}

// contextOf returns the number of the stack of a frame's callers. The high half of a frame's link caches that
// number plus 1, so this walks out to the first frame that has it, and fills in the others on the way back.
func (m *Machine) contextOf(f frame) uint32 {
	pending := m.contexts.pending[:0]
	for ; f.in != nil && f.r[bytecode.Link]>>32 == 0; f = m.callerOf(f) {
		pending = append(pending, f)
	}
	var context uint32
	if f.in != nil {
		context = uint32(f.r[bytecode.Link]>>32) - 1
	}
	for _, callee := range slices.Backward(pending) {
		if f.in != nil {
			context = m.contextOfCallee(context, f)
		}
		f = callee
		f.r[bytecode.Link] |= uint64(context+1) << 32
	}
	m.contexts.pending = pending
	return context
}

func (m *Machine) contextOfCallee(outer uint32, caller frame) uint32 {
	site := m.siteOf(caller)
	context := m.extend(outer, site)
	if races := m.Memory.Races; races != nil && !m.isBridge(caller) {
		races.NoteCall(race.Origin{Stack: outer + 1, Site: uint32(site)}, context+1)
	}
	return context
}

// extend returns the number of a stack with one more site on it.
func (m *Machine) extend(parent uint32, site Site) uint32 {
	if site == nowhere {
		return parent
	}
	hash := parent*0x9e3779b1 + uint32(site)*0x85ebca6b
	cached := &m.contexts.recent[hash>>(32-recentBits)]
	if cached.parent != parent || cached.site != site {
		*cached = cachedContext{parent, site, m.intern(parent, site)}
	}
	return cached.number
}

func (m *Machine) intern(parent uint32, site Site) uint32 {
	t := &m.contexts
	if t.nodes == nil {
		t.nodes, t.numbers = make([]contextNode, 1), map[contextKey]uint32{}
	}
	place := m.Describe(site)
	key := contextKey{m.extend(parent, m.inlinedAt(site)), place.Instruction, place.Library}
	key.parent = t.foldRecursion(key)
	if _, known := t.numbers[key]; !known && len(t.nodes) >= maxContexts {
		return m.shorten(contextNode{key, site})
	}
	return t.numberOf(contextNode{key, site})
}

// foldRecursion returns the parent that a new node is to have: that of the nearest
// ancestor in the same function, if there is one, and otherwise its own.
func (t *contextTable) foldRecursion(key contextKey) (parent uint32) {
	ancestor := key.parent
	for range maxCycle {
		if ancestor == 0 {
			break
		}
		node := &t.nodes[ancestor]
		if key.sharesFunctionWith(node.contextKey) {
			return node.parent
		}
		ancestor = node.parent
	}
	return key.parent
}

// Shortened cuts a stack down to its innermost site in the program, and the library calls made from there.
func (m *Machine) Shortened(context uint32) uint32 {
	if context == 0 {
		return 0
	}
	return m.shorten(m.contexts.nodes[context])
}

func (m *Machine) shorten(node contextNode) uint32 {
	if node.instruction == nil {
		node.parent = m.Shortened(node.parent)
	} else {
		node.parent = 0
	}
	return m.contexts.numberOf(node)
}

func (t *contextTable) numberOf(node contextNode) uint32 {
	if _, known := t.numbers[node.contextKey]; !known {
		t.numbers[node.contextKey] = uint32(len(t.nodes))
		t.nodes = append(t.nodes, node)
	}
	return t.numbers[node.contextKey]
}

// Recorded yields the sites of a stack that [Machine.Here] numbered, innermost first.
func (m *Machine) Recorded(context uint32) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for context != 0 && yield(m.contexts.nodes[context].site) {
			context = m.contexts.nodes[context].parent
		}
	}
}
