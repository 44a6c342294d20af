package abi

import "github.com/irrun/irrun/internal/support/softfloat"

// VaListSize returns the size of a va_list object.
func (t *Target) VaListSize() int {
	return [...]int{PointerList: t.PointerSize, SysVList: 24, AAPCSList: 32}[t.VaList]
}

// StackSlot returns where a variadic argument lies on the stack, if the one before it ended at cursor.
func (t *Target) StackSlot(cursor uint64, value Type) (start, end uint64) {
	slot := uint64(t.PointerSize)
	align := max(slot, uint64(value.Align))
	if t.Arch == I386 && value.Class != Vector || t.System == Windows {
		align = slot
	}
	start = roundUp(cursor, align)
	return start, start + roundUp(uint64(value.Size), slot)
}

func roundUp(n, powerOfTwo uint64) uint64 { return (n + powerOfTwo - 1) &^ (powerOfTwo - 1) }

// A Bank is the part of x86-64's register save area that holds one kind of register.
type Bank struct {
	OffsetField int    // where the va_list keeps the offset of the next register
	Start, End  uint64 // within the save area
}

// x86-64's register save area holds six general registers of 8 bytes, and then eight vector registers of 16.
var (
	SysVGeneral = &Bank{OffsetField: 0, Start: 0, End: 6 * 8}
	SysVVector  = &Bank{OffsetField: 4, Start: 6 * 8, End: 6*8 + 8*16}
)

// The offsets of the pointers in x86-64's va_list.
const (
	SysVStackField     = 8  // overflow_arg_area
	SysVRegistersField = 16 // reg_save_area
)

// SysVBankOf returns the registers that x86-64 passes a value in while they last,
// and how many bytes of them it takes. The bank is nil for a value that goes on the stack.
func SysVBankOf(value Type) (*Bank, uint64) {
	switch {
	case value.Size > 16:
		return nil, 0
	case value.IsIntOrPointer():
		return SysVGeneral, uint64(value.Words()) * 8
	case value.Class == Vector, value.Class == Float && value.Format != softfloat.X87:
		return SysVVector, 16
	}
	return nil, 0
}
