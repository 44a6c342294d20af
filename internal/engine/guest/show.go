package guest

import (
	"bytes"
	"math/bits"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/engine/memory"
)

// Show returns a view of bytes that go as they are to standard output or standard error.
// Text must have been written. Binary data need not have been: correct programs send records
// that have padding and half-filled names. So it is a Read of what looks like text, and a Pass of the rest.
func (p *Process) Show(at Pointer, size uint64) []byte {
	view := p.Pass(at, size)
	if !p.IsWritten(at, size) && p.isTextWithHole(view, p.memory.WrittenOf(at, size)) {
		p.decideUnwritten(at, size)
	}
	return view
}

// IsWritten reports whether all of a readable range has been written.
func (p *Process) IsWritten(at Pointer, size uint64) bool {
	_, hasGap := p.memory.WrittenOf(at, size).Gap()
	return !hasGap
}

// isTextWithHole reports whether all that is written is text, and some gap in it cannot be a struct's padding.
func (p *Process) isTextWithHole(view []byte, written memory.Written) bool {
	size, hasHole := uint64(len(view)), false
	for start := uint64(0); ; {
		length, hasGap := written.From(start).Gap()
		if !hasGap {
			return hasHole && isText(view[start:])
		}
		gap := start + length
		end := gap
		for byte(written.From(end).Missing()) == 0xff {
			p.Pace(end)
			end++
		}
		hasBitFields := end == gap // the byte is written in part
		if hasBitFields || !isText(view[start:gap]) {
			return false
		}
		hasHole = hasHole || !mayBePadding(gap, end, size)
		start = end
	}
}

// mayBePadding reports whether a gap leads to the next multiple of an alignment that the data could have.
// Data that has padding holds a member as large as the alignment, besides the one that is padded.
func mayBePadding(start, end, size uint64) bool {
	const greatestAlignment = 16
	alignment := uint64(1) << bits.Len64(end-start)
	return alignment <= greatestAlignment && end%alignment == 0 && size >= 2*alignment
}

func isText(data []byte) bool {
	isBinary := func(c rune) bool { return c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != '\x1b' }
	return utf8.Valid(data) && !bytes.ContainsFunc(data, isBinary)
}
