package hostmem

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func reserve(size uint64) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

func commit(bytes []byte) bool {
	_, err := windows.VirtualAlloc(addressOf(bytes), uintptr(len(bytes)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err == nil
}

func release(bytes []byte) error {
	return windows.VirtualFree(addressOf(bytes), 0, windows.MEM_RELEASE)
}

func addressOf(bytes []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(bytes))) }

func makeWritable(pages []byte) error {
	if !commit(pages) {
		return windows.ERROR_NOT_ENOUGH_MEMORY
	}
	return protect(pages, windows.PAGE_READWRITE)
}

var flushInstructionCache = windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")

func makeExecutable(pages, written []byte) error {
	if err := protect(pages, windows.PAGE_EXECUTE_READ); err != nil {
		return err
	}
	ok, _, err := flushInstructionCache.Call(uintptr(windows.CurrentProcess()), addressOf(written), uintptr(len(written)))
	if ok == 0 {
		return err
	}
	return nil
}

func protect(pages []byte, protection uint32) error {
	var old uint32
	return windows.VirtualProtect(addressOf(pages), uintptr(len(pages)), protection, &old)
}
