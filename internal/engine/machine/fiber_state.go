package machine

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A fiberState is one line of execution: where it stands, the calls that it has in progress, and what those own.
type fiberState struct {
	at place

	// The frames of the calls lie one above another in registers.
	fastLimit   uintptr // a call whose frame ends below this needs no closer look
	reuseLimit  uintptr // above this, tail calls reuse their frames
	stackLimit  uintptr
	committed   uintptr // the host has yet to supply what lies above
	wordsToTags uint64  // from a register; the tags of all lie above the last
	registers   hostmem.Array[uint64]
	locals      *memory.FrameStack // the allocas
	watch       stackWatch

	// The library may call back into the program, as qsort does. Each such call is one more level of nesting.
	nestings []place       // where each level was entered from, outermost first
	calls    []*guest.Call // the library's view of its arguments, one for each level

	// An exception or a longjmp leaves several calls at once.
	exception      [2]memory.Word // the one that has just landed, and its selector
	catchers       []catcher
	fence          int  // nothing lands at this level of nesting, or further out
	isTransferring bool // Go's stack is being unwound to the level where it lands
}

// A place is where a fiber stands.
type place struct {
	in       *instr
	r        *registers
	function int          // the library function that the instruction is calling, or none
	args     memory.Words // of the call that is being made
	// freshBefore is how many of [memory.Memory.Fresh] belong to library calls further out.
	freshBefore int
	// standIn is what runs in place of the instruction, if that is guarded or gives poison.
	standIn    instr
	asksResult bool // the call from Go that began this level needs its result to be defined
}

const none = -1

// open gives the fiber as much room for registers as it has for allocas. Their tags lie at least so many words above.
func (t *fiberState) open(locals *memory.FrameStack, stackBytes, wordsToTags uint64) error {
	t.at.function = none
	t.locals = locals
	words := stackBytes/8 + 2*bridgeWindow
	// A register and its tags would compete for a place in the processor's caches if they lay whole pages apart.
	const wordsPerPage = 512
	t.wordsToTags = max(wordsToTags, (words/wordsPerPage+1)*wordsPerPage+wordsPerPage/2)
	reserved, err := hostmem.Reserve[uint64](t.wordsToTags + words)
	if err != nil {
		return err
	}
	t.registers = reserved
	t.committed = t.bottom().address()
	bytes := uintptr(8 * words)
	t.stackLimit = t.bottom().address() + bytes
	t.reuseLimit = t.bottom().address() + bytes/4*3
	return nil
}

// reach makes the registers below an address usable, or returns false if the stack cannot grow so far.
func (t *fiberState) reach(end uintptr) bool {
	const step = 256 << 10
	if end <= t.committed || end > t.stackLimit {
		return end <= t.committed
	}
	end = min(end+step, t.stackLimit)
	words := uint64(end-t.bottom().address()) / 8
	if !t.registers.Commit(words) || !t.registers.CommitRange(t.wordsToTags, t.wordsToTags+words) {
		return false
	}
	t.committed = end
	return true
}

func (t *fiberState) close() error { return t.registers.Release() }

func (t *fiberState) bottom() *registers { return (*registers)(unsafe.Pointer(&t.registers.Items[0])) }

// frameNumber orders frames by depth.
func (t *fiberState) frameNumber(r *registers) uint32 { return t.frameAt(r.address()) }

func (t *fiberState) frameAt(address uintptr) uint32 {
	return uint32((address - t.bottom().address()) / 8)
}

// depth returns the level of nesting, which is 0 while nothing runs.
func (t *fiberState) depth() int { return len(t.nestings) }

func (t *fiberState) innermostFrame() frame { return frame{r: t.at.r, in: t.at.in, depth: t.depth()} }
