package posix

import (
	"os"
	"time"

	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/descriptor"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

// The events of poll.
const (
	pollIn      = 0x1
	pollOut     = 0x4
	pollError   = 0x8
	pollHangUp  = 0x10
	pollInvalid = 0x20
)

func eventsOf(p *guest.Process, number, wanted int32) int32 {
	file, err := descriptor.Of(p).File(number)
	if err != nil {
		return flagIf(number >= 0, pollInvalid)
	}
	ready := file.Readiness()
	events := flagIf(ready.Read && descriptor.Readable(file.Flags), pollIn) | flagIf(ready.Write && descriptor.Writable(file.Flags), pollOut)
	if file.Flags&descriptor.AccessModes == os.O_RDONLY {
		return events&wanted | flagIf(ready.Abandoned, pollHangUp)
	}
	return events&wanted | flagIf(ready.Abandoned, pollError)
}

func poll(p *guest.Process, entries guest.Pointer, count uint64, milliseconds int32) int32 {
	const entrySize, wantedField, eventsField = 8, 4, 6
	if count > descriptor.Limit {
		return descriptor.Status(p, errno.EINVAL)
	}
	var ready int32
	for i := range int(count) {
		entry := entries.Plus(i * entrySize)
		events := eventsOf(p, int32(p.LoadInt(entry, 4)), int32(p.LoadInt(entry.Plus(wantedField), 2)))
		p.StoreInt(entry.Plus(eventsField), 2, int64(events))
		ready += flagIf(events != 0, 1)
	}
	if ready == 0 {
		if milliseconds < 0 {
			p.Unsupported("poll would wait for ever, since there is no other thread or process to make a descriptor ready")
		}
		p.Host.Sleep(p.Done(), time.Duration(milliseconds)*time.Millisecond)
		p.Poll()
	}
	return ready
}

func pollH() guest.Library {
	return guest.Library{Header: "poll.h", Functions: []guest.Function{guest.Func3("poll", poll).Also("__poll_chk")}}
}
