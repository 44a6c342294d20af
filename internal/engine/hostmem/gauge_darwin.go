package hostmem

import "golang.org/x/sys/unix"

func (*Gauge) peak() (uint64, error) {
	var usage unix.Rusage
	err := unix.Getrusage(unix.RUSAGE_SELF, &usage)
	return uint64(usage.Maxrss), err // in bytes, on this system
}
