package stdio

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/locks"
)

const (
	// fileSize is sizeof(FILE) where that is largest. The pointers to its input stay
	// null, so that getc_unlocked and its like, once inlined, still call the library.
	fileSize = 216
	// maxStreams bounds the host memory in buffers.
	maxStreams = 2 * descriptor.Limit
)

// A registry holds a process's streams.
type registry struct {
	open      []*Stream // oldest first
	byObject  map[guest.Identity]*Stream
	recent    [2]*Stream // the last ones looked up: two, since programs often copy from one stream to another
	standard  [3]*Stream
	variables [3]guest.Pointer // stdin, stdout and stderr, if the program names them
}

var registries = guest.NewState(func(p *guest.Process) *registry {
	r := &registry{byObject: map[guest.Identity]*Stream{}}
	for number, flags := range []int{os.O_RDONLY, os.O_WRONLY, os.O_WRONLY} {
		r.standard[number] = r.add(p, deviceOn(p, int32(number)), flags)
	}
	r.forgetRecent()
	stderr := r.standard[2]
	stderr.buffering = unbuffered
	stderr.bufferSize = 1
	return r
})

func (r *registry) add(p *guest.Process, device device, flags int) *Stream {
	object := p.NewObject("a FILE", fileSize)
	s := &Stream{process: p, object: object, device: device, flags: flags, bufferSize: defaultBufferSize}
	s.lock = locks.New(sched.Stream, object)
	s.storeFileno()
	r.open = append(r.open, s)
	r.byObject[s.object.Identity()] = s
	return s
}

// newStream opens a device only if there is room for its stream. It sets errno if either fails.
func newStream(p *guest.Process, flags int, open func() (device, error)) *Stream {
	r := registries.Of(p)
	if len(r.open) == maxStreams {
		errno.Set(p, errno.EMFILE)
		return nil
	}
	opened, err := open()
	if err != nil {
		descriptor.Fail(p, err)
		return nil
	}
	s := r.add(p, opened, flags)
	s.noteOpened()
	return s
}

// noteOpened makes the stream what the program has to close, in place of its descriptor. A standard one may stay open.
func (s *Stream) noteOpened() {
	p, name := s.process, "<memory stream>"
	if file, ok := s.device.(fileDevice); ok {
		name = file.table.Claim(file.number)
	}
	p.NoteClosed(s.opening)
	if !registries.Of(p).isStandard(s) {
		s.opening = p.NoteOpened(name)
	}
}

func (r *registry) isStandard(s *Stream) bool { return slices.Contains(r.standard[:], s) }

// File returns the program's FILE *, which is null for a stream that failed to open.
func (s *Stream) File() guest.Pointer {
	if s == nil {
		return guest.Null
	}
	return s.object
}

// StreamAt returns the stream of a FILE *, once no other thread is using it.
func StreamAt(p *guest.Process, file guest.Pointer) *Stream {
	s := find(p, file)
	if isOpen := s.enter(); !isOpen {
		find(p, file) // which faults
	}
	return s
}

// find is StreamAt for a function that takes no lock.
func find(p *guest.Process, file guest.Pointer) *Stream {
	r := registries.Of(p)
	for _, s := range &r.recent {
		if s.object.Identity() == file.Identity() {
			return s
		}
	}
	s := r.byObject[p.Identify(file)]
	if s == nil {
		p.CheckReadable(file, 4) // for a null or closed one, this fault says more
		p.Fault(fault.InvalidPointer, file, "a pointer that no fopen returned is used as a FILE")
	}
	r.recent = [2]*Stream{s, r.recent[0]}
	return s
}

func (r *registry) forgetRecent() { r.recent = [2]*Stream(r.standard[:2]) }

// Close flushes the stream and ends its life. As in glibc, a standard stream
// lives on, failing every transfer, and can be reopened.
func (s *Stream) Close() error {
	err := s.detach()
	r := registries.Of(s.process)
	if !r.isStandard(s) {
		r.open = slices.DeleteFunc(r.open, func(other *Stream) bool { return other == s })
		delete(r.byObject, s.object.Identity())
		r.forgetRecent()
		s.lock.Clear(s.process)
		s.process.FreeObject(s.object)
	}
	return err
}

// detach closes the device, and leaves the stream on a descriptor that is never open.
func (s *Stream) detach() error {
	flushErr := s.flushOutput()
	var closeErr error
	s.useDevice(func() { closeErr = s.device.Close() })
	if closeErr != nil {
		descriptor.Fail(s.process, closeErr)
	}
	s.process.NoteClosed(s.opening)
	s.reset(deviceOn(s.process, -1), os.O_RDONLY)
	return cmp.Or(flushErr, closeErr)
}

func (s *Stream) reset(device device, flags int) {
	s.setIndicators(false, false)
	s.withdrawPutArea()
	*s = Stream{
		process: s.process, object: s.object, opening: s.opening, lock: s.lock,
		device: device, flags: flags, bufferSize: defaultBufferSize,
	}
	s.storeFileno()
}

// Flush implements [guest.Flusher]. It takes the newest stream first, as glibc does.
// The program can no longer be told of a failure, so the user is. It waits for no lock.
func (r *registry) Flush(p *guest.Process) {
	var lost error
	for _, s := range slices.Backward(r.open) {
		if _, ok := s.device.(fileDevice); ok {
			s.syncPutArea()
			lost = cmp.Or(lost, s.drain())
		}
	}
	code := errno.Of(lost)
	if code == errno.EPIPE {
		descriptor.Fail(p, lost) // SIGPIPE may end the run instead
	}
	if code != 0 && code != errno.EINTR { // EINTR is the time limit, which has its own report
		report := fmt.Appendf(nil, "irrun: the program's last output was lost: %v\n", code)
		_, _ = p.Host.Write(p.Done(), host.Stderr, report)
	}
}

// HeldPointers implements [guest.Holder].
func (r *registry) HeldPointers(visit func(guest.Pointer)) {
	for _, s := range r.open {
		visit(s.lent)
		if holder, ok := s.device.(guest.Holder); ok {
			holder.HeldPointers(visit)
		}
	}
}
