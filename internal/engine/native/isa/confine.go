package isa

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/race"
)

// CheckConfined proves that a program, for a frame of so many registers, touches nothing of the host's.
//
// It does not rely on the checks of the program's own accesses, which the translator moves and merges. It works out
// how many bits each register can have wherever it is an index, and each area is reserved for all that those can reach.
//
// It takes for granted what the program does not show, or what depends on values:
//   - Control comes only to entrances, and a link or a callee leads to the entrance that was made for it.
//   - An admitted symbol exists, and no division traps.
//   - Go checks or trusts the reason and the saved registers that code departs with.
func CheckConfined(program Program, frameSize bytecode.Reg) error {
	c := confiner{program: program, frameBytes: 8 * int64(frameSize), atLabel: make([]knowledge, program.Labels)}
	if err := c.checkShape(); err != nil {
		return err
	}
	c.isSettled = make([]bool, program.Labels)
	for c.hasChanged = true; c.hasChanged; {
		c.hasChanged = false
		known := knowledge{}
		for i := range program.Code {
			if program.Code[i].Op != Place && !known.isReached {
				continue
			}
			if problem := c.follow(&known, i); problem != "" {
				return fmt.Errorf("native instruction %d %s", i, problem)
			}
		}
		if known.isReached {
			return errors.New("native code runs off its end")
		}
	}
	return nil
}

type confiner struct {
	program    Program
	frameBytes int64
	atLabel    []knowledge
	isSettled  []bool // by label: the code there has been followed with what is known now
	hasChanged bool   // at a label that the sweep has passed
	placeOf    []int
}

// knowledge is what holds on every way to a place.
type knowledge struct {
	isReached bool
	width     [2]uint8 // the most bits that each scratch register can have; no other is an index
	admitted  int64    // the window of the call that has been admitted, or 0
}

var nothingKnown = knowledge{isReached: true, width: [2]uint8{64, 64}}

func (k knowledge) meet(other knowledge) knowledge {
	if !k.isReached {
		return other
	}
	if !other.isReached {
		return k
	}
	k.width = [2]uint8{max(k.width[0], other.width[0]), max(k.width[1], other.width[1])}
	if k.admitted != other.admitted {
		k.admitted = 0
	}
	return k
}

// IsEntrance in the Number of a [Place] says that control may come there from outside the function.
const IsEntrance = 1

// checkShape looks at code that cannot be reached too, since the encoder does.
func (c *confiner) checkShape() error {
	c.placeOf = make([]int, c.program.Labels)
	for i := range c.program.Code {
		if in := &c.program.Code[i]; in.Op == Place && c.isLabel(in.Label) {
			c.placeOf[in.Label] = i + 1
		}
	}
	for i := range c.program.Code {
		if problem := c.flawOf(i); problem != "" {
			return fmt.Errorf("native instruction %d %s", i, problem)
		}
	}
	return nil
}

func (c *confiner) flawOf(index int) (problem string) {
	switch in := &c.program.Code[index]; {
	case !in.IsWellFormed():
		return "is malformed"
	case in.Op == Place && (!c.isLabel(in.Label) || c.placeOf[in.Label] != index+1):
		return "places a label that is not its own"
	case in.mayBranch() && (!c.isLabel(in.Label) || c.placeOf[in.Label] == 0):
		return "leads nowhere"
	case in.Op == Switch && !c.hasJumpTable(index):
		return "lacks its jumps"
	case in.Op == Call && c.opAt(index+2) != Land:
		return "has nowhere to land"
	case in.Op == Land && (c.opAt(index-2) != Call || c.program.Code[index-2].Number != in.Number):
		return "moves the frame down by more or less than a call has moved it up"
	case (in.Op == Land || in.Op == Arrive) && !c.isEntrance(index-1):
		return "does not follow an entrance"
	}
	return ""
}

func (c *confiner) isLabel(label Label) bool { return label >= 0 && int(label) < c.program.Labels }

func (c *confiner) isEntrance(index int) bool {
	return c.opAt(index) == Place && c.program.Code[index].Number == IsEntrance
}

// opAt returns NumOps outside the program.
func (c *confiner) opAt(index int) Op {
	if index < 0 || index >= len(c.program.Code) {
		return NumOps
	}
	return c.program.Code[index].Op
}

func (in *Instr) mayBranch() bool {
	return in.Op == Branch || in.Op == Jump || in.Op == Admit || in.Op >= Add && in.Op <= Mul && in.Cond != Never
}

// follow checks one instruction, and brings what is known up to date.
func (c *confiner) follow(known *knowledge, index int) (problem string) {
	in := &c.program.Code[index]
	if in.Op == Place {
		return c.passLabel(known, index)
	}
	switch {
	case !c.allows(known, in.A, false) || !c.allows(known, in.B, false) || !c.allows(known, in.To, true):
		return "may reach outside its area"
	case in.Op == Admit && !c.admits(known, in), in.Op == Call && (in.Number != known.admitted || in.Number == 0):
		return "makes a call that the stack may have no room for"
	}
	known.learn(in)
	if in.mayBranch() {
		c.reach(in.Label, *known, index)
	}
	switch in.Op {
	case Admit:
		known.admitted = in.Number
	case Switch:
		for _, jump := range c.program.Code[index+1:][:in.Number+1] {
			c.reach(jump.Label, *known, index)
		}
		*known = knowledge{}
	case Jump, Call, Depart:
		*known = knowledge{}
	}
	return ""
}

