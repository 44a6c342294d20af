package bytecode

import (
	"errors"
	"fmt"

	"github.com/irrun/irrun/internal/engine/abi"
)

// CheckConfined proves what the machine takes on trust: that control stays within the code,
// that the code touches only its own frame, and that it never writes the link to its caller.
// So a bug in the compiler may give a wrong result, but cannot reach the host's memory.
func (f *Function) CheckConfined(signatures []*abi.Signature, symbols int) error {
	params := f.Signature.Words()
	if f.Signature.Variadic {
		params += VariadicWords
	}
	if !f.holds(FirstParam, uint64(params)) {
		return errors.New("the frame is too small for the parameters")
	}
	if len(f.Code) == 0 || !f.Code[len(f.Code)-1].Op.Stops() {
		return errors.New("control runs off the end")
	}
	for index := range f.Code {
		in := &f.Code[index]
		switch {
		case !f.ownsOperands(in):
			return fmt.Errorf("instruction %d (%v) uses a register that is not its own", index, in.Op)
		case !f.ownsTargets(index):
			return fmt.Errorf("instruction %d (%v) jumps out of the code", index, in.Op)
		case in.Op.Calls() && !f.hasWindow(in, signatures[in.K]), in.Op.has(namesSymbol) && in.X >= uint64(symbols):
			return fmt.Errorf("instruction %d (%v) has a bad window or callee", index, in.Op)
		}
	}
	return nil
}

// holds reports whether a run of registers lies within the frame.
func (f *Function) holds(first Reg, words uint64) bool {
	return first <= f.FrameSize && words <= uint64(f.FrameSize-first)
}

func (f *Function) ownsOperands(in *Instr) bool {
	ownsAll := true
	in.Extents(func(first Reg, words uint64, role Role) {
		writesFixedRegister := role != Use && words > 0 && first < FirstParam
		if writesFixedRegister || !f.holds(first, words) {
			ownsAll = false
		}
	})
	return ownsAll
}

func (f *Function) ownsTargets(index int) bool {
	isInside := func(index int) bool { return 0 <= index && index < len(f.Code) }
	switch in := &f.Code[index]; {
	case in.Op.Jumps():
		return in.Distance()%InstrSize == 0 && isInside(in.Target(index))
	case in.Op.Calls():
		return isInside(f.Handlers[index])
	case in.Op.Switches():
		return startsWithJumpTable(f.Code[index+1:], in.Y)
	}
	return true
}

// startsWithJumpTable reports whether code starts with a jump for each of the cases, and one for the default.
func startsWithJumpTable(code []Instr, cases uint64) bool {
	if cases >= uint64(len(code)) {
		return false
	}
	for _, entry := range code[:cases+1] {
		if entry.Op != Jump {
			return false
		}
	}
	return true
}

func (f *Function) hasWindow(call *Instr, signature *abi.Signature) bool {
	return call.Y == uint64(f.Window) && f.Window >= FirstParam && f.holds(f.Window, windowWords(signature))
}
