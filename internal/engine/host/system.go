package host

import (
	cryptorand "crypto/rand"
	"math"
	"math/rand/v2"
	"os"
	"time"
)

type realSystem struct {
	started     time.Time
	usedAtStart time.Duration
}

func newRealSystem() *realSystem {
	return &realSystem{started: time.Now(), usedAtStart: processorTime()}
}

func (*realSystem) Now() time.Time             { return time.Now() }
func (s *realSystem) Monotonic() time.Duration { return time.Since(s.started) }
func (s *realSystem) CPUTime() time.Duration   { return processorTime() - s.usedAtStart }
func (*realSystem) Random(buffer []byte)       { _, _ = cryptorand.Read(buffer) } // it cannot fail
func (*realSystem) ProcessID() int             { return os.Getpid() }
func (*realSystem) ParentID() int              { return os.Getppid() }
func (*realSystem) User() (user, group int)    { return os.Getuid(), os.Getgid() }

func (s *realSystem) elapsed() time.Duration { return s.Monotonic() }

func (s *realSystem) TimerClocks(time.Duration) Clocks {
	return Clocks{Monotonic: s.Monotonic(), CPU: s.CPUTime()}
}

func (*realSystem) sleep(done <-chan struct{}, duration time.Duration) (left time.Duration) {
	start := time.Now()
	select {
	case <-time.After(duration):
		return 0
	case <-done:
		return max(duration-time.Since(start), 0)
	}
}

// What a sandboxed program sees.
const (
	fixedStart   = 946684800 // the start of the year 2000
	fixedTick    = time.Millisecond
	fixedProcess = 1000
	fixedUser    = 1000
)

// A fixedSystem is the same on every run. Its clocks tick whenever one is read,
// so a loop that waits on them ends.
type fixedSystem struct {
	used, slept time.Duration
	random      *rand.ChaCha8
}

func newFixedSystem() *fixedSystem { return &fixedSystem{random: rand.NewChaCha8([32]byte{})} }

func (s *fixedSystem) Now() time.Time           { return time.Unix(fixedStart, 0).UTC().Add(s.Monotonic()) }
func (s *fixedSystem) Monotonic() time.Duration { return s.CPUTime() + s.slept }
func (s *fixedSystem) Random(buffer []byte)     { _, _ = s.random.Read(buffer) } // it cannot fail
func (*fixedSystem) ProcessID() int             { return fixedProcess }
func (*fixedSystem) ParentID() int              { return 1 }
func (*fixedSystem) User() (user, group int)    { return fixedUser, fixedUser }

func (s *fixedSystem) CPUTime() time.Duration {
	s.used += fixedTick
	return s.used
}

func (s *fixedSystem) elapsed() time.Duration { return s.used + s.slept }

func (s *fixedSystem) TimerClocks(work time.Duration) Clocks {
	s.used += work
	return Clocks{Monotonic: s.elapsed(), CPU: s.used}
}

func (s *fixedSystem) sleep(_ <-chan struct{}, duration time.Duration) (left time.Duration) {
	const longest = math.MaxInt64 / 2 // leaves the ticks room, so that time never wraps
	s.slept += min(max(duration, 0), longest-s.slept)
	return 0
}
