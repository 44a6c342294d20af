package thread

import (
	"time"

	"github.com/irrun/irrun/vm/internal/guest"
)

func systemTime(p *guest.Process) time.Time { return p.Host.Now() }

// steadyTime agrees with C's CLOCK_MONOTONIC, which the headers use for deadlines.
func steadyTime(p *guest.Process) time.Time { return time.Unix(0, int64(p.Host.Monotonic())) }

func chronoH() guest.Library {
	clock := func(name string, now func(*guest.Process) time.Time) guest.Function {
		return guest.Func0("std::chrono::"+name+"::now()", func(p *guest.Process) int64 { return now(p).UnixNano() })
	}
	return guest.Library{Header: "chrono", Functions: []guest.Function{clock("system_clock", systemTime), clock("steady_clock", steadyTime)}}
}
