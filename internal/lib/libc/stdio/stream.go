package stdio

import (
	"io"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/locks"
)

// EOF stands for a byte where there is none.
const EOF = -1

const (
	defaultBufferSize = 4096     // what glibc picks for files and pipes
	largestBufferSize = 64 << 10 // and the most that can be pushed back
)

type buffering uint8

const (
	undecided buffering = iota // until first use, when it depends on being a terminal
	fullyBuffered
	lineBuffered
	unbuffered
)

// A direction is that of a transfer, or zero before the first.
type direction uint8

const (
	reading direction = iota + 1
	writing
)

// An orientation says whether a stream carries bytes or wide characters, as fwide gives it.
type orientation int32

const (
	byteOriented orientation = -1
	wideOriented orientation = 1
)

// A device is what lies under a stream. At its end, Read returns no bytes and no error.
type device interface {
	io.ReadWriteSeeker
	io.Closer
}

// A Stream is a FILE. It holds input or output, never both. A method that fails
// sets errno and the stream's indicators, as C's functions do.
type Stream struct {
	process *guest.Process
	object  guest.Pointer // the FILE that the program sees
	device  device
	flags   int           // those of [os.OpenFile]
	opening guest.Opening // none if the program need not close it
	lock    *locks.Recursive

	buffering   buffering
	bufferSize  int
	lent        guest.Pointer // the buffer given to setvbuf, which is only kept alive
	terminal    bool
	callerLocks bool // as __fsetlocking was told

	input  []byte // from next on, still to be read
	next   int
	output []byte
	last   direction

	inMemory guest.Clock // orders the threads' uses of a device that lies in the program's memory
	putArea  *putArea    // nil for most streams

	orientation   orientation
	atEnd, failed bool
	failures      int     // counted, so that a call can tell a new failure from an old one
	scratch       [4]byte // for one character
}

func (s *Stream) isReadable() bool { return descriptor.Readable(s.flags) }
func (s *Stream) isWritable() bool { return descriptor.Writable(s.flags) }

func (s *Stream) fail(err error) error {
	s.failures++
	s.setIndicators(s.atEnd, true)
	descriptor.Fail(s.process, err)
	return err
}

// setIndicators sets the end-of-file and error indicators, also in the FILE, where an inlined feof_unlocked reads them.
func (s *Stream) setIndicators(atEnd, failed bool) {
	if atEnd == s.atEnd && failed == s.failed {
		return
	}
	s.atEnd, s.failed = atEnd, failed
	flagsField := 0
	endBit, errorBit := uint64(0x10), uint64(0x20) // _IO_EOF_SEEN and _IO_ERR_SEEN
	if s.process.Target.System == abi.Darwin {
		flagsField = 16
		endBit, errorBit = 0x20, 0x40 // __SEOF and __SERR
	}
	var bits uint64
	if atEnd {
		bits |= endBit
	}
	if failed {
		bits |= errorBit
	}
	s.process.StoreUint(s.object.Plus(flagsField), 1, bits)
}

// orient gives the stream an orientation if it has none, and reports whether it has this one.
func (s *Stream) orient(wanted orientation) bool {
	if s.orientation == 0 {
		s.orientation = wanted
	}
	return s.orientation == wanted
}

func (s *Stream) decideBuffering() {
	if s.buffering != undecided {
		return
	}
	s.buffering = fullyBuffered
	if file, ok := s.device.(fileDevice); ok && file.isTerminal() {
		s.buffering = lineBuffered
		s.terminal = true
	}
}
