package abi

import "github.com/irrun/irrun/internal/support/softfloat"

// VaListSize returns the size of a va_list object.
func (t *Target) VaListSize() int {
	return [...]int{PointerList: t.PointerSize, SysVList: 24, AAPCSList: 32}[t.VaList]
}

// StackSlot returns where a variadic argument lies if the one before it ended at cursor.
func (t *Target) StackSlot(cursor uint64, shape Shape) (start, end uint64) {
	slot := uint64(t.PointerSize)
	align := max(slot, uint64(shape.Align))
	if t.Arch == I386 && shape.Class != Vector || t.System == Windows {
		align = slot
	}
	start = (cursor + align - 1) &^ (align - 1)
	return start, start + (uint64(shape.Size)+slot-1)&^(slot-1)
}

// A Bank is the part of x86-64's register save area that holds one kind of register.
type Bank struct {
	OffsetField int    // where the va_list keeps the offset of the next register
	Start, End  uint64 // within the save area
}

// The layout of x86-64's va_list.
var (
	SysVGeneral = &Bank{OffsetField: 0, Start: 0, End: 6 * 8}
	SysVVector  = &Bank{OffsetField: 4, Start: 6 * 8, End: 6*8 + 8*16}
)

// The pointers in x86-64's va_list.
const (
	SysVStackField     = 8
	SysVRegistersField = 16
)

// SysVBankOf returns the registers that x86-64 passes a value in while they last,
// and how many bytes of them it takes. The bank is nil for a value that goes on the stack.
func SysVBankOf(shape Shape) (*Bank, uint64) {
	switch {
	case shape.Size > 16:
	case shape.IsWhole():
		return SysVGeneral, uint64(shape.Words()) * 8
	case shape.Class == Vector, shape.Class == Float && shape.Format != softfloat.X87:
		return SysVVector, 16
	}
	return nil, 0
}
