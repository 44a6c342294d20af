package abi

// TimeSize returns the size of a time_t.
func (t *Target) TimeSize() int {
	if t.System == Windows {
		return 8
	}
	return t.LongSize
}
