//go:build unix

package hostmem

import "golang.org/x/sys/unix"

func reserve(size uint64) ([]byte, error) {
	const flags = unix.MAP_PRIVATE | unix.MAP_ANON | unix.MAP_NORESERVE
	return unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, flags)
}

// commit has nothing to do: the kernel supplies a page when it is first touched.
func commit([]byte) bool { return true }

func release(bytes []byte) error { return unix.Munmap(bytes) }

func makeWritable(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE) }

func makeExecutable(pages, written []byte) error {
	flushInstructions(written)
	return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC)
}
