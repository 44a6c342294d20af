package posix

import (
	"io/fs"

	"github.com/irrun/irrun/internal/memory"
	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/descriptor"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// A mapping is a heap block of whole pages, so its bounds are checked like any
// other's. Its protection is not: an object is writable all through, or not at all.

const (
	protectWrite = 0x2
	mapShared    = 0x1
	mapPrivate   = 0x2
	mapFixed     = 0x10
)

func mapAnonymous(target *abi.Target) int32 {
	if target.System == abi.Darwin {
		return 0x1000
	}
	return 0x20
}

// A mappingSet keeps mappings, and what they point at, from being garbage or lost.
type mappingSet map[guest.Pointer]struct{}

var mappings = guest.NewState(func(*guest.Process) *mappingSet { return &mappingSet{} })

func (s *mappingSet) HeldPointers(visit func(guest.Pointer)) {
	for start := range *s {
		visit(start)
	}
}

func wholePages(size uint64) uint64 { return max(size, (size+pageSize-1)&^(pageSize-1)) }

// mappedFile returns the file that a mapping is to be a copy of, or nil for an anonymous one.
func mappedFile(p *guest.Process, protection, flags, number int32) (*descriptor.File, error) {
	if flags&mapAnonymous(p.Target) != 0 {
		return nil, nil
	}
	file, err := descriptor.Of(p).File(number)
	if err != nil {
		return nil, err
	}
	sharesWrites := flags&mapShared != 0 && protection&protectWrite != 0
	if !descriptor.Readable(file.Flags) || sharesWrites && !descriptor.Writable(file.Flags) {
		return nil, errno.EACCES
	}
	if info, err := file.Describe(); err != nil || info.Mode&(fs.ModeDir|fs.ModeNamedPipe|fs.ModeSocket) != 0 {
		return nil, errno.ENODEV
	}
	if sharesWrites {
		p.Unsupported("mmap cannot share writes with a file; use MAP_PRIVATE, or write")
	}
	return file, nil
}

func mmap(p *guest.Process, at guest.Pointer, size uint64, protection, flags, number int32, offset int64) int64 {
	size = wholePages(size)
	file, err := mappedFile(p, protection, flags, number)
	isAligned := offset%pageSize == 0 && (flags&mapFixed == 0 || at.Address()%pageSize == 0)
	if err == nil && (size == 0 || offset < 0 || !isAligned || flags&(mapShared|mapPrivate) == 0) {
		err = errno.EINVAL
	}
	if err == nil {
		at, err = placeMapping(p, at, size, flags)
	}
	if err == nil && file != nil {
		if _, err = mover(scatter).at(p, file, span{at, size}, offset); err != nil {
			munmap(p, at, size)
		}
	}
	return descriptor.Result(p, int64(at), err)
}

func placeMapping(p *guest.Process, at guest.Pointer, size uint64, flags int32) (guest.Pointer, error) {
	if flags&mapFixed != 0 {
		if object, _ := p.Find(at); object.Family != memory.Mapped {
			p.Unsupported("mmap can honour MAP_FIXED only within an earlier mapping")
		}
		clear(p.Write(at, size))
		return at, nil
	}
	if at = p.Allocate(size, pageSize, memory.Mapped); at == 0 {
		return 0, errno.ENOMEM
	}
	(*mappings.Of(p))[at] = struct{}{}
	return at, nil
}

// munmap of a part leaves the mapping in place, since an object cannot be split.
func munmap(p *guest.Process, at guest.Pointer, size uint64) int32 {
	if size == 0 || at.Address()%pageSize != 0 {
		return descriptor.Status(p, errno.EINVAL)
	}
	object, _ := p.Find(at)
	if isPart := object.Family == memory.Mapped && object.State == memory.Live && (at != object.First || wholePages(size) < object.Size); !isPart {
		p.Free(at, memory.Mapped)
		delete(*mappings.Of(p), at)
	}
	return 0
}

// adjustPages is each of the calls that change nothing that a correct program can see.
func adjustPages(p *guest.Process, at guest.Pointer) int32 {
	if at.Address()%pageSize != 0 {
		return descriptor.Status(p, errno.EINVAL)
	}
	return 0
}

func madvise(p *guest.Process, at guest.Pointer, size uint64, advice int32) int32 {
	const dontNeed = 4
	status := adjustPages(p, at)
	if status == 0 && advice == dontNeed && p.Target.System == abi.Linux {
		clear(p.Write(at, wholePages(size)))
	}
	return status
}

func mmanH() guest.Library {
	return guest.Library{Header: "sys/mman.h", Functions: []guest.Function{
		guest.Func6("mmap", mmap).Also("mmap64"),
		guest.Func2("munmap", munmap),
		guest.Func1("mprotect", adjustPages).Also("msync"),
		guest.Func3("madvise", madvise),
	}}
}
