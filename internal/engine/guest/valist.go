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
				return p.LoadPointer(list.Plus(abi.SysVRegistersField)).After(offset)
			}
		}
		cursor = list.Plus(abi.SysVStackField)
	}
	start, end := p.stackSlot(p.LoadPointer(cursor), typ)
	p.StorePointer(cursor, end)
	return start
}

func (p *Process) stackSlot(cursor Pointer, typ abi.Type) (start, end Pointer) {
	start, end = cursor, cursor
	start.Address, end.Address = p.Target.StackSlot(cursor.Address, typ)
	return start, end
}

// A vaList reads the arguments that a program hands on to vprintf and its like.
type vaList struct {
	process *Process
	list    Pointer // the va_list object; where a va_list is a plain pointer, the next argument
}

// vaListPointer takes a va_list. On 32-bit Arm that is a struct of one pointer, which clang passes as [1 x i32].
func (c *Call) vaListPointer() Pointer {
	if c.Remaining() > 0 {
		if typ := c.signature.Params[c.taken]; typ.Class == abi.Aggregate && typ.Size == 4 {
			return c.Words().Contents().PointerAt(0, 4)
		}
	}
	return c.Pointer()
}

func (p *Process) vaListArgument(list Pointer) Arguments { return &vaList{process: p, list: list} }

func (v *vaList) next(typ abi.Type) Pointer {
	if v.process.Target.VaList != abi.PointerList {
		return v.process.NextVariadic(v.list, typ)
	}
	start, end := v.process.stackSlot(v.list, typ)
	v.list = end
	return start
}

func (v *vaList) Uint(size int) uint64 {
	promoted := uint32(max(size, 4))
	return v.process.LoadUint(v.next(abi.Type{Class: abi.Integer, Size: promoted, Align: promoted}), size)
}

func (v *vaList) Int(size int) int64 { return signExtend(v.Uint(size), size*8) }

func (v *vaList) Pointer() Pointer {
	size := uint32(v.process.Target.PointerSize)
	return v.process.LoadPointer(v.next(abi.Type{Class: abi.Pointer, Size: size, Align: size}))
}

func (v *vaList) Double() float64 { return v.float(softfloat.Double, 8).Float64() }

func (v *vaList) LongDouble() softfloat.Float {
	return v.float(v.process.Target.LongDouble, uint32(v.process.Target.LongDoubleSize))
}

func (v *vaList) float(format softfloat.Format, size uint32) softfloat.Float {
	return v.process.LoadFloat(v.next(abi.Type{Class: abi.Float, Format: format, Size: size, Align: size}), format)
}
