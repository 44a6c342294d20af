//go:build unix && !arm64

package hostmem

// flushInstructions has nothing to do, since the processor sees its own stores when it fetches instructions.
func flushInstructions([]byte) {}
