package stdio

import (
	"encoding/binary"
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// IsShown reports whether the stream leads to standard output or standard error.
func (s *Stream) IsShown() bool {
	device, isFile := s.device.(fileDevice)
	if !isFile {
		return false
	}
	file, err := device.table.File(device.number)
	return err == nil && device.table.IsShown(file)
}

// Outgoing returns a view of bytes that are to be written to the stream as they are.
func (s *Stream) Outgoing(from guest.Pointer, size uint64) []byte {
	view := s.process.Pass(from, size)
	if !s.process.IsWritten(from, size) && s.IsShown() {
		return s.process.Show(from, size)
	}
	return view
}

func (s *Stream) putc(c int32) int32 {
	if err := s.Put(byte(c)); err != nil {
		return EOF
	}
	return int32(byte(c))
}

// fputc lets a byte that is not written go to a file, since a record may be sent one byte at a time.
func fputc(p *guest.Process, c guest.Carried, file guest.Pointer) int32 {
	s := StreamAt(p, file)
	if !c.IsDefined() && s.IsShown() {
		p.Decide(c, 1)
	}
	return s.putc(c.Int32())
}

func putchar(p *guest.Process, c int32) int32 { return Stdout(p).putc(c) }

// overflow is what glibc's inlined putc_unlocked calls.
func overflow(p *guest.Process, file guest.Pointer, c guest.Carried) int32 {
	if c.Int32() == EOF {
		StreamAt(p, file).offerPutArea()
		return fflush(p, file)
	}
	return fputc(p, c, file)
}

func fwrite(p *guest.Process, from guest.Pointer, size, count uint64, file guest.Pointer) uint64 {
	s := StreamAt(p, file)
	if size == 0 || count == 0 {
		return 0
	}
	written, _ := s.Write(s.Outgoing(from, guest.ArrayBytes(size, count)))
	return uint64(written) / size
}

func putw(p *guest.Process, word uint32, file guest.Pointer) int32 {
	_, err := StreamAt(p, file).Write(binary.LittleEndian.AppendUint32(nil, word))
	return status(err)
}

func fputs(p *guest.Process, text, file guest.Pointer) int32 {
	if _, err := StreamAt(p, file).Write(p.CString(text)); err != nil {
		return EOF
	}
	return 1
}

func puts(p *guest.Process, text guest.Pointer) int32 {
	s := Stdout(p)
	written, err := s.Write(p.CString(text))
	if err == nil {
		err = s.Put('\n')
	}
	if err != nil {
		return EOF
	}
	return int32(min(written+1, math.MaxInt32))
}

func perror(p *guest.Process, subject guest.Pointer) {
	message := errno.DescribeCurrent(p) + "\n"
	if !subject.IsNull() && len(p.CString(subject)) > 0 {
		_, _ = Stderr(p).write(p.CString(subject)) // there is nowhere to report a failure
		message = ": " + message
	}
	WriteError(p, message)
}

func writeH() guest.Library {
	return header("stdio.h", []guest.Function{
		guest.Func2("fputc", fputc).Also("putc", "fputc_unlocked", "putc_unlocked", "_IO_putc", "__swbuf"),
		unlocked(guest.Func1("putchar", putchar)),
		guest.Func2("putw", putw),
		guest.Func2("__overflow", overflow),
		unlocked(guest.Func4("fwrite", fwrite)),
		unlocked(guest.Func2("fputs", fputs)),
		guest.Func1("puts", puts),
		guest.Proc1("perror", perror),
	})
}
