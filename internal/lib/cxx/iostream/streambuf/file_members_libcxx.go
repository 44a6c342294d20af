package streambuf

import (
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

const libcxxCapacity = 4096

func constructLibcxxFile(o member.Object) {
	f := LibcxxFile{construct(o, libcxxFileKind)}
	f.reset()
	f.setActivity(unused)
	libcxxFileClass{}.setbuf(f.Buffer, guest.Null, libcxxCapacity)
}

// reset leaves the filebuf closed and unbuffered, and frees nothing.
func (f LibcxxFile) reset() {
	f.clearAreas()
	f.Clear(baseSize, LibcxxFileSize(f.P.Target))
	f.setArray(outerArray, f.smallArray())
	f.useLocale(f.locale())
}

func (f LibcxxFile) useLocale(in guest.Pointer) {
	f.SetPointer(facetField, locale.Codecvt(f.P, f.Char, in))
	f.tail().SetBool(isVerbatimField, converterOf(f.Object, in).IsNull())
}

func (f LibcxxFile) smallArray() array {
	return array{start: f.This.Plus(smallArrayField), size: smallArraySize}
}

func (f LibcxxFile) newArray(size uint64) array {
	return array{start: itanium.NewArray(f.P, size), size: size, isOwned: true}
}

// replaceArray frees the old one, if that is the filebuf's own.
func (f LibcxxFile) replaceArray(at arrayFields, with array) {
	if old := f.array(at); old.isOwned {
		itanium.DeleteArray(f.P, old.start)
	}
	f.setArray(at, with)
}

func (f LibcxxFile) releaseArrays() {
	f.replaceArray(outerArray, f.smallArray())
	f.replaceArray(innerArray, array{})
}

// setbuf lays the areas in the program's array, if that is larger than the small one.
func (libcxxFileClass) setbuf(b Buffer, at guest.Pointer, count int64) guest.Pointer {
	f := LibcxxFile{b}
	f.clearAreas()
	f.setUnconverted(guest.Null, guest.Null)
	if f.activity() == unused && at.IsNull() && count == 0 {
		f.setActivity(unusedUnbuffered)
		f.unbufferStream()
	}
	f.releaseArrays()
	size := max(uint64(count), smallArraySize)
	switch {
	case size == smallArraySize:
	case at.IsNull():
		f.setArray(outerArray, f.newArray(size))
	default:
		f.setArray(outerArray, array{start: at, size: size})
	}
	if f.converts() {
		f.addInnerArray()
	}
	return f.This
}

// unbufferStream hands a request of setbuf on to the FILE, once there is one.
func (f LibcxxFile) unbufferStream() {
	if f.isOpen() && f.activity() == unusedUnbuffered {
		f.P.Call(f.P.Symbol("setbuf"), f.Pointer(streamField).Word(), guest.Null.Word())
		f.setActivity(0)
	}
}

// addInnerArray prepares for a facet that converts. An array of the program's stays that of the areas.
func (f LibcxxFile) addInnerArray() {
	outer := f.array(outerArray)
	added := f.newArray(outer.size)
	if outer.isOwned || outer.start.Equal(f.smallArray().start) {
		f.setArray(innerArray, added)
		return
	}
	f.setArray(innerArray, outer)
	f.setArray(outerArray, added)
}

func (libcxxFileClass) imbue(b Buffer, with guest.Pointer) {
	f := LibcxxFile{b}
	f.Sync()
	converted := f.converts()
	f.useLocale(with)
	if f.converts() == converted {
		return
	}
	f.clearAreas()
	if f.converts() {
		f.addInnerArray()
		return
	}
	f.replaceArray(outerArray, f.array(innerArray))
	f.setArray(innerArray, array{})
}

func moveLibcxxFile(o member.Object, from guest.Pointer) {
	f := LibcxxFile{constructCopy(o, libcxxFileKind, Of(o.Sibling(from)))}
	f.reset()
	f.swap(from)
}

func (f LibcxxFile) swap(with guest.Pointer) {
	other := LibcxxFileOf(f.Sibling(with))
	f.Exchange(other.Object, firstField, LibcxxFileSize(f.P.Target))
	f.followSmallArray(other)
	other.followSmallArray(f)
}

// followSmallArray mends fields that were copied from another filebuf, and may still point into that one.
func (f LibcxxFile) followSmallArray(other LibcxxFile) {
	from, to := other.smallArray().start, f.smallArray().start
	if !f.Pointer(outerArray.start).Equal(from) {
		return
	}
	f.Rebase(from, to, outerArray.start, outerNextField, outerEndField)
	if !f.converts() {
		f.rebaseAreas(from, to)
	}
}

// Open returns this, or null if the file cannot be opened.
func (f LibcxxFile) Open(path guest.Pointer, mode Mode) guest.Pointer {
	fopenMode, ok := mode.forFopen()
	if !ok || f.isOpen() {
		return guest.Null
	}
	stream := stdio.Open(f.P, descriptor.Path(f.P, path), fopenMode)
	if stream == nil {
		return guest.Null
	}
	f.SetPointer(streamField, stream.File())
	f.tail().SetInt(openModeField, int32(mode))
	f.unbufferStream()
	if mode&AtEnd == 0 {
		return f.This
	}
	f.setActivity(0)
	if _, err := stream.Seek(0, io.SeekEnd); err != nil {
		_ = stream.Close() // the opening has failed already
		f.SetPointer(streamField, guest.Null)
		return guest.Null
	}
	return f.This
}

// close returns this, or null if anything fails. The file is closed all the same, and the arrays are given up.
func (f LibcxxFile) close() guest.Pointer {
	if !f.isOpen() {
		return guest.Null
	}
	var synced bool
	caught := itanium.Try(f.P, func() { synced = f.Sync() == 0 })
	closed := f.stream().Close() == nil
	f.SetPointer(streamField, guest.Null)
	if caught != nil {
		caught.Rethrow()
	}
	f.class.setbuf(f.Buffer, guest.Null, 0)
	if !synced || !closed {
		return guest.Null
	}
	return f.This
}

// release is the filebuf's own part of its destructor. Any derived class is gone by then, overrides and all.
func (f LibcxxFile) release() {
	f.Buffer = become(f.Object, libcxxFileKind)
	if caught := itanium.Try(f.P, func() { f.close() }); caught != nil {
		caught.Discard()
	}
	f.releaseArrays()
}

// Destroy is the destructor.
func (f LibcxxFile) Destroy() {
	f.release()
	locale.Destroy(f.P, f.locale())
}

func libcxxFilebufH() guest.Library {
	const ch, prefix = chartype.Narrow, fileName + "::"
	library := guest.Library{Header: "fstream", Functions: slices.Concat(
		member.Bind(ch, prefix, member.Raw,
			member.Proc0("basic_filebuf()", constructLibcxxFile),
			member.Proc1("basic_filebuf(std::filebuf&&)", moveLibcxxFile)),
		member.Bind(ch, prefix, LibcxxFileOf,
			member.Proc1("swap(std::filebuf&)", LibcxxFile.swap),
			member.Func2("open(char const*, unsigned int)", LibcxxFile.Open),
			member.Func0("close()", LibcxxFile.close),
			member.Func0("__read_mode()", LibcxxFile.beginReading),
			member.Proc0("__write_mode()", LibcxxFile.beginWriting)),
	)}
	itanium.Define(&library, &itanium.Class{
		Name: fileName, Own: "basic_filebuf", Mangled: ch.MangleInLibcxx("basic_filebuf"),
		Base:    describeBase(libcxxNames, ch),
		Destroy: func(p *guest.Process, this guest.Pointer) { LibcxxFileOf(member.At(p, ch, this)).release() },
		Virtuals: virtuals(libcxxNames, ch, libcxxFileClass{}, imbueSlot, setbufSlot, seekoffSlot, seekposSlot,
			syncSlot, underflowSlot, pbackfailSlot, xsputnSlot, overflowSlot),
	})
	return library
}
