package stdio

import (
	"io"
	"os"
	"strings"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/descriptor"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// A fileDevice looks its descriptor up at each use, so that a stream follows a dup2.
type fileDevice struct {
	table  *descriptor.Table
	number int32
}

func (d fileDevice) Read(buffer []byte) (int, error) {
	file, err := d.table.File(d.number)
	if err != nil {
		return 0, err
	}
	return file.Read(buffer)
}

func (d fileDevice) Write(data []byte) (int, error) {
	file, err := d.table.File(d.number)
	if err != nil {
		return 0, err
	}
	return file.Write(data)
}

func (d fileDevice) Seek(offset int64, whence int) (int64, error) {
	file, err := d.table.File(d.number)
	if err != nil {
		return 0, err
	}
	return file.Seek(offset, whence)
}

func (d fileDevice) Close() error { return d.table.Release(d.number) }

func (d fileDevice) isTerminal() bool {
	file, err := d.table.File(d.number)
	return err == nil && file.IsTerminal()
}

// parseMode returns the flags of [os.OpenFile] for a mode of fopen's. It sets errno for a bad one.
func parseMode(p *guest.Process, mode string) (flags int, ok bool) {
	mode, _, _ = strings.Cut(mode, ",")
	switch {
	case strings.HasPrefix(mode, "r"):
		flags = os.O_RDONLY
	case strings.HasPrefix(mode, "w"):
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case strings.HasPrefix(mode, "a"):
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	default:
		errno.Set(p, errno.EINVAL)
		return 0, false
	}
	if strings.Contains(mode, "+") {
		flags = flags&^descriptor.AccessModes | os.O_RDWR
	}
	if strings.Contains(mode, "x") {
		flags |= os.O_EXCL
	}
	return flags, true
}

func modeAt(p *guest.Process, mode guest.Pointer) (flags int, ok bool) {
	const longest = 32
	return parseMode(p, string(p.CStringN(mode, longest)))
}

func openFile(p *guest.Process, path string, flags int) (fileDevice, error) {
	number, err := descriptor.Of(p).Open(path, flags, 0o666)
	opened := fileDevice{descriptor.Of(p), number}
	if err == nil {
		opened.startAppending(flags)
	}
	return opened, err
}

// startAppending moves to the end for the mode "a". With "a+", reading starts at the beginning.
func (d fileDevice) startAppending(flags int) {
	if flags&os.O_APPEND != 0 && !descriptor.Readable(flags) {
		_, _ = d.Seek(0, io.SeekEnd) // a pipe is at its end already
	}
}

// Open opens a file as fopen does. It returns nil if it cannot.
func Open(p *guest.Process, path, mode string) *Stream {
	flags, ok := parseMode(p, mode)
	if !ok {
		return nil
	}
	return newStream(p, flags, func() (device, error) { return openFile(p, path, flags) })
}

func fopen(p *guest.Process, path, mode guest.Pointer) guest.Pointer {
	return Open(p, descriptor.Path(p, path), string(p.CString(mode))).File()
}

func fdopen(p *guest.Process, number int32, mode guest.Pointer) guest.Pointer {
	return Adopt(p, number, string(p.CString(mode))).File()
}

// Adopt puts a stream on a descriptor, as fdopen does. It returns nil if it cannot.
func Adopt(p *guest.Process, number int32, mode string) *Stream {
	flags, ok := parseMode(p, mode)
	if !ok {
		return nil
	}
	return newStream(p, flags, func() (device, error) {
		opened := fileDevice{descriptor.Of(p), number}
		file, err := opened.table.File(number)
		if err != nil {
			return nil, err
		}
		if access := file.Flags & descriptor.AccessModes; access != os.O_RDWR && access != flags&descriptor.AccessModes {
			return nil, errno.EINVAL
		}
		file.Flags |= flags & os.O_APPEND
		opened.startAppending(flags)
		return opened, nil
	})
}

func tmpfile(p *guest.Process) guest.Pointer {
	return newStream(p, os.O_RDWR, func() (device, error) {
		number, err := descriptor.Of(p).Temporary()
		return fileDevice{descriptor.Of(p), number}, err
	}).File()
}

func freopen(p *guest.Process, path, mode, file guest.Pointer) guest.Pointer {
	s := StreamAt(p, file)
	flags, ok := modeAt(p, mode)
	_ = s.Flush() // C has freopen ignore what goes wrong with the old file
	if ok && path == 0 {
		s.reset(s.device, flags)
		return file
	}
	var opened fileDevice
	var err error = errno.EINVAL
	if ok {
		opened, err = openFile(p, descriptor.Path(p, path), flags)
	}
	if err != nil {
		_ = s.detach()
		descriptor.Fail(p, err)
		return 0
	}
	s.reset(inPlaceOf(s.device, opened), flags)
	return file
}

// inPlaceOf closes a device and moves a file to its descriptor, so that a reopened stdout is still 1.
func inPlaceOf(old device, opened fileDevice) device {
	file, ok := old.(fileDevice)
	switch {
	case file == opened:
		return opened
	case ok && file.table.Replace(opened.number, file.number) == nil:
		_ = opened.Close()
		return file
	}
	_ = old.Close()
	return opened
}

func fclose(p *guest.Process, file guest.Pointer) int32 { return status(StreamAt(p, file).Close()) }

// status is the result of a function that gives zero or EOF.
func status(err error) int32 {
	if err != nil {
		return EOF
	}
	return 0
}

func fileno(p *guest.Process, file guest.Pointer) int32 { return StreamAt(p, file).Descriptor() }

// Descriptor returns the number of the file under the stream, or -1.
func (s *Stream) Descriptor() int32 {
	if opened, ok := s.device.(fileDevice); ok && opened.number >= 0 {
		return opened.number
	}
	errno.Set(s.process, errno.EBADF)
	return -1
}

func openH() guest.Library {
	return guest.Library{
		Header: "stdio.h",
		Functions: []guest.Function{
			guest.Func2("fopen", fopen).Also("fopen64"),
			guest.Func2("fdopen", fdopen),
			guest.Func3("freopen", freopen).Also("freopen64"),
			guest.Func0("tmpfile", tmpfile).Also("tmpfile64"),
			guest.Func3("fmemopen", fmemopen),
			guest.Func2("open_memstream", openMemstream),
			guest.Func1("fclose", fclose),
			guest.Func1("fileno", fileno).Also("fileno_unlocked", "_fileno"),
			guest.Func1("__acrt_iob_func", windowsStandard),
		},
		Variables: []*guest.Variable{
			standardVariable("stdin", 0), standardVariable("__stdinp", 0),
			standardVariable("stdout", 1), standardVariable("__stdoutp", 1),
			standardVariable("stderr", 2), standardVariable("__stderrp", 2),
		},
	}
}
