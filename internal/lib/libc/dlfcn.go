package libc

import (
	"path"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/standard"
)

// A process has two objects loaded: the program, all of whose global symbols are exported, and then the library.

var (
	programHandle = staticBuffer("a handle from dlopen", 1)
	libraryHandle = staticBuffer("a handle from dlopen", 1)
	loaderMessage = threadBuffer("the result of dlerror", longestLoaderMessage)
)

const longestLoaderMessage = 512

var loaderFailure = guest.NewThreadState[string](nil)

// lackedFunctions has what stands for each standard function that irrun does not have.
var lackedFunctions = guest.NewState(func(*guest.Process) *map[string]*guest.Variable {
	return &map[string]*guest.Variable{}
})

func dlopen(p *guest.Process, file guest.Pointer) guest.Pointer {
	name := string(optionalString(p, file))
	if name == "" {
		return p.AddressOf(programHandle)
	}
	switch stem, _, _ := strings.Cut(path.Base(name), "."); stem {
	case "libc", "libm", "libdl", "libpthread", "librt", "libSystem":
	default:
		p.Unsupported("dlopen cannot load %.256q, since irrun runs no machine code; "+
			"give irrun the library's sources as inputs", name)
	}
	return p.AddressOf(libraryHandle)
}

func dlclose(p *guest.Process, handle guest.Pointer) int32 {
	p.CheckReadable(handle, 1)
	return 0
}

func dlsym(p *guest.Process, handle, nameAt guest.Pointer) guest.Pointer {
	name := string(p.CString(nameAt))
	next, anywhere := p.AllOnes(), guest.Null // RTLD_NEXT and RTLD_DEFAULT
	if p.Target.System == abi.Darwin {
		anywhere = next.Plus(-1)
	}
	if !handle.Equal(next) && !handle.Equal(anywhere) {
		p.CheckReadable(handle, 1)
	}
	searchesProgram := handle.Equal(anywhere) || handle.Equal(p.AddressOf(programHandle))
	if own := p.Exported(name); !own.IsNull() && searchesProgram {
		return own
	}
	if p.HasSymbol(name) {
		return p.Symbol(name)
	}
	lacked := *lackedFunctions.Of(p)
	// A runtime uses RTLD_DEFAULT to probe for optional functions, so null is a safe answer there.
	// Any other caller counts on a standard function, and gets a pointer whose use is refused.
	if standard.Has(name) && !handle.Equal(anywhere) {
		if lacked[name] == nil {
			lacked[name] = guest.Absent("the C library's " + name)
		}
		return p.AddressOf(lacked[name])
	}
	*loaderFailure.Of(p) = invokedAs(p) + ": undefined symbol: " + name
	return guest.Null
}

func dlerror(p *guest.Process) guest.Pointer {
	failure := loaderFailure.Of(p)
	if *failure == "" {
		return guest.Null
	}
	message := p.AddressOf(loaderMessage)
	storeTruncated(p, message, longestLoaderMessage, *failure)
	*failure = ""
	return message
}

func dlfcnH() guest.Library {
	return guest.Library{Header: "dlfcn.h", Functions: []guest.Function{
		guest.Func1("dlopen", dlopen),
		guest.Func1("dlclose", dlclose),
		guest.Func2("dlsym", dlsym).Also("dlvsym"),
		guest.Func0("dlerror", dlerror),
	}}
}
