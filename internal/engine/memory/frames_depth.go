package memory

// Depth returns how far below the top of the stack the newest alloca lies.
func (s *FrameStack) Depth() uint64 {
	if len(s.locals) == 0 {
		return 0
	}
	return s.span.End - uint64(s.locals[len(s.locals)-1].low)
}
