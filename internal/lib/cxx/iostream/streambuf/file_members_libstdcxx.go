package streambuf

import (
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/locale"
)

// ConstructFile makes raw memory a filebuf that is not open.
func ConstructFile(o member.Object) File {
	f := construct(o, fileKind).asFile()
	f.Clear(baseSize, FileSize(o.P.Target))
	f.reset()
	return f
}

// reset forgets the file and the arrays.
func (f File) reset() {
	f.clearAreas()
	f.own.Clear(0, fileFieldsSize)
	f.own.SetLong(capacityField, defaultCapacity)
	f.own.SetPointer(converterField, converterOf(f.Object, f.locale()))
}

// MoveFile makes raw memory a filebuf that takes the place of another.
func MoveFile(o member.Object, from guest.Pointer) {
	other := FileOf(o.Sibling(from))
	constructCopy(o, fileKind, other.Buffer).asFile().take(other)
}

func (f File) take(other File) {
	f.Copy(other.Object, baseSize, FileSize(f.P.Target))
	other.reset()
}

// Assign is the move assignment.
func (f File) Assign(from guest.Pointer) {
	f.Close()
	f.assign(from)
	f.take(FileOf(f.Sibling(from)))
}

// Swap exchanges two filebufs.
func (f File) Swap(with guest.Pointer) { f.Exchange(f.Sibling(with), firstField, FileSize(f.P.Target)) }

// IsOpen reports whether there is a file.
func (f File) IsOpen() bool { return f.own.isOpen() }

// Open returns this, or null if the file cannot be opened.
func (f File) Open(path guest.Pointer, mode Mode) guest.Pointer {
	if f.own.open(path, mode).IsNull() {
		return guest.Null
	}
	f.allocate()
	f.own.SetInt(fileModeField, int32(mode))
	f.own.SetLong(stateField, 0)
	f.goIdle()
	if mode&AtEnd != 0 && f.SeekBy(0, io.SeekEnd, mode) == Nowhere {
		f.Close()
		return guest.Null
	}
	return f.This
}

func (f File) allocate() {
	if f.own.Pointer(arrayField).IsNull() {
		f.own.SetPointer(arrayField, itanium.NewArray(f.P, f.Char.StreamBytes(f.own.Long(capacityField))))
		f.own.SetBool(allocatedField, true)
	}
}

func (f File) release() {
	if f.own.Bool(allocatedField) {
		itanium.DeleteArray(f.P, f.own.Pointer(arrayField))
		f.own.SetPointer(arrayField, guest.Null)
		f.own.SetBool(allocatedField, false)
	}
	if bytes := f.own.Pointer(bytesField); !bytes.IsNull() {
		itanium.DeleteArray(f.P, bytes)
	}
	f.own.Clear(bytesField, fileFieldsSize)
}

// Close returns this, or null if anything fails. The file is closed all the same.
func (f File) Close() guest.Pointer {
	if !f.IsOpen() {
		return guest.Null
	}
	var ended bool
	caught := itanium.Try(f.P, func() { ended = f.endOutput() })
	closed := !f.own.close().IsNull()
	f.own.SetInt(fileModeField, 0)
	f.release()
	f.goIdle()
	if caught != nil {
		caught.Rethrow()
	}
	if !ended || !closed {
		return guest.Null
	}
	return f.This
}

// closeQuietly is the filebuf's own part of its destructor. Any derived class is gone by then, overrides and all.
func (f File) closeQuietly() {
	f.Buffer = become(f.Object, fileKind)
	if caught := itanium.Try(f.P, func() { f.Close() }); caught != nil {
		caught.Discard()
	}
}

// Destroy is the destructor.
func (f File) Destroy() {
	f.closeQuietly()
	locale.Destroy(f.P, f.locale())
}

func filebufH(ch chartype.Type) guest.Library {
	const prefix = fileName + "::"
	library := guest.Library{Header: "fstream", Functions: slices.Concat(
		member.Bind(ch, prefix, member.Raw,
			member.Proc0("basic_filebuf()", func(o member.Object) { ConstructFile(o) }),
			member.Proc1("basic_filebuf(std::filebuf&&)", MoveFile)),
		member.Bind(ch, prefix, FileOf,
			member.Proc1("operator=(std::filebuf&&)", File.Assign),
			member.Proc1("swap(std::filebuf&)", File.Swap),
			member.Func0("is_open() const", File.IsOpen),
			member.Func2("open(char const*, std::_Ios_Openmode)", File.Open),
			member.Func2("open(PATH const&, std::_Ios_Openmode)",
				func(f File, name guest.Pointer, mode Mode) guest.Pointer {
					return f.Open(PathOf(f.P, name), mode)
				}),
			member.Func0("close()", File.Close),
			member.Proc0("_M_allocate_internal_buffer()", File.allocate),
			member.Proc0("_M_destroy_internal_buffer()", File.release),
			member.Proc1("_M_set_buffer(long)", File.lay)),
	)}
	itanium.Define(&library, &itanium.Class{
		Name: ch.SpellStream(fileName), Own: "basic_filebuf", Mangled: ch.Mangle("basic_filebuf"),
		Base: describeBase(libstdcxxNames, ch),
		Destroy: func(p *guest.Process, this guest.Pointer) {
			FileOf(member.At(p, ch, this)).closeQuietly()
		},
		Virtuals: virtuals(libstdcxxNames, ch, fileClass{}, imbueSlot, setbufSlot, seekoffSlot, seekposSlot,
			syncSlot, showmanycSlot, xsgetnSlot, underflowSlot, pbackfailSlot, xsputnSlot, overflowSlot),
	})
	return library
}
