package machine

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/support/arith"
)

// This file has the pointer arithmetic on code and frames, which Go does not check.

// registers is a frame. It has room for any index, so that Go checks none.
type registers [1 << 32]uint64

func (r *registers) above(words uint64) *registers {
	return (*registers)(unsafe.Add(unsafe.Pointer(r), 8*words))
}

func (r *registers) below(words uint64) *registers {
	return (*registers)(unsafe.Add(unsafe.Pointer(r), -8*int(words)))
}

func (r *registers) address() uintptr { return uintptr(unsafe.Pointer(r)) }

func (r *registers) span(first bytecode.Reg, words int) []uint64 { return r[first:][:words:words] }

// bytes returns a part of the value whose first register is given.
func (r *registers) bytes(first bytecode.Reg, offset, size uint64) []byte {
	return arith.Bytes(r.span(first, int(offset+size+7)/8))[offset:][:size]
}

// A frame's link register has two halves. The low one is the offset in the code of the call that made the frame.
// The high one caches the number of the callers' stack (see contexts.go).

func (r *registers) callOffset() uint32 { return uint32(r[bytecode.Link]) }

// callOf returns the call that made a frame.
func (m *Machine) callOf(r *registers) *instr { return advance(m.code, int(r.callOffset())) }

func advance(in *instr, bytes int) *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), bytes)) }

func next(in *instr) *instr { return (*instr)(unsafe.Add(unsafe.Pointer(in), bytecode.InstrSize)) }

func addressOf(in *instr) int { return int(uintptr(unsafe.Pointer(in))) }

// entryOf is m.entries[symbol] with no check.
func (m *Machine) entryOf(symbol uint64) *entry {
	return (*entry)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.entries)), symbol*uint64(unsafe.Sizeof(entry{}))))
}
