package posix

import (
	"io/fs"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/failures"
)

// A direntLayout is a target's struct dirent.
type direntLayout struct {
	bytes, name                               int
	inode, position, length, nameLength, kind member
}

var (
	linuxDirent = direntLayout{
		bytes: 280, name: 19,
		inode: member{0, 8}, position: member{8, 8}, length: member{16, 2}, kind: member{18, 1},
	}
	smallDirent = direntLayout{
		bytes: 268, name: 11,
		inode: member{0, 4}, position: member{4, 4}, length: member{8, 2}, kind: member{10, 1},
	}
	darwinDirent = direntLayout{
		bytes: 1048, name: 21,
		inode: member{0, 8}, position: member{8, 8}, length: member{16, 2}, kind: member{20, 1},
		nameLength: member{18, 2},
	}
)

func (w offsetWidth) direntLayout(target *abi.Target) *direntLayout {
	switch {
	case target.System == abi.Darwin:
		return &darwinDirent
	case target.PointerSize < 8 && w == nativeOffsets:
		return &smallDirent
	}
	return &linuxDirent
}

// A directory is a DIR. Its object in the program's memory holds the latest entry.
type directory struct {
	path    string
	entries []host.Entry
	next    int
	number  int32 // its descriptor
	opening guest.Opening
}

type directoryTable map[guest.Identity]*directory

var directories = guest.NewState(func(*guest.Process) *directoryTable { return &directoryTable{} })

func directoryAt(p *guest.Process, object guest.Pointer) *directory {
	d := (*directories.Of(p))[p.Identify(object)]
	if d == nil {
		p.CheckReadable(object, 4) // for a null or closed one, this fault says more
		p.Fault(fault.InvalidPointer, object, "a pointer that no opendir returned is used as a DIR")
	}
	return d
}

func (d *directory) open(p *guest.Process, file *descriptor.File) error {
	if info, err := file.Describe(); err != nil || !info.Mode.IsDir() {
		return errno.ENOTDIR
	}
	d.path = file.Path
	return d.list(p)
}

func (d *directory) list(p *guest.Process) error {
	entries, err := p.Host.ReadDirectory(d.path)
	d.entries = []host.Entry{{Name: ".", Type: fs.ModeDir}, {Name: "..", Type: fs.ModeDir}}
	d.entries = append(d.entries, entries...)
	d.next = 0
	return err
}

func opendir(p *guest.Process, path guest.Pointer) guest.Pointer {
	number, err := openPath(p, descriptor.Path(p, path), constantsOf(p.Target).directory, 0)
	if err != nil {
		descriptor.Fail(p, err)
		return failures.Opening(p, guest.Null, path)
	}
	object := fdopendir(p, number)
	if object.IsNull() {
		_ = descriptor.Of(p).Release(number) // errno has the first error
	}
	return failures.Opening(p, object, path)
}

func fdopendir(p *guest.Process, number int32) guest.Pointer {
	d := &directory{number: number}
	status := withFile(p, number, func(file *descriptor.File) (int32, error) { return 0, d.open(p, file) })
	if status < 0 {
		return guest.Null
	}
	*descriptor.Of(p).CloseOnExec(number) = true
	object := p.NewObject("a DIR", uint64(largeOffsets.direntLayout(p.Target).bytes))
	d.opening = p.NoteOpened(descriptor.Of(p).Claim(number))
	(*directories.Of(p))[object.Identity()] = d
	return object
}

func dirfd(p *guest.Process, object guest.Pointer) int32 { return directoryAt(p, object).number }

func (w offsetWidth) readdir(p *guest.Process, object guest.Pointer) guest.Pointer {
	d, layout := directoryAt(p, object), w.direntLayout(p.Target)
	if d.next == len(d.entries) {
		return guest.Null
	}
	entry := d.entries[d.next]
	d.next++
	info, _ := p.Host.Stat(d.path+"/"+entry.Name, false)
	record := make([]byte, layout.bytes)
	layout.inode.put(record, max(info.Inode, 1)) // zero marks an entry as deleted
	layout.position.put(record, uint64(d.next))
	layout.length.put(record, uint64(layout.bytes))
	layout.kind.put(record, typeOf(entry.Type))
	nameLength := copy(record[layout.name:layout.bytes-1], entry.Name)
	layout.nameLength.put(record, uint64(nameLength))
	p.Store(object, record)
	return object
}

func rewinddir(p *guest.Process, object guest.Pointer) {
	_ = directoryAt(p, object).list(p) // a directory that has been removed lists as empty
}

func telldir(p *guest.Process, object guest.Pointer) int64 { return int64(directoryAt(p, object).next) }

func seekdir(p *guest.Process, object guest.Pointer, position uint64) {
	d := directoryAt(p, object)
	d.next = int(min(position, uint64(len(d.entries))))
}

func closedir(p *guest.Process, object guest.Pointer) int32 {
	d := directoryAt(p, object)
	p.NoteClosed(d.opening)
	delete(*directories.Of(p), p.Identify(object))
	p.FreeObject(object)
	return closeDescriptor(p, d.number)
}

func direntH() guest.Library {
	return guest.Library{Header: "dirent.h", Functions: []guest.Function{
		guest.Func1("opendir", opendir),
		guest.Func1("fdopendir", fdopendir),
		guest.Func1("dirfd", dirfd),
		guest.Func1("readdir", nativeOffsets.readdir),
		guest.Func1("readdir64", largeOffsets.readdir),
		guest.Proc1("rewinddir", rewinddir),
		guest.Func1("telldir", telldir),
		guest.Proc2("seekdir", seekdir),
		guest.Func1("closedir", closedir),
	}}
}
