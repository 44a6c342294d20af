package stdio

// A spare keeps a value from one call for the next, so that a call allocates nothing.
type spare[T any] struct{ kept *T }

// take removes the value while it is in use, since a signal handler may make the same call in the middle of this one.
// The value is as the last call left it.
func (s *spare[T]) take() *T {
	value := s.kept
	if value == nil {
		return new(T)
	}
	s.kept = nil
	return value
}

func (s *spare[T]) giveBack(value *T) { s.kept = value }
