package hostmem

import "os"

// WriteCode copies machine code to an offset in a reservation, and makes it executable.
// Its pages are writable meanwhile, so no code in them may be running.
func WriteCode(to *Array[byte], offset uint64, code []byte) error {
	pageSize := uint64(os.Getpagesize())
	pages := to.bytes[offset&^(pageSize-1) : (offset+uint64(len(code))+pageSize-1)&^(pageSize-1)]
	if err := makeWritable(pages); err != nil {
		return err
	}
	written := to.bytes[offset:][:len(code)]
	copy(written, code)
	return makeExecutable(pages, written)
}
