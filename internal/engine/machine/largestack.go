package machine

import (
	"fmt"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/ir"
)

// A stackWatch finds the place at which a run would overflow a native stack.
//
// What the run would need natively is found by a walk over all its frames, which is too slow for each call. So two
// gauges say when to look: the bytes of registers in use, and the depth of the newest alloca. Each has a mark, which
// a look moves up by half of what seems to be left. The registers' mark is the fiber's fastLimit, which the inner
// loop tests anyway.
type stackWatch struct {
	registers, allocas gauge
	nativeLimit        uint64
	isOver             bool // the warning has been given, or none is wanted
}

// A gauge holds the reading at which to look next.
type gauge struct{ mark uint64 }

const (
	usualNativeStack = 8 << 20
	firstLook        = 32 // comes at this share of the limit
	// stackSlack is how many times its native size a stack may grow to.
	stackSlack = 8
)

// passes reports whether it is time to look. The mark follows a falling reading down, since the
// stack may next grow by larger frames.
func (g *gauge) passes(reading, firstMark uint64) bool {
	g.mark = min(max(g.mark, firstMark), max(2*reading, firstMark))
	return reading > g.mark
}

// advance sets the mark after a look. It moves by a share of the reading, so all looks together take linear time.
func (g *gauge) advance(reading, needed, limit uint64) {
	left := float64(reading) * float64(limit-needed) / float64(max(needed, 1))
	g.mark = reading + max(uint64(min(left/2, float64(reading))), reading/64)
}

// watchCall is told where the frame of a call that is about to be made will end.
func (m *Machine) watchCall(end uintptr) {
	t := &m.fiber
	bottom := t.bottom().address()
	m.watchStack(&t.watch.registers, uint64(end-bottom))
	t.fastLimit = min(t.reuseLimit, t.committed)
	if !t.watch.isOver {
		t.fastLimit = min(t.fastLimit, bottom+uintptr(t.watch.registers.mark))
	}
}

// watchAlloca is told of each new alloca.
func (m *Machine) watchAlloca() {
	watch, locals := &m.fiber.watch, m.fiber.locals
	m.watchStack(&watch.allocas, locals.Depth())
	switch mark := watch.allocas.mark; { // native code need not tell of a reading that leaves the gauge as it is
	case watch.isOver:
		locals.AllowDepths(0, math.MaxUint64)
	case mark == watch.nativeLimit/firstLook:
		locals.AllowDepths(0, mark)
	default:
		locals.AllowDepths((mark+1)/2, mark)
	}
}

func (m *Machine) watchStack(g *gauge, reading uint64) {
	if watch := &m.fiber.watch; !watch.isOver && g.passes(reading, watch.nativeLimit/firstLook) {
		m.lookAtStack(g, reading)
	}
}

func (m *Machine) lookAtStack(g *gauge, reading uint64) {
	watch := &m.fiber.watch
	if m.LevelOf(fault.ForLargeStack) == fault.Allow || m.mayRaiseStackLimit() {
		watch.isOver = true
		return
	}
	limit, use := watch.nativeLimit, m.measureNativeStack()
	if use.bytes > limit && m.hasRecursionGuard() {
		// The guard goes by the addresses here, which may lie closer than native ones and so let it go deeper.
		use.bytes = min(use.bytes, m.fiber.locals.Depth())
	}
	if use.bytes <= limit {
		g.advance(reading, use.bytes, limit)
		return
	}
	watch.isOver = true
	culprit := m.fiber.innermostFrame()
	if !use.hasLargeLocals(limit) && !use.hasPileOfAllocas() {
		culprit = m.nearestCall(culprit)
	}
	m.blame(culprit, fault.ForLargeStack, use.describe(limit))
}

// nearestCall steps out of a frame that is only making its locals, since a recursion is shown best by its call.
func (m *Machine) nearestCall(f frame) frame {
	if m.opOf(f.in).Calls() || m.isBridge(f) || m.isBridge(m.callerOf(f)) {
		return f
	}
	return m.callerOf(f)
}

func (m *Machine) mayRaiseStackLimit() bool {
	return slices.ContainsFunc([]string{"setrlimit", "setrlimit64"}, func(name string) bool {
		function, isDeclared := m.Program.Declared(name)
		return isDeclared && function.IsUsed()
	})
}

