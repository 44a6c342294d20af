package posix

import (
	"io/fs"
	"os"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// apply sets the flags that the library itself carries out.
func (c openConstants) apply(table *descriptor.Table, number, flags int32) {
	file, _ := table.File(number)
	file.Flags |= c.hostFlags(flags) & host.NonBlocking
	*table.CloseOnExec(number) = flags&c.closeOnExec != 0
}

// checkKind carries out O_NOFOLLOW and O_DIRECTORY.
func (c openConstants) checkKind(p *guest.Process, path string, flags int32) error {
	if flags&(c.noFollow|c.directory) == 0 {
		return nil
	}
	switch info, err := p.Host.Stat(path, flags&c.noFollow == 0); {
	case err != nil: // the open that follows reports the error, or creates the file
	case flags&c.directory != 0 && !info.Mode.IsDir():
		return errno.ENOTDIR
	case info.Mode&fs.ModeSymlink != 0:
		return errno.ELOOP
	}
	return nil
}

func openPath(p *guest.Process, path string, flags int32, mode uint32) (int32, error) {
	constants, table := constantsOf(p.Target), descriptor.Of(p)
	if flags&constants.pathOnly != 0 {
		p.Unsupported("open cannot honour O_PATH")
	}
	if err := constants.checkKind(p, path, flags); err != nil {
		return -1, err
	}
	if flags&constants.temporary != 0 {
		return -1, errno.ENOTSUP // as on a file system without O_TMPFILE, which callers must allow for
	}
	number, err := table.Open(path, constants.hostFlags(flags), permissionsOf(mode))
	if err == nil {
		constants.apply(table, number, flags)
	}
	return number, err
}

func open(p *guest.Process, path guest.Pointer, flags int32, rest guest.Rest) int32 {
	return openat(p, constantsOf(p.Target).workingDirectory, path, flags, rest)
}

func openat(p *guest.Process, directory int32, path guest.Pointer, flags int32, rest guest.Rest) int32 {
	var mode uint32
	if flags&constantsOf(p.Target).create != 0 {
		mode = uint32(rest.Uint(4))
	}
	return withPathAt(p, directory, path, func(path string) (int32, error) { return openPath(p, path, flags, mode) })
}

// withPathAt makes a call on a path that starts at an open directory.
func withPathAt(p *guest.Process, directory int32, path guest.Pointer, call func(string) (int32, error)) int32 {
	name := descriptor.Path(p, path)
	if directory == constantsOf(p.Target).workingDirectory || name == "" || strings.HasPrefix(name, "/") {
		result, err := call(name)
		return descriptor.Result(p, result, err)
	}
	return withFile(p, directory, func(file *descriptor.File) (int32, error) {
		if file.Path == "" {
			return -1, errno.ENOTDIR
		}
		return call(file.Path + "/" + name)
	})
}

func unlinkat(p *guest.Process, directory int32, path guest.Pointer, flags int32) int32 {
	return withPathAt(p, directory, path, func(path string) (int32, error) {
		switch flags {
		case 0:
			return 0, p.Host.Unlink(path)
		case constantsOf(p.Target).removeDirectory:
			return 0, p.Host.RemoveDirectory(path)
		}
		return -1, errno.EINVAL
	})
}

func creat(p *guest.Process, path guest.Pointer, mode uint32) int32 {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	number, err := descriptor.Of(p).Open(descriptor.Path(p, path), flags, permissionsOf(mode))
	return descriptor.Result(p, number, err)
}

// The commands of fcntl.
const (
	duplicate = iota
	getDescriptorFlags
	setDescriptorFlags
	getFileFlags
	setFileFlags
)

// closeOnExecFlag is FD_CLOEXEC.
const closeOnExecFlag = 1

func fcntl(p *guest.Process, number, command int32, rest guest.Rest) int32 {
	constants, table := constantsOf(p.Target), descriptor.Of(p)
	return withFile(p, number, func(file *descriptor.File) (int32, error) {
		switch command {
		case duplicate, constants.duplicateCloseOnExec:
			copied, err := table.Duplicate(number, int32(rest.Int(4)))
			if err == nil {
				*table.CloseOnExec(copied) = command != duplicate
			}
			return copied, err
		case getDescriptorFlags:
			return flagIf(*table.CloseOnExec(number), closeOnExecFlag), nil
		case setDescriptorFlags:
			*table.CloseOnExec(number) = rest.Int(4)&closeOnExecFlag != 0
		case getFileFlags:
			return int32(file.Flags)&accessModes |
				flagIf(file.Flags&os.O_APPEND != 0, constants.append) |
				flagIf(file.Flags&host.NonBlocking != 0, constants.nonBlocking), nil
		case setFileFlags:
			const changeable = os.O_APPEND | host.NonBlocking
			file.Flags = file.Flags&^changeable | constants.hostFlags(int32(rest.Int(4)))&changeable
		default:
			return 0, otherCommand(p, file, command, rest)
		}
		return 0, nil
	})
}

func otherCommand(p *guest.Process, file *descriptor.File, command int32, rest guest.Rest) error {
	if locking, layout := lockCommandOf(p.Target, command); layout != nil {
		return layout.run(p, file, locking, rest.Pointer())
	}
	// Every system's commands lie in these ranges, the second of which is Linux's own.
	if 0 < command && command < 128 || 1024 <= command && command < 1040 {
		p.Unsupported("irrun's fcntl lacks command %d", command)
	}
	return errno.EINVAL
}

func fcntlH() guest.Library {
	return guest.Library{Header: "fcntl.h", Functions: []guest.Function{
		guest.Func3("open", open).Also("open64", "__open_2", "__open64_2", "_open"),
		guest.Func4("openat", openat).Also("openat64", "__openat_2", "__openat64_2"),
		guest.Func3("unlinkat", unlinkat),
		guest.Func2("creat", creat).Also("creat64"),
		guest.Func3("fcntl", fcntl).Also("fcntl64"),
	}}
}
