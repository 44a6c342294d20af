package stdio

import (
	"cmp"
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func fflush(p *guest.Process, file guest.Pointer) int32 {
	if !file.IsNull() {
		return status(StreamAt(p, file).Flush())
	}
	var first error
	for _, s := range slices.Backward(slices.Clone(registries.Of(p).open)) { // others may close some meanwhile
		if s.isWritable() && s.enter() && len(s.output) > 0 {
			first = cmp.Or(first, s.Flush())
		}
	}
	return status(first)
}

// bufferingOf decodes _IOFBF, _IOLBF and _IONBF. Any other mode is undecided.
func bufferingOf(target *abi.Target, mode int32) buffering {
	modes := map[int32]buffering{0: fullyBuffered, 1: lineBuffered, 2: unbuffered}
	if target.System == abi.Windows {
		modes = map[int32]buffering{0: fullyBuffered, 0x40: lineBuffered, 4: unbuffered}
	}
	return modes[mode]
}

// setBuffering heeds the size only if the program lends a buffer, as glibc does.
func (s *Stream) setBuffering(mode buffering, lent guest.Pointer, size uint64) error {
	s.returnInput()
	err := s.flushOutput()
	s.decideBuffering()
	s.buffering = mode
	s.bufferSize = defaultBufferSize
	s.lent = guest.Null
	if mode == unbuffered {
		s.bufferSize = 1
	} else if !lent.IsNull() {
		s.process.CheckWritable(lent, size)
		s.bufferSize = int(max(min(size, largestBufferSize), 1))
		s.lent = lent
	}
	return err
}

func setvbuf(p *guest.Process, file, buffer guest.Pointer, mode int32, size uint64) int32 {
	s, wanted := StreamAt(p, file), bufferingOf(p.Target, mode)
	if wanted == undecided {
		return EOF
	}
	return status(s.setBuffering(wanted, buffer, size))
}

func setbuffer(p *guest.Process, file, buffer guest.Pointer, size uint64) int32 {
	if buffer.IsNull() {
		return status(StreamAt(p, file).setBuffering(unbuffered, guest.Null, 0))
	}
	return status(StreamAt(p, file).setBuffering(fullyBuffered, buffer, size))
}

func setbuf(p *guest.Process, file, buffer guest.Pointer) int32 {
	bufsiz := [...]uint64{abi.Linux: 8192, abi.Darwin: 1024, abi.Windows: 512}
	return setbuffer(p, file, buffer, bufsiz[p.Target.System])
}

func setlinebuf(p *guest.Process, file guest.Pointer) int32 {
	return status(StreamAt(p, file).setBuffering(lineBuffered, guest.Null, 0))
}

func fseek(p *guest.Process, file guest.Pointer, offset int64, whence int32) int32 {
	s := StreamAt(p, file)
	if whence < io.SeekStart || whence > io.SeekEnd {
		errno.Set(p, errno.EINVAL)
		return -1
	}
	_, err := s.Seek(offset, int(whence))
	return status(err)
}

func ftell(p *guest.Process, file guest.Pointer) int64 { return StreamAt(p, file).tell() }

func rewind(p *guest.Process, file guest.Pointer) {
	fseek(p, file, 0, io.SeekStart)
	clearerr(p, file)
}

// fgetpos relies on an fpos_t having room for 8 bytes on every target.
func fgetpos(p *guest.Process, file, position guest.Pointer) int32 {
	offset := ftell(p, file)
	if offset < 0 {
		return -1
	}
	p.StoreInt(position, 8, offset)
	return 0
}

func fsetpos(p *guest.Process, file, position guest.Pointer) int32 {
	return fseek(p, file, p.LoadInt(position, 8), io.SeekStart)
}

func feof(p *guest.Process, file guest.Pointer) bool   { return StreamAt(p, file).atEnd }
func ferror(p *guest.Process, file guest.Pointer) bool { return StreamAt(p, file).failed }
func clearerr(p *guest.Process, file guest.Pointer)    { StreamAt(p, file).setIndicators(false, false) }

func controlH() guest.Library {
	return header("stdio.h", []guest.Function{
		unlocked(guest.Func1("fflush", fflush)),
		guest.Func4("setvbuf", setvbuf),
		guest.Func3("setbuffer", setbuffer),
		guest.Func2("setbuf", setbuf),
		guest.Func1("setlinebuf", setlinebuf),
		guest.Func3("fseek", fseek).Also("fseeko", "fseeko64", "_fseeki64"),
		guest.Func1("ftell", ftell).Also("ftello", "ftello64", "_ftelli64"),
		guest.Proc1("rewind", rewind),
		guest.Func2("fgetpos", fgetpos).Also("fgetpos64"),
		guest.Func2("fsetpos", fsetpos).Also("fsetpos64"),
		unlocked(guest.Func1("feof", feof)),
		unlocked(guest.Func1("ferror", ferror)),
		unlocked(guest.Proc1("clearerr", clearerr)),
	})
}
