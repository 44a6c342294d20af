package posix

import (
	"io"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// withFile makes a call on a descriptor's file. It turns an error into -1 and errno.
func withFile[T int32 | int64](p *guest.Process, number int32, call func(*descriptor.File) (T, error)) T {
	var result T
	file, err := descriptor.Of(p).File(number)
	if err == nil {
		result, err = call(file)
	}
	return descriptor.Result(p, result, err)
}

func closeDescriptor(p *guest.Process, number int32) int32 {
	return descriptor.Status(p, descriptor.Of(p).Release(number))
}

func dup(p *guest.Process, original int32) int32 {
	number, err := descriptor.Of(p).Duplicate(original, 0)
	return descriptor.Result(p, number, err)
}

func dup2(p *guest.Process, original, number int32) int32 {
	return descriptor.Result(p, number, descriptor.Of(p).Replace(original, number))
}

func pipe2(p *guest.Process, ends guest.Pointer, flags int32) int32 {
	constants, table := constantsOf(p.Target), descriptor.Of(p)
	if flags&^(constants.nonBlocking|constants.closeOnExec) != 0 {
		return descriptor.Status(p, errno.EINVAL)
	}
	reading, writing, err := table.Pipe()
	if err == nil {
		constants.apply(table, reading, flags)
		constants.apply(table, writing, flags)
		p.StoreUint(ends, 8, uint64(writing)<<32|uint64(reading)) // both ints of the array
	}
	return descriptor.Status(p, err)
}

func pipe(p *guest.Process, ends guest.Pointer) int32 { return pipe2(p, ends, 0) }

func lseek(p *guest.Process, number int32, offset int64, whence int32) int64 {
	return withFile(p, number, func(file *descriptor.File) (int64, error) {
		if whence < io.SeekStart || whence > io.SeekEnd {
			return -1, errno.EINVAL
		}
		return file.Seek(offset, int(whence))
	})
}

func ftruncate(p *guest.Process, number int32, size int64) int32 {
	return withFile(p, number, func(file *descriptor.File) (int32, error) { return 0, file.Truncate(size) })
}

func fsync(p *guest.Process, number int32) int32 {
	return withFile(p, number, func(file *descriptor.File) (int32, error) { return 0, file.Sync() })
}

func fchown(p *guest.Process, number, user, group int32) int32 {
	return withFile(p, number, func(file *descriptor.File) (int32, error) {
		return 0, file.SetOwner(int(user), int(group))
	})
}

func isatty(p *guest.Process, number int32) bool {
	return withFile(p, number, func(file *descriptor.File) (int32, error) {
		if !file.IsTerminal() {
			return -1, errno.ENOTTY
		}
		return 0, nil
	}) == 0
}

func descriptorsH() guest.Library {
	return guest.Library{Header: "unistd.h", Functions: []guest.Function{
		guest.Func1("close", closeDescriptor).Also("_close"),
		guest.Func1("dup", dup),
		guest.Func2("dup2", dup2),
		guest.Func1("pipe", pipe),
		guest.Func2("pipe2", pipe2),
		guest.Func3("lseek", lseek).Also("lseek64"),
		guest.Func2("ftruncate", ftruncate).Also("ftruncate64"),
		guest.Func1("fsync", fsync).Also("fdatasync"),
		guest.Func3("fchown", fchown),
		guest.Func1("isatty", isatty).Also("_isatty"),
	}}
}
