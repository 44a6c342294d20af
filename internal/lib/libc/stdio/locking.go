package stdio

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// enter begins a call on the stream. It returns false if another thread has closed that meanwhile.
func (s *Stream) enter() (isOpen bool) {
	if p := s.process; !s.lock.IsAvailable(p) && !s.callerLocks {
		s.lock.Await(p)
		if registries.Of(p).byObject[s.object.Identity()] != s {
			return false
		}
	}
	s.syncPutArea()
	return true
}

// holding keeps other threads from the stream during a step that may wait, or run the program's code.
func (s *Stream) holding(step func()) {
	if s.callerLocks {
		step()
	} else {
		s.lock.During(s.process, step)
	}
}

// useDevice is holding for a use of the device. Natively the lock orders those that touch the program's memory.
func (s *Stream) useDevice(use func()) {
	if _, isFile := s.device.(fileDevice); isFile {
		s.holding(use)
		return
	}
	s.process.Acquire(&s.inMemory)
	s.holding(use)
	s.process.Release(&s.inMemory)
}

// flockfile is also what code that writes to the FILE itself calls first, as std::print does.
func flockfile(p *guest.Process, file guest.Pointer) {
	s := StreamAt(p, file)
	s.lock.Lock(p)
	s.offerPutArea()
}

func ftrylockfile(p *guest.Process, file guest.Pointer) int32 {
	if !find(p, file).lock.IsAvailable(p) {
		return errno.EBUSY.Number(p.Target)
	}
	flockfile(p, file)
	return 0
}

func funlockfile(p *guest.Process, file guest.Pointer) {
	s := find(p, file)
	if s.lock.IsAvailable(p) {
		s.syncPutArea()
	}
	s.lock.Unlock(p)
}

func lockingH() guest.Library {
	return header("stdio.h", []guest.Function{
		guest.Proc1("flockfile", flockfile),
		guest.Func1("ftrylockfile", ftrylockfile),
		guest.Proc1("funlockfile", funlockfile),
	})
}
