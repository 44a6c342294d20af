package thread

import (
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/clocks"
)

const (
	libcxxNanoseconds  = "std::chrono::duration<long long, std::ratio<1l, 1000000000l>>"
	libcxxMicroseconds = "std::chrono::duration<long long, std::ratio<1l, 1000000l>>"

	microsecondsPerSecond = int64(time.Second / time.Microsecond)
)

func systemTimePoint(unit string) string {
	return "std::chrono::time_point<std::chrono::system_clock, " + unit + ">"
}

// Before it waits on an atomic, the header reads the steady clock, polls 64 times, and goes on polling until the clock
// has moved by 4 µs, or by 64 before version 20. The schedule must not depend on how fast the host is. So a reading
// that follows that much polling is held back until the time is over.
const (
	longPoll    = 48
	pollingTime = 64 * time.Microsecond
)

type steadyReading struct {
	time  time.Time
	spins int
}

var steadyReadings = guest.NewThreadState[steadyReading](nil)

func readSteadyClock(p *guest.Process) int64 {
	last, now := steadyReadings.Of(p), steadyReading{clocks.Monotonic.Read(p), p.Threads.Running.Spins()}
	for now.spins-last.spins >= longPoll && now.time.Sub(last.time) <= pollingTime {
		now.time = clocks.Monotonic.Read(p)
	}
	*last = now
	return now.time.UnixNano()
}

// readFileClock returns an __int128.
func readFileClock(p *guest.Process, c *guest.Call) {
	now := clocks.Wall.Read(p).UnixNano()
	c.ReturnWords(guest.Number(uint64(now)), guest.Number(uint64(now>>63)))
}

func isSteady(clock string, value uint64) *guest.Variable {
	return &guest.Variable{
		Name: clock + "is_steady",
		Size: func(*abi.Target) int { return 1 },
		Init: func(p *guest.Process, at guest.Pointer) { p.StoreUint(at, 1, value) },
	}
}

func libcxxChronoH() guest.Library {
	const system, steady = "std::chrono::system_clock::", "std::chrono::steady_clock::"
	const file = "std::__fs::filesystem::_FilesystemClock::"
	return guest.Library{
		Header: "chrono",
		Functions: []guest.Function{
			guest.Func0(system+"now()", func(p *guest.Process) int64 {
				return clocks.Wall.ReadIn(p, time.Microsecond).UnixMicro()
			}),
			guest.Func1(system+"to_time_t("+systemTimePoint(libcxxMicroseconds)+" const&)",
				func(p *guest.Process, point guest.Pointer) int64 {
					return p.LoadInt(point, 8) / microsecondsPerSecond
				}),
			guest.Func1(system+"from_time_t(long)", func(_ *guest.Process, seconds int64) int64 {
				return seconds * microsecondsPerSecond
			}),
			guest.Func0(steady+"now()", readSteadyClock),
			{Name: file + "now()", Run: readFileClock},
		},
		Variables: []*guest.Variable{isSteady(system, 0), isSteady(steady, 1), isSteady(file, 0)},
	}
}
