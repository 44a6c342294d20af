package guest

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// NextVariadic advances the va_list object at list past one argument, and returns where that argument lies.
func (p *Process) NextVariadic(list Pointer, typ abi.Type) Pointer {
	cursor := list
	if p.Target.VaList == abi.SysVList {
		if bank, size := abi.SysVBankOf(typ); bank != nil {
			at := list.Plus(bank.OffsetField)
			if offset := p.LoadUint(at, 4); offset+size <= bank.End {
				p.StoreUint(at, 4, offset+size)
				return p.LoadPointer(list.Plus(abi.SysVRegistersField)) + Pointer(offset)
			}
		}
		cursor = list.Plus(abi.SysVStackField)
	}
	start, end := p.Target.StackSlot(uint64(p.LoadPointer(cursor)), typ)
	p.StorePointer(cursor, Pointer(end))
	return Pointer(start)
}

// A vaList reads the arguments that a program hands on to vprintf and its like.
type vaList struct {
	process *Process
	list    Pointer // the va_list object; where a va_list is a plain pointer, the next argument
}

func (p *Process) vaListArgument(list Pointer) Arguments { return &vaList{process: p, list: list} }

func (v *vaList) next(typ abi.Type) Pointer {
	if v.process.Target.VaList != abi.PointerList {
		return v.process.NextVariadic(v.list, typ)
	}
	start, end := v.process.Target.StackSlot(uint64(v.list), typ)
	v.list = Pointer(end)
	return Pointer(start)
}

func (v *vaList) Uint(size int) uint64 {
	promoted := uint32(max(size, 4))
	return v.process.LoadUint(v.next(abi.Type{Class: abi.Integer, Size: promoted, Align: promoted}), size)
}

func (v *vaList) Int(size int) int64 { return signExtend(v.Uint(size), size*8) }

func (v *vaList) Pointer() Pointer { return Pointer(v.Uint(v.process.Target.PointerSize)) }

func (v *vaList) Double() float64 { return v.float(softfloat.Double, 8).Float64() }

func (v *vaList) LongDouble() softfloat.Float {
	return v.float(v.process.Target.LongDouble, uint32(v.process.Target.LongDoubleSize))
}

func (v *vaList) float(format softfloat.Format, size uint32) softfloat.Float {
	return v.process.LoadFloat(v.next(abi.Type{Class: abi.Float, Format: format, Size: size, Align: size}), format)
}
