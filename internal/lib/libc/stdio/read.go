package stdio

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/transfer"
)

func fgetc(p *guest.Process, file guest.Pointer) int32 { return int32(StreamAt(p, file).Get()) }

func getchar(p *guest.Process) int32 { return int32(Stdin(p).Get()) }

func ungetc(p *guest.Process, c int32, file guest.Pointer) int32 {
	s := StreamAt(p, file)
	if c == EOF {
		return EOF
	}
	if hadRoom := s.Unget(byte(c)); !hadRoom {
		return EOF
	}
	return int32(byte(c))
}

func fread(p *guest.Process, to guest.Pointer, size, count uint64, file guest.Pointer) uint64 {
	s, wanted := StreamAt(p, file), guest.ArrayBytes(size, count)
	buffer := transfer.Buffer{Process: p, At: to}
	for piece := s.Take(wanted); len(piece) > 0; piece = s.Take(wanted - buffer.Size) {
		buffer.Append(piece)
	}
	buffer.Finish(0)
	return buffer.Size / max(size, 1)
}

func getw(p *guest.Process, file guest.Pointer) (word int32) {
	s := StreamAt(p, file)
	for shift := 0; shift < 32; shift += 8 {
		c := s.Get()
		if c == EOF {
			return EOF
		}
		word |= int32(c) << shift
	}
	return word
}

func fgets(p *guest.Process, to guest.Pointer, size int32, file guest.Pointer) guest.Pointer {
	s := StreamAt(p, file)
	if size <= 0 || size > 1 && s.Peek() == EOF {
		return guest.Null
	}
	buffer := transfer.Buffer{Process: p, At: to}
	failuresBefore := s.failures
	for {
		piece, more := s.takeLine('\n', uint64(size-1)-buffer.Size)
		if !more {
			buffer.FinishString(piece)
			return s.unlessFailed(to, failuresBefore)
		}
		buffer.Append(piece)
	}
}

func gets(p *guest.Process, to guest.Pointer) guest.Pointer {
	s := Stdin(p)
	if s.Peek() == EOF {
		return guest.Null
	}
	buffer := transfer.Buffer{Process: p, At: to}
	failuresBefore := s.failures
	for more := true; more; {
		var piece []byte
		piece, more = s.takeLine('\n', defaultBufferSize)
		buffer.Append(bytes.TrimSuffix(piece, []byte("\n")))
	}
	buffer.Finish(1)
	return s.unlessFailed(to, failuresBefore)
}

// unlessFailed returns a line that was read, or null if the stream failed meanwhile.
// EAGAIN does not count: the part of the line that had arrived is good.
func (s *Stream) unlessFailed(line guest.Pointer, failuresBefore int) guest.Pointer {
	if s.failures != failuresBefore && errno.Get(s.process) != errno.EAGAIN {
		return guest.Null
	}
	return line
}

func getdelim(p *guest.Process, lineAt, capacityAt guest.Pointer, delimiter int32, file guest.Pointer) (length int64) {
	s := StreamAt(p, file)
	if lineAt.IsNull() || capacityAt.IsNull() {
		errno.Set(p, errno.EINVAL)
		return -1
	}
	if s.failed {
		return -1
	}
	s.holding(func() { length = s.readLine(lineAt, capacityAt, byte(delimiter)) }) // malloc may be the program's
	return length
}

func (s *Stream) readLine(lineAt, capacityAt guest.Pointer, delimiter byte) int64 {
	const firstCapacity = 120 // as in glibc, which allocates even at the end of the file
	p := s.process
	line := transfer.Block{Process: p, At: p.LoadPointer(lineAt)}
	if !line.At.IsNull() { // otherwise the capacity need not be set
		line.Capacity = p.LoadUint(capacityAt, p.Target.PointerSize)
	}
	if line.Capacity == 0 {
		line.At = p.MallocUnwritten(firstCapacity)
		line.Capacity = firstCapacity
		if line.At.IsNull() {
			errno.Set(p, errno.ENOMEM)
			return -1
		}
	}
	var err error
	for more := true; more && err == nil; {
		var piece []byte
		piece, more = s.takeLine(delimiter, defaultBufferSize)
		if len(piece) > 0 {
			_, err = line.Write(piece)
		}
		p.StorePointer(lineAt, line.At)
		p.StoreUint(capacityAt, p.Target.PointerSize, line.Capacity)
	}
	if err != nil || line.Size == 0 {
		return -1
	}
	return int64(line.Size)
}

func getline(p *guest.Process, lineAt, capacityAt, file guest.Pointer) int64 {
	return getdelim(p, lineAt, capacityAt, '\n', file)
}

func readH() guest.Library {
	return header("stdio.h", []guest.Function{
		guest.Func1("fgetc", fgetc).Also("getc", "fgetc_unlocked", "getc_unlocked", "_IO_getc", "__uflow", "__srget"),
		unlocked(guest.Func0("getchar", getchar)),
		guest.Func1("getw", getw),
		guest.Func2("ungetc", ungetc),
		unlocked(guest.Func4("fread", fread)),
		unlocked(guest.Func3("fgets", fgets)),
		guest.Func1("gets", gets),
		guest.Func4("getdelim", getdelim).Also("__getdelim"),
		guest.Func3("getline", getline),
	})
}
