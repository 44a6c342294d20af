package streambuf

import (
	"io"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// A handle is a std::__basic_file. It has a FILE, but transfers go straight to the descriptor under that.
type handle struct{ member.Object }

// The fields of a handle: the FILE, and whether the handle is to close it.
const (
	fileField  = 0
	ownedField = 8
	handleSize = 16
)

func handleOf(o member.Object) handle { return handle{o} }

func (h handle) construct() { h.Clear(fileField, ownedField+1) }

func (h handle) isOpen() bool { return !h.Pointer(fileField).IsNull() }

func (h handle) stream() *stdio.Stream { return stdio.StreamAt(h.P, h.Pointer(fileField)) }

func (h handle) number() int32 { return h.stream().Descriptor() }

// acquire opens a stream of the handle's own, and returns this, or null if it cannot.
func (h handle) acquire(mode Mode, open func(mode string) *stdio.Stream) guest.Pointer {
	fopenMode, ok := mode.forFopen()
	if !ok || h.isOpen() {
		return guest.Null
	}
	stream := open(fopenMode)
	if stream == nil {
		return guest.Null
	}
	h.SetPointer(fileField, stream.File())
	h.SetBool(ownedField, true)
	return h.This
}

func (h handle) open(path guest.Pointer, mode Mode) guest.Pointer {
	return h.acquire(mode, func(mode string) *stdio.Stream { return stdio.Open(h.P, descriptor.Path(h.P, path), mode) })
}

func (h handle) adopt(number int32, mode Mode) guest.Pointer {
	return h.acquire(mode, func(mode string) *stdio.Stream { return stdio.Adopt(h.P, number, mode) })
}

// borrow uses a FILE that stays the program's to close.
func (h handle) borrow(file guest.Pointer) guest.Pointer {
	if h.isOpen() || file.IsNull() || stdio.StreamAt(h.P, file).Flush() != nil {
		return guest.Null
	}
	h.SetPointer(fileField, file)
	h.SetBool(ownedField, false)
	return h.This
}

func (h handle) close() guest.Pointer {
	closed := h.isOpen() && (!h.Bool(ownedField) || h.stream().Close() == nil)
	h.SetPointer(fileField, guest.Null)
	if !closed {
		return guest.Null
	}
	return h.This
}

func (h handle) file() (*descriptor.File, error) { return descriptor.Of(h.P).File(h.number()) }

// use returns the result of a call on the open file, or -1 with errno set.
func use[N int | int64](h handle, call func(*descriptor.File) (N, error)) int64 {
	h.P.Poll()
	var result N
	file, err := h.file()
	if err == nil {
		result, err = call(file)
	}
	return descriptor.Result(h.P, int64(result), err)
}

func (h handle) read(to []byte) int64 {
	return use(h, func(file *descriptor.File) (int, error) { return file.Read(to) })
}

func (h handle) write(data []byte) bool {
	return len(data) == 0 || use(h, func(file *descriptor.File) (int, error) { return file.Write(data) }) >= 0
}

func (h handle) seek(offset int64, whence int32) int64 {
	return use(h, func(file *descriptor.File) (int64, error) { return file.Seek(offset, seekFrom(whence)) })
}

// remaining returns how many bytes are sure to come, which only a regular file can tell.
func (h handle) remaining() int64 {
	if file, err := h.file(); err == nil {
		if info, err := file.Describe(); err == nil && info.Mode.IsRegular() {
			return info.Size - h.seek(0, io.SeekCurrent)
		}
	}
	return 0
}

func basicFileH() guest.Library {
	const prefix = "std::__basic_file<char>::"
	return guest.Library{Header: "fstream", Functions: member.Bind(chartype.Narrow, prefix, handleOf,
		member.Proc0("__basic_file(pthread_mutex_t*)", handle.construct),
		member.Func0("~__basic_file()", handle.close),
		member.Func2("open(char const*, std::_Ios_Openmode, int)", handle.open),
		member.Func2("sys_open(int, std::_Ios_Openmode)", handle.adopt),
		member.Func1("sys_open(_IO_FILE*, std::_Ios_Openmode)", handle.borrow),
		member.Func0("close()", handle.close),
		member.Func0("is_open() const", handle.isOpen),
		member.Func0("fd()", handle.number),
		member.Func0("native_handle() const", handle.number),
		member.Func0("file()", func(h handle) guest.Pointer { return h.Pointer(fileField) }),
	)}
}
