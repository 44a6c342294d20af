package guest

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/engine/race"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// Each Load here is a [Process.Read], and each Store a [Process.Store].

// LoadUint reads an unsigned integer of up to 8 bytes.
func (p *Process) LoadUint(at Pointer, size int) uint64 {
	view := p.Read(at, uint64(size))
	if size == 8 { // the usual size, which is spared the call to copy
		return binary.LittleEndian.Uint64(view)
	}
	var word [8]byte
	copy(word[:], view)
	return binary.LittleEndian.Uint64(word[:])
}

// LoadInt reads a signed integer of up to 8 bytes.
func (p *Process) LoadInt(at Pointer, size int) int64 {
	return signExtend(p.LoadUint(at, size), size*8)
}

// StoreUint writes the low bytes of an integer.
func (p *Process) StoreUint(at Pointer, size int, value uint64) { p.storeWord(at, size, value, 0) }

func (p *Process) storeWord(at Pointer, size int, bits uint64, tag memory.Tag) {
	if p.memory.TryStore(at, size, bits, tag) {
		p.countAccess()
		p.track(at, uint64(size), race.Write)
		return
	}
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], bits)
	copy(p.writable(at, uint64(size)), bytes[:])
	p.memory.PutTag(at, tag)
}

// StoreInt writes the low bytes of an integer.
func (p *Process) StoreInt(at Pointer, size int, value int64) { p.StoreUint(at, size, uint64(value)) }

// LoadPointer reads a pointer of the target's size.
func (p *Process) LoadPointer(at Pointer) Pointer {
	size := p.Target.PointerSize
	return Pointer{Address: decodeAddress(p.Read(at, uint64(size)), size), Tag: p.memory.TagAt(at)}
}

// PassPointer is LoadPointer as a [Process.Pass].
func (p *Process) PassPointer(at Pointer) Pointer {
	size := p.Target.PointerSize
	return Pointer{Address: decodeAddress(p.Pass(at, uint64(size)), size), Tag: p.memory.TagAt(at)}
}

// PassUint is LoadUint as a [Process.Pass].
func (p *Process) PassUint(at Pointer, size int) uint64 {
	var word [8]byte
	copy(word[:], p.Pass(at, uint64(size)))
	return binary.LittleEndian.Uint64(word[:])
}

// LoadPointers reads pointers that lie side by side.
func (p *Process) LoadPointers(at Pointer, into []Pointer) {
	size := p.Target.PointerSize
	view := p.Read(at, uint64(len(into)*size))
	for i := range into {
		into[i] = Pointer{Address: decodeAddress(view[i*size:], size), Tag: p.memory.TagAt(at.Plus(i * size))}
	}
}

func decodeAddress(from []byte, size int) uint64 {
	if size == 8 {
		return binary.LittleEndian.Uint64(from)
	}
	return uint64(binary.LittleEndian.Uint32(from))
}

// StorePointer writes a pointer of the target's size.
func (p *Process) StorePointer(at, value Pointer) {
	p.storeWord(at, p.Target.PointerSize, value.Address, value.Tag)
}

// AllOnes is -1 as a pointer, as in MAP_FAILED and RTLD_NEXT.
func (p *Process) AllOnes() Pointer { return Untagged(1<<(8*p.Target.PointerSize) - 1) }

// LoadFloat reads a floating-point number.
func (p *Process) LoadFloat(at Pointer, format softfloat.Format) softfloat.Float {
	return decodeFloat(p.Read(at, uint64(format.Bits()/8)), format)
}

// StoreFloat writes a floating-point number in its own format.
func (p *Process) StoreFloat(at Pointer, value softfloat.Float) {
	encodeFloat(p.writable(at, uint64(value.Format.Bits()/8)), value)
}

func decodeFloat(from []byte, format softfloat.Format) softfloat.Float {
	var encoding [16]byte
	copy(encoding[:format.Bits()/8], from)
	return softfloat.Float{
		Format: format,
		Low:    binary.LittleEndian.Uint64(encoding[:]),
		High:   binary.LittleEndian.Uint64(encoding[8:]),
	}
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
