//go:build unix

package hostmem

// flushInstructions makes the processor fetch what has been stored.
//
//go:noescape
func flushInstructions(code []byte)
