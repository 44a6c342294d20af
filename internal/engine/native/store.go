package native

import (
	"errors"
	"unsafe"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/hostmem"
	"github.com/irrun/irrun/internal/engine/native/isa"
)

// maxCodeBytes bounds one machine's code. Functions that come after it are interpreted.
const maxCodeBytes = 256 << 20

// A codeStore holds machine code. A page of it is writable only while code is copied in, and is not executable then.
type codeStore struct {
	memory    hostmem.Array[byte]
	allocator heap.FreeList
	used      uint64
}

type span struct{ start, size uint64 }

// ErrNoRoom is the error once a machine has as much code as it may.
var ErrNoRoom = errors.New("there is no room for more machine code")

// open also finds out whether the system lets memory become executable.
func (s *codeStore) open() (err error) {
	if s.memory, err = hostmem.Reserve[byte](maxCodeBytes); err != nil {
		return err
	}
	s.allocator.Reset(heap.Span{Start: isa.CodeAlignment, End: maxCodeBytes})
	return hostmem.WriteCode(&s.memory, 0, []byte{0})
}

func (s *codeStore) close() error { return s.memory.Release() }

func (s *codeStore) add(code []byte) (span, error) {
	size := (uint64(len(code)) + isa.CodeAlignment - 1) &^ (isa.CodeAlignment - 1)
	start, hasRoom := s.allocator.Allocate(size, isa.CodeAlignment)
	if !hasRoom {
		return span{}, ErrNoRoom
	}
	if err := hostmem.WriteCode(&s.memory, start, code); err != nil {
		return span{}, errors.Join(ErrUnavailable, err)
	}
	s.used += size
	return span{start, size}, nil
}

func (s *codeStore) remove(code span) {
	s.allocator.Free(code.start, code.size)
	s.used -= code.size
}

func (s *codeStore) addressOf(code span) uintptr {
	return uintptr(unsafe.Pointer(&s.memory.Items[code.start]))
}
