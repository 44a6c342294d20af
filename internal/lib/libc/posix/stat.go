package posix

import (
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
)

// A statLayout is a target's struct stat.
type statLayout struct {
	bytes                                   int
	device, inode, links, mode, user, group member
	size, blockSize, blocks, special        member
	times                                   member // the first tv_sec of three timespecs
}

var (
	x8664Stat = statLayout{
		bytes: 144, device: member{0, 8}, inode: member{8, 8}, links: member{16, 8}, mode: member{24, 4},
		user: member{28, 4}, group: member{32, 4}, special: member{40, 8},
		size: member{48, 8}, blockSize: member{56, 8}, blocks: member{64, 8}, times: member{72, 8},
	}
	genericStat = statLayout{
		bytes: 128, device: member{0, 8}, inode: member{8, 8}, mode: member{16, 4}, links: member{20, 4},
		user: member{24, 4}, group: member{28, 4}, special: member{32, 8},
		size: member{48, 8}, blockSize: member{56, 4}, blocks: member{64, 8}, times: member{72, 8},
	}
	i386Stat = statLayout{
		bytes: 88, device: member{0, 8}, inode: member{12, 4}, mode: member{16, 4}, links: member{20, 4},
		user: member{24, 4}, group: member{28, 4}, special: member{32, 8},
		size: member{44, 4}, blockSize: member{48, 4}, blocks: member{52, 4}, times: member{56, 4},
	}
	i386Stat64 = statLayout{
		bytes: 96, device: member{0, 8}, inode: member{88, 8}, mode: member{16, 4}, links: member{20, 4},
		user: member{24, 4}, group: member{28, 4}, special: member{32, 8},
		size: member{44, 8}, blockSize: member{52, 4}, blocks: member{56, 8}, times: member{64, 4},
	}
	darwinStat = statLayout{
		bytes: 144, device: member{0, 4}, mode: member{4, 2}, links: member{6, 2}, inode: member{8, 8},
		user: member{16, 4}, group: member{20, 4}, special: member{24, 4},
		size: member{96, 8}, blockSize: member{112, 4}, blocks: member{104, 8}, times: member{32, 8},
	}
)

// An offsetWidth tells a function such as stat64 from its twin, stat. On i386 their structs differ.
type offsetWidth bool

const (
	nativeOffsets offsetWidth = false
	largeOffsets  offsetWidth = true
)

func (w offsetWidth) statLayout(p *guest.Process) *statLayout {
	switch target := p.Target; {
	case target.System == abi.Darwin:
		return &darwinStat
	case target.System == abi.Windows, target.PointerSize < 8 && target.Arch != abi.I386:
		p.Unsupported("the layout of struct stat is not known for this target")
	case target.Arch == abi.X8664:
		return &x8664Stat
	case target.Arch == abi.I386 && w == largeOffsets:
		return &i386Stat64
	case target.Arch == abi.I386:
		return &i386Stat
	}
	return &genericStat
}

func (l *statLayout) encode(info host.Info) []byte {
	const blockSize = 4096
	record := make([]byte, l.bytes)
	l.device.put(record, info.Device)
	l.inode.put(record, info.Inode)
	l.links.put(record, info.Links)
	l.mode.put(record, modeOf(info.Mode))
	l.user.put(record, uint64(info.User))
	l.group.put(record, uint64(info.Group))
	l.size.put(record, uint64(info.Size))
	l.blockSize.put(record, blockSize)
	l.blocks.put(record, uint64(info.Sectors))
	l.special.put(record, info.SpecialDevice)
	for i, instant := range []time.Time{info.Accessed, info.Modified, info.Changed} {
		if instant.IsZero() {
			continue
		}
		timespec := record[2*i*l.times.size:]
		l.times.put(timespec, uint64(instant.Unix()))
		l.times.put(timespec[l.times.size:], uint64(instant.Nanosecond()))
	}
	return record
}

func (w offsetWidth) storeStat(p *guest.Process, at guest.Pointer, info host.Info, err error) int32 {
	if err == nil {
		p.Store(at, w.statLayout(p).encode(info))
	}
	return descriptor.Status(p, err)
}

func (w offsetWidth) stat(p *guest.Process, path, at guest.Pointer) int32 {
	info, err := p.Host.Stat(descriptor.Path(p, path), true)
	return w.storeStat(p, at, info, err)
}

func (w offsetWidth) lstat(p *guest.Process, path, at guest.Pointer) int32 {
	info, err := p.Host.Stat(descriptor.Path(p, path), false)
	return w.storeStat(p, at, info, err)
}

func (w offsetWidth) fstat(p *guest.Process, number int32, at guest.Pointer) int32 {
	return withFile(p, number, func(file *descriptor.File) (int32, error) {
		info, err := file.Describe()
		return w.storeStat(p, at, info, err), nil
	})
}

func mkdir(p *guest.Process, path guest.Pointer, mode uint32) int32 {
	return descriptor.Status(p, p.Host.MakeDirectory(descriptor.Path(p, path), permissionsOf(mode)))
}

func chmod(p *guest.Process, path guest.Pointer, mode uint32) int32 {
	return descriptor.Status(p, p.Host.Chmod(descriptor.Path(p, path), permissionsOf(mode)))
}

func fchmod(p *guest.Process, number int32, mode uint32) int32 {
	return withFile(p, number, func(file *descriptor.File) (int32, error) {
		return 0, file.SetPermissions(permissionsOf(mode))
	})
}

func (w offsetWidth) fstatat(p *guest.Process, directory int32, path, at guest.Pointer, flags int32) int32 {
	return describeAt(p, directory, path, flags, func(info host.Info) { p.Store(at, w.statLayout(p).encode(info)) })
}

// describeAt gives a function what is known of the file that the arguments of fstatat name, unless there is none.
func describeAt(p *guest.Process, directory int32, path guest.Pointer, flags int32, take func(host.Info)) int32 {
	pass := func(info host.Info, err error) (int32, error) {
		if err == nil {
			take(info)
		}
		return descriptor.Status(p, err), nil
	}
	constants := constantsOf(p.Target)
	if flags&constants.emptyPath != 0 && descriptor.Path(p, path) == "" && directory != constants.workingDirectory {
		return withFile(p, directory, func(file *descriptor.File) (int32, error) { return pass(file.Describe()) })
	}
	return withPathAt(p, directory, path, func(path string) (int32, error) {
		return pass(p.Host.Stat(path, flags&constants.linkItself == 0))
	})
}

func statH() guest.Library {
	return guest.Library{Header: "sys/stat.h", Functions: []guest.Function{
		guest.Func2("stat", nativeOffsets.stat),
		guest.Func2("lstat", nativeOffsets.lstat),
		guest.Func2("fstat", nativeOffsets.fstat),
		guest.Func2("stat64", largeOffsets.stat),
		guest.Func2("lstat64", largeOffsets.lstat),
		guest.Func2("fstat64", largeOffsets.fstat),
		guest.Func2("mkdir", mkdir),
		guest.Func2("chmod", chmod),
		guest.Func2("fchmod", fchmod),
		guest.Func4("fstatat", nativeOffsets.fstatat),
		guest.Func4("fstatat64", largeOffsets.fstatat),
		guest.Func5("statx", statx),
		guest.Func1("gnu_dev_major", majorOf),
		guest.Func1("gnu_dev_minor", minorOf),
		guest.Func2("gnu_dev_makedev", deviceOf),
	}}
}
