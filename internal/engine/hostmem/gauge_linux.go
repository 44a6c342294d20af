package hostmem

import (
	"bytes"
	"errors"
	"os"
	"strconv"
)

// peak does not ask getrusage, whose figure on Linux starts at that of the process which has started this one.
func (g *Gauge) peak() (uint64, error) {
	status, err := os.Open("/proc/self/status")
	if err != nil {
		return 0, err
	}
	g.text.Reset()
	_, err = g.text.ReadFrom(status)
	if err := errors.Join(err, status.Close()); err != nil {
		return 0, err
	}
	return bytesIn(g.text.Bytes(), "VmHWM")
}

// bytesIn reads one figure of a process's status.
func bytesIn(status []byte, name string) (uint64, error) {
	_, rest, _ := bytes.Cut(status, []byte("\n"+name+":"))
	digits, _, _ := bytes.Cut(rest, []byte("kB"))
	kibibytes, err := strconv.ParseUint(string(bytes.TrimSpace(digits)), 10, 64)
	return kibibytes << 10, err
}
