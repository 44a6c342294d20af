// Package amd64 encodes the native tier's instructions for x86-64. It needs SSE2, which every such processor has,
// and uses popcnt and SSE4 only if the processor reports them.
package amd64

import (
	"encoding/binary"
	"strings"

	"golang.org/x/arch/x86/x86asm"
	"golang.org/x/sys/cpu"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// Processor describes the host, if that is an x86-64.
var Processor = isa.Processor{
	Integers: len(integers) - int(isa.FirstInteger), Floats: int(ownFloat) - int(isa.FirstFloat-isa.FloatScratchA),
	CanCountOnes: cpu.X86.HasPOPCNT, HasVectors: cpu.X86.HasSSE41 && cpu.X86.HasSSE42,
	Encode: encode, Decode: decode,
}

// A reg is a register's number in the processor's own encoding.
type reg uint8

const (
	rax reg = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15
	noIndex reg = 0xff
)

// The trampoline in package native loads the first three.
const (
	frame    = rbx
	space    = r15
	steps    = r14
	own      = rdx // the encoder's, for what takes more than one instruction
	ownFloat = reg(15)
)

var integers = [...]reg{
	isa.ScratchA: rax, isa.ScratchB: rcx, isa.Steps: steps,
	isa.FirstInteger: rsi, rdi, r8, r9, r10, r11, rbp, r12, r13,
}

func regOf(r isa.Reg) reg {
	if r.IsFloat() {
		return reg(r - isa.FloatScratchA)
	}
	return integers[r]
}

type encoder struct {
	isa.Encoded
	tagsDistance int64
	jumps        []reference // to labels
	literals     map[int64]isa.Label
	data         []datum
}

// A reference is four bytes that are to hold the distance from an origin to a label.
type reference struct {
	at, origin int32
	label      isa.Label
}

// A datum follows the code: a constant, or a table of the distances to some labels.
type datum struct {
	label isa.Label
	bits  int64
	cases []isa.Instr
}

func encode(program isa.Program, tagsDistance int64) (isa.Encoded, bool) {
	e := &encoder{tagsDistance: tagsDistance, literals: map[int64]isa.Label{}}
	e.Bytes, e.Labels = make([]byte, 0, 6*len(program.Code)), make([]int32, program.Labels)
	for code := program.Code; len(code) > 0; code = code[1:] {
		if in := &code[0]; in.Op == isa.Switch {
			e.switchTo(in, code[1:][:in.Number+1])
			code = code[in.Number+1:]
		} else {
			e.instruction(in)
		}
	}
	e.appendData()
	for _, each := range e.jumps {
		binary.LittleEndian.PutUint32(e.Bytes[each.at:], uint32(e.Labels[each.label]-each.origin))
	}
	return e.Encoded, true
}

func (e *encoder) here() int32 { return int32(len(e.Bytes)) }

func (e *encoder) newLabel() isa.Label {
	e.Labels = append(e.Labels, 0)
	return isa.Label(len(e.Labels) - 1)
}

func (e *encoder) appendData() {
	e.DataStart = len(e.Bytes)
	for _, each := range e.data {
		e.bytes(make([]byte, -len(e.Bytes)&7)...)
		start := e.here()
		e.Labels[each.label] = start
		if each.cases == nil {
			e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, uint64(each.bits))
		}
		for _, jump := range each.cases {
			e.jumps = append(e.jumps, reference{at: e.here(), origin: start, label: jump.Label})
			e.long(0)
		}
	}
}

func (e *encoder) instruction(in *isa.Instr) {
	switch {
	case in.Op == isa.Place:
		e.Labels[in.Label] = e.here()
	case in.Op == isa.Note:
		e.Notes = append(e.Notes, isa.NoteAt{Offset: e.here(), Index: int32(in.Number)})
	case in.Op == isa.Align:
		e.align()
	case in.Op == isa.Move:
		e.move(in.To, in.A, in.Size)
	case in.Op.IsOfVectors():
		e.vector(in)
	case in.Op >= isa.Compare:
		e.control(in)
	case in.Op >= isa.FAdd || in.To.IsFloat():
		e.float(in)
	default:
		e.integer(in)
	}
}

// nops has the recommended instruction of each length.
var nops = [...]string{
	"", "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
	"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

func (e *encoder) align() {
	const boundary = 16
	for len(e.Bytes)%boundary != 0 {
		e.Bytes = append(e.Bytes, nops[min(boundary-len(e.Bytes)%boundary, len(nops)-1)]...)
	}
}

func decode(code []byte, offset int) (text string, length int) {
	in, err := x86asm.Decode(code, 64)
	if err != nil || in.Op == 0 { // which is a prefix before something unknown
		return "?", 1
	}
	return strings.ToLower(x86asm.IntelSyntax(in, uint64(offset), nil)), in.Len
}
