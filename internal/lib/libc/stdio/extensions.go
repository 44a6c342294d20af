package stdio

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
)

func fpurge(p *guest.Process, file guest.Pointer) int32 {
	s := StreamAt(p, file)
	s.output = s.output[:0]
	s.next = len(s.input)
	return 0
}

// query makes a function of a question about a stream.
func query[T guest.Result](name string, ask func(*Stream) T) guest.Function {
	return guest.Func1(name, func(p *guest.Process, file guest.Pointer) T { return ask(StreamAt(p, file)) })
}

func flushlbf(p *guest.Process) {
	for _, s := range slices.Clone(registries.Of(p).open) {
		if s.buffering == lineBuffered && s.isWritable() && s.enter() {
			_ = s.flushOutput() // its indicator tells of a failure
		}
	}
}

// fsetlocking records who is to lock the stream, and returns who was.
func fsetlocking(p *guest.Process, file guest.Pointer, wanted int32) int32 {
	const asking, byLibrary, byCaller = 0, 1, 2
	s, previous := find(p, file), int32(byLibrary)
	if s.callerLocks {
		previous = byCaller
	}
	if wanted != asking {
		s.callerLocks = wanted == byCaller
	}
	return previous
}

func extensionsH() guest.Library {
	return header("stdio_ext.h", []guest.Function{
		guest.Func1("__fpurge", fpurge).Also("fpurge"),
		guest.Proc0("_flushlbf", flushlbf),
		guest.Func2("__fsetlocking", fsetlocking),
		query("__fpending", func(s *Stream) int64 { return int64(len(s.output)) }),
		query("__fbufsize", func(s *Stream) int64 { return int64(s.bufferSize) }),
		query("__flbf", func(s *Stream) bool { return s.buffering == lineBuffered }),
		query("__freadable", (*Stream).isReadable),
		query("__fwritable", (*Stream).isWritable),
		query("__freading", func(s *Stream) bool { return !s.isWritable() || s.last == reading }),
		query("__fwriting", func(s *Stream) bool { return !s.isReadable() || s.last == writing }),
	})
}
