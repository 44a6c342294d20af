// Package arm64 encodes the native tier's instructions for AArch64. It needs only ARMv8.0, with its floats and NEON.
package arm64

import (
	"encoding/binary"
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/irrun/irrun/internal/engine/native/isa"
)

// Processor describes the host, if that is an AArch64.
var Processor = isa.Processor{
	Integers: len(integers) - int(isa.FirstInteger), Floats: int(ownFloatA) - int(isa.FirstFloat-isa.FloatScratchA),
	CanCountOnes: true, HasVectors: true, Encode: encode, Decode: decode,
}

// A reg is a register's number in the processor's own encoding.
type reg uint8

// The trampoline in package native loads these. Code never touches x18, which is the system's on macOS and Windows,
// nor x28, x29 and sp, by which Go's signal handler finds the goroutine and its frames.
const (
	frame reg = 19 + iota
	frameTags
	context
	space
	bounds
	pageUses
	cells
	tagMask // a copy of the context's, which only Go changes
	steps
)

// The encoder has these for what takes more than one instruction.
const (
	ownA, ownB           reg = 16, 17 // for operands that are in no register
	link                 reg = 30     // also for addresses, and for results on their way
	ownFloatA, ownFloatB reg = 30, 31
)

// zero is sp instead as the base of an address, and in an addition or a subtraction of an immediate.
const zero reg = 31

var integers = [...]reg{
	isa.ScratchA: 0, isa.ScratchB: 1, isa.Steps: steps,
	isa.FirstInteger: 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
}

func regOf(r isa.Reg) reg {
	if r.IsFloat() {
		return reg(r - isa.FloatScratchA)
	}
	return integers[r]
}

// A word is an instruction, or some of its fields.
type word uint32

const wordBytes = 4

type encoder struct {
	isa.Encoded
	references []reference
	literals   []literal // which follow the code
	labelOf    map[int64]isa.Label
	// isLong says that the code is over 1 MiB, the reach of a conditional branch and of a literal's load.
	isLong bool
}

// A reference is an instruction that is to hold its distance from a label.
type reference struct {
	at    int32
	label isa.Label
	field field
}

// A field is where an instruction has a distance, in words.
type field struct{ shift, bits uint8 }

var (
	within1MiB   = field{shift: 5, bits: 19}
	within128MiB = field{shift: 0, bits: 26}
)

type literal struct {
	label isa.Label
	bits  int64
}

// encode needs no distance to the tags, since they have a register.
func encode(program isa.Program, _ int64) (isa.Encoded, bool) {
	if encoded, fits := new(encoder).encode(program); fits {
		return encoded, true
	}
	return (&encoder{isLong: true}).encode(program)
}

func (e *encoder) encode(program isa.Program) (isa.Encoded, bool) {
	e.labelOf = map[int64]isa.Label{}
	e.Bytes, e.Labels = make([]byte, 0, 6*len(program.Code)), make([]int32, program.Labels)
	for code := program.Code; len(code) > 0; code = code[1:] {
		if len(code) > 1 && e.branchOnZero(&code[0], &code[1]) {
			code = code[1:]
		} else {
			e.instruction(&code[0])
		}
	}
	e.appendLiterals()
	return e.Encoded, e.resolve()
}

func (e *encoder) here() int32 { return int32(len(e.Bytes)) }

func (e *encoder) word(w word) { e.Bytes = binary.LittleEndian.AppendUint32(e.Bytes, uint32(w)) }

// emit puts three registers where most instructions have them. One that an instruction lacks is given as 0.
func (e *encoder) emit(op word, to, a, b reg) { e.word(op | word(b)<<16 | word(a)<<5 | word(to)) }

func (e *encoder) refer(op word, f field, label isa.Label) {
	e.references = append(e.references, reference{at: e.here(), label: label, field: f})
	e.word(op)
}

// resolve returns false if a label is out of reach.
func (e *encoder) resolve() bool {
	for _, each := range e.references {
		distance, reach := (e.Labels[each.label]-each.at)/wordBytes, int32(1)<<(each.field.bits-1)
		if distance < -reach || distance >= reach {
			return false
		}
		at := e.Bytes[each.at:]
		binary.LittleEndian.PutUint32(at, binary.LittleEndian.Uint32(at)|uint32(distance&(2*reach-1))<<each.field.shift)
	}
	return true
}

func (e *encoder) literal(bits int64) isa.Label {
	label, exists := e.labelOf[bits]
	if !exists {
		label, e.Labels = isa.Label(len(e.Labels)), append(e.Labels, 0)
		e.labelOf[bits], e.literals = label, append(e.literals, literal{label, bits})
	}
	return label
}

func (e *encoder) appendLiterals() {
	e.DataStart = len(e.Bytes)
	for _, each := range e.literals {
		e.align(8)
		e.Labels[each.label] = e.here()
		e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, uint64(each.bits))
	}
}

func (e *encoder) instruction(in *isa.Instr) {
	switch {
	case in.Op == isa.Place:
		e.Labels[in.Label] = e.here()
	case in.Op == isa.Note:
		e.Notes = append(e.Notes, isa.NoteAt{Offset: e.here(), Index: int32(in.Number)})
	case in.Op == isa.Align:
		e.align(16)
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

func (e *encoder) align(boundary int) {
	const nop word = 0xd503201f
	for len(e.Bytes)%boundary != 0 {
		e.word(nop)
	}
}

func decode(code []byte, offset int) (text string, length int) {
	in, err := arm64asm.Decode(code)
	if err != nil {
		return "?", wordBytes
	}
	text = strings.TrimSpace(arm64asm.GNUSyntax(in))
	for _, arg := range in.Args {
		if distance, isRelative := arg.(arm64asm.PCRel); isRelative {
			text = strings.Replace(text, distance.String(), fmt.Sprintf("%#x", offset+int(distance)), 1)
		}
	}
	return text, wordBytes
}
