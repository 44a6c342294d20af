package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// A standardFile is the filebuf of a standard stream that no longer goes through C's.
type standardFile struct {
	File
	stream *stdio.Stream
}

type standardFiles []standardFile

var unsynced = guest.NewState[standardFiles](nil)

// StandardFile returns the filebuf on the descriptor of one of C's streams, which lasts as long as the process.
func StandardFile(p *guest.Process, ch chartype.Type, stream *stdio.Stream, mode Mode) guest.Pointer {
	for _, f := range *unsynced.Of(p) {
		if f.stream == stream && f.Char == ch {
			return f.This
		}
	}
	const label = "the buffer of a standard stream"
	f := ConstructFile(member.At(p, ch, p.NewObject(label, uint64(FileSize(p.Target)))))
	if !f.own.borrow(stream.File()).IsNull() {
		f.own.SetPointer(arrayField, p.NewObject(label, ch.StreamBytes(defaultCapacity)))
		f.own.SetInt(fileModeField, int32(mode))
	}
	p.Unguard(f.This, "after sync_with_stdio(false), the standard streams have no lock; guard them with a mutex")
	*unsynced.Of(p) = append(*unsynced.Of(p), standardFile{File: f, stream: stream})
	return f.This
}

// Flush implements [guest.Flusher], so that a run that ends in a fault shows what it had written.
func (files *standardFiles) Flush(p *guest.Process) { p.Untracked(func() { files.flush(p) }) }

func (files *standardFiles) flush(p *guest.Process) {
	for _, f := range *files {
		put := f.area(putArea)
		held := min(put.next.Sub(put.start), p.Extent(put.start))
		if held == 0 || f.converts() {
			continue
		}
		if file, err := descriptor.Of(p).File(f.stream.Descriptor()); err == nil {
			_, _ = file.Write(p.Pass(put.start, held)) // the program is no longer there to be told
		}
		f.goIdle()
	}
}
