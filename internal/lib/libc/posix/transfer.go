package posix

import (
	"io"
	"io/fs"
	"os"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/transfer"
)

const (
	chunkSize  = 64 << 10
	maxVectors = 1024 // IOV_MAX
)

// chunks hold input until it is known how much of the program's buffer it needs.
var chunks = guest.NewState[[chunkSize]byte](nil)

// A span is a struct iovec.
type span struct {
	at   guest.Pointer
	size uint64
}

// readSome is one read of up to size bytes, which it delivers in chunks.
// It stops after the first chunk if asking for another could wait.
func readSome(p *guest.Process, file *descriptor.File, size uint64, deliver func([]byte)) (int64, error) {
	chunk, total := chunks.Of(p), uint64(0)
	for {
		count, err := file.Read(chunk[:min(size-total, chunkSize)])
		deliver(chunk[:count])
		total += uint64(count)
		if count < chunkSize || total == size || mayWait(file) {
			return partial(p, int64(total), err)
		}
		p.Poll()
	}
}

func mayWait(file *descriptor.File) bool {
	info, err := file.Describe()
	return err != nil || info.Mode&(fs.ModeNamedPipe|fs.ModeSocket) != 0
}

// partial makes a success of a transfer that failed after moving something.
func partial(p *guest.Process, count int64, err error) (int64, error) {
	if count > 0 && err != nil {
		descriptor.Fail(p, err)
		return count, nil
	}
	return count, err
}

// scatter fills spans in order from one read.
func scatter(p *guest.Process, file *descriptor.File, spans ...span) (int64, error) {
	var size uint64
	for _, s := range spans {
		size += s.size
	}
	buffer := transfer.Buffer{Process: p, At: spans[0].at}
	count, err := readSome(p, file, size, func(data []byte) {
		room := spans[0].size - buffer.Size
		for uint64(len(data)) > room {
			buffer.Append(data[:room])
			buffer.Finish(0)
			data = data[room:]
			spans = spans[1:]
			buffer = transfer.Buffer{Process: p, At: spans[0].at}
			room = spans[0].size
		}
		buffer.Append(data)
	})
	buffer.Finish(0)
	return count, err
}

// gather writes spans in order, up to the first failure.
func gather(p *guest.Process, file *descriptor.File, spans ...span) (total int64, err error) {
	outgoing := p.Pass
	if descriptor.Of(p).IsShown(file) {
		outgoing = p.Show
	}
	for i := 0; i < len(spans) && err == nil; i++ {
		var count int
		count, err = file.Write(outgoing(spans[i].at, spans[i].size))
		total += int64(count)
	}
	return partial(p, total, err)
}

// A mover is scatter or gather.
type mover func(*guest.Process, *descriptor.File, ...span) (int64, error)

// plain is read or write.
func (move mover) plain(p *guest.Process, number int32, at guest.Pointer, size uint64) int64 {
	return withFile(p, number, func(file *descriptor.File) (int64, error) {
		return move(p, file, span{at: at, size: size})
	})
}

// positioned is pread or pwrite.
func (move mover) positioned(p *guest.Process, number int32, at guest.Pointer, size uint64, offset int64) int64 {
	return move.at(offset).plain(p, number, at, size)
}

// vectoredAt is preadv or pwritev.
func (move mover) vectoredAt(p *guest.Process, number int32, vectors guest.Pointer, count int32, offset int64) int64 {
	return move.at(offset).vectored(p, number, vectors, count)
}

// at returns a mover that works at an offset in the file, and then restores the file's position.
func (move mover) at(offset int64) mover {
	return func(p *guest.Process, file *descriptor.File, spans ...span) (int64, error) {
		if offset < 0 {
			return -1, errno.EINVAL
		}
		before, err := file.Seek(0, io.SeekCurrent)
		if err == nil {
			_, err = file.Seek(offset, io.SeekStart)
		}
		if err != nil {
			return -1, err
		}
		count, err := move(p, file, spans...)
		_, _ = file.Seek(before, io.SeekStart) // it cannot fail: the file has just been there
		return count, err
	}
}

func sendfile(p *guest.Process, to, from int32, offsetAt guest.Pointer, size uint64) int64 {
	if p.Target.System != abi.Linux {
		p.Unsupported("this system's sendfile sends to a socket, and irrun has none")
	}
	destination, err := descriptor.Of(p).File(to)
	return withFile(p, from, func(source *descriptor.File) (int64, error) {
		if err != nil {
			return -1, err
		}
		if mayWait(source) || destination.Flags&os.O_APPEND != 0 {
			return -1, errno.EINVAL
		}
		send := mover(func(p *guest.Process, source *descriptor.File, _ ...span) (int64, error) {
			return copyFile(p, destination, source, size)
		})
		if offsetAt.IsNull() {
			return send(p, source)
		}
		offset := p.LoadInt(offsetAt, p.Target.LongSize)
		count, err := send.at(offset)(p, source)
		p.StoreInt(offsetAt, p.Target.LongSize, offset+max(count, 0))
		return count, err
	})
}

// copyFile leaves the source just past what was written.
func copyFile(p *guest.Process, to, from *descriptor.File, size uint64) (total int64, err error) {
	const most = 0x7ffff000 // as on Linux
	chunk := make([]byte, min(size, chunkSize))
	for left := int64(min(size, most)); left > 0 && err == nil; {
		p.Poll()
		var read, written int
		read, err = from.Read(chunk[:min(left, chunkSize)])
		if read == 0 {
			break
		}
		written, err = to.Write(chunk[:read])
		if written < read {
			_, _ = from.Seek(int64(written-read), io.SeekCurrent) // it cannot fail: the file has just been there
		}
		total += int64(written)
		left -= int64(written)
	}
	return partial(p, total, err)
}

// vectored is readv or writev.
func (move mover) vectored(p *guest.Process, number int32, vectors guest.Pointer, count int32) int64 {
	return withFile(p, number, func(file *descriptor.File) (int64, error) {
		if count < 0 || count > maxVectors {
			return -1, errno.EINVAL
		}
		spans := make([]span, max(count, 1)) // scatter needs one, even if it is empty
		word := p.Target.PointerSize
		for i := range int(count) {
			vector := vectors.Plus(2 * i * word)
			spans[i] = span{at: p.PassPointer(vector), size: p.LoadUint(vector.Plus(word), word)}
			if spans[i].size > 0 { // otherwise its address does not matter
				p.Read(vector, uint64(word))
			}
			if spans[i].size>>(8*word-1) != 0 { // as an ssize_t it is negative
				return -1, errno.EINVAL
			}
		}
		return move(p, file, spans...)
	})
}

func transferH() guest.Library {
	reading, writing := mover(scatter), mover(gather)
	return guest.Library{Header: "unistd.h", Functions: []guest.Function{
		guest.Func4("sendfile", sendfile).Also("sendfile64"),
		guest.Func3("read", reading.plain).Also("__read_chk", "_read"),
		guest.Func3("write", writing.plain).Also("_write"),
		guest.Func4("pread", reading.positioned).Also("pread64", "__pread_chk", "__pread64_chk"),
		guest.Func4("pwrite", writing.positioned).Also("pwrite64"),
		guest.Func3("readv", reading.vectored),
		guest.Func3("writev", writing.vectored),
		guest.Func4("preadv", reading.vectoredAt).Also("preadv64"),
		guest.Func4("pwritev", writing.vectoredAt).Also("pwritev64"),
		// Its callers are ready for a kernel that lacks it, and then read and write.
		guest.Func0("copy_file_range", func(p *guest.Process) int32 { return errno.Fail(p, errno.ENOSYS) }),
	}}
}
