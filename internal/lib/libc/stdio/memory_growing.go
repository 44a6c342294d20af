package stdio

import (
	"math"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/transfer"
)

// A growingMemory is the device of open_memstream and open_wmemstream.
type growingMemory struct {
	block          transfer.Block
	unit           uint64        // the size of a character, which the program counts in
	position, end  uint64        // in bytes; a null character follows the end
	textAt, sizeAt guest.Pointer // the program's variables
}

func openMemstream(p *guest.Process, textAt, sizeAt guest.Pointer) guest.Pointer {
	return openGrowing(p, byteOriented, 1, textAt, sizeAt)
}

func openWmemstream(p *guest.Process, textAt, sizeAt guest.Pointer) guest.Pointer {
	return openGrowing(p, wideOriented, p.Target.WideCharSize, textAt, sizeAt)
}

func openGrowing(p *guest.Process, o orientation, unit int, textAt, sizeAt guest.Pointer) guest.Pointer {
	return newMemoryStream(p, os.O_WRONLY, o, func() (device, error) {
		m := &growingMemory{block: transfer.Block{Process: p}, unit: uint64(unit), textAt: textAt, sizeAt: sizeAt}
		return m, m.reach(0)
	})
}

// reach pads the content with zeros until it is at least so long.
func (m *growingMemory) reach(end uint64) error {
	end = max(end, m.end)
	size := end + m.unit - 1 // with all of the null character but its last byte, which a block adds itself
	if err := m.block.Extend(size - m.block.Size); err != nil {
		return err
	}
	m.end = end
	return nil
}

func (*growingMemory) Read([]byte) (int, error) { return 0, errno.EBADF }

func (m *growingMemory) Write(data []byte) (int, error) {
	end := m.position + uint64(len(data))
	if err := m.reach(end); err != nil {
		return 0, err
	}
	m.block.Process.StorePiece(m.block.At, m.position, data, 0)
	m.position = end
	return len(data), nil
}

func (m *growingMemory) Seek(offset int64, whence int) (int64, error) {
	target := seekTarget(offset, whence, m.position/m.unit, m.end/m.unit)
	if target < 0 {
		return 0, errno.EINVAL
	}
	position := uint64(min(target, math.MaxUint32)) * m.unit // the cap is past any heap, and avoids overflow
	if err := m.reach(position); err != nil {
		return 0, err
	}
	m.position = position
	return target, nil
}

// publish stores the text's address and length in the program's variables.
func (m *growingMemory) publish() {
	p := m.block.Process
	p.StorePointer(m.textAt, m.block.At)
	p.StoreUint(m.sizeAt, p.Target.PointerSize, m.position/m.unit)
}

func (m *growingMemory) Close() error {
	// The content ends at the position, even if more was written before a seek.
	m.block.Size = m.position
	m.end = m.position
	err := m.reach(m.position)
	m.block.Trim()
	m.publish()
	return err
}

func (m *growingMemory) HeldPointers(visit func(guest.Pointer)) {
	visit(m.block.At)
	visit(m.textAt)
	visit(m.sizeAt)
}
