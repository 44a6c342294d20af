package ir

import "unsafe"

// A slab hands out values from chunks, to spare the allocator many small requests.
type slab[T any] struct {
	free      []T
	chunkSize int
	taken     [][]T // the chunks used since keep; free is the end of the last
	spare     [][]T // recycled chunks
}

// take returns n zero values. Appending to them disturbs no others.
func (s *slab[T]) take(n int) []T {
	for n > len(s.free) {
		if last := len(s.spare) - 1; last >= 0 {
			s.free, s.spare = s.spare[last], s.spare[:last]
		} else {
			const largestChunkBytes = 64 << 10 // Go allocates so many without rounding up
			s.chunkSize = min(2*s.chunkSize+4, largestChunkBytes/int(unsafe.Sizeof(*new(T))))
			if n > s.chunkSize/4 {
				return make([]T, n)
			}
			s.free = make([]T, s.chunkSize)
		}
		s.taken = append(s.taken, s.free)
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) new() *T { return &s.take(1)[0] }

// clone returns a copy of values, or nil if there are none.
func (s *slab[T]) clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	return append(s.take(len(values))[:0], values...)
}

// A recycler is a slab of any type.
type recycler interface {
	// keep puts the values handed out so far beyond the reach of recycle.
	keep()
	// recycle takes back the values handed out since keep, which must have been called.
	recycle()
}

func (s *slab[T]) keep() { s.taken = append(s.taken[:0], s.free) }

func (s *slab[T]) recycle() {
	last := len(s.taken) - 1
	for _, chunk := range s.taken[:last] {
		clear(chunk)
	}
	clear(s.taken[last][:len(s.taken[last])-len(s.free)])
	s.free, s.spare, s.taken = s.taken[0], append(s.spare, s.taken[1:]...), s.taken[:1]
}

// bodySlabs hold the parts of functions' bodies.
type bodySlabs struct {
	blocks           slab[Block]
	instructions     slab[Instruction]
	instructionLists slab[*Instruction]
	details          slab[details]
	values           slab[Value]
	attributes       slab[Attributes]
	records          slab[DebugRecord]
	recordLists      slab[*DebugRecord]
	recordHeads      slab[[]*DebugRecord]
	metadata         slab[Metadata]
}

func (s *bodySlabs) each(visit func(recycler)) {
	for _, slab := range [...]recycler{
		&s.blocks, &s.instructions, &s.instructionLists, &s.details, &s.values, &s.attributes,
		&s.records, &s.recordLists, &s.recordHeads, &s.metadata,
	} {
		visit(slab)
	}
}
