package posix

import (
	"cmp"
	"errors"
	"io/fs"
	"os"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func unlink(p *guest.Process, path guest.Pointer) int32 {
	return descriptor.Status(p, p.Host.Unlink(descriptor.Path(p, path)))
}

func access(p *guest.Process, path guest.Pointer, rights uint32) int32 {
	return descriptor.Status(p, p.Host.Access(descriptor.Path(p, path), rights))
}

func rmdir(p *guest.Process, path guest.Pointer) int32 {
	return descriptor.Status(p, p.Host.RemoveDirectory(descriptor.Path(p, path)))
}

func chdir(p *guest.Process, path guest.Pointer) int32 {
	return descriptor.Status(p, p.Host.ChangeDirectory(descriptor.Path(p, path)))
}

func truncate(p *guest.Process, path guest.Pointer, size int64) int32 {
	table := descriptor.Of(p)
	number, err := table.Open(descriptor.Path(p, path), os.O_WRONLY|host.NonBlocking, 0)
	if err == nil {
		file, _ := table.File(number)
		err = cmp.Or(file.Truncate(size), table.Release(number))
	}
	return descriptor.Status(p, err)
}

// storeRealPath stores a path's absolute name in a buffer of some size.
// If the buffer is null it allocates one: of that size, or if that is zero, just large enough.
func storeRealPath(p *guest.Process, path string, buffer guest.Pointer, size uint64) guest.Pointer {
	resolved, err := p.Host.RealPath(path)
	needed := uint64(len(resolved)) + 1
	switch {
	case err != nil:
	case !buffer.IsNull() && size == 0:
		err = errno.EINVAL
	case size != 0 && size < needed:
		err = errno.ERANGE
	case buffer.IsNull():
		buffer = p.MallocUnwritten(max(size, needed))
		if buffer.IsNull() {
			err = errno.ENOMEM
		}
	}
	if err != nil {
		descriptor.Fail(p, err)
		return guest.Null
	}
	p.StoreCString(buffer, []byte(resolved))
	return buffer
}

func getcwd(p *guest.Process, buffer guest.Pointer, size uint64) guest.Pointer {
	return storeRealPath(p, ".", buffer, size)
}

func realpath(p *guest.Process, path, buffer guest.Pointer) guest.Pointer {
	if buffer.IsNull() {
		return storeRealPath(p, descriptor.Path(p, path), guest.Null, 0)
	}
	return storeRealPath(p, descriptor.Path(p, path), buffer, descriptor.PathMax)
}

// createUnique fills in the XXXXXX before a template's suffix until a name is new.
func createUnique(p *guest.Process, template guest.Pointer, suffix int, create func(path string) error) error {
	const placeholder, attempts = "XXXXXX", 100
	name := p.CString(template)
	end := len(name) - suffix
	if suffix < 0 || end < len(placeholder) || string(name[end-len(placeholder):end]) != placeholder {
		return errno.EINVAL
	}
	letters := make([]byte, len(placeholder))
	for range attempts {
		descriptor.Scramble(p, letters)
		p.StorePiece(template, uint64(end-len(letters)), letters, 0)
		if err := create(descriptor.Path(p, template)); !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return errno.EEXIST
}

func mkstemps(p *guest.Process, template guest.Pointer, suffix int32) int32 {
	var number int32
	err := createUnique(p, template, int(suffix), func(path string) (err error) {
		number, err = descriptor.Of(p).Open(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
		return err
	})
	return descriptor.Result(p, number, err)
}

func mkstemp(p *guest.Process, template guest.Pointer) int32 { return mkstemps(p, template, 0) }

func mkdtemp(p *guest.Process, template guest.Pointer) guest.Pointer {
	create := func(path string) error { return p.Host.MakeDirectory(path, 0o700) }
	if err := createUnique(p, template, 0, create); err != nil {
		descriptor.Fail(p, err)
		return guest.Null
	}
	return template
}

func pathsH() guest.Library {
	return guest.Library{Header: "unistd.h", Functions: []guest.Function{
		guest.Func1("unlink", unlink),
		guest.Func2("access", access),
		guest.Func1("rmdir", rmdir),
		guest.Func1("chdir", chdir),
		guest.Func2("truncate", truncate).Also("truncate64"),
		guest.Func2("getcwd", getcwd).Also("__getcwd_chk"),
	}}
}

func stdlibH() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: []guest.Function{
		guest.Func2("realpath", realpath).Also("__realpath_chk"),
		guest.Func1("mkstemp", mkstemp).Also("mkstemp64"),
		guest.Func2("mkstemps", mkstemps).Also("mkstemps64"),
		guest.Func1("mkdtemp", mkdtemp),
	}}
}
