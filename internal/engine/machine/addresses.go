package machine

import (
	"unsafe"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/memory"
)

// This file has the pointer arithmetic on code and frames, which Go does not check.

// registers is a frame, or the tags beside it. It has room for any index, so that Go checks none.
type registers [1 << 32]uint64

func (r *registers) above(words uint64) *registers {
	return (*registers)(unsafe.Add(unsafe.Pointer(r), 8*words))
}

func (r *registers) below(words uint64) *registers {
	return (*registers)(unsafe.Add(unsafe.Pointer(r), -8*int(words)))
}

func (r *registers) address() uintptr { return uintptr(unsafe.Pointer(r)) }

func (r *registers) span(first bytecode.Reg, words int) []uint64 { return r[first:][:words:words] }

// A pair is 16 bytes. It is copied a word at a time, since it was most likely written so.
type pair [2]uint64

func (p *pair) set(from *pair) { p[0], p[1] = from[0], from[1] }

func (p *pair) fill() { p[0], p[1] = ^uint64(0), ^uint64(0) }

func (p *pair) isFull() bool { return p[0]&p[1] == ^uint64(0) }

func (r *registers) pairAt(first bytecode.Reg) *pair { return (*pair)(unsafe.Pointer(&r[first])) }

// tagsOf returns the tags beside a frame's registers.
func (t *fiberState) tagsOf(r *registers) *registers { return r.above(t.wordsToTags) }

// words returns a run of a frame's registers, with their tags.
func (t *fiberState) words(r *registers, first bytecode.Reg, count int) memory.Words {
	return memory.Words{Bits: r.span(first, count), Tags: t.tagsOf(r).span(first, count)}
}

// contents returns a part of the value whose first register is given.
func (t *fiberState) contents(r *registers, first bytecode.Reg, offset, size uint64) memory.Contents {
	return t.words(r, first, int(offset+size+7)/8).Contents().From(offset).First(size)
}

func (t *fiberState) word(r *registers, reg bytecode.Reg) memory.Word {
	return memory.Word{Bits: r[reg], Tags: t.tagsOf(r)[reg]}
}

func (t *fiberState) setWord(r *registers, reg bytecode.Reg, word memory.Word) {
	r[reg], t.tagsOf(r)[reg] = word.Bits, word.Tags
}

// A frame's link register needs no tags. In their place it has the Depth of a [memory.Frame].
const nativeDepth = bytecode.Link

// begin sets the fixed registers of a new frame.
func (t *fiberState) begin(r *registers, callOffset uint32, depth uint64) {
	t.setWord(r, bytecode.Zero, memory.Word{})
	r[bytecode.Link], t.tagsOf(r)[nativeDepth] = uint64(callOffset), depth
}

func (t *fiberState) nativeDepthOf(r *registers) uint64 { return t.tagsOf(r)[nativeDepth] }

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
