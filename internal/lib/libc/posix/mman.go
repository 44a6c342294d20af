package posix

import (
	"cmp"
	"io/fs"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A mapping is a heap block of whole pages.
// Package memory keeps the pages' protection, and package descriptor the file that they show.

const (
	mapShared  = 0x1
	mapPrivate = 0x2
	mapFixed   = 0x10

	// Linux alone has these.
	map32Bit          = 0x40
	mapGrowsDown      = 0x100
	mapFixedNoReplace = 0x100000
)

func mapAnonymous(target *abi.Target) int32 {
	if target.System == abi.Darwin {
		return 0x1000
	}
	return 0x20
}

// systemMemory makes roots of the mappings and of the memory below the program break.
// Neither they nor what they point at is collected, or reported as a leak.
type systemMemory struct{ space *memory.Memory }

var systemMemories = guest.NewState(func(p *guest.Process) *systemMemory { return &systemMemory{space: p.Heap()} })

func (s *systemMemory) HeldPointers(visit func(guest.Pointer)) {
	for block := range s.space.MappedBlocks() {
		visit(block)
	}
	visit(s.space.BreakBlock())
}

// wholePages rounds a size up. One that is too large for any mapping stays so, and does not wrap.
func wholePages(size uint64) uint64 {
	return (min(size, math.MaxUint32) + pageSize - 1) &^ (pageSize - 1)
}

func isPageAligned(at guest.Pointer) bool { return at.Address%pageSize == 0 }

// mappedFile returns the file that a mapping is to show, or nil for an anonymous one.
func mappedFile(p *guest.Process, state memory.PageState, flags, number int32) (*descriptor.File, error) {
	if flags&mapAnonymous(p.Target) != 0 {
		return nil, nil
	}
	file, err := descriptor.Of(p).File(number)
	if err != nil {
		return nil, err
	}
	sharesWrites := state&memory.Shared != 0 && state&memory.Writable != 0
	if !descriptor.Readable(file.Flags) || sharesWrites && !descriptor.Writable(file.Flags) {
		return nil, errno.EACCES
	}
	info, err := file.Describe()
	switch {
	case err != nil:
		return nil, err
	case info.Mode.IsRegular():
		return file, nil
	case file.Path == "/dev/zero":
		return nil, nil
	case info.Mode&fs.ModeDevice != 0 && mayBeMappable(file):
		p.Unsupported("mmap cannot map the device %s", file.Path)
	}
	return nil, errno.ENODEV
}

// mayBeMappable rules out the devices that natively cannot be mapped either.
func mayBeMappable(device *descriptor.File) bool {
	return device.Path != "" && device.Path != "/dev/null" && !device.IsTerminal()
}

// pointerResult is [descriptor.Result] for a call that returns a pointer, or -1 if it fails.
func pointerResult(p *guest.Process, result guest.Pointer, err error) guest.Pointer {
	if err != nil {
		descriptor.Fail(p, err)
		return p.AllOnes()
	}
	return result
}

func mmap(
	p *guest.Process, at guest.Pointer, size uint64, protection, flags int32, number guest.Carried, offset int64,
) guest.Pointer {
	if flags&mapAnonymous(p.Target) == 0 {
		p.Decide(number, 4)
	}
	start, err := mapPages(p, at, wholePages(size), protection, flags, number.Int32(), offset)
	return pointerResult(p, start, err)
}

func mapPages(
	p *guest.Process, at guest.Pointer, size uint64, protection, flags, number int32, offset int64,
) (guest.Pointer, error) {
	isFixed := flags&mapFixed != 0
	state := memory.PageState(protection) & memory.Protection
	if flags&mapShared != 0 {
		state |= memory.Shared
	}
	file, err := mappedFile(p, state, flags, number)
	switch {
	case err != nil:
		return guest.Null, err
	case size == 0, offset < 0, offset%pageSize != 0, flags&(mapShared|mapPrivate) == 0, isFixed && !isPageAligned(at):
		return guest.Null, errno.EINVAL
	case offset > math.MaxInt64/2:
		return guest.Null, errno.EOVERFLOW
	case p.Target.System == abi.Linux && flags&(map32Bit|mapGrowsDown|mapFixedNoReplace) != 0:
		p.Unsupported("mmap cannot honour MAP_32BIT, MAP_GROWSDOWN or MAP_FIXED_NOREPLACE")
	case file != nil:
		state |= memory.FromFile
	}
	if isFixed {
		at = p.Heap().Resolve(at) // the result has a tag, even if the program has computed the address
		err = remapPages(p, at, size, state)
	} else {
		at, err = newPages(p, size, state)
	}
	if err != nil || file == nil {
		return at, err
	}
	if err := descriptor.Map(p, file, offset, at, size, state&memory.Shared != 0); err != nil {
		munmap(p, at, size)
		return guest.Null, err
	}
	descriptor.RefuseAliases(p, at, size)
	return at, nil
}

func newPages(p *guest.Process, size uint64, state memory.PageState) (guest.Pointer, error) {
	at := systemMemories.Of(p).space.Map(size, state, p.Here())
	if at.IsNull() {
		return guest.Null, errno.ENOMEM
	}
	return at, nil
}

// remapPages is MAP_FIXED.
func remapPages(p *guest.Process, at guest.Pointer, size uint64, state memory.PageState) error {
	if !p.Heap().IsFromMmap(at, size) {
		p.Unsupported("mmap can honour MAP_FIXED only within an earlier mapping")
	}
	err := descriptor.Unmap(p, at, size)
	p.ZeroPages(at, size)
	p.Heap().SetPages(at, size, ^memory.PageState(0), state)
	return err
}

func munmap(p *guest.Process, at guest.Pointer, size uint64) int32 {
	if size == 0 || !isPageAligned(at) {
		return descriptor.Status(p, errno.EINVAL)
	}
	if at.IsNull() { // natively nothing lies there
		return 0
	}
	// The range may reach pages that belong to other mappings, and those stay.
	var err error
	runs, _ := p.Heap().Pages(at, wholePages(size))
	for _, run := range runs {
		if run.State&memory.FromFile != 0 {
			err = cmp.Or(err, descriptor.Unmap(p, run.Start, run.Size))
		}
	}
	if violation := p.Heap().Unmap(at, wholePages(size), p.Here()); violation != nil {
		panic(ending.BadAccess{Violation: violation})
	}
	return descriptor.Status(p, err)
}

func mremap(p *guest.Process, at guest.Pointer, oldSize, size uint64, flags int32) guest.Pointer {
	moved, err := resizeMapping(p, at, wholePages(oldSize), wholePages(size), flags)
	return pointerResult(p, moved, err)
}

// resizeMapping never grows a mapping in place.
// Programs must allow for that, since natively the next pages may be taken.
func resizeMapping(p *guest.Process, at guest.Pointer, oldSize, size uint64, flags int32) (guest.Pointer, error) {
	const mayMove = 1
	switch {
	case size == 0 || !isPageAligned(at):
		return guest.Null, errno.EINVAL
	case flags&^mayMove != 0 || oldSize == 0:
		p.Unsupported("mremap can only resize a mapping")
	case !p.Heap().IsFromMmap(at, oldSize):
		return guest.Null, errno.EFAULT
	case size < oldSize:
		munmap(p, at.After(size), oldSize-size)
	case size > oldSize && flags&mayMove == 0:
		return guest.Null, errno.ENOMEM
	case size > oldSize:
		return moveMapping(p, at, oldSize, size)
	}
	return at, nil
}

func moveMapping(p *guest.Process, at guest.Pointer, oldSize, size uint64) (guest.Pointer, error) {
	space := p.Heap()
	runs, _ := space.Pages(at, oldSize)
	state := runs[0].State &^ memory.BeyondFile
	if slices.ContainsFunc(runs, func(run memory.PageRun) bool { return run.State&^memory.BeyondFile != state }) {
		return guest.Null, errno.EFAULT // to the system, these are several mappings
	}
	moved := space.Map(size, state, p.Here())
	if moved.IsNull() {
		return guest.Null, errno.ENOMEM
	}
	if err := descriptor.MapLike(p, at, moved, size); err != nil {
		munmap(p, moved, size)
		return guest.Null, err
	}
	p.MovePages(moved, at, oldSize)
	munmap(p, at, oldSize)
	descriptor.RefuseAliases(p, moved, size)
	return moved, nil
}

func mmanH() guest.Library {
	return guest.Library{Header: "sys/mman.h", Functions: []guest.Function{
		guest.Func6("mmap", mmap).Also("mmap64"),
		guest.Func2("munmap", munmap),
		guest.Func4("mremap", mremap),
		guest.Func3("mprotect", mprotect),
		guest.Func3("msync", msync),
		guest.Func3("madvise", madvise),
		guest.Func2("posix_madvise", posixMadvise),
	}}
}
