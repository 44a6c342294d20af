package guest

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/softfloat"
)

const accessesPerPoll = 1024

// countAccess polls now and then during a call, so that no walk over the program's memory can outlast a limit.
func (p *Process) countAccess() {
	if p.untilPoll--; p.untilPoll == 0 {
		p.untilPoll = accessesPerPoll
		p.Poll()
	}
}

// The accessors below are the library's only way to the program's memory. Each says what the
// library means to do with the bytes, so that whatever tracks them needs one hook for each intent.

// Read returns a view of bytes that decide something: they are compared, parsed or printed.
// A view is good until its object dies, and must not be written to.
func (p *Process) Read(at Pointer, size uint64) []byte { return p.readable(at, size) }

// Scan is Read for a function that learns how far to read from the bytes themselves, as strlen does.
// It gives scan all from at to the end of the object, and scan returns how many bytes decided something.
// A count past the end is a read past the end, and faults.
func (p *Process) Scan(at Pointer, scan func(rest []byte) (used int)) {
	rest := p.memory.Rest(at)
	if scan(rest) > len(rest) {
		p.Overrun(at)
	}
}

// Store writes bytes that the library has made.
func (p *Process) Store(at Pointer, data []byte) { copy(p.Write(at, uint64(len(data))), data) }

// Update lets change read bytes and write them in place.
func (p *Process) Update(at Pointer, size uint64, change func(view []byte)) {
	change(p.Write(at, size))
}

// Receive checks that all of a buffer may be written, and lets fill write the start of it without reading any.
// Only the bytes that fill says it has filled count as written. It returns their number.
func (p *Process) Receive(at Pointer, size uint64, fill func(room []byte) (filled int)) int {
	return fill(p.Write(at, size))
}

// CheckReadable faults as a read would, and reads nothing.
func (p *Process) CheckReadable(at Pointer, size uint64) { p.readable(at, size) }

// CheckWritable faults as a store would, and stores nothing.
func (p *Process) CheckWritable(at Pointer, size uint64) { p.Write(at, size) }

// Extent returns the number of bytes that can be read from a pointer to the end of its object. It never faults.
func (p *Process) Extent(at Pointer) uint64 { return uint64(len(p.memory.Rest(at))) }

func (p *Process) readable(at Pointer, size uint64) []byte {
	p.countAccess()
	rest := p.memory.Rest(at)
	for size > uint64(len(rest)) {
		p.Refuse(p.memory.Explain(memory.Reading, at, size))
		rest = p.memory.Rest(at)
	}
	return rest[:size:size]
}

// Write returns a view of size bytes to store into.
func (p *Process) Write(at Pointer, size uint64) []byte {
	p.countAccess()
	view, violation := p.memory.Write(at, size)
	for violation != nil {
		p.Refuse(violation)
		view, violation = p.memory.Write(at, size)
	}
	return view
}

// Refuse ends the run with a violation. It returns only if a page's protection is the
// cause and a handler of the program's has run, and the access is then to be tried again.
func (p *Process) Refuse(violation *memory.Violation) {
	hasRun := false
	if page := violation.Page; page != nil && page.IsProtected() {
		eachState(p, func(h ProtectionHandler) { hasRun = h.HandleProtection(p, page.At) })
	}
	if !hasRun {
		panic(ending.BadAccess{Violation: violation})
	}
	p.Poll()
}

// Rest returns what can be read from a pointer to the end of its object, and never faults.
// A function that runs off the end of it calls [Process.Overrun].
func (p *Process) Rest(at Pointer) []byte { return p.memory.Rest(at) }

// Overrun faults as a read from at that goes one byte past [Process.Rest].
func (p *Process) Overrun(at Pointer) {
	panic(ending.BadAccess{Violation: p.memory.Explain(memory.Reading, at, uint64(len(p.Rest(at)))+1)})
}

// CString returns a view of a string, without its NUL.
func (p *Process) CString(at Pointer) []byte { return p.CStringN(at, ^uint64(0)) }

