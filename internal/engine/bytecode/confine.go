package bytecode

import (
	"errors"
	"fmt"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// CheckConfined proves what the machine takes on trust: that control stays within the code,
// and that the code touches only its own frame, and never the link to its caller.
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
		case in.Op.Calls() && !f.hasWindow(in, signatures[in.K]), in.Op == Call && in.X >= uint64(symbols):
			return fmt.Errorf("instruction %d (%v) has a bad window or callee", index, in.Op)
		}
	}
	return nil
}

func (f *Function) holds(first Reg, words uint64) bool {
	return first <= f.FrameSize && words <= uint64(f.FrameSize-first)
}

func (f *Function) ownsOperands(in *Instr) bool {
	words, roles := in.extents(), &ops[in.Op].roles
	for i, first := range [...]Reg{in.A, in.B, in.C, in.D, in.E} {
		if roles[i] != Unused && !f.holds(first, words[i]) {
			return false
		}
	}
	return roles[0] == Unused || roles[0] == Use || words[0] == 0 || in.A >= FirstParam
}

func (f *Function) ownsTargets(index int) bool {
	isInside := func(index int) bool { return 0 <= index && index < len(f.Code) }
	switch in := &f.Code[index]; {
	case in.Op.Jumps():
		return in.Distance()%InstrSize == 0 && isInside(in.Target(index))
	case in.Op.Calls():
		return isInside(f.Handlers[index])
	case in.Op == Table:
		if in.Y >= uint64(len(f.Code)-index-1) {
			return false
		}
		for _, entry := range f.Code[index+1:][:in.Y+1] {
			if entry.Op != Jump {
				return false
			}
		}
	}
	return true
}

func (f *Function) hasWindow(call *Instr, signature *abi.Signature) bool {
	words := max(InlineArgs, signature.Words(), signature.Result.Words())
	return call.Y == uint64(f.Window) && f.Window >= FirstParam && f.holds(f.Window, uint64(FirstParam)+uint64(words))
}

// extents returns how many registers are meant by each of the fields A to E that names any.
func (in *Instr) extents() [5]uint64 {
	ofBits := func(bits uint64) uint64 { return (bits + 63) / 64 }
	a, b, c, d := uint64(1), uint64(1), uint64(1), uint64(1)
	switch in.Op {
	case Copy, Fill, ReturnWords:
		a, b = in.Y, in.Y
	case Load128, Store128, Catch:
		a = 2
	case VaStart:
		c = VariadicWords
	case LoadBytes, StoreBytes:
		a = ofBits(8 * in.X)
	case Splice:
		a, b = ofBits(8*(in.X+uint64(in.D))), ofBits(8*(in.Y+uint64(in.D)))
	case Pack:
		a, b = ofBits(in.X*in.Y), ofBits(in.X)*in.Y
	case Unpack:
		a, b = ofBits(in.X)*in.Y, ofBits(in.X*in.Y)
	case GetLane:
		a, b = ofBits(in.X), ofBits(in.X)*in.Y
	case SetLane:
		a, b = ofBits(in.X)*in.Y, ofBits(in.X)
	case Integer:
		op := arith.IntOp(in.K)
		if a, b = ofBits(uint64(op.ResultBits(int(in.X), in.Y))), ofBits(in.X); !op.IsUnary() {
			c = b
		}
	case Float:
		count, operandBits, resultBits := arith.FloatOp(in.K).Shape(softfloat.Format(in.N), in.X)
		a = ofBits(uint64(resultBits))
		for _, operand := range []*uint64{&b, &c, &d}[:count] {
			*operand = ofBits(uint64(operandBits))
		}
	default:
	}
	return [...]uint64{a, b, c, d, 1}
}
