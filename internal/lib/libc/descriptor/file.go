package descriptor

import (
	"cmp"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// A File is an open file, which several descriptors may name.
type File struct {
	device
	Flags      int       // those of [os.OpenFile], and [host.NonBlocking]
	Path       string    // where it was when it was opened, if it has a name
	name       string    // for reports: the path as the program gave it, or else what it is
	references int       // how many descriptors and mappings use it
	identity   *identity // nil until it is first needed
	mirrors    *mirrorSet
}

// A device is a file of the host's, or one end of a pipe.
type device interface {
	read(buffer []byte) (int, error)
	write(data []byte, mayWait bool) (int, error)
	close() error
	Seek(offset int64, whence int) (int64, error)
	Truncate(size int64) error
	SetPermissions(permissions fs.FileMode) error
	SetOwner(user, group int) error
	Sync() error
	Lock(host.Lock) error
	LockInTheWay(host.Lock) (host.Lock, error)
	Describe() (host.Info, error)
	IsTerminal() bool
	Readiness() host.Readiness
}

// AccessModes covers the flags that say whether a file is for reading, writing or both.
const AccessModes = os.O_RDONLY | os.O_WRONLY | os.O_RDWR

// Readable reports whether a file opened with these flags may be read.
func Readable(flags int) bool { return flags&AccessModes != os.O_WRONLY }

// Writable reports whether a file opened with these flags may be written.
func Writable(flags int) bool { return flags&AccessModes != os.O_RDONLY }

// Read returns no bytes, and no error, at the end of the file.
func (f *File) Read(buffer []byte) (int, error) {
	if !Readable(f.Flags) {
		return 0, errno.EBADF
	}
	if f.isNonBlocking() && len(buffer) > 0 {
		if ready := f.Readiness(); !ready.Read && !ready.HungUp {
			return 0, errno.EAGAIN
		}
	}
	return f.mirrors.around(f, len(buffer), readsFile, func() (int, error) { return f.read(buffer) })
}

// Write writes all of data, or says why not.
func (f *File) Write(data []byte) (int, error) {
	if !Writable(f.Flags) {
		return 0, errno.EBADF
	}
	if f.Flags&os.O_APPEND != 0 { // fcntl or fdopen may have set it since the host opened the file
		_, _ = f.Seek(0, io.SeekEnd) // a pipe is at its end already
	}
	return f.mirrors.around(f, len(data), writesFile, func() (int, error) { return f.write(data, !f.isNonBlocking()) })
}

// Truncate sets the file's size.
func (f *File) Truncate(size int64) error {
	storeErr := f.mirrors.store(f, size, size+1) // the page that the new end cuts is read again below
	truncateErr := f.device.Truncate(size)
	return cmp.Or(storeErr, truncateErr, f.mirrors.followSize(f))
}

// Sync waits until the file is on its disk.
func (f *File) Sync() error {
	storeErr := f.mirrors.store(f, 0, math.MaxInt64)
	return cmp.Or(storeErr, f.device.Sync())
}

// release drops a reference, and closes the file at the last.
func (f *File) release() error {
	f.references--
	if f.references > 0 {
		return nil
	}
	return f.close()
}

func (f *File) isNonBlocking() bool { return f.Flags&host.NonBlocking != 0 }

// IsOwnPipe reports whether only the program itself could make the file ready.
func (f *File) IsOwnPipe() bool {
	_, is := f.device.(pipeEnd)
	return is
}

// A hostDevice is a file that the host has open.
type hostDevice struct {
	process *guest.Process
	handle  host.Handle
}

func (t *Table) hostFile(name string, handle host.Handle, flags int) *File {
	return &File{device: hostDevice{process: t.process, handle: handle}, Flags: flags, name: name}
}

func (d hostDevice) read(buffer []byte) (int, error) {
	p := d.process
	signals.Deliver(p) // or a library call that reads endless input, never waiting, would see no signal
	signals.CancellationPoint(p)
	for !p.Threads.IsAlone() && len(buffer) > 0 { // the host's read would hold up every thread
		if ready := d.Readiness(); ready.Read || ready.HungUp || ready.Broken {
			break
		}
		if signals.Nap(p) == signals.Final {
			return 0, errno.EINTR
		}
	}
	return signals.Restarting(p, func() (int, error) { return p.Host.Read(p.Done(), d.handle, buffer) })
}

// write goes on after any handler that returns, so that no output is lost.
func (d hostDevice) write(data []byte, _ bool) (int, error) {
	p, written := d.process, 0
	signals.CancellationPoint(p)
	for {
		count, err := p.Write(d.handle, data[written:])
		written += count
		if errno.Of(err) != errno.EINTR || p.IsTimeUp() {
			return written, err
		}
		signals.Deliver(p)
	}
}

func (d hostDevice) Seek(offset int64, whence int) (int64, error) {
	return d.process.Host.Seek(d.handle, offset, whence)
}

func (d hostDevice) SetPermissions(permissions fs.FileMode) error {
	return d.process.Host.SetPermissions(d.handle, permissions)
}

func (d hostDevice) SetOwner(user, group int) error {
	return d.process.Host.SetOwner(d.handle, user, group)
}

func (d hostDevice) LockInTheWay(lock host.Lock) (host.Lock, error) {
	return d.process.Host.LockInTheWay(d.handle, lock)
}

func (d hostDevice) Lock(lock host.Lock) error    { return d.process.Host.Lock(d.handle, lock) }
func (d hostDevice) Readiness() host.Readiness    { return d.process.Host.Readiness(d.handle) }
func (d hostDevice) close() error                 { return d.process.Host.Close(d.handle) }
func (d hostDevice) Truncate(size int64) error    { return d.process.Host.Truncate(d.handle, size) }
func (d hostDevice) Sync() error                  { return d.process.Host.Sync(d.handle) }
func (d hostDevice) Describe() (host.Info, error) { return d.process.Host.Describe(d.handle) }
func (d hostDevice) IsTerminal() bool             { return d.process.Host.IsTerminal(d.handle) }
