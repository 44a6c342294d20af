package posix

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

func link(p *guest.Process, existing, path guest.Pointer) int32 {
	return descriptor.Status(p, p.Host.Link(descriptor.Path(p, existing), descriptor.Path(p, path)))
}

func symlink(p *guest.Process, target, path guest.Pointer) int32 {
	return descriptor.Status(p, p.Host.Symlink(descriptor.Path(p, target), descriptor.Path(p, path)))
}

// readlink stores no NUL, and cuts a target that does not fit.
func readlink(p *guest.Process, path, buffer guest.Pointer, size int64) int64 {
	if size <= 0 {
		return int64(descriptor.Status(p, errno.EINVAL))
	}
	target, err := p.Host.ReadLink(descriptor.Path(p, path))
	size = min(size, int64(len(target)))
	p.Store(buffer, []byte(target[:size]))
	return descriptor.Result(p, size, err)
}

func linksH() guest.Library {
	return guest.Library{Header: "unistd.h", Functions: []guest.Function{
		guest.Func2("link", link),
		guest.Func2("symlink", symlink),
		guest.Func3("readlink", readlink).Also("__readlink_chk"),
	}}
}
