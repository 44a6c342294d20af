package posix

import (
	"io"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A lockCommand is one of fcntl's F_GETLK, F_SETLK and F_SETLKW.
type lockCommand uint8

const (
	testLock lockCommand = iota
	tryLock
	awaitLock
)

// A flockLayout is a target's struct flock.
type flockLayout struct {
	firstCommand                         int32    // F_GETLK, which the other two follow
	kinds                                [3]int64 // the values of l_type, by [host.LockKind]
	kind, whence, start, length, process member
}

var (
	linuxFlock = flockLayout{
		firstCommand: 5, kinds: [3]int64{2, 0, 1},
		kind: member{0, 2}, whence: member{2, 2}, start: member{8, 8}, length: member{16, 8}, process: member{24, 4},
	}
	i386Flock = flockLayout{
		firstCommand: 5, kinds: linuxFlock.kinds,
		kind: member{0, 2}, whence: member{2, 2}, start: member{4, 4}, length: member{8, 4}, process: member{12, 4},
	}
	// i386 has a second set of commands, for large files.
	i386Flock64 = flockLayout{
		firstCommand: 12, kinds: linuxFlock.kinds,
		kind: member{0, 2}, whence: member{2, 2}, start: member{4, 8}, length: member{12, 8}, process: member{20, 4},
	}
	darwinFlock = flockLayout{
		firstCommand: 7, kinds: [3]int64{2, 1, 3},
		kind: member{20, 2}, whence: member{22, 2}, start: member{0, 8}, length: member{8, 8}, process: member{16, 4},
	}
)

// lockCommandOf returns a nil layout for any other command of fcntl's.
func lockCommandOf(target *abi.Target, command int32) (lockCommand, *flockLayout) {
	layouts := []*flockLayout{&linuxFlock}
	switch {
	case target.System == abi.Darwin:
		layouts = []*flockLayout{&darwinFlock}
	case target.Arch == abi.I386:
		layouts = []*flockLayout{&i386Flock, &i386Flock64}
	}
	for _, layout := range layouts {
		if index := command - layout.firstCommand; 0 <= index && index <= int32(awaitLock) {
			return lockCommand(index), layout
		}
	}
	return 0, nil
}

// run carries out a command on the program's struct flock.
func (l *flockLayout) run(p *guest.Process, file *descriptor.File, command lockCommand, record guest.Pointer) error {
	kind := slices.Index(l.kinds[:], l.kind.load(p, record))
	if kind < 0 || command == testLock && host.LockKind(kind) == host.Unlocked {
		return errno.EINVAL
	}
	whence, start, length := l.whence.load(p, record), l.start.load(p, record), l.length.load(p, record)
	lock, err := lockOnRange(file, host.LockKind(kind), whence, start, length)
	if err != nil {
		return err
	}
	if command != testLock {
		return takeLock(p, file, lock, command == awaitLock)
	}
	other, err := file.LockInTheWay(lock)
	if err != nil {
		return err
	}
	l.kind.store(p, record, l.kinds[other.Kind])
	if other.Kind != host.Unlocked {
		l.whence.store(p, record, io.SeekStart)
		l.start.store(p, record, other.Start)
		l.length.store(p, record, other.Length)
		l.process.store(p, record, int64(other.Process))
	}
	return nil
}

// lockOnRange returns a lock whose range counts from the start of the file. A negative length reaches backwards.
func lockOnRange(file *descriptor.File, kind host.LockKind, whence, start, length int64) (host.Lock, error) {
	origin, err := originOf(file, whence)
	if err != nil {
		return host.Lock{}, err
	}
	start += origin
	if length < 0 {
		start += length
		length = -length
	}
	if start < 0 || length < 0 || length-1 > math.MaxInt64-start {
		return host.Lock{}, errno.EINVAL
	}
	return host.Lock{Kind: kind, Start: start, Length: length}, nil
}

// originOf returns the offset in a file that SEEK_SET, SEEK_CUR or SEEK_END counts from.
func originOf(file *descriptor.File, whence int64) (int64, error) {
	switch whence {
	case io.SeekStart:
		return 0, nil
	case io.SeekCurrent:
		return file.Seek(0, io.SeekCurrent)
	case io.SeekEnd:
		info, err := file.Describe()
		return info.Size, err
	}
	return 0, errno.EINVAL
}

// takeLock waits by trying again and again, since neither a signal nor a time limit could end the host's own wait.
func takeLock(p *guest.Process, file *descriptor.File, lock host.Lock, waits bool) error {
	lacksAccess := lock.Kind == host.Shared && !descriptor.Readable(file.Flags) ||
		lock.Kind == host.Exclusive && !descriptor.Writable(file.Flags)
	if lock.Owner == host.OfProcess && lacksAccess {
		return errno.EBADF
	}
	for {
		p.Share() // a lock is how processes take turns at a mapped file
		err := file.Lock(lock)
		code := errno.Of(err)
		isHeldByAnother := code == errno.EAGAIN || code == errno.EACCES
		if !waits || !isHeldByAnother {
			p.Share()
			return err
		}
		if signals.Nap(p) == signals.Final {
			return errno.EINTR
		}
	}
}

func flock(p *guest.Process, number, operation int32) int32 {
	const shared, exclusive, withoutWaiting, unlock = 1, 2, 4, 8
	return withFile(p, number, func(file *descriptor.File) (int32, error) {
		kind, isValid := map[int32]host.LockKind{
			shared: host.Shared, exclusive: host.Exclusive, unlock: host.Unlocked,
		}[operation&^withoutWaiting]
		if !isValid {
			return -1, errno.EINVAL
		}
		return 0, takeLock(p, file, host.Lock{Kind: kind, Owner: host.OfOpenFile}, operation&withoutWaiting == 0)
	})
}

func lockf(p *guest.Process, number, command int32, length int64) int32 {
	const unlock, await, try, test = 0, 1, 2, 3
	return withFile(p, number, func(file *descriptor.File) (int32, error) {
		lock, err := lockOnRange(file, host.Exclusive, io.SeekCurrent, 0, length)
		if err != nil {
			return -1, err
		}
		switch command {
		case unlock:
			lock.Kind = host.Unlocked
			return 0, takeLock(p, file, lock, false)
		case await, try:
			return 0, takeLock(p, file, lock, command == await)
		case test:
			other, err := file.LockInTheWay(lock)
			if err == nil && other.Kind != host.Unlocked {
				err = errno.EACCES
			}
			return 0, err
		}
		return -1, errno.EINVAL
	})
}

func locksH() guest.Library {
	return guest.Library{Header: "fcntl.h", Functions: []guest.Function{
		guest.Func2("flock", flock),
		guest.Func3("lockf", lockf).Also("lockf64"),
	}}
}
