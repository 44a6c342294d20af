package host

import (
	"bytes"
	"io/fs"
	"time"
)

// A Tape is a host that records what the world answers, and can give the same answers
// again without asking. A program that is run anew on it takes the same course, and
// repeats no output and no change to a file.
type Tape struct {
	// OnInput, if set, is told what the world gives from standard input.
	OnInput func([]byte)

	world   Host
	answers []answer
	played  int // how many of the answers the current run has had
	writes  writeCount
	bytes   int // roughly, that the answers take
	open    map[Handle]bool

	isRewinding bool // every call fails, and none reaches the world
	isCut       bool // recording has been given up
}

type answer struct {
	value any
	err   error
}

// maxTapeBytes bounds a tape. Past it nothing more is recorded, and it cannot be played.
const maxTapeBytes = 256 << 20

// NewTape returns an empty tape.
func NewTape(world Host) *Tape {
	return &Tape{world: world, writes: writeCount{failures: map[uint64]failedWrite{}}, open: map[Handle]bool{}}
}

// IsWhole reports whether all that has happened can be played again.
func (t *Tape) IsWhole() bool { return !t.isCut }

// Cut gives up recording. The tape must have been played to its end.
func (t *Tape) Cut() { t.answers, t.played, t.isCut = nil, 0, true }

// Rewind goes back to the start, after calling closeProgram to close the program that was using the tape.
// The calls that closing makes do not reach the world, so its files stay open for the next run.
func (t *Tape) Rewind(closeProgram func()) {
	t.isRewinding = true
	closeProgram()
	t.isRewinding = false
	t.played = 0
	t.writes.played = 0
}

// Release closes the files that the recorded run has left open.
func (t *Tape) Release() {
	for file := range t.open {
		_ = t.world.Close(file) // no one is left to be told
	}
}

// recordOrPlay gives the next answer on the tape. At the tape's end it asks the world, and records the answer.
func recordOrPlay[T any](t *Tape, question func() (T, error)) (value T, err error) {
	switch {
	case t.isRewinding:
		return value, fs.ErrClosed
	case t.played < len(t.answers):
		recorded := t.answers[t.played]
		t.played++
		return recorded.value.(T), recorded.err
	}
	value, err = question()
	t.charge(dataBytesOf(value))
	if !t.isCut {
		t.answers = append(t.answers, answer{value: value, err: err})
		t.played++
	}
	return value, err
}

// dataBytesOf returns the size of an answer that has no fixed one.
func dataBytesOf(value any) (size int) {
	switch value := value.(type) {
	case []byte:
		return len(value)
	case string:
		return len(value)
	case []Entry:
		const entrySize = 24
		for _, entry := range value {
			size += entrySize + len(entry.Name)
		}
	}
	return size
}

// charge counts one more answer, with so many bytes of data, and cuts the tape if that makes it too large.
func (t *Tape) charge(dataBytes int) {
	const roughSize = 64
	t.bytes += roughSize + dataBytes
	if t.bytes > maxTapeBytes {
		t.Cut()
	}
}

// recordError is recordOrPlay for a call that returns only an error.
func recordError(t *Tape, command func() error) error {
	_, err := recordOrPlay(t, func() (struct{}, error) { return struct{}{}, command() })
	return err
}

// recordValue is recordOrPlay for a call that cannot fail.
func recordValue[T any](t *Tape, question func() T) T {
	value, _ := recordOrPlay(t, func() (T, error) { return question(), nil })
	return value
}

func (t *Tape) opening(open func() (Handle, error)) (Handle, error) {
	return recordOrPlay(t, func() (Handle, error) {
		file, err := open()
		if err == nil {
			t.open[file] = true
		}
		return file, err
	})
}

// taped is the tape as a [Host]. It is a type of its own to keep those methods out of the Tape's.
type taped struct{ *Tape }

// Host returns the host that a program is to use.
func (t *Tape) Host() Host { return taped{t} }

func (t taped) Open(done <-chan struct{}, path string, flags int, permissions fs.FileMode) (Handle, error) {
	return t.opening(func() (Handle, error) { return t.world.Open(done, path, flags, permissions) })
}

func (t taped) Temporary() (Handle, error) { return t.opening(t.world.Temporary) }

func (t taped) Read(done <-chan struct{}, file Handle, buffer []byte) (int, error) {
	data, err := recordOrPlay(t.Tape, func() ([]byte, error) {
		count, err := t.world.Read(done, file, buffer)
		if file == Stdin && t.OnInput != nil {
			t.OnInput(buffer[:count])
		}
		return bytes.Clone(buffer[:count]), err
	})
	return copy(buffer, data), err
}

func (t taped) Seek(file Handle, offset int64, whence int) (int64, error) {
	return recordOrPlay(t.Tape, func() (int64, error) { return t.world.Seek(file, offset, whence) })
}

func (t taped) Truncate(file Handle, size int64) error {
	return recordError(t.Tape, func() error { return t.world.Truncate(file, size) })
}

func (t taped) SetPermissions(file Handle, permissions fs.FileMode) error {
	return recordError(t.Tape, func() error { return t.world.SetPermissions(file, permissions) })
}

