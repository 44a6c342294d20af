package stdio

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// The fields of glibc's FILE that are kept true for code that reaches into it, in pointer-sized words.
const (
	writePointerField = 5
	bufferEndField    = 8
	descriptorField   = 14
)

func (s *Stream) field(index int) guest.Pointer {
	return s.object.Plus(index * s.process.Target.PointerSize)
}

// storeFileno fills _fileno.
func (s *Stream) storeFileno() {
	if s.process.Target.System != abi.Linux {
		return
	}
	number := int64(-1)
	if file, ok := s.device.(fileDevice); ok {
		number = int64(file.number)
	}
	s.process.StoreInt(s.field(descriptorField), 4, number)
}

// A putArea is a buffer that the program stores output in by itself, from _IO_write_ptr up to _IO_buf_end,
// as std::print does. Only a stream that is locked or asked for room gets one, so others pay nothing.
// _IO_write_end stays null, so an inlined putc_unlocked finds no room and calls the library.
type putArea struct {
	start guest.Pointer
	size  int
	taken int // the offset at which the program's new output starts
}

// offerPutArea gives the stream a put area, if it can be written and has none.
func (s *Stream) offerPutArea() {
	if s.putArea == nil && s.isWritable() && s.process.Target.System == abi.Linux {
		s.decideBuffering()
		s.putArea = &putArea{}
		s.resetPutArea()
	}
}

// syncPutArea passes what the program has stored in the put area on to the stream.
// It must come before any other work on the stream, or output would change its order.
func (s *Stream) syncPutArea() {
	if s.putArea != nil {
		s.emptyPutArea()
	}
}

func (s *Stream) emptyPutArea() {
	area, p := s.putArea, s.process
	first := area.start.Plus(area.taken)
	stored := p.LoadPointer(s.field(writePointerField)).Sub(first)
	if stored > uint64(area.size-area.taken) {
		p.StorePointer(s.field(writePointerField), first) // or the flush at exit would be refused too
		p.Unsupported("the program has moved a FILE's _IO_write_ptr backwards or out of its buffer")
	}
	if stored > 0 {
		_, _ = s.Write(p.Pass(first, stored)) // its indicator tells of a failure
	}
	s.resetPutArea()
}

// resetPutArea sets the FILE's pointers so that the put area has as much room as the stream's own buffer.
func (s *Stream) resetPutArea() {
	if s.putArea == nil {
		return
	}
	area, p := s.putArea, s.process
	if area.size < s.bufferSize {
		p.FreeObject(area.start)
		area.start = p.NewObject("the buffer of a FILE", uint64(s.bufferSize))
		area.size = s.bufferSize
	}
	area.taken = min(len(s.output), s.bufferSize)
	p.StorePointer(s.field(writePointerField), area.start.Plus(area.taken))
	p.StorePointer(s.field(bufferEndField), area.start.Plus(s.bufferSize))
}

// withdrawPutArea frees the put area, before a stream is closed or reopened.
func (s *Stream) withdrawPutArea() {
	if s.putArea != nil {
		s.process.FreeObject(s.putArea.start)
		s.process.StorePointer(s.field(writePointerField), guest.Null)
		s.process.StorePointer(s.field(bufferEndField), guest.Null)
	}
}
