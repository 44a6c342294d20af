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

// showDescriptor fills _fileno.
func (s *Stream) showDescriptor() {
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
// _IO_write_end stays null, which keeps an inlined putc_unlocked calling the library.
type putArea struct {
	start guest.Pointer
	size  int
	taken int // how much of it the stream has already, or holds in its own buffer
}

// lendArea gives the stream a put area, if it can be written and has none.
func (s *Stream) lendArea() {
	if s.area == nil && s.isWritable() && s.process.Target.System == abi.Linux {
		s.decideBuffering()
		s.area = &putArea{}
		s.showRoom()
	}
}

// takeArea comes before any other work on a stream. It takes in what the program has stored.
func (s *Stream) takeArea() {
	if s.area != nil {
		s.takeStored()
	}
}

func (s *Stream) takeStored() {
	area, p := s.area, s.process
	first := area.start.Plus(area.taken)
	stored := uint64(p.LoadPointer(s.field(writePointerField)) - first)
	if stored > uint64(area.size-area.taken) {
		p.StorePointer(s.field(writePointerField), first) // or the last flush would stop here too
		p.Unsupported("the program has moved a FILE's _IO_write_ptr backwards or out of its buffer")
	}
	if stored > 0 {
		_, _ = s.Write(p.Read(first, stored)) // its indicator tells of a failure
	}
	s.showRoom()
}

// showRoom leaves as much room in the put area as the stream's own buffer has.
func (s *Stream) showRoom() {
	if s.area == nil {
		return
	}
	area, p := s.area, s.process
	if area.size < s.bufferSize {
		p.FreeObject(area.start)
		area.start, area.size = p.NewObject("the buffer of a FILE", uint64(s.bufferSize)), s.bufferSize
	}
	area.taken = min(len(s.output), s.bufferSize)
	p.StorePointer(s.field(writePointerField), area.start.Plus(area.taken))
	p.StorePointer(s.field(bufferEndField), area.start.Plus(s.bufferSize))
}

// withdrawArea comes before a stream is closed or reopened.
func (s *Stream) withdrawArea() {
	if s.area != nil {
		s.process.FreeObject(s.area.start)
		s.process.StorePointer(s.field(writePointerField), 0)
		s.process.StorePointer(s.field(bufferEndField), 0)
	}
}
