package posix

import (
	"os"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
)

// openConstants are the numbers in a target's fcntl.h.
type openConstants struct {
	// The flags that begin with O_.
	create, exclusive, truncate, append           int32
	nonBlocking, directory, noFollow, closeOnExec int32
	synchronous, pathOnly, temporary              int32

	duplicateCloseOnExec int32 // F_DUPFD_CLOEXEC

	// AT_FDCWD, AT_REMOVEDIR, AT_SYMLINK_NOFOLLOW and AT_EMPTY_PATH.
	workingDirectory, removeDirectory, linkItself, emptyPath int32
}

func constantsOf(target *abi.Target) openConstants {
	switch target.System {
	case abi.Darwin:
		return openConstants{
			create: 0x200, exclusive: 0x800, truncate: 0x400, append: 0x8,
			nonBlocking: 0x4, directory: 0x100000, noFollow: 0x100, closeOnExec: 0x1000000, synchronous: 0x400080,
			duplicateCloseOnExec: 67, workingDirectory: -2, removeDirectory: 0x80, linkItself: 0x20,
		}
	case abi.Windows:
		return openConstants{create: 0x100, exclusive: 0x400, truncate: 0x200, append: 0x8}
	}
	linux := openConstants{
		create: 0x40, exclusive: 0x80, truncate: 0x200, append: 0x400,
		nonBlocking: 0x800, directory: 0x10000, noFollow: 0x20000, closeOnExec: 0x80000,
		synchronous: 0x1000, pathOnly: 0x200000, temporary: 0x400000,
		duplicateCloseOnExec: 1030,
		workingDirectory:     -100, removeDirectory: 0x200, linkItself: 0x100, emptyPath: 0x1000,
	}
	if target.Arch == abi.AArch64 {
		linux.directory, linux.noFollow = 0x4000, 0x8000
	}
	return linux
}

// accessModes are numbered alike on every target and every host.
const accessModes = int32(descriptor.AccessModes)

func (c openConstants) hostFlags(flags int32) int {
	translated := int(flags & accessModes)
	for inC, inGo := range map[int32]int{
		c.create: os.O_CREATE, c.exclusive: os.O_EXCL, c.truncate: os.O_TRUNC, c.append: os.O_APPEND,
		c.nonBlocking: host.NonBlocking, c.synchronous: os.O_SYNC,
	} {
		if flags&inC != 0 {
			translated |= inGo
		}
	}
	return translated
}

func flagIf(set bool, flag int32) int32 {
	if set {
		return flag
	}
	return 0
}
