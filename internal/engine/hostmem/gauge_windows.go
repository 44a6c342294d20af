package hostmem

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size           uint32
	_              uint32
	peakWorkingSet uintptr
	_              [7]uintptr
}

func (*Gauge) peak() (uint64, error) {
	counters := memoryCounters{size: uint32(unsafe.Sizeof(memoryCounters{}))}
	process := uintptr(windows.CurrentProcess())
	ok, _, err := getProcessMemoryInfo.Call(process, uintptr(unsafe.Pointer(&counters)), uintptr(counters.size))
	if ok == 0 {
		return 0, err
	}
	return uint64(counters.peakWorkingSet), nil
}
