package stdio

import (
	"io"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// newMemoryStream opens a stream that has its orientation from the start.
func newMemoryStream(p *guest.Process, flags int, o orientation, open func() (device, error)) guest.Pointer {
	s := newStream(p, flags, open)
	if s != nil {
		s.orient(o)
	}
	return s.File()
}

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
	process  *guest.Process
	at       guest.Pointer
	size     uint64 // of the buffer
	end      uint64 // of the content
	position uint64
	appends  bool
	owned    bool // the library allocated the buffer, and frees it
}

func fmemopen(p *guest.Process, at guest.Pointer, size uint64, mode guest.Pointer) guest.Pointer {
	parsed, ok := parseMode(p, modeAt(p, mode))
	if !ok {
		return guest.Null
	}
	flags := parsed.flags
	return newMemoryStream(p, flags, byteOriented, func() (device, error) {
		m := &fixedMemory{process: p, at: at, size: size, appends: flags&os.O_APPEND != 0, owned: at.IsNull()}
		if m.owned {
			m.at = p.Malloc(size)
			if m.at.IsNull() {
				return nil, errno.ENOMEM
			}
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
	})
}

func (m *fixedMemory) Read(buffer []byte) (int, error) {
	count := min(uint64(len(buffer)), m.end-min(m.position, m.end))
	copy(buffer, m.process.Pass(m.at.After(m.position), count)) // a stream reads ahead
	m.position += count
	return int(count), nil
}

func (m *fixedMemory) Write(data []byte) (int, error) {
	if m.appends {
		m.position = m.end
	}
	count := min(uint64(len(data)), m.size-m.position)
	m.process.Store(m.at.After(m.position), data[:count])
	m.position += count
	if m.position > m.end {
		m.end = m.position
		// As in glibc, a NUL follows new content. In a full buffer it replaces the last byte, unless appending.
		endsInNUL := data[len(data)-1] == 0
		if !endsInNUL && (m.end < m.size || !m.appends) {
			m.process.StoreUint(m.at.After(min(m.end, m.size-1)), 1, 0)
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
		m.process.Free(m.at)
	}
	return nil
}

func (m *fixedMemory) HeldPointers(visit func(guest.Pointer)) { visit(m.at) }

func memoryH() guest.Library {
	return header("stdio.h", []guest.Function{
		guest.Func3("fmemopen", fmemopen),
		guest.Func2("open_memstream", openMemstream),
	})
}