func (m *Machine) hasRecursionGuard() bool {
	return slices.ContainsFunc(m.loaded, func(f loadedFunction) bool { return compile.MeasuresStack(f.body.IR) })
}

// A stackUse is a lower bound on the stack that the calls in progress would take natively.
type stackUse struct {
	bytes, calls uint64
	largest      uint64       // the largest frame or dynamic alloca
	owner        *ir.Function // of that
	dynamic      uint64       // how many of the bytes are in dynamic allocas
	allocas      uint64       // how many of those there are
}

func (u *stackUse) add(other stackUse) {
	u.bytes += other.bytes
	u.calls += other.calls
	u.dynamic += other.dynamic
	u.allocas += other.allocas
	if other.largest > u.largest {
		u.largest, u.owner = other.largest, other.owner
	}
}

func (m *Machine) measureNativeStack() (use stackUse) {
	frameBytes, bySite := map[*ir.Function]uint64{}, map[*instr]stackUse{}
	for f := range m.frames() {
		if m.isBridge(f) {
			continue
		}
		own, isKnown := bySite[f.in]
		if !isKnown {
			own = m.nativeFramesAt(m.siteOf(f), frameBytes)
			bySite[f.in] = own
		}
		use.add(own)
	}
	dynamicOwners := map[uint32]*ir.Function{} // by origin; nil for an alloca that is part of a frame
	for local := range m.fiber.locals.Above(0) {
		owner, isKnown := dynamicOwners[local.Origin]
		if !isKnown {
			place := m.Describe(Site(local.Origin))
			in := place.Instruction
			if in != nil && in.Op() == ir.Alloca && !m.Program.HasLostBody(place.Function) && !compile.IsStatic(in) {
				owner = place.Function
			}
			dynamicOwners[local.Origin] = owner
		}
		if owner != nil {
			bytes := compile.AlignStack(local.Size)
			use.add(stackUse{bytes: bytes, dynamic: bytes, allocas: 1, largest: bytes, owner: owner})
		}
	}
	return use
}

// nativeFramesAt measures the function at a site, and those into which irrun has inlined it.
func (m *Machine) nativeFramesAt(site Site, frameBytes map[*ir.Function]uint64) (use stackUse) {
	for ; site != nowhere; site = m.inlinedAt(site) {
		source, _ := m.sourceAt(site)
		function := source.Instruction.Block().Function()
		if m.Program.HasLostBody(function) || compile.MayBecomeJump(source.Instruction) {
			continue
		}
		if frameBytes[function] == 0 {
			frameBytes[function] = compile.LeastFrameBytes(function, m.Program.Layout)
		}
		use.add(stackUse{bytes: frameBytes[function], calls: 1, largest: frameBytes[function], owner: function})
	}
	return use
}

func (u *stackUse) hasLargeLocals(limit uint64) bool { return u.largest > limit/16 }

func (u *stackUse) hasPileOfAllocas() bool { return u.dynamic > u.bytes/2 && u.allocas > 2*u.calls }

func (u *stackUse) describe(limit uint64) ending.Fault {
	const consequence = "a native run would die of SIGSEGV; "
	var cause, advice string
	switch {
	case u.hasLargeLocals(limit):
		cause = fmt.Sprintf("%s takes %s for its locals", compile.NameOf(u.owner), spellSize(u.largest))
		advice = "put large arrays on the heap, or make them static"
	case u.hasPileOfAllocas():
		cause = fmt.Sprintf("%d allocas have piled up", u.allocas)
		advice = "an alloca in a loop takes new stack at each round, so move it to the entry block"
	default:
		average := math.Round(float64(u.bytes) / float64(u.calls))
		cause = fmt.Sprintf("%d calls are in progress, of about %.0f bytes each", u.calls, average)
		advice = "if the recursion is meant to go this deep, turn it into a loop"
	}
	return ending.Fault{
		Message: fmt.Sprintf("natively the stack would hold at least %s here, and its limit is %s: %s",
			spellSize(u.bytes), spellSize(limit), cause),
		Hint: consequence + advice,
	}
}

// spellSize rounds up, so that a figure just past the limit does not read as equal to it.
func spellSize(bytes uint64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d KiB", (bytes+1023)>>10)
	}
	return fmt.Sprintf("%g MiB", math.Ceil(float64(bytes)*10/(1<<20))/10)
}
