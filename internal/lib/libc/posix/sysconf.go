package posix

import (
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/sched"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

const (
	posixVersion   = 200809
	ticksPerSecond = 100
	noLimit        = -1
	absent         = -1
	notOnDarwin    = -1

	// The least size of a signal's stack, and the size that is advised.
	leastSignalStack, signalStack = 2048, 8192
)

// A setting is one answer of sysconf, under each system's number for it.
type setting struct {
	linux, darwin int32
	value         int64
}

// settings describe irrun's virtual machine, and are the same on every host.
var settings = []setting{
	{0, 1, 2 << 20},            // _SC_ARG_MAX
	{1, 2, noLimit},            // _SC_CHILD_MAX
	{2, 3, 100},                // _SC_CLK_TCK
	{3, 4, 65536},              // _SC_NGROUPS_MAX
	{4, 5, descriptor.Limit},   // _SC_OPEN_MAX
	{5, 26, 16},                // _SC_STREAM_MAX
	{6, 27, noLimit},           // _SC_TZNAME_MAX
	{7, 6, 1},                  // _SC_JOB_CONTROL
	{8, 7, 1},                  // _SC_SAVED_IDS
	{9, 36, posixVersion},      // _SC_REALTIME_SIGNALS
	{11, 41, posixVersion},     // _SC_TIMERS
	{14, 40, posixVersion},     // _SC_SYNCHRONIZED_IO
	{15, 38, posixVersion},     // _SC_FSYNC
	{16, 47, posixVersion},     // _SC_MAPPED_FILES
	{19, 32, posixVersion},     // _SC_MEMORY_PROTECTION
	{21, 37, posixVersion},     // _SC_SEMAPHORES
	{29, 8, posixVersion},      // _SC_VERSION
	{30, 29, pageSize},         // _SC_PAGESIZE
	{31, 48, 32},               // _SC_RTSIG_MAX
	{32, 49, noLimit},          // _SC_SEM_NSEMS_MAX
	{33, 50, math.MaxInt32},    // _SC_SEM_VALUE_MAX
	{43, 15, 2048},             // _SC_LINE_MAX
	{44, 16, 32767},            // _SC_RE_DUP_MAX
	{46, 17, posixVersion},     // _SC_2_VERSION
	{60, 56, maxVectors},       // _SC_IOV_MAX
	{67, 96, posixVersion},     // _SC_THREADS
	{68, 91, posixVersion},     // _SC_THREAD_SAFE_FUNCTIONS
	{69, 70, 1024},             // _SC_GETGR_R_SIZE_MAX
	{70, 71, 1024},             // _SC_GETPW_R_SIZE_MAX
	{71, 73, 256},              // _SC_LOGIN_NAME_MAX
	{72, 101, 32},              // _SC_TTY_NAME_MAX
	{73, 85, 4},                // _SC_THREAD_DESTRUCTOR_ITERATIONS
	{74, 86, 1024},             // _SC_THREAD_KEYS_MAX
	{75, 93, 16384},            // _SC_THREAD_STACK_MIN
	{76, 94, sched.MaxThreads}, // _SC_THREAD_THREADS_MAX
	{77, 82, posixVersion},     // _SC_THREAD_ATTR_STACKADDR
	{78, 83, posixVersion},     // _SC_THREAD_ATTR_STACKSIZE
	{79, 89, absent},           // _SC_THREAD_PRIORITY_SCHEDULING
	{80, 87, posixVersion},     // _SC_THREAD_PRIO_INHERIT
	{81, 88, absent},           // _SC_THREAD_PRIO_PROTECT
	{82, 90, posixVersion},     // _SC_THREAD_PROCESS_SHARED
	{83, 57, sched.Processors}, // _SC_NPROCESSORS_CONF
	{84, 58, sched.Processors}, // _SC_NPROCESSORS_ONLN
	{85, 200, 1 << 20},         // _SC_PHYS_PAGES
	{86, notOnDarwin, 1 << 19}, // _SC_AVPHYS_PAGES
	{87, 107, 1 << 20},         // _SC_ATEXIT_MAX
	{89, 116, 700},             // _SC_XOPEN_VERSION
	{133, 66, posixVersion},    // _SC_BARRIERS
	{137, 67, posixVersion},    // _SC_CLOCK_SELECTION
	{138, 68, posixVersion},    // _SC_CPUTIME
	{139, 84, posixVersion},    // _SC_THREAD_CPUTIME
	{149, 74, posixVersion},    // _SC_MONOTONIC_CLOCK
	{153, 76, posixVersion},    // _SC_READER_WRITER_LOCKS
	{154, 80, posixVersion},    // _SC_SPIN_LOCKS
	{164, 95, posixVersion},    // _SC_TIMEOUTS
	{173, 120, noLimit},        // _SC_SYMLOOP_MAX
	{180, 72, 64},              // _SC_HOST_NAME_MAX

	// The size, the ways and the line of each cache are those of an ordinary processor.
	{185, notOnDarwin, 32 << 10}, {186, notOnDarwin, 8}, {187, notOnDarwin, 64}, // _SC_LEVEL1_ICACHE_*
	{188, notOnDarwin, 32 << 10}, {189, notOnDarwin, 8}, {190, notOnDarwin, 64}, // _SC_LEVEL1_DCACHE_*
	{191, notOnDarwin, 1 << 20}, {192, notOnDarwin, 16}, {193, notOnDarwin, 64}, // _SC_LEVEL2_CACHE_*
	{194, notOnDarwin, 8 << 20}, {195, notOnDarwin, 16}, {196, notOnDarwin, 64}, // _SC_LEVEL3_CACHE_*

	{249, notOnDarwin, leastSignalStack}, // _SC_MINSIGSTKSZ
	{250, notOnDarwin, signalStack},      // _SC_SIGSTKSZ
}

func sysconf(p *guest.Process, name int32) int64 {
	const lastName = 250
	if name < 0 || name > lastName {
		return int64(errno.Fail(p, errno.EINVAL))
	}
	index := slices.IndexFunc(settings, func(each setting) bool {
		if p.Target.System == abi.Darwin {
			return each.darwin == name
		}
		return each.linux == name
	})
	if index < 0 {
		p.Unsupported("irrun has no answer for sysconf(%d)", name)
	}
	return settings[index].value
}

// programHeader is the only one, since there is no machine code. It says that the stack may have any size.
var programHeader = &guest.Variable{
	Name: "the program's ELF header of its stack",
	Size: programHeaderSize,
	Init: func(p *guest.Process, at guest.Pointer) {
		const gnuStack = 0x6474e551
		p.StoreUint(at, 4, gnuStack)
	},
}

func programHeaderSize(target *abi.Target) int { return 8 + 6*target.PointerSize }

// getauxval lacks the entries that describe machine code or the processor. Callers must allow for any being absent.
func getauxval(p *guest.Process, entry uint64) guest.Pointer {
	const programHeaders = 3 // AT_PHDR
	if entry == programHeaders {
		return p.AddressOf(programHeader)
	}
	user, group := p.Host.User()
	value, exists := map[uint64]int{
		4:  programHeaderSize(p.Target), // AT_PHENT
		5:  1,                           // AT_PHNUM
		6:  pageSize,                    // AT_PAGESZ
		11: user,                        // AT_UID
		12: user,                        // AT_EUID
		13: group,                       // AT_GID
		14: group,                       // AT_EGID
		17: ticksPerSecond,              // AT_CLKTCK
		23: 0,                           // AT_SECURE
		51: leastSignalStack,            // AT_MINSIGSTKSZ
	}[entry]
	if !exists {
		errno.Set(p, errno.ENOENT)
	}
	return guest.Number(uint64(value)).Pointer()
}
