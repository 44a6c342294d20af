package machine

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/memory"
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
	contents  memory.Contents
	undefined []memory.Undefined // of each word, or nil
	bank      *abi.Bank          // nil for the stack
	offset    uint64             // among the arguments of its bank, or on the stack
}

// passVariadic lays out the arguments after the fixed ones as the target's va_arg
// expects them, in objects that the callee's frame owns.
//
// Only x86-64 needs a register area; elsewhere an empty one means the same. The
// arguments lie at the end of it, so that reading one too many leaves the object.
func (m *Machine) passVariadic(hidden memory.Words, owner *registers, types []abi.Type, words memory.Words, fixed int) {
	target := m.Program.Target
	taken, used := map[*abi.Bank]uint64{}, map[*abi.Bank]uint64{}
	var arguments []variadicArgument
	stackSize, stackAlign := uint64(0), uint64(16)
	for i, typ := range types {
		var argument variadicArgument
		own := words.First(typ.Words())
		if !own.AreDefined() {
			for word := range own.Len() {
				argument.undefined = append(argument.undefined, m.Memory.UndefinedIn(own.At(word)))
			}
			own.Define()
		}
		argument.contents = own.Contents()
		if typ.Extension != abi.Unstated { // it fills its register or its slot on the stack
			argument.contents = memory.Numbers(typ.Extend(words.Bits[0])).Contents()
			typ.Size = max(typ.Size, uint32(target.PointerSize))
		}
		bank, size := abi.SysVBankOf(typ)
		if target.VaList == abi.SysVList && bank != nil && taken[bank]+size <= bank.End-bank.Start {
			argument.bank = bank
			taken[bank] += size
		}
		if typ.Class == abi.ByValue && i >= fixed {
			argument.contents = m.Process.LoadContents(words.At(0).Pointer(), uint64(typ.Size))
		}
		words = words.From(typ.Words())
		if i < fixed {
			continue
		}
		if argument.bank != nil {
			argument.offset = used[bank]
			used[bank] += size
		} else {
			argument.offset, stackSize = target.StackSlot(stackSize, typ)
			argument.contents = argument.contents.First(uint64(typ.Size))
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
		at := stack.After(argument.offset)
		if bank := argument.bank; bank != nil {
			at = saved.After(bank.End - used[bank] + argument.offset)
		}
		m.Memory.Put(at, argument.contents) // the areas were made to fit
		for word, u := range argument.undefined {
			m.Memory.SetUndefined(at.Plus(8*word), u)
		}
	}
	hidden.Set(stackArea, stack.Word())
	hidden.Set(registerArea, saved.Word())
	hidden.Set(generalOffset, memory.Number(abi.SysVGeneral.End-used[abi.SysVGeneral]))
	hidden.Set(vectorOffset, memory.Number(abi.SysVVector.End-used[abi.SysVVector]))
}

func (m *Machine) startVariadic(list pointer, hidden memory.Words) {
	p := m.Process
	p.Zero(list, uint64(p.Target.VaListSize()))
	if p.Target.VaList != abi.SysVList {
		p.StorePointer(list, hidden.At(stackArea).Pointer())
		return
	}
	p.StoreUint(list.Plus(abi.SysVGeneral.OffsetField), 4, hidden.Bits[generalOffset])
	p.StoreUint(list.Plus(abi.SysVVector.OffsetField), 4, hidden.Bits[vectorOffset])
	p.StorePointer(list.Plus(abi.SysVStackField), hidden.At(stackArea).Pointer())
	p.StorePointer(list.Plus(abi.SysVRegistersField), hidden.At(registerArea).Pointer())
}
