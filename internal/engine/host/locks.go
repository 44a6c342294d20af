package host

// A Lock is an advisory lock on a file, which other processes can see.
type Lock struct {
	Kind          LockKind
	Owner         LockOwner
	Start, Length int64 // a length of zero reaches past any end
	Process       int   // that holds it, in an answer
}

// A LockKind says what a lock keeps others from.
type LockKind uint8

// The kinds of lock.
const (
	Unlocked LockKind = iota
	Shared
	Exclusive
)

// A LockOwner says who holds a lock, and so whom it does not hinder.
type LockOwner uint8

// The owners.
const (
	OfProcess  LockOwner = iota // as with fcntl, on any range
	OfOpenFile                  // as with flock, on the whole file
)

// A file that is not the system's is out of the reach of other processes.
// All that can be in a lock's way is the program's own, on another handle.

func (h *handles) Lock(handle Handle, lock Lock) error {
	if opened := h.file(handle).systemFile(); opened != nil {
		return setLock(opened, lock)
	}
	if opened, isInMemory := h.file(handle).(*memoryFile); isInMemory && lock.Owner == OfOpenFile {
		return opened.setLock(lock.Kind)
	}
	return nil
}

func (h *handles) LockInTheWay(handle Handle, lock Lock) (Lock, error) {
	if opened := h.file(handle).systemFile(); opened != nil {
		return testLock(opened, lock)
	}
	return Lock{}, nil
}
