package pthread

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A pthread_t is a number that looks like an address, as natively, and that no later thread has again.
const handleStride = 64

func firstHandle(p *guest.Process) uint64 {
	if p.Target.PointerSize == 4 {
		return 0x1000
	}
	return 0x7f00_0000_0740
}

// On Darwin it must point at something, since pthread_cleanup_push keeps a list there, after a signature.
type darwinHandles struct {
	objects map[int]guest.Pointer
	numbers map[uint64]int // by address; one stays, for reports, until a later thread has that
}

const cleanupListField, darwinThreadSize = 8, 16

var handleObjects = guest.NewState(func(*guest.Process) *darwinHandles {
	return &darwinHandles{map[int]guest.Pointer{}, map[uint64]int{}}
})

func handleOf(p *guest.Process, number int) uint64 {
	if p.Target.System != abi.Darwin {
		return firstHandle(p) + uint64(number)*handleStride
	}
	all := handleObjects.Of(p)
	if all.objects[number].IsNull() {
		all.objects[number] = p.NewObject("a thread", darwinThreadSize)
		all.numbers[all.objects[number].Address] = number
	}
	return all.objects[number].Address
}

func numberOf(p *guest.Process, handle uint64) (number int, exists bool) {
	if p.Target.System == abi.Darwin {
		number, exists = handleObjects.Of(p).numbers[handle]
		return number, exists && number < p.Threads.Started()
	}
	index := (handle - firstHandle(p)) / handleStride
	return int(index), index < uint64(p.Threads.Started()) && handle == handleOf(p, int(index))
}

// releaseHandle spares that of the first thread, which runs the handlers of exit.
func releaseHandle(p *guest.Process, number int) {
	if p.Target.System == abi.Darwin && number != 0 {
		objects := handleObjects.Of(p).objects
		p.FreeObject(objects[number])
		delete(objects, number)
	}
}
