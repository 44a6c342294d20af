package posix

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

const pageSize = memory.PageSize

func getpid(p *guest.Process) int32  { return int32(p.Host.ProcessID()) }
func getppid(p *guest.Process) int32 { return int32(p.Host.ParentID()) }

func getuid(p *guest.Process) int32 {
	user, _ := p.Host.User()
	return int32(user)
}

func getgid(p *guest.Process) int32 {
	_, group := p.Host.User()
	return int32(group)
}

func getpagesize(*guest.Process) int32 { return pageSize }

func getrandom(p *guest.Process, at guest.Pointer, size uint64) uint64 {
	p.Receive(at, size, func(room []byte) int {
		for chunk := range slices.Chunk(room, chunkSize) {
			p.Host.Random(chunk)
			p.Poll()
		}
		return len(room)
	})
	return size
}

func getentropy(p *guest.Process, at guest.Pointer, size uint64) int32 {
	const most = 256
	if size > most {
		return descriptor.Status(p, errno.EIO)
	}
	getrandom(p, at, size)
	return 0
}

func systemH() guest.Library {
	return guest.Library{Header: "unistd.h", Functions: []guest.Function{
		guest.Func0("getpid", getpid).Also("_getpid"),
		guest.Func0("getppid", getppid),
		guest.Func0("getuid", getuid).Also("geteuid"),
		guest.Func0("getgid", getgid).Also("getegid"),
		guest.Func0("getpagesize", getpagesize),
		guest.Func1("sysconf", sysconf).Also("__sysconf"),
		guest.Func1("getauxval", getauxval),
		guest.Func2("getrandom", getrandom),
		guest.Func2("getentropy", getentropy),
	}}
}
