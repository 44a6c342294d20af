package arm64

import (
	"math/bits"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// laneOpcodes lack the size of a lane.
var laneOpcodes = map[isa.Op]word{
	isa.AndLanes: 0x4e201c00, isa.OrLanes: 0x4ea01c00, isa.XorLanes: 0x6e201c00,
	isa.AddLanes: 0x4e208400, isa.SubLanes: 0x6e208400, isa.MulLanes: 0x4e209c00,
	isa.EqualLanes: 0x6e208c00, isa.GreaterLanes: 0x4e203400,
	isa.ShiftLanesLeft: 0x4f005400, isa.ShiftLanesRight: 0x6f000400, isa.ShiftLanesSigned: 0x4f000400,
	isa.ZipLow: 0x4e003800, isa.ZipHigh: 0x4e007800, isa.NarrowLanes: 0x4e001800,
	isa.FAddLanes: 0x4e20d400, isa.FSubLanes: 0x4ea0d400, isa.FMulLanes: 0x6e20dc00, isa.FDivLanes: 0x6e20fc00,
}

func (e *encoder) vector(in *isa.Instr) {
	// The loads and stores of 16 bytes are those of one, with another bit set.
	const ofVector = ofFloat | 1<<23
	switch {
	case in.Op != isa.MoveVector:
		e.onLanes(in)
	case in.To.IsFloat():
		e.access(ldr|ofVector, regOf(in.To.Reg), in.A)
	default:
		e.access(str|ofVector, regOf(in.A.Reg), in.To)
	}
}

func (e *encoder) onLanes(in *isa.Instr) {
	const sizeShift, countShift = 22, 16
	op, logOfSize, laneBits := laneOpcodes[in.Op], word(bits.TrailingZeros8(in.Size)), 8*word(in.Size)
	var second reg
	if !in.Op.ShiftsLanes() {
		second = regOf(in.B.Reg)
	}
	switch {
	case in.Op <= isa.XorLanes:
	case in.Op == isa.ShiftLanesLeft:
		op |= (laneBits + word(in.Number)) << countShift
	case in.Op.ShiftsLanes():
		op |= (2*laneBits - word(in.Number)) << countShift
	case in.Op == isa.NarrowLanes: // it takes every other lane of half the size
		op |= (logOfSize - 1) << sizeShift
	case in.Op >= isa.FAddLanes:
		op |= (logOfSize - 2) << sizeShift
	default:
		op |= logOfSize << sizeShift
	}
	e.emit(op, regOf(in.To.Reg), regOf(in.A.Reg), second)
}
