// Package host is the one seam between a program and the world. Whatever can
// differ between two runs passes through it: input, files, the environment,
// the clock and randomness. Only plain data crosses it, so that a run can be
// recorded and replayed.
//
// A call that can block takes a channel, which may be nil. When that closes, or one
// of the [Signals] comes, the call gives up, with EINTR if it returns an error.
package host

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"time"
)

// A Host is the world as a program sees it. It serves one program at a time.
type Host interface {
	Files
	Paths
	System
	Signals
	// Sleep returns the time that is left, if it is cut short.
	Sleep(done <-chan struct{}, duration time.Duration) (left time.Duration)
	// Environ returns the environment, as NAME=value.
	Environ() []string
}

// A Handle names an open file.
type Handle int

// The handles that are open from the start.
const (
	Stdin Handle = iota
	Stdout
	Stderr
)

// NonBlocking keeps Open from waiting for the other end of a FIFO. Reads and writes still wait.
const NonBlocking = syscall.O_NONBLOCK

// Files are the calls on open files.
type Files interface {
	// Open takes the flags of [os.OpenFile], and [NonBlocking].
	Open(done <-chan struct{}, path string, flags int, permissions fs.FileMode) (Handle, error)
	// Temporary opens an empty file that has no name.
	Temporary() (Handle, error)
	// Read waits for at least one byte. At the end of the file it returns none, and no error.
	Read(done <-chan struct{}, file Handle, buffer []byte) (int, error)
	// Write writes all of data, or says why not. It is worth calling even once done has closed.
	// After EINTR some of what it counts may be still on its way, and the next Write, even of nothing, waits for that.
	Write(done <-chan struct{}, file Handle, data []byte) (int, error)
	Seek(file Handle, offset int64, whence int) (int64, error)
	Truncate(file Handle, size int64) error
	SetPermissions(file Handle, permissions fs.FileMode) error
	// SetOwner leaves the user or the group alone if it is -1.
	SetOwner(file Handle, user, group int) error
	Sync(file Handle) error
	// Lock takes or drops a lock. It does not wait for one that is in the way, but fails with EAGAIN or EACCES.
	Lock(file Handle, lock Lock) error
	// LockInTheWay returns a lock of another process's that hinders this one, or one that is [Unlocked].
	LockInTheWay(file Handle, lock Lock) (Lock, error)
	// Readiness does not wait. Where the host cannot tell, as in a sandbox, a file is always ready.
	Readiness(file Handle) Readiness
	Describe(file Handle) (Info, error)
	IsTerminal(file Handle) bool
	// Close releases a handle. The streams of the [Config] stay open, and so do their handles.
	Close(file Handle) error
}

// Paths are the calls on file names. Relative ones start at the host's own working directory.
type Paths interface {
	Stat(path string, followLink bool) (Info, error)
	// Access tests for the rights in a mask of 4 (read), 2 (write) and 1 (execute).
	Access(path string, rights uint32) error
	Chmod(path string, permissions fs.FileMode) error
	Unlink(path string) error
	Rename(from, to string) error
	Link(existing, path string) error
	Symlink(target, path string) error
	ReadLink(path string) (string, error)
	MakeDirectory(path string, permissions fs.FileMode) error
	RemoveDirectory(path string) error
	// ReadDirectory lists a directory by name, without "." and "..".
	ReadDirectory(path string) ([]Entry, error)
	ChangeDirectory(path string) error
	// RealPath returns the absolute name of a file, free of links. That of "." is the working directory.
	RealPath(path string) (string, error)
}

// System is the clocks, randomness and the identity of the process.
type System interface {
	// Now returns the time in the host's zone.
	Now() time.Time
	// Monotonic returns the time since the host was made.
	Monotonic() time.Duration
	// CPUTime returns the processor time used since the host was made.
	CPUTime() time.Duration
	// TimerClocks reads the clocks for a program's timers. A sandbox's clock does not tick for this reading.
	// It advances by work instead: the time that stands for the program's steps since the last such reading.
	TimerClocks(work time.Duration) Clocks
	Random(buffer []byte)
	ProcessID() int
	ParentID() int
	User() (user, group int)
}

// Clocks is one reading of [System.Monotonic] and [System.CPUTime].
type Clocks struct{ Monotonic, CPU time.Duration }

// Info describes a file.
type Info struct {
	Mode                        fs.FileMode
	Size                        int64
	Sectors                     int64 // of 512 bytes, that it takes on its disk
	Accessed, Modified, Changed time.Time
	Device, Inode, Links        uint64
	SpecialDevice               uint64 // the one that a device file stands for
	User, Group                 uint32
}

// Readiness is what poll says of a file.
type Readiness struct {
	Read, Write    bool // the transfer would not wait
	HungUp, Broken bool // the writers of a pipe are gone, or its readers are
}

var alwaysReady = Readiness{Read: true, Write: true}

// An Entry is one name in a directory.
type Entry struct {
	Name string
	Type fs.FileMode
}

// Config says what a program may reach. The zero value lets it reach nothing.
type Config struct {
	Stdin          io.Reader // nil is empty
	Stdout, Stderr io.Writer // nil discards
	Env            []string  // as NAME=value
	System         bool      // the real files, clock and randomness
	Files          fs.FS     // what the working directory starts with, if System is off
	Signals        <-chan os.Signal
}

// A world is the [Host] that [New] returns: the real system, or a sandbox.
type world struct {
	*handles
	Paths
	clock
	inbox
	environment []string
}

// A clock is a [System] that can be waited on.
type clock interface {
	System
	// elapsed is Monotonic, without the tick of a fixed clock.
	elapsed() time.Duration
	sleep(done <-chan struct{}, duration time.Duration) (left time.Duration)
}

// New returns the host that a configuration describes.
func New(config Config) Host {
	w := &world{inbox: newInbox(config.Signals), environment: config.Env}
	if config.System {
		disk := &disk{}
		w.handles, w.Paths = newHandles(config, disk), disk
		w.clock = newRealSystem()
	} else {
		w.clock = newFixedSystem()
		disk := newMemoryDisk(config.Files, w.clock)
		w.handles, w.Paths = newHandles(config, disk), disk
	}
	return w
}

func (w *world) Environ() []string { return slices.Clone(w.environment) }
