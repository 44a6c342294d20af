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