// passLabel leaves nothing to follow if nothing is new there.
func (c *confiner) passLabel(known *knowledge, index int) (problem string) {
	in := &c.program.Code[index]
	c.reach(in.Label, *known, index)
	*known = c.atLabel[in.Label]
	if known.isReached && (c.opAt(index+1) == Land || c.opAt(index+1) == Arrive) {
		return "is only for calls and returns, but is reached from within"
	}
	if c.isSettled[in.Label] {
		*known = knowledge{}
	} else if in.Number == IsEntrance {
		*known = nothingKnown
	}
	c.isSettled[in.Label] = true
	return ""
}

func (c *confiner) reach(label Label, known knowledge, from int) {
	if met := c.atLabel[label].meet(known); met != c.atLabel[label] {
		c.atLabel[label], c.isSettled[label] = met, false
		c.hasChanged = c.hasChanged || c.placeOf[label] <= from
	}
}

func (c *confiner) admits(known *knowledge, in *Instr) bool {
	isInFrame := in.Number >= int64(bytecode.FirstParam) && in.Number <= c.frameBytes/8-int64(bytecode.FirstParam)
	return isInFrame && known.widthOf(in.A) < uint8(bits.Len(MaxCallees))
}

func (c *confiner) hasJumpTable(index int) bool {
	rest, last := c.program.Code[index+1:], c.program.Code[index].Number
	isNoJump := func(in Instr) bool { return in.Op != Jump }
	return last >= 0 && last < int64(len(rest)) && !slices.ContainsFunc(rest[:last+1], isNoJump)
}

// areaBytes says how much of each area is reserved. Code reads [Sites] only by a Return.
var areaBytes = [NumAreas]int64{
	InContext: int64(unsafe.Sizeof(Context{})),
	Space:     memory.WideBytes, Cells: memory.WideBytes, Written: memory.WideBytes,
	Bounds: memory.TableBytes + memory.TableSlack, Records: memory.TableBytes + memory.TableSlack,
	PageUses: memory.PageUsesBytes,
	Ledger:   memory.LedgerBytes,
	Races:    int64(race.CellsOffset) + memory.WideBytes,
	Callees:  (MaxCallees + 1) << CalleeShift,
}

func (c *confiner) allows(known *knowledge, o Operand, isWritten bool) bool {
	if o.Kind != IsMemory {
		return true
	}
	first, limit := int64(0), areaBytes[o.Area]
	switch {
	case o.Area == Frame || o.Area == FrameTags:
		limit = c.frameBytes
		if isWritten && o != StackOfFrame {
			first = 8 * int64(bytecode.FirstParam)
		}
	case !isWritten:
	case o.Area == InContext:
		first = ReasonField.Value
	case o.Area == Callees:
		return false
	}
	var reach int64
	if o.Reg != NoReg {
		width := known.widthOf(In(o.Reg))
		if width > 32 {
			return false
		}
		reach = (1<<width - 1) * int64(o.Scale)
	}
	return o.Value >= first && o.Value <= math.MaxInt32 && o.Value+reach+int64(o.Size) <= limit
}

func (k *knowledge) widthOf(o Operand) uint8 {
	switch {
	case o.Kind == IsConstant:
		return uint8(bits.Len64(uint64(o.Value)))
	case o == TagMaskField:
		return memory.TagMaskBits
	case o.Kind == IsMemory:
		return 8 * o.Size
	case o.Is(ScratchA), o.Is(ScratchB):
		return k.width[o.Reg-ScratchA]
	}
	return 64
}

func (k *knowledge) learn(in *Instr) {
	width := uint8(64)
	switch a, b := k.widthOf(in.A), k.widthOf(in.B); {
	case in.Op == Move:
		width = a
	case in.Op == And:
		width = min(a, b)
	case in.Op == ShiftRight && in.B.Kind == IsConstant && in.B.Value >= 0 && in.B.Value < 32:
		width = max(a, uint8(in.B.Value)) - uint8(in.B.Value)
	case in.Op == ShiftLeft && in.B.Kind == IsConstant && in.B.Value >= 0 && in.B.Value < 32:
		width = min(a+uint8(in.B.Value), 64)
	}
	isArithmetic := in.Op >= Sum && in.Op <= RemSigned
	if in.Size == 4 && (isArithmetic || in.Op == Move && in.A.Kind == IsRegister) {
		width = min(width, 32)
	}
	if in.OverwritesScratch() {
		k.width = nothingKnown.width
	}
	if in.To.Is(ScratchA) || in.To.Is(ScratchB) {
		k.width[in.To.Reg-ScratchA] = width
	}
}