func (t taped) SetOwner(file Handle, user, group int) error {
	return recordError(t.Tape, func() error { return t.world.SetOwner(file, user, group) })
}

func (t taped) Readiness(file Handle) Readiness {
	return recordValue(t.Tape, func() Readiness { return t.world.Readiness(file) })
}

func (t taped) Sync(file Handle) error {
	return recordError(t.Tape, func() error { return t.world.Sync(file) })
}

func (t taped) Lock(file Handle, lock Lock) error {
	return recordError(t.Tape, func() error { return t.world.Lock(file, lock) })
}

func (t taped) LockInTheWay(file Handle, lock Lock) (Lock, error) {
	return recordOrPlay(t.Tape, func() (Lock, error) { return t.world.LockInTheWay(file, lock) })
}

func (t taped) Describe(file Handle) (Info, error) {
	return recordOrPlay(t.Tape, func() (Info, error) { return t.world.Describe(file) })
}

func (t taped) IsTerminal(file Handle) bool {
	return recordValue(t.Tape, func() bool { return t.world.IsTerminal(file) })
}

func (t taped) Close(file Handle) error {
	return recordError(t.Tape, func() error {
		delete(t.open, file)
		return t.world.Close(file)
	})
}

func (t taped) Stat(path string, followLink bool) (Info, error) {
	return recordOrPlay(t.Tape, func() (Info, error) { return t.world.Stat(path, followLink) })
}

func (t taped) Access(path string, rights uint32) error {
	return recordError(t.Tape, func() error { return t.world.Access(path, rights) })
}

func (t taped) Chmod(path string, permissions fs.FileMode) error {
	return recordError(t.Tape, func() error { return t.world.Chmod(path, permissions) })
}

func (t taped) Unlink(path string) error {
	return recordError(t.Tape, func() error { return t.world.Unlink(path) })
}

func (t taped) Rename(from, to string) error {
	return recordError(t.Tape, func() error { return t.world.Rename(from, to) })
}

func (t taped) Link(existing, path string) error {
	return recordError(t.Tape, func() error { return t.world.Link(existing, path) })
}

func (t taped) Symlink(target, path string) error {
	return recordError(t.Tape, func() error { return t.world.Symlink(target, path) })
}

func (t taped) ReadLink(path string) (string, error) {
	return recordOrPlay(t.Tape, func() (string, error) { return t.world.ReadLink(path) })
}

func (t taped) MakeDirectory(path string, permissions fs.FileMode) error {
	return recordError(t.Tape, func() error { return t.world.MakeDirectory(path, permissions) })
}

func (t taped) RemoveDirectory(path string) error {
	return recordError(t.Tape, func() error { return t.world.RemoveDirectory(path) })
}

func (t taped) ReadDirectory(path string) ([]Entry, error) {
	return recordOrPlay(t.Tape, func() ([]Entry, error) { return t.world.ReadDirectory(path) })
}

func (t taped) ChangeDirectory(path string) error {
	return recordError(t.Tape, func() error { return t.world.ChangeDirectory(path) })
}

func (t taped) RealPath(path string) (string, error) {
	return recordOrPlay(t.Tape, func() (string, error) { return t.world.RealPath(path) })
}

func (t taped) Now() time.Time           { return recordValue(t.Tape, t.world.Now) }
func (t taped) Monotonic() time.Duration { return recordValue(t.Tape, t.world.Monotonic) }
func (t taped) CPUTime() time.Duration   { return recordValue(t.Tape, t.world.CPUTime) }

func (t taped) TimerClocks(work time.Duration) Clocks {
	return recordValue(t.Tape, func() Clocks { return t.world.TimerClocks(work) })
}

func (t taped) Sleep(done <-chan struct{}, duration time.Duration) time.Duration {
	return recordValue(t.Tape, func() time.Duration { return t.world.Sleep(done, duration) })
}

func (t taped) TakeSignals() []string { return recordValue(t.Tape, t.world.TakeSignals) }
func (t taped) Suspend() bool         { return recordValue(t.Tape, t.world.Suspend) }

func (t taped) AwaitSignal(done <-chan struct{}) bool {
	return recordValue(t.Tape, func() bool { return t.world.AwaitSignal(done) })
}

// These two give the program no answer, so they are not recorded.
// They reach the world during playback too, so that they are in force when the tape runs out.

func (t taped) Listen(wake func()) (stop func()) { return t.world.Listen(wake) }
func (t taped) SetAlarm(at time.Duration)        { t.world.SetAlarm(at) }

func (t taped) Random(buffer []byte) {
	random := recordValue(t.Tape, func() []byte {
		t.world.Random(buffer)
		return bytes.Clone(buffer)
	})
	copy(buffer, random)
}

// The rest never change.

func (t taped) ProcessID() int          { return t.world.ProcessID() }
func (t taped) ParentID() int           { return t.world.ParentID() }
func (t taped) User() (user, group int) { return t.world.User() }
func (t taped) Environ() []string       { return t.world.Environ() }
