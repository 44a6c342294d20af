package posix

import (
	"slices"

	"github.com/irrun/irrun/vm/internal/abi"
	"github.com/irrun/irrun/vm/internal/guest"
	"github.com/irrun/irrun/vm/internal/libc/descriptor"
	"github.com/irrun/irrun/vm/internal/libc/errno"
)

const pageSize = 4096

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

// settings describe the machine that irrun is, whatever the host.
var settings = []struct {
	linux, darwin int32
	value         int64
}{
	{0, 1, 2 << 20},          // _SC_ARG_MAX
	{2, 3, 100},              // _SC_CLK_TCK
	{4, 5, descriptor.Limit}, // _SC_OPEN_MAX
	{30, 29, pageSize},       // _SC_PAGESIZE
	{43, 15, 2048},           // _SC_LINE_MAX
	{60, 56, maxVectors},     // _SC_IOV_MAX
	{83, 57, 1},              // _SC_NPROCESSORS_CONF
	{84, 58, 1},              // _SC_NPROCESSORS_ONLN
	{85, 200, 1 << 20},       // _SC_PHYS_PAGES
}

func sysconf(p *guest.Process, name int32) int64 {
	for _, setting := range settings {
		if darwin := p.Target.System == abi.Darwin; darwin && name == setting.darwin || !darwin && name == setting.linux {
			return setting.value
		}
	}
	errno.Set(p, errno.EINVAL)
	return -1
}

func getrandom(p *guest.Process, at guest.Pointer, size uint64) uint64 {
	for chunk := range slices.Chunk(p.Write(at, size), chunkSize) {
		p.Host.Random(chunk)
		p.Poll()
	}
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
		guest.Func0("getpid", getpid).Also("gettid", "_getpid"),
		guest.Func0("getppid", getppid),
		guest.Func0("getuid", getuid).Also("geteuid"),
		guest.Func0("getgid", getgid).Also("getegid"),
		guest.Func0("getpagesize", getpagesize),
		guest.Func1("sysconf", sysconf),
		guest.Func2("getrandom", getrandom),
		guest.Func2("getentropy", getentropy),
	}}
}
