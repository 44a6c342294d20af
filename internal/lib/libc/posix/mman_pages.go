package posix

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// These calls act on pages that are mapped already.

// pagesAt describes a range that a call is to act on.
// For live memory that is no mapping, such as a global, it gives no runs and no error.
func pagesAt(p *guest.Process, at guest.Pointer, size uint64) ([]memory.PageRun, error) {
	if !isPageAligned(at) {
		return nil, errno.EINVAL
	}
	runs, isMapped := p.Heap().Pages(at, size)
	isHole := func(run memory.PageRun) bool { return run.State&memory.Unmapped != 0 }
	object, exists := p.Find(at)
	switch {
	case size == 0 || isMapped:
		return runs, nil
	case slices.ContainsFunc(runs, isHole), !exists, object.State != memory.Live, object.Family == memory.Mapped:
		return nil, errno.ENOMEM
	}
	return runs, nil
}

func mprotect(p *guest.Process, at guest.Pointer, size uint64, protection int32) int32 {
	size = wholePages(size)
	wanted := memory.PageState(protection) & memory.Protection
	if int32(wanted) != protection {
		return descriptor.Status(p, errno.EINVAL)
	}
	if _, err := pagesAt(p, at, size); err != nil || size == 0 {
		return descriptor.Status(p, err)
	}
	if wanted&memory.Writable != 0 && !descriptor.MayWriteThrough(p, at, size) {
		return descriptor.Status(p, errno.EACCES)
	}
	hasChanged := p.Heap().SetPages(at, size, memory.Protection, wanted)
	if hasChanged {
		descriptor.RefuseAliases(p, at, size)
		return 0
	}
	// Any other memory can only be given the protection that it has.
	object, _ := p.Find(at)
	wantsReadOnly := wanted&memory.Writable == 0
	if wanted == 0 || object.ReadOnly != wantsReadOnly {
		p.Unsupported("mprotect can change only memory from mmap or malloc")
	}
	return 0
}

func msync(p *guest.Process, at guest.Pointer, size uint64, flags int32) int32 {
	const async, invalidate = 1, 2
	durable := int32(4) // MS_SYNC
	if p.Target.System == abi.Darwin {
		durable = 0x10
	}
	isUnknown := flags&^(async|invalidate|durable) != 0
	isContradictory := flags&async != 0 && flags&durable != 0
	if isUnknown || isContradictory {
		return descriptor.Status(p, errno.EINVAL)
	}
	_, err := pagesAt(p, at, wholePages(size))
	if err == nil {
		err = descriptor.Synchronize(p, at, wholePages(size), flags&durable != 0)
	}
	return descriptor.Status(p, err)
}

// madvise has work to do only for the advice that changes what pages hold, and that is Linux's alone.
func madvise(p *guest.Process, at guest.Pointer, size uint64, advice uint32) int32 {
	const dontNeed, remove, dontNeedLocked, lastAdvice = 4, 9, 24, 25
	size = wholePages(size)
	runs, err := pagesAt(p, at, size)
	switch {
	case err != nil, size == 0, p.Target.System != abi.Linux:
	case advice > lastAdvice:
		err = errno.EINVAL
	case advice == remove:
		p.Unsupported("madvise cannot honour MADV_REMOVE")
	case advice == dontNeed, advice == dontNeedLocked:
		err = discardPages(p, at, size, runs)
	}
	return descriptor.Status(p, err)
}

// discardPages is MADV_DONTNEED. Shared pages keep their contents, a private copy of a file
// goes back to the file's contents, and all other memory becomes zero.
func discardPages(p *guest.Process, at guest.Pointer, size uint64, runs []memory.PageRun) error {
	if len(runs) == 0 { // it is no mapping
		if object, _ := p.Find(at); object.Region == memory.Global {
			p.Unsupported("madvise cannot give a global its first value back, as MADV_DONTNEED would")
		}
		p.Zero(at, min(size, p.Extent(at)))
	}
	for _, run := range runs {
		if run.State&(memory.Shared|memory.FromFile) == 0 {
			p.ZeroPages(run.Start, run.Size)
		} else if err := descriptor.Revert(p, run.Start, run.Size); err != nil {
			return err
		}
	}
	return nil
}

// posixMadvise never changes what pages hold, and returns its error.
func posixMadvise(p *guest.Process, at guest.Pointer, size uint64) int32 {
	_, err := pagesAt(p, at, wholePages(size))
	return errno.Of(err).Number(p.Target)
}
