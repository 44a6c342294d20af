package machine

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/arith"
)

// The hidden parameters of a variadic function.
const (
	stackArea = iota
	registerArea
	generalOffset
	vectorOffset
)

// A variadicArgument is on its way to memory.
type variadicArgument struct {
	bytes  []byte
	bank   *abi.Bank // nil for the stack
	offset uint64    // among the arguments of its bank, or on the stack
}

// passVariadic lays out the arguments after the fixed ones as the target's va_arg
// expects them, in objects that the callee's frame owns.
//
// Only x86-64 needs a register area; elsewhere an empty one means the same. The
// arguments lie at the end of it, so that reading one too many leaves the object.
func (m *Machine) passVariadic(hidden []uint64, owner *registers, types []abi.Type, words []uint64, fixed int) {
	target := m.Program.Target
	taken, used := map[*abi.Bank]uint64{}, map[*abi.Bank]uint64{}
	var arguments []variadicArgument
	stackSize, stackAlign := uint64(0), uint64(16)
	for i, typ := range types {
		argument := variadicArgument{bytes: arith.Bytes(words[:typ.Words()])}
		if typ.Extension != abi.Unstated { // it fills its register or its slot on the stack
			argument.bytes = binary.LittleEndian.AppendUint64(nil, typ.Extend(words[0]))
			typ.Size = max(typ.Size, uint32(target.PointerSize))
		}
		bank, size := abi.SysVBankOf(typ)
		if target.VaList == abi.SysVList && bank != nil && taken[bank]+size <= bank.End-bank.Start {
			argument.bank = bank
			taken[bank] += size
		}
		if typ.Class == abi.ByValue && i >= fixed {
			argument.bytes = m.Process.LoadBytes(pointer(words[0]), uint64(typ.Size))
		}
		words = words[typ.Words():]
		if i < fixed {
			continue
		}
		if argument.bank != nil {
			argument.offset = used[bank]
			used[bank] += size
		} else {
			argument.offset, stackSize = target.StackSlot(stackSize, typ)
			argument.bytes = argument.bytes[:typ.Size]
			stackAlign = max(stackAlign, uint64(typ.Align))
		}
		arguments = append(arguments, argument)
	}

	stack := m.pushLocal(1, stackSize, stackAlign, owner)
	var saved pointer
	if target.VaList == abi.SysVList {
		saved = m.pushLocal(1, abi.SysVVector.End, 16, owner)
	}
	for _, argument := range arguments {
		at := stack + pointer(argument.offset)
		if bank := argument.bank; bank != nil {
			at = saved + pointer(bank.End-used[bank]+argument.offset)
		}
		copy(m.Memory.Unchecked(at, uint64(len(argument.bytes))), argument.bytes) // the areas were made to fit
	}
	hidden[stackArea], hidden[registerArea] = uint64(stack), uint64(saved)
	hidden[generalOffset] = abi.SysVGeneral.End - used[abi.SysVGeneral]
	hidden[vectorOffset] = abi.SysVVector.End - used[abi.SysVVector]
}

func (m *Machine) startVariadic(list pointer, hidden []uint64) {
	p := m.Process
	p.Zero(list, uint64(p.Target.VaListSize()))
	if p.Target.VaList != abi.SysVList {
		p.StorePointer(list, pointer(hidden[stackArea]))
		return
	}
	p.StoreUint(list.Plus(abi.SysVGeneral.OffsetField), 4, hidden[generalOffset])
	p.StoreUint(list.Plus(abi.SysVVector.OffsetField), 4, hidden[vectorOffset])
	p.StorePointer(list.Plus(abi.SysVStackField), pointer(hidden[stackArea]))
	p.StorePointer(list.Plus(abi.SysVRegistersField), pointer(hidden[registerArea]))
}
