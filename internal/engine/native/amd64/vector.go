package amd64

import (
	"math/bits"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

const (
	movups      opcode = 0x0f10
	movupsStore opcode = 0x0f11
	// thirdByte marks an opcode that has 38 after its escape.
	thirdByte opcode = 1 << 24
)

// laneOpcodes has an opcode for each size of lane.
var laneOpcodes = map[isa.Op][4]opcode{
	isa.AndLanes:         {0x660fdb, 0x660fdb, 0x660fdb, 0x660fdb},
	isa.OrLanes:          {0x660feb, 0x660feb, 0x660feb, 0x660feb},
	isa.XorLanes:         {0x660fef, 0x660fef, 0x660fef, 0x660fef},
	isa.AddLanes:         {0x660ffc, 0x660ffd, 0x660ffe, 0x660fd4},
	isa.SubLanes:         {0x660ff8, 0x660ff9, 0x660ffa, 0x660ffb},
	isa.MulLanes:         {1: 0x660fd5, 2: thirdByte | 0x660f40},
	isa.EqualLanes:       {0x660f74, 0x660f75, 0x660f76, thirdByte | 0x660f29},
	isa.GreaterLanes:     {0x660f64, 0x660f65, 0x660f66, thirdByte | 0x660f37},
	isa.ShiftLanesLeft:   {1: 0x660f71, 2: 0x660f72, 3: 0x660f73},
	isa.ShiftLanesRight:  {1: 0x660f71, 2: 0x660f72, 3: 0x660f73},
	isa.ShiftLanesSigned: {1: 0x660f71, 2: 0x660f72},
	isa.ZipLow:           {0x660f60, 0x660f61, 0x660f62, 0x660f6c},
	isa.ZipHigh:          {0x660f68, 0x660f69, 0x660f6a, 0x660f6d},
	isa.NarrowLanes:      {1: 0x660f67, 2: thirdByte | 0x660f2b},
	isa.FAddLanes:        {2: 0x0f58, 3: 0x660f58},
	isa.FSubLanes:        {2: 0x0f5c, 3: 0x660f5c},
	isa.FMulLanes:        {2: 0x0f59, 3: 0x660f59},
	isa.FDivLanes:        {2: 0x0f5e, 3: 0x660f5e},
}

var laneShifts = map[isa.Op]reg{isa.ShiftLanesLeft: 6, isa.ShiftLanesRight: 2, isa.ShiftLanesSigned: 4}

func (e *encoder) vector(in *isa.Instr) {
	switch {
	case in.Op != isa.MoveVector:
		e.onLanes(in)
	case in.To.IsFloat():
		e.modRM(movups, 4, regOf(in.To.Reg), e.place(in.A))
	default:
		e.modRM(movupsStore, 4, regOf(in.A.Reg), e.place(in.To))
	}
}

func (e *encoder) onLanes(in *isa.Instr) {
	op, to := laneOpcodes[in.Op][bits.TrailingZeros8(in.Size)], regOf(in.To.Reg)
	if in.Op.ShiftsLanes() {
		e.loadFloat(to, in.A)
		e.modRM(op, 4, laneShifts[in.Op], direct(to))
		e.bytes(byte(in.Number))
		return
	}
	second := regOf(in.B.Reg)
	if in.B == in.To && in.A != in.To {
		e.loadFloat(ownFloat, in.B)
		second = ownFloat
	}
	e.loadFloat(to, in.A)
	e.modRM(op, 4, to, direct(second))
}