// CStringN is like CString, but reads at most limit bytes, which need hold no NUL.
func (p *Process) CStringN(at Pointer, limit uint64) []byte {
	rest := p.Rest(at)
	rest = rest[:min(limit, uint64(len(rest)))]
	if length := bytes.IndexByte(rest, 0); length >= 0 {
		return rest[:length:length]
	}
	if uint64(len(rest)) < limit {
		p.Overrun(at)
	}
	return rest
}

// StoreCString writes text and a NUL.
func (p *Process) StoreCString(at Pointer, text []byte) {
	view := p.Write(at, uint64(len(text))+1)
	view[copy(view, text)] = 0
}

// ForbidOverlap faults if a copy's destination and source share a byte.
func (p *Process) ForbidOverlap(to Pointer, toSize uint64, from Pointer, fromSize uint64) {
	if start, end := max(to, from), min(to+Pointer(toSize), from+Pointer(fromSize)); start < end {
		p.Fault(fault.Overlap, to, "the source and the destination of a copy overlap by %d of their bytes", end-start)
	}
}

// LoadUint reads an unsigned integer of up to 8 bytes.
func (p *Process) LoadUint(at Pointer, size int) uint64 {
	var word [8]byte
	copy(word[:], p.Read(at, uint64(size)))
	return binary.LittleEndian.Uint64(word[:])
}

// LoadInt reads a signed integer of up to 8 bytes.
func (p *Process) LoadInt(at Pointer, size int) int64 {
	return signExtend(p.LoadUint(at, size), size*8)
}

// StoreUint writes the low bytes of an integer.
func (p *Process) StoreUint(at Pointer, size int, value uint64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], value)
	copy(p.Write(at, uint64(size)), word[:])
}

// StoreInt writes the low bytes of an integer.
func (p *Process) StoreInt(at Pointer, size int, value int64) { p.StoreUint(at, size, uint64(value)) }

// LoadPointer reads a pointer of the target's size.
func (p *Process) LoadPointer(at Pointer) Pointer {
	return Pointer(p.LoadUint(at, p.Target.PointerSize))
}

// StorePointer writes a pointer of the target's size.
func (p *Process) StorePointer(at, value Pointer) {
	p.StoreUint(at, p.Target.PointerSize, uint64(value))
}

// AllOnes is -1 as a pointer, which some functions take for a mark.
func (p *Process) AllOnes() Pointer { return 1<<(8*p.Target.PointerSize) - 1 }

// LoadFloat reads a floating-point number.
func (p *Process) LoadFloat(at Pointer, format softfloat.Format) softfloat.Float {
	return decodeFloat(p.Read(at, uint64(format.Bits()/8)), format)
}

// StoreFloat writes a floating-point number in its own format.
func (p *Process) StoreFloat(at Pointer, value softfloat.Float) {
	encodeFloat(p.Write(at, uint64(value.Format.Bits()/8)), value)
}

func decodeFloat(from []byte, format softfloat.Format) softfloat.Float {
	var encoding [16]byte
	copy(encoding[:format.Bits()/8], from)
	return softfloat.Float{Format: format, Low: binary.LittleEndian.Uint64(encoding[:]), High: binary.LittleEndian.Uint64(encoding[8:])}
}

func encodeFloat(to []byte, value softfloat.Float) {
	var encoding [16]byte
	binary.LittleEndian.PutUint64(encoding[:], value.Low)
	binary.LittleEndian.PutUint64(encoding[8:], value.High)
	copy(to, encoding[:value.Format.Bits()/8])
}

func signExtend(value uint64, bits int) int64 { return int64(value) << (64 - bits) >> (64 - bits) }

// ArrayBytes returns count times size, or on overflow a size that nothing can have.
func ArrayBytes(count, size uint64) uint64 {
	if overflow, bytes := bits.Mul64(count, size); overflow == 0 {
		return bytes
	}
	return math.MaxUint64
}
