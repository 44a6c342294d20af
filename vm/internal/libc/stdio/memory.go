package stdio

import (
	"io"
	"os"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/errno"
	"github.com/irrun/irrun/vm/internal/libc/transfer"
)

func seekTarget(offset int64, whence int, position, end uint64) int64 {
	switch whence {
	case io.SeekCurrent:
		return offset + int64(position)
	case io.SeekEnd:
		return offset + int64(end)
	}
	return offset
}

// A fixedMemory is the device of fmemopen.
type fixedMemory struct {
	process             *guest.Process
	at                  guest.Pointer
	size, end, position uint64
	appends, owned      bool
}

func fmemopen(p *guest.Process, at guest.Pointer, size uint64, mode guest.Pointer) guest.Pointer {
	flags, ok := modeAt(p, mode)
	if !ok {
		return 0
	}
	return newStream(p, flags, func() (device, error) {
		m := &fixedMemory{process: p, at: at, size: size, appends: flags&os.O_APPEND != 0, owned: at == 0}
		if m.owned {
			m.at = p.NewObject("the buffer of fmemopen", size)
		}
		switch {
		case m.appends:
			m.end = uint64(len(p.CStringN(m.at, size)))
			m.position = m.end
		case flags&os.O_TRUNC == 0:
			m.end = size
		case flags&os.O_RDWR != 0 && size > 0:
			p.StoreUint(m.at, 1, 0)
		}
		return m, nil
	}).File()
}

func (m *fixedMemory) Read(buffer []byte) (int, error) {
	count := min(uint64(len(buffer)), m.end-min(m.position, m.end))
	copy(buffer, m.process.Read(m.at+guest.Pointer(m.position), count))
	m.position += count
	return int(count), nil
}

func (m *fixedMemory) Write(data []byte) (int, error) {
	if m.appends {
		m.position = m.end
	}
	count := min(uint64(len(data)), m.size-m.position)
	copy(m.process.Write(m.at+guest.Pointer(m.position), count), data)
	m.position += count
	if m.position > m.end {
		m.end = m.position
		if data[len(data)-1] != 0 && (m.end < m.size || !m.appends) {
			m.process.StoreUint(m.at+guest.Pointer(min(m.end, m.size-1)), 1, 0)
		}
	}
	if int(count) < len(data) {
		return int(count), errno.ENOSPC
	}
	return int(count), nil
}

func (m *fixedMemory) Seek(offset int64, whence int) (int64, error) {
	target := seekTarget(offset, whence, m.position, m.end)
	if target < 0 || uint64(target) > m.size {
		return 0, errno.EINVAL
	}
	m.position = uint64(target)
	return target, nil
}

func (m *fixedMemory) Close() error {
	if m.owned {
		m.process.FreeObject(m.at)
	}
	return nil
}

func (m *fixedMemory) HeldPointers(visit func(guest.Pointer)) { visit(m.at) }

// A growingMemory is the device of open_memstream.
type growingMemory struct {
	block          transfer.Block
	position       uint64
	textAt, sizeAt guest.Pointer // the program's variables
}

func openMemstream(p *guest.Process, textAt, sizeAt guest.Pointer) guest.Pointer {
	return newStream(p, os.O_WRONLY, func() (device, error) {
		m := &growingMemory{block: transfer.Block{Process: p}, textAt: textAt, sizeAt: sizeAt}
		return m, m.reach(0)
	}).File()
}

// reach makes the content at least so long, with zeros.
func (m *growingMemory) reach(end uint64) error {
	added, err := m.block.Extend(end - min(end, m.block.Size))
	clear(added)
	return err
}

func (*growingMemory) Read([]byte) (int, error) { return 0, errno.EBADF }

func (m *growingMemory) Write(data []byte) (int, error) {
	end := m.position + uint64(len(data))
	if err := m.reach(end); err != nil {
		return 0, err
	}
	copy(m.block.Process.Write(m.block.At, end)[m.position:], data)
	m.position = end
	return len(data), nil
}

func (m *growingMemory) Seek(offset int64, whence int) (int64, error) {
	target := seekTarget(offset, whence, m.position, m.block.Size)
	if target < 0 {
		return 0, errno.EINVAL
	}
	if err := m.reach(uint64(target)); err != nil {
		return 0, err
	}
	m.position = uint64(target)
	return target, nil
}

func (m *growingMemory) publish() {
	p := m.block.Process
	p.StorePointer(m.textAt, m.block.At)
	p.StoreUint(m.sizeAt, p.Target.PointerSize, m.position)
}

func (m *growingMemory) Close() error {
	m.block.Size = m.position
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
