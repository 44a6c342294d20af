package posix

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// An entryList is the array that scandir returns. It is kept in the caller's variable
// while it grows, so that a collection finds it.
type entryList struct {
	*guest.Process
	variable guest.Pointer
	count    int
}

func (l *entryList) slot(index int) guest.Pointer {
	return l.LoadPointer(l.variable).Plus(index * l.Target.PointerSize)
}

func (l *entryList) add(entry guest.Pointer, size uint64) bool {
	if l.count&(l.count-1) == 0 { // it is full at each power of two
		array := l.Realloc(l.slot(0), uint64(max(2*l.count, 1)*l.Target.PointerSize))
		if array.IsNull() {
			return false
		}
		l.StorePointer(l.variable, array)
	}
	kept := l.Malloc(size)
	if kept.IsNull() {
		return false
	}
	l.Move(kept, entry, size)
	l.StorePointer(l.slot(l.count), kept)
	l.count++
	return true
}

func (l *entryList) discard() {
	for index := range l.count {
		l.Free(l.LoadPointer(l.slot(index)))
	}
	l.Free(l.slot(0))
}

func (w offsetWidth) scandir(p *guest.Process, path, result, filter, compare guest.Pointer) int32 {
	directory := opendir(p, path)
	if directory.IsNull() {
		return -1
	}
	list := entryList{Process: p, variable: result}
	size := uint64(w.direntLayout(p.Target).bytes)
	p.StorePointer(result, guest.Null)
	hasRoom := true
	for entry := w.readdir(p, directory); !entry.IsNull() && hasRoom; entry = w.readdir(p, directory) {
		if filter.IsNull() || int32(p.Ask(filter, entry.Word()).Bits) != 0 {
			hasRoom = list.add(entry, size)
		}
	}
	closedir(p, directory)
	if !hasRoom {
		list.discard()
		return descriptor.Status(p, errno.ENOMEM)
	}
	if !compare.IsNull() {
		count, slotSize := guest.Number(uint64(list.count)), guest.Number(uint64(p.Target.PointerSize))
		p.Call(p.Symbol("qsort"), list.slot(0).Word(), count, slotSize, compare.Word())
	}
	return int32(list.count)
}

func (w offsetWidth) alphasort(p *guest.Process, left, right guest.Pointer) int32 {
	name := w.direntLayout(p.Target).name
	return int32(bytes.Compare(p.CString(p.LoadPointer(left).Plus(name)), p.CString(p.LoadPointer(right).Plus(name))))
}

func scandirH() guest.Library {
	return guest.Library{Header: "dirent.h", Functions: []guest.Function{
		guest.Func4("scandir", nativeOffsets.scandir),
		guest.Func4("scandir64", largeOffsets.scandir),
		guest.Func2("alphasort", nativeOffsets.alphasort),
		guest.Func2("alphasort64", largeOffsets.alphasort),
	}}
}
