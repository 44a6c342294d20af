package posix

import (
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A program's limits are fixed when it starts, so each soft one is also the hard one.

func (w offsetWidth) limitSize(target *abi.Target) int {
	if w == largeOffsets {
		return 8
	}
	return target.LongSize
}

func (w offsetWidth) limitOn(p *guest.Process, resource uint32) (limit uint64, exists bool) {
	const stack, coreFile = 3, 4
	descriptors := uint32(7) // RLIMIT_NOFILE
	resources := uint32(16)  // RLIM_NLIMITS
	infinity := uint64(math.MaxUint64) >> (64 - 8*w.limitSize(p.Target))
	if p.Target.System == abi.Darwin {
		descriptors = 8
		resources = 9
		infinity = math.MaxInt64
	}
	switch resource {
	case stack: // irrun's frames take up to eight times what addresses show, and a recursion guard must fire first
		return p.Heap().StackBytes() / 8, true
	case coreFile:
		return 0, true
	case descriptors:
		return descriptor.Limit, true
	}
	return infinity, resource < resources
}

func (w offsetWidth) getrlimit(p *guest.Process, resource uint32, at guest.Pointer) int32 {
	limit, exists := w.limitOn(p, resource)
	if !exists {
		return descriptor.Status(p, errno.EINVAL)
	}
	size := w.limitSize(p.Target)
	p.StoreUint(at, size, limit)
	p.StoreUint(at.Plus(size), size, limit)
	return 0
}

func (w offsetWidth) setrlimit(p *guest.Process, resource uint32, at guest.Pointer) int32 {
	size := w.limitSize(p.Target)
	soft, hard := p.LoadUint(at, size), p.LoadUint(at.Plus(size), size)
	switch limit, exists := w.limitOn(p, resource); {
	case !exists || soft > hard:
		return descriptor.Status(p, errno.EINVAL)
	case hard > limit:
		return descriptor.Status(p, errno.EPERM)
	case soft < limit:
		p.Unsupported("setrlimit cannot lower a limit; irrun's own are --max-heap, --max-stack and --timeout")
	}
	return 0
}

func resourceH() guest.Library {
	return guest.Library{Header: "sys/resource.h", Functions: []guest.Function{
		guest.Func2("getrlimit", nativeOffsets.getrlimit),
		guest.Func2("getrlimit64", largeOffsets.getrlimit),
		guest.Func2("setrlimit", nativeOffsets.setrlimit),
		guest.Func2("setrlimit64", largeOffsets.setrlimit),
	}}
}
