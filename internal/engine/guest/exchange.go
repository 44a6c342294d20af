package guest

// Exchange swaps two ranges of bytes that it does not look at, like a [Process.Move] each way at once.
// It faults as a store to the first would, and then as a store to the second.
func (p *Process) Exchange(a, b Pointer, size uint64) {
	first, second := p.Write(a, size), p.Write(b, size)
	var held [64]byte
	for len(first) > 0 {
		count := copy(held[:], first)
		copy(first[:count], second)
		copy(second[:count], held[:])
		first, second = first[count:], second[count:]
	}
}
