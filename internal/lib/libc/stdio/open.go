package stdio

import (
	"os"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/failures"
)

// A mode is what the second argument of fopen asks for.
type mode struct {
	flags       int // those of [os.OpenFile]
	closeOnExec bool
}

// parseMode reads a mode such as "r+b". It sets errno for a bad one.
func parseMode(p *guest.Process, text string) (m mode, ok bool) {
	text, options, _ := strings.Cut(text, ",")
	if strings.HasPrefix(options, "ccs") {
		p.Unsupported("fopen cannot honour ccs=; choose UTF-8 with setlocale")
	}
	switch {
	case strings.HasPrefix(text, "r"):
		m.flags = os.O_RDONLY
	case strings.HasPrefix(text, "w"):
		m.flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case strings.HasPrefix(text, "a"):
		m.flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	default:
		errno.Set(p, errno.EINVAL)
		return m, false
	}
	if strings.Contains(text, "+") {
		m.flags = m.flags&^descriptor.AccessModes | os.O_RDWR
	}
	if strings.Contains(text, "x") {
		m.flags |= os.O_EXCL
	}
	m.closeOnExec = strings.Contains(text, "e")
	return m, true
}

// modeAt reads as many letters as glibc heeds.
func modeAt(p *guest.Process, at guest.Pointer) string { return string(p.CStringN(at, 7)) }

func (m mode) open(p *guest.Process, path string) (fileDevice, error) {
	number, err := descriptor.Of(p).Open(path, m.flags, 0o666)
	opened := deviceOn(p, number)
	if err == nil {
		*opened.table.CloseOnExec(number) = m.closeOnExec
		opened.startAppending(m.flags)
	}
	return opened, err
}

// Open opens a file as fopen does. It returns nil if it cannot.
func Open(p *guest.Process, path, mode string) *Stream {
	m, ok := parseMode(p, mode)
	if !ok {
		return nil
	}
	return newStream(p, m.flags, func() (device, error) { return m.open(p, path) })
}

func fopen(p *guest.Process, path, mode guest.Pointer) guest.Pointer {
	return failures.Opening(p, Open(p, descriptor.Path(p, path), modeAt(p, mode)).File(), path)
}

func fdopen(p *guest.Process, number int32, mode guest.Pointer) guest.Pointer {
	return Adopt(p, number, modeAt(p, mode)).File()
}

// Adopt puts a stream on a descriptor, as fdopen does. It returns nil if it cannot.
func Adopt(p *guest.Process, number int32, mode string) *Stream {
	m, ok := parseMode(p, mode)
	if !ok {
		return nil
	}
	s := newStream(p, m.flags, func() (device, error) {
		opened := deviceOn(p, number)
		file, err := opened.table.File(number)
		if err != nil {
			return nil, err
		}
		access, wanted := file.Flags&descriptor.AccessModes, m.flags&descriptor.AccessModes
		if access != os.O_RDWR && access != wanted {
			return nil, errno.EINVAL
		}
		if file.Flags&os.O_APPEND == 0 {
			opened.startAppending(m.flags)
		}
		file.Flags |= m.flags & os.O_APPEND
		return opened, nil
	})
	if s != nil && descriptor.IsStandard(number) { // to close it would close a standard stream
		p.NoteClosed(s.opening)
	}
	return s
}

func tmpfile(p *guest.Process) guest.Pointer {
	return newStream(p, os.O_RDWR, func() (device, error) {
		number, err := descriptor.Of(p).Temporary()
		return deviceOn(p, number), err
	}).File()
}

func freopen(p *guest.Process, path, mode, file guest.Pointer) guest.Pointer {
	s := StreamAt(p, file)
	m, ok := parseMode(p, modeAt(p, mode))
	_ = s.Flush() // C has freopen ignore what goes wrong with the old file
	var err error
	switch own := s.path(); {
	case !ok:
		err = errno.EINVAL
	case !path.IsNull():
		err = s.reopen(descriptor.Path(p, path), m)
	case own != "":
		err = s.reopen(own, m)
	default:
		s.reset(s.device, m.flags)
		return file
	}
	if err != nil {
		_ = s.detach()
		descriptor.Fail(p, err)
		return guest.Null
	}
	return file
}

// path returns the name by which the stream's file can be opened again, if there is one.
func (s *Stream) path() string {
	opened, ok := s.device.(fileDevice)
	if !ok {
		return ""
	}
	file, err := opened.table.File(opened.number)
	if err != nil || file.Path == "" {
		return ""
	}
	if _, err := s.process.Host.Stat(file.Path, true); err != nil {
		return ""
	}
	return file.Path
}

func (s *Stream) reopen(path string, m mode) error {
	opened, err := m.open(s.process, path)
	if err == nil {
		opened = inPlaceOf(s.device, opened)
		*opened.table.CloseOnExec(opened.number) = m.closeOnExec
		s.reset(opened, m.flags)
		s.noteOpened()
	}
	return err
}

// inPlaceOf closes a device and moves a file to its descriptor, so that a reopened stdout is still 1.
func inPlaceOf(old device, opened fileDevice) fileDevice {
	file, ok := old.(fileDevice)
	if file == opened { // the program had closed the old descriptor, and the new file took its number
		return opened
	}
	if ok {
		if err := file.table.Replace(opened.number, file.number); err == nil {
			_ = opened.Close()
			return file
		}
	}
	_ = old.Close()
	return opened
}

func fclose(p *guest.Process, file guest.Pointer) int32 { return status(StreamAt(p, file).Close()) }

// fcloseall, in glibc, only flushes.
func fcloseall(p *guest.Process) int32 { return fflush(p, guest.Null) }

// status is the result of a function that gives zero or EOF.
func status(err error) int32 {
	if err != nil {
		return EOF
	}
	return 0
}

func fileno(p *guest.Process, file guest.Pointer) int32 { return find(p, file).Descriptor() }

// Descriptor returns the number of the file under the stream, or -1.
func (s *Stream) Descriptor() int32 {
	if opened, ok := s.device.(fileDevice); ok && opened.number >= 0 {
		return opened.number
	}
	errno.Set(s.process, errno.EBADF)
	return -1
}

func openH() guest.Library {
	return header("stdio.h", []guest.Function{
		guest.Func2("fopen", fopen).Also("fopen64"),
		guest.Func2("fdopen", fdopen),
		guest.Func3("freopen", freopen).Also("freopen64"),
		guest.Func0("tmpfile", tmpfile).Also("tmpfile64"),
		guest.Func1("fclose", fclose),
		guest.Func0("fcloseall", fcloseall),
		guest.Func1("fileno", fileno).Also("fileno_unlocked", "_fileno"),
	})
}
