package ir

// A slab hands out values from chunks, to spare the allocator many small requests.
type slab[T any] struct {
	free      []T
	chunkSize int
}

// take returns n zero values. Appending to them disturbs no others.
func (s *slab[T]) take(n int) []T {
	const largestChunk = 512
	if n > len(s.free) {
		s.chunkSize = min(2*s.chunkSize+4, largestChunk)
		if n > s.chunkSize/4 {
			return make([]T, n)
		}
		s.free = make([]T, s.chunkSize)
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
